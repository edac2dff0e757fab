"""Walking up to a target and attacking it, alone or as a group, in one step of history."""

from collections.abc import Sequence

from vtt.advice.approach import Approach, approach, on_arriving
from vtt.combat.play import Play
from vtt.combat.rolls.plans import Plan
from vtt.engine.command import Command
from vtt.engine.play.actions import TakeOffer
from vtt.engine.play.fight import Group
from vtt.engine.play.move import Move, as_mover_knows
from vtt.errors import Refusal
from vtt.model.creature import Creature
from vtt.model.draft import Draft
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.tasks import JoinIn
from vtt.model.traits import hostile, is_down
from vtt.resolution.acting import charge
from vtt.resolution.runner import need_quiet, playing, take_the_floor
from vtt.tactics.distance import apart
from vtt.tactics.wording import listed
from vtt.turns.fighters import sits_out, waiting
from vtt.turns.order import may_begin, on_turn
from vtt.turns.schedulers import scheduler_of
from vtt.turns.turn import begin_turns


def is_fair_game(game: Game, mover: Creature, other: Creature) -> bool:
    """A standing enemy that it knows of. A drop on anyone else is a plain move."""
    standing = hostile(game.rules, mover, other) and not is_down(game.rules, other)
    return standing and find(as_mover_knows(game, mover).scene.creatures, other.id) is not None


def approaches(game: Game, who: Sequence[int], target: int, *, like: str = "", walks: bool = True) -> list[Approach]:
    """The nearest choose first, and each counts the squares and the shared points that those before it have taken."""
    foe, found = game.scene.creature(target), list[Approach]()
    for id in sorted(who, key=lambda id: apart(game.scene.creature(id), foe)):
        known = as_mover_knows(game, game.scene.creature(id))
        found.append(each := approach(game, known, id, target, like=like, walks=walks))
        if each.use and len(found) < len(who):
            there = on_arriving(game, id, each.way.path[-1], each.way.feet, each.way) if each.way else game
            play = Play(Draft(there), unattended=True)
            charge(play, Plan(play.game, each.use))
            game = play.game
    return found


class WalkUpAndAttack(Command, frozen=True):
    """A question on the way, such as a reaction, stops the walking there. Only those who are in place then attack."""

    who: tuple[int, ...]
    target: int
    chosen: TakeOffer | None = None  # the attack of one of them; the rest use the like, and nobody walks

    @property
    def label(self) -> str:
        return "the attack"

    def run(self, draft: Draft) -> None:
        foe = draft.creature(self.target)
        ids = [id for id in dict.fromkeys(self.who) if hostile(draft.rules, draft.creature(id), foe)]
        if not ids:
            raise Refusal(f"{foe.name} is no enemy of theirs.")
        need_quiet(draft)
        if not take_turns(draft, ids):
            return
        found = self.planned(draft.game, ids)
        if not any(each.use for each in found):
            raise Refusal(found[0].why_not)
        arrived = [each.use for each in found if each.use and _walks_up(draft, each)]
        with playing(draft) as play:
            for each in found:
                if each.why_not:
                    play.say(f"{play.creature(each.who).name} doesn't attack: {each.why_not}")
            play.then(*map(JoinIn, arrived))

    def planned(self, game: Game, ids: Sequence[int]) -> list[Approach]:
        if self.chosen is None:
            return approaches(game, ids, self.target)
        use, others = self.chosen.use(game), [id for id in ids if id != self.chosen.who]
        return [Approach(use.who, use), *approaches(game, others, self.target, like=Plan(game, use).label, walks=False)]


def _walks_up(draft: Draft, each: Approach) -> bool:
    """Whether it is in place, with nothing left to answer on its way."""
    if each.way is None:
        return True
    if draft.scene.pending:
        return False
    before, events, end = draft.game, len(draft.events), each.way.path[-1]
    try:
        Move((each.who,), (end,), each.safest).run(draft)
    except Refusal as error:  # one who went before was stopped in its way
        draft.game, draft.events[events:] = before, []
        draft.say(f"{draft.creature(each.who).name} stays: {error}")
    return draft.scene.pending is None and draft.creature(each.who).at == end


def take_turns(draft: Draft, ids: list[int]) -> bool:
    """All at once, where acting starts a turn. False if that leaves something to answer first."""
    game = draft.game
    starting, acting = [id for id in ids if may_begin(game, id)], [id for id in ids if id in on_turn(game)]
    later = {slot.id for slot in waiting(game)} if scheduler_of(game.rules).has_initiative else ()
    early = [id for id in ids if id in later and id not in acting and not sits_out(game, draft.creature(id))]
    if acting and early:
        names, first = listed(draft.creature(id).name for id in early), draft.creature(acting[0]).name
        draft.against_rules(f"It isn't yet the turn of {names}. Overruled, they share {first}'s.")
        Group((*acting, *early)).run(draft)
        starting += early
    if starting[1:] or (acting and early):
        with playing(draft) as play:
            begin_turns(play, starting)
    return take_the_floor(draft, ids[0])
