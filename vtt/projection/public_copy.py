"""A copy of a game that can be handed to a player."""

from collections.abc import Callable

from msgspec.structs import replace

from vtt.geometry.sight_mask import Mask
from vtt.geometry.walls import Wall
from vtt.model.creature import Condition, Creature
from vtt.model.features import Backdrop
from vtt.model.fight import PlacedArea
from vtt.model.fog import Fog
from vtt.model.game import Game, new_game, picture_key
from vtt.model.scene import Scene
from vtt.model.table import TableSettings
from vtt.projection import public_map as known
from vtt.projection.map_views import backdrop_view
from vtt.projection.public_game import public_conditions
from vtt.projection.public_names import public_names
from vtt.projection.shading import explored
from vtt.projection.tokens import HEALTH_STEPS, health_step
from vtt.tactics.sight_party import visible_ids
from vtt.view.board import BackdropView

# Gives an encoded picture that is black outside the region. `ui.board.shade_picture.blacked_out` is one.
BlackOut = Callable[[BackdropView, Mask], bytes]


def player_safe(game: Game, black_out: BlackOut | None = None) -> Game:
    """What the players know of the GM's present scene, built afresh.

    Without `black_out`, a picture with fog on it is left out.
    """
    scene, region, squares = game.scene, explored(game), known.known_squares(game)
    seen = visible_ids(game)
    ids = {creature.id: id for id, creature in enumerate((c for c in scene.creatures if c.id in seen), 1)}
    names = public_names(scene.creatures, seen)
    creatures = tuple(_creature(game, scene.creature(id), names[id], ids) for id in ids)
    pictures = {c.picture: game.pictures[c.picture] for c in creatures if c.picture}
    walls, opened = _walls(game)
    lights = [light for light in scene.lights if light.on and (region is None or region.holds(light.at))]
    copy = Scene(
        id=1,
        name="Map",
        terrain=known.public_terrain(game),
        heights=known.known_heights(scene.heights, squares),
        style=scene.style,
        backdrop=_backdrop(game, region, black_out, pictures),
        walls=walls,
        opened=opened,
        props=tuple(prop.but(id=id) for id, prop in enumerate(known.known_props(scene.props, squares), 1)),
        ambient=scene.ambient,
        lights=tuple(light.but(id=id) for id, light in enumerate(lights, 1)),
        strokes=tuple(stroke.but(id=id) for id, stroke in enumerate(known.known_strokes(scene.strokes, region), 1)),
        labels=tuple(label.but(id=id) for id, label in enumerate(known.known_labels(scene.labels, region), 1)),
        creatures=creatures,
        areas=tuple(
            PlacedArea(id, placed.area.but(caster=ids.get(placed.area.caster or 0)), placed.name)
            for id, placed in enumerate(known.known_areas(game, seen), 1)
        ),
        # With the unexplored walls gone, fog by sight would open onto nothing.
        fog=Fog() if region is None else Fog("hand").with_explored(region),
    )
    table = TableSettings(grid=game.table.grid, edge_labels=game.table.edge_labels)
    return new_game(game.rules, copy, pictures).but(table=table)


def _walls(game: Game) -> tuple[tuple[Wall, ...], frozenset[int]]:
    doors, believed_open = known.known_doors(game), known.believed_open(game)
    fixed = known.known_walls(game)
    walls = tuple(replace(wall, id=id, locked=False) for id, wall in enumerate((*doors, *fixed), 1))
    return walls, frozenset(id for id, door in enumerate(doors, 1) if door.id in believed_open)


def _backdrop(
    game: Game, region: Mask | None, black_out: BlackOut | None, pictures: dict[str, bytes]
) -> Backdrop | None:
    backdrop, view = game.scene.backdrop, backdrop_view(game)
    if backdrop is None or view is None:
        return None
    if region is None:
        data = view.picture.data
    elif black_out:
        data = black_out(view, region)
    else:
        return None
    key = picture_key(data)
    pictures[key] = data
    return backdrop.but(picture=key)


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
        light=creature.light,
        light_colour=creature.light_colour,
        icon=creature.icon,
        picture=creature.picture if creature.picture in game.pictures else "",
    )
    if creature.side != "party":
        return seen
    sheet = (
        "key speed speeds reach hp max_hp hit_dice temp_hp dr resist vulnerable immune absorb attacks fields darkvision"
    )
    return seen.but(**{field: getattr(creature, field) for field in sheet.split()})
