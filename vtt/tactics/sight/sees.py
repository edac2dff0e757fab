"""Whether one creature sees another."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from vtt.geometry.arrays import Flags, Ints, as_array
from vtt.geometry.lines import join
from vtt.geometry.squares import Point, Square, block, centre
from vtt.geometry.walls import SIGHT
from vtt.memo import memo
from vtt.model.conditions import causes
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.scene import Scene
from vtt.model.traits import traits
from vtt.rules.conditions import Sense
from vtt.tactics.barriers import Barriers, barriers
from vtt.tactics.cover.total import has_line_to
from vtt.tactics.distance import distance
from vtt.tactics.ground import ground
from vtt.tactics.sight.light import light_for
from vtt.tactics.sight.lines import standpoint
from vtt.tactics.sight.veils import has_veils, veil_between

# A square's centre, and its corners pulled in so that a line may run along a wall.
SIGHT_POINTS = np.array([(0.5, 0.5), (0.01, 0.01), (0.99, 0.01), (0.01, 0.99), (0.99, 0.99)])


def sees(game: Game, viewer: Creature, target: Creature) -> bool:
    return why_unseen(game, viewer, target) is None


def why_unseen(game: Game, viewer: Creature, target: Creature) -> str | None:
    """What keeps the viewer from seeing the target, as a sentence. What a sensor of its own sees, it sees."""
    why = _why_unseen(game, viewer, target)
    if why and viewer.id not in target.detection and any(rule.bodiless for rule in game.rules.conditions.values()):
        own = (c for c in game.scene.creatures if c.conditions and traits(game.rules, c).bodiless)
        sensors = (c for c in own if viewer.id in (c.summoner, *(condition.source for condition in c.conditions)))
        return None if any(_why_unseen(game, sensor, target) is None for sensor in sensors) else why
    return why


def _why_unseen(game: Game, viewer: Creature, target: Creature) -> str | None:
    if buried := next((c for c in (viewer, target) if traits(game.rules, c).buried and viewer.id != target.id), None):
        return f"{buried.name} is underground."
    now = traits(game.rules, viewer)
    if viewer.id != target.id and traits(game.rules, target).away:
        return f"{target.name} is on another plane."
    senses = senses_on(game, viewer, target) if now.senses else []
    tracked = any(rule.tracked and c.source == viewer.id for c, rule in causes(game.rules, target))
    senses += ["see_invisible"] if tracked else []
    if "blindsight" in senses and has_line_to(game, viewer, target.at):
        return None
    if now.blind:
        return f"{viewer.name} can't see at all."
    if (
        target.id != viewer.id
        and traits(game.rules, target).invisible
        and {"truesight", "see_invisible"}.isdisjoint(senses)
    ):
        return f"{target.name} is invisible."
    if viewer.id in target.detection and not tracked:
        return f"{target.name} is {target.detection[viewer.id]} by {viewer.name}."
    if not in_line_of_sight(game.scene, eye_points(game.scene, viewer), target):
        return f"Every line from {viewer.name} to {target.name} is blocked."
    in_the_dark = "truesight" in senses or "see_in_darkness" in senses
    if has_veils(game.scene) and (
        veil := veil_between(game.scene, viewer.squares, target.squares, pierces_dark=in_the_dark)
    ):
        return f"{veil} hides {target.name} from {viewer.name}."
    if not in_the_dark and light_for(game, viewer, target) == "dark":
        return f"{target.name} is in darkness."
    return None


def senses_on(game: Game, viewer: Creature, target: Creature) -> list[Sense]:
    """Those of its special senses that reach so far."""
    feet = distance(game, viewer, target)
    return [sense for sense, reach in traits(game.rules, viewer).senses.items() if feet <= reach]


def sees_place(game: Game, viewer: Creature, square: Square) -> bool:
    return sees(game, viewer, Creature(0, "that place", square))


def eye_points(scene: Scene, viewer: Creature) -> tuple[Point, ...]:
    walls, squares = barriers(scene), ground(scene)
    return tuple(standpoint(walls, squares, centre(square)) for square in viewer.squares)


def in_line_of_sight(scene: Scene, eyes: Sequence[Point], target: Creature) -> bool:
    has_line = _lines_past(barriers(scene))
    return any(has_line(eye, target.at, target.span) for eye in eyes)


def in_sight_at(scene: Scene, viewer: Creature, span: int, places: Ints) -> Flags:
    """Whether it has a line of sight to a creature at each of the places."""
    points = places[:, None, None] + as_array(block((0, 0), span))[:, None] + SIGHT_POINTS
    found = np.zeros(len(places), bool)
    for eye in eye_points(scene, viewer) if len(places) else ():
        blocked = barriers(scene).blocked(join(np.array(eye), points.reshape(-1, 2)), SIGHT)
        found |= ~blocked.reshape(len(places), -1).all(axis=1)
    return found


@memo(2)
def _lines_past(walls: Barriers) -> Callable[[Point, Square, int], bool]:
    @lru_cache(1024)
    def has_line(eye: Point, at: Square, span: int) -> bool:
        return not walls.blocked(join(np.array(eye), as_array(block(at, span))[:, None] + SIGHT_POINTS), SIGHT).all()

    return has_line
