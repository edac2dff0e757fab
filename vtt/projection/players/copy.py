"""A copy of a game that can be handed to a player."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from vtt.geometry.sight_mask import MapSize, Mask
from vtt.geometry.walls import Wall
from vtt.model.creature import Condition, Creature
from vtt.model.features import Backdrop, Prop
from vtt.model.fight import PlacedArea
from vtt.model.fog import Fog
from vtt.model.game import Game, new_game, picture_key
from vtt.model.scene import Scene
from vtt.model.table import TableSettings
from vtt.projection.map_views import backdrop_view
from vtt.projection.players.map import known_areas, known_labels, known_lights, known_strokes, known_ways
from vtt.projection.players.names import public_names
from vtt.tactics.knowledge import map as known
from vtt.tactics.knowledge.game import HEALTH_STEPS, health_step, public_conditions
from vtt.tactics.sight.party import visible_ids
from vtt.view.board import BackdropView


class Redrawing(NamedTuple):
    """Makes new picture files that hold only what shows, as no original may go into a copy."""

    map: Callable[[BackdropView, Mask | None, MapSize], BackdropView | None]  # black outside the region
    portrait: Callable[[bytes], bytes | None]


def player_safe(game: Game, redrawing: Redrawing | None = None) -> Game:
    """What the players know of the GM's present scene, built afresh. Without `redrawing` it has no pictures."""
    scene, region, seen = game.scene, known.explored(game), visible_ids(game)
    shown = [creature for creature in scene.creatures if creature.id in seen]
    ids, names = {creature.id: id for id, creature in enumerate(shown, 1)}, public_names(scene.creatures, seen)
    pictures: dict[str, bytes] = {}
    portraits = {
        key: _kept(redrawing.portrait(game.pictures[key]), pictures)
        for key in dict.fromkeys(creature.picture for creature in shown)
        if redrawing and key in game.pictures
    }
    walls, opened = _walls(game)
    copy = Scene(
        id=1,
        name="Map",
        terrain=known.known_terrain(game),
        heights=known.known_heights(game),
        style=scene.style,
        backdrop=_backdrop(game, redrawing, pictures) if redrawing else None,
        walls=walls,
        opened=opened,
        props=tuple(prop.but(id=id) for id, prop in enumerate(_props(game), 1)),
        ambient=scene.ambient,
        lights=tuple(light.but(id=id) for id, light in enumerate(known_lights(game), 1)),
        strokes=tuple(stroke.but(id=id) for id, stroke in enumerate(known_strokes(game), 1)),
        labels=tuple(label.but(id=id) for id, label in enumerate(known_labels(game), 1)),
        creatures=tuple(_creature(game, c, names[c.id], ids).but(picture=portraits.get(c.picture, "")) for c in shown),
        areas=tuple(
            PlacedArea(id, placed.area.but(caster=ids.get(placed.area.caster or 0)), placed.name)
            for id, placed in enumerate(known_areas(game, seen), 1)
        ),
        # With the unexplored walls gone, fog by sight would open onto nothing.
        fog=Fog() if region is None else Fog("hand").with_explored(region),
    )
    table = TableSettings(grid=game.table.grid, edge_labels=game.table.edge_labels)
    return new_game(game.rules, copy, pictures).but(table=table)


def _props(game: Game) -> list[Prop]:
    """Stairs that they know of stay as a drawing, which leads nowhere."""
    stairs = (Prop(0, way.here.at, "stairs", "none") for way in known_ways(game) if way.link.kind == "stairs")
    return [*known.known_props(game), *stairs]


def _walls(game: Game) -> tuple[tuple[Wall, ...], frozenset[int]]:
    doors, believed_open = known.known_doors(game), known.believed_open(game)
    fixed = known.known_walls(game)
    walls = tuple(replace(wall, id=id, locked=False) for id, wall in enumerate((*doors, *fixed), 1))
    return walls, frozenset(id for id, door in enumerate(doors, 1) if door.id in believed_open)


def _backdrop(game: Game, redrawing: Redrawing, pictures: dict[str, bytes]) -> Backdrop | None:
    scene, view = game.scene, backdrop_view(game)
    drawn = view and redrawing.map(view, known.known_ground(game), (scene.columns, scene.rows))
    if scene.backdrop is None or drawn is None:
        return None
    return scene.backdrop.but(picture=_kept(drawn.picture.data, pictures), pixels=drawn.pixels, offset=drawn.offset)


def _kept(data: bytes | None, pictures: dict[str, bytes]) -> str:
    if data is None:
        return ""
    key = picture_key(data)
    pictures[key] = data
    return key


def _creature(game: Game, creature: Creature, name: str, ids: dict[int, int]) -> Creature:
    seen = Creature(
        id=ids[creature.id],
        name=name,
        at=creature.at,
        side=creature.side,
        size=creature.size,
        wide=creature.wide,
        elevation=creature.elevation,
        hp=health_step(creature),
        max_hp=HEALTH_STEPS,
        conditions=tuple(Condition(held.name, held.level) for held in public_conditions(game.rules, creature)),
        squeezing=creature.squeezing,
        carried_by=ids.get(creature.carried_by or 0),
        light=creature.shine,
        light_colour=creature.light_colour,
        icon=creature.icon,
    )
    if creature.side != "party":
        return seen
    sheet = (
        "key speed speeds reach hp max_hp hit_dice temp_hp dr resist vulnerable immune absorb attacks fields darkvision"
        " abilities gear spent drained injuries"
    )
    return seen.but(**{field: getattr(creature, field) for field in sheet.split()})
