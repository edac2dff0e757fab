"""What dropping the dragged creatures on a target would do. It is for the GM's map alone."""

from vtt.advice.approach import Approach
from vtt.advice.choices import offer_key
from vtt.combat.rolls.plans import Plan
from vtt.engine.play.actions import TakeOffer
from vtt.engine.play.walk_up import approaches, take_turns
from vtt.errors import VttError
from vtt.memo import memo
from vtt.model.draft import Draft
from vtt.model.game import Game
from vtt.model.traits import hostile
from vtt.projection.turn.forecast import forecast
from vtt.tactics.wording import listed
from vtt.view.marks import Caption, Ghost, Mark, Path, Ring, Role

_MOST_LINES = 6


@memo(16)
def walk_up_marks(game: Game, who: tuple[int, ...], target: int) -> tuple[Mark, ...]:
    foe, draft = game.scene.creature(target), Draft(game)
    ids = [id for id in who if hostile(game.rules, game.scene.creature(id), foe)]
    try:
        take_turns(draft, ids)
        found = approaches(draft.game, ids, target)
    except VttError as error:
        found = [Approach(ids[0], why_not=str(error))]
    marks: list[Mark] = []
    there = draft.game
    for each in found:
        if each.way:
            mover = there.scene.creature(each.who)
            there = there.with_creature(mover.but(at=each.way.path[-1]))
            points = tuple(mover.but(at=at).centre for at in each.way.path)
            marks += [Path(points, "warning" if _provoked(game, each) else "route", arrow=True)]
            marks += [Ghost(each.who, each.way.path[-1])]
    lines = _in_full(there, found[0]) if len(found) == 1 else [_in_brief(there, each) for each in found]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [f"and {len(lines) - _MOST_LINES + 1} more"]
    if len(found) > 1:
        lines.insert(0, f"{sum(each.use is not None for each in found)} of {len(found)} attack {foe.name}")
    warned = any(each.why_not or _provoked(game, each) for each in found)
    role: Role = "bad" if not any(each.use for each in found) else "warning" if warned else "good"
    clear = foe.span / 2 + bool(marks)  # of the squares that they end on too
    return (*marks, Ring(foe.centre, foe.span / 2 + 0.08, "bad"), Caption(foe.centre, tuple(lines), role, clear))


def _provoked(game: Game, each: Approach) -> str:
    foes = each.way.provokes if each.way and game.scene.fight else ()
    return listed(game.scene.creature(id).name for id in foes) if foes else ""


def _in_full(game: Game, each: Approach) -> list[str]:
    if each.use is None:
        return [each.why_not]
    label, odds = Plan(game, each.use).label, forecast(game, TakeOffer(each.who, offer_key(each.use), each.use.target))
    heading = f"Walk {game.rules.grid.length(each.way.feet)}, then {label}" if each.way else f"{label}, from here"
    provoked = _provoked(game, each)
    return [heading, *([f"Provokes {provoked}, which stops it"] if provoked else []), *(odds.lines if odds else ())]


def _in_brief(game: Game, each: Approach) -> str:
    if each.use is None:
        return each.why_not
    provoked = _provoked(game, each)
    return Plan(game, each.use).full_name + (f", but it provokes {provoked}" if provoked else "")
