"""How much of a game is on the players' screen, so that a change which would add to it can be noticed first."""

from msgspec import Struct

from vtt.engine.knowledge.meetings import public_kind
from vtt.geometry.sight_mask import EMPTY, Mask
from vtt.model.fog import Layout, whole_map
from vtt.model.game import Game
from vtt.model.scene import Scene
from vtt.model.traits import traits
from vtt.projection.players.map import known_areas, known_labels, known_strokes, known_ways
from vtt.tactics.ground import ground
from vtt.tactics.knowledge.game import public_conditions
from vtt.tactics.knowledge.map import explored, known_doors, known_heights, known_props, known_terrain, known_walls
from vtt.tactics.knowledge.memory import layout_of
from vtt.tactics.sight.party import secret_doors, visible_ids

Thing = tuple[str, int, str]  # its kind, its id, and what the players are told of it

_LAYOUTS_KEPT = 1000  # as many as there are steps to undo


class Exposure(Struct, frozen=True):
    ground: Mask = EMPTY
    things: frozenset[Thing] = frozenset()
    layouts: tuple[Layout, ...] = ()  # each state of the map, latest first; they share their parts with the history


def shows_more(game: Game, shown: Exposure) -> bool:
    now = exposure(game)
    if now.ground - shown.ground or now.things - shown.things:
        return True
    if not shown.layouts or now.layouts[0] in shown.layouts:
        return False
    # The map is in a state that they have not had, but it may differ only where they have not been.
    scene, last = game.scene, shown.layouts[0]
    if (len(last.terrain[0]), len(last.terrain)) != (scene.columns, scene.rows):
        return True
    return _chart(game) != _chart(game.with_scene(scene.but(fog=scene.fog.but(remembered=last))))


def exposure(game: Game, earlier: Exposure | None = None) -> Exposure:
    """Of the GM's present scene. `earlier` adds what has gone from view since, but not what the GM has hidden."""
    scene, seen, region = game.scene, visible_ids(game), explored(game)
    creatures = [c for c in scene.creatures if c.id in seen or (scene.fight and c.known)]
    things = {
        *(("token", id, "") for id in seen),
        *(("name", c.id, public_kind(c)) for c in creatures),
        *(("condition", c.id, held.name) for c in creatures for held in public_conditions(game.rules, c)),
        *(("door", door.id, "") for door in known_doors(game)),
        *(("link", way.link.id, "") for way in (known_ways(game) if game.links else ())),
        *(("label", label.id, label.text) for label in known_labels(game)),
        *(("stroke", stroke.id, "") for stroke in known_strokes(game)),
        *(("area", placed.id, placed.name) for placed in known_areas(game, seen)),
        *([("picture", 0, scene.backdrop.picture)] if scene.backdrop else ()),
        *([("handout", game.table.handout, "")] if game.table.handout is not None else ()),
    }
    if earlier and (gone := earlier.things - things):
        concealed = _concealed(game)
        things.update(thing for thing in gone if thing[:2] not in concealed)
    layout, layouts = scene.fog.remembered or layout_of(scene), earlier.layouts if earlier else ()
    if layouts[:1] != (layout,):
        layouts = (layout, *layouts[:_LAYOUTS_KEPT])
    return Exposure(whole_map((scene.columns, scene.rows)) if region is None else region, frozenset(things), layouts)


def _chart(game: Game) -> tuple[object, ...]:
    return known_terrain(game), known_walls(game), set(known_heights(game)), set(known_props(game))


def lies_open(scene: Scene) -> bool:
    """It has no fog, though it has something to hide behind: as a map is when it has just been imported."""
    return scene.fog.mode == "off" and bool(scene.backdrop or scene.walls or ground(scene).solid.any())


def _concealed(game: Game) -> set[tuple[str, int]]:
    scene = game.scene
    return {
        *(("token", c.id) for c in scene.creatures if c.hidden or traits(game.rules, c).invisible),
        *(("name", c.id) for c in scene.creatures if c.public_name),
        *(("door", id) for id in secret_doors(scene.walls)),
        *(("link", link.id) for link in game.links if link.secret),
        *(("label", label.id) for label in scene.labels if label.secret),
        *(("stroke", stroke.id) for stroke in scene.strokes if stroke.secret),
        *(("area", placed.id) for placed in scene.areas if placed.hidden),
    }
