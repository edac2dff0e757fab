"""Those who go where a mover goes: riders, and whoever it carries or drags."""

import numpy as np

from vtt.combat.conditions.bonds import held_by
from vtt.combat.conditions.lifetime import set_down
from vtt.combat.play import Play
from vtt.geometry.steps import DIRECTIONS
from vtt.geometry.walls import MOVEMENT
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.tactics.barriers import barriers
from vtt.tactics.distance import apart
from vtt.tactics.movement.steps import steps
from vtt.turns.lingering import areas_met, meet_areas

_STEPS_TO_KEEP_UP = 2  # round a corner, a captive has further to go than its holder


def passengers(game: Game, mover: Creature, *, drags: bool = True) -> list[Creature]:
    """Each comes after whoever carries it."""
    found = [mover, *(c for c in held_by(game, mover) if drags and c.carried_by is None)]
    carried = [c for c in game.scene.creatures if c.carried_by is not None]
    for carrier in found if carried else ():
        found += [c for c in carried if c.carried_by == carrier.id and all(c.id != other.id for other in found)]
    return found[1:]


def following(game: Game, before: Creature, after: Creature, others: list[Creature]) -> list[Creature]:
    """Where its passengers are once the mover has taken one step."""
    placed = {after.id: after}
    for other in others:
        if carrier := placed.get(other.carried_by or 0):
            placed[other.id] = _aboard(game, other, carrier)
        else:
            placed[other.id] = _dragged(game, other, before, after)
    return list(placed.values())[1:]


def _aboard(game: Game, rider: Creature, carrier: Creature) -> Creature:
    at = min(carrier.at[0], game.scene.columns - rider.span), min(carrier.at[1], game.scene.rows - rider.span)
    return rider.but(at=at, elevation=carrier.elevation)


def _dragged(game: Game, captive: Creature, before: Creature, after: Creature) -> Creature:
    captive = captive.but(
        elevation=max(min(0, after.elevation), captive.elevation + after.elevation - before.elevation)
    )
    masks = steps(game.scene, captive.span).masks
    for _ in range(_STEPS_TO_KEEP_UP):
        if apart(captive, after) <= 1:
            break
        x, y = captive.at
        ways = [captive.but(at=(x + dx, y + dy)) for bit, (dx, dy) in enumerate(DIRECTIONS) if masks[y, x] >> bit & 1]
        captive = min(
            [captive, *ways],
            key=lambda c: (not apart(c, after), apart(c, before), apart(c, after), abs(c.at[0] - x) + abs(c.at[1] - y)),
        )
    return captive


def share_space(play: Play, who: int, carrier: int) -> None:
    """Unless something that stops movement lies between them."""
    creature, bearer = play.creature(who), play.creature(carrier)
    line = np.array([(*min(bearer.squares, key=lambda at: _gap(at, creature)), *creature.at)]) + 0.5
    if who == carrier or barriers(play.game.scene).blocked(line, MOVEMENT)[0]:
        return
    if bearer.carried_by == who:
        bearer = set_down(play, carrier)
    were = areas_met(play.game, creature, "enter")
    aboard = _aboard(play.game, creature.but(carried_by=carrier), bearer)
    for each in (aboard, *following(play.game, creature, aboard, passengers(play.game, creature))):
        play.change(each.id, at=each.at, elevation=each.elevation, carried_by=each.carried_by)
    meet_areas(play, aboard, [area for area in areas_met(play.game, aboard, "enter") if area not in were])


def _gap(square: tuple[int, int], creature: Creature) -> int:
    return abs(square[0] - creature.at[0]) + abs(square[1] - creature.at[1])
