"""How much of a game is on the players' screen, so that a change which would add to it can be noticed first."""

from msgspec import Struct

from vtt.engine.knowledge.meetings import public_kind
from vtt.geometry.sight_mask import EMPTY, Mask
from vtt.model.fog import whole_map
from vtt.model.game import Game
from vtt.model.scene import Scene
from vtt.model.traits import traits
from vtt.projection.players.map import known_areas, known_labels, known_strokes
from vtt.tactics.ground import ground
from vtt.tactics.knowledge.game import public_conditions
from vtt.tactics.knowledge.map import explored, known_doors
from vtt.tactics.sight.party import visible_ids

Thing = tuple[str, int, str]  # its kind, its id, and what the players are told of it


class Exposure(Struct, frozen=True):
    ground: Mask = EMPTY
    things: frozenset[Thing] = frozenset()

    def exceeds(self, shown: "Exposure") -> bool:
        return bool(self.ground - shown.ground or self.things - shown.things)


def exposure(game: Game, earlier: Exposure | None = None) -> Exposure:
    """Of the GM's present scene. `earlier` adds what has gone from view since, but not what the GM has hidden."""
    scene, seen, region = game.scene, visible_ids(game), explored(game)
    creatures = [c for c in scene.creatures if c.id in seen or (scene.fight and c.known)]
    things = {
        *(("token", id, "") for id in seen),
        *(("name", c.id, public_kind(c)) for c in creatures),
        *(("condition", c.id, held.name) for c in creatures for held in public_conditions(game.rules, c)),
        *(("door", door.id, "") for door in known_doors(game)),
        *(("label", label.id, label.text) for label in known_labels(game)),
        *(("stroke", stroke.id, "") for stroke in known_strokes(game)),
        *(("area", placed.id, placed.name) for placed in known_areas(game, seen)),
        *([("picture", 0, scene.backdrop.picture)] if scene.backdrop else ()),
        *([("handout", game.table.handout, "")] if game.table.handout is not None else ()),
    }
    if earlier and (gone := earlier.things - things):
        concealed = _concealed(game)
        things.update(thing for thing in gone if thing[:2] not in concealed)
    return Exposure(whole_map((scene.columns, scene.rows)) if region is None else region, frozenset(things))


def lies_open(scene: Scene) -> bool:
    """It has no fog, though it has something to hide behind: as a map is when it has just been imported."""
    return scene.fog.mode == "off" and bool(scene.backdrop or scene.walls or ground(scene).solid.any())


def _concealed(game: Game) -> set[tuple[str, int]]:
    scene = game.scene
    return {
        *(("token", c.id) for c in scene.creatures if c.hidden or traits(game.rules, c).invisible),
        *(("name", c.id) for c in scene.creatures if c.public_name),
        *(("door", wall.id) for wall in scene.walls if wall.kind == "secret"),
        *(("label", label.id) for label in scene.labels if label.secret),
        *(("stroke", stroke.id) for stroke in scene.strokes if stroke.secret),
        *(("area", placed.id) for placed in scene.areas if placed.hidden),
    }
