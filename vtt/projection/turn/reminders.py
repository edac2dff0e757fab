"""What is pending, and stays in the GM's view until it is dealt with."""

from vtt.combat.harm.dying import still_dying
from vtt.memo import memo
from vtt.model.fight import Fight
from vtt.model.floors import beside
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.traits import is_down
from vtt.tactics.sight.party import visible_ids
from vtt.tactics.wording import listed
from vtt.turns.order import on_turn
from vtt.turns.queries import spotlit
from vtt.turns.underway import describe
from vtt.view.turn import Reminder

_MOST_NAMED = 4


@memo(4)
def reminders(game: Game) -> tuple[Reminder, ...]:
    fight = game.scene.fight
    if fight is None:
        dying = tuple(creature.id for creature in still_dying(game))
        return (Reminder("dying", f"Dying, with no rounds counted: {_names(game, dying)}", dying),) if dying else ()
    found = []
    if seen := _newcomers(game, fight):
        found.append(Reminder("seen", f"Seen, not in the fight: {_names(game, seen)}", seen))
    if able := answering(game):
        points = listed(f"{n} {game.rules.pools[key].label}" for key, n in fight.shared.items() if n)
        found.append(Reminder("points", f"{points} to spend: {_names(game, able)}", able))
    for floor in (game.scene_by_id(id) for id in fight.floors if id != game.current):
        if up := tuple(id for id in spotlit(game) if find(floor.creatures, id)):
            found.append(Reminder("floor", f"To act in {floor.name}: {_names(game, up)}", up))
    for under in fight.underway[:_MOST_NAMED]:
        who = (under.use.who,)
        found.append(Reminder("underway", f"{_names(game, who)}: {describe(beside(game, under.use.who), under)}", who))
    return tuple(found)


def answering(game: Game) -> tuple[int, ...]:
    """Those who could spend their side's points now, although the turn is another's."""
    side = game.rules.turns.answering_side
    lit = spotlit(game) if side else ()
    return tuple(id for id in on_turn(game) if id not in lit and game.anyone(id).side == side) if side else ()


def _newcomers(game: Game, fight: Fight) -> tuple[int, ...]:
    """One that has been seen in this fight stays on the list when it goes out of sight."""
    settled = {slot.id for slot in fight.order}.union(fight.left_out)
    outside = [c for c in game.scene.creatures if c.id not in settled]
    seen = visible_ids(game) if outside else frozenset()
    return tuple(c.id for c in outside if (c.known or c.id in seen) and not is_down(game.rules, c))


def _names(game: Game, ids: tuple[int, ...]) -> str:
    named = ids if len(ids) <= _MOST_NAMED else ids[: _MOST_NAMED - 1]
    more = [f"{len(ids) - len(named)} more"] if named != ids else []
    return listed([*(game.anyone(id).name for id in named), *more])
