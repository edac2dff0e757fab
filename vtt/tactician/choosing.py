"""The next step of a creature's turn."""

from collections.abc import Callable, Container, Iterator
from functools import partial
from itertools import chain

from vtt.advice.allowed import why_busy, why_not
from vtt.combat.rolls.plans import Plan
from vtt.model.game import Game
from vtt.model.traits import traits
from vtt.tactician import errands
from vtt.tactician.closing_in import close_in
from vtt.tactician.footing import FURTHEST, Footing
from vtt.tactician.leads import Lead, leads
from vtt.tactician.options import CLEARLY, Option, is_slight, looked_into
from vtt.tactician.pursuit import pursue
from vtt.tactician.repertoire import Purpose
from vtt.tactician.restraint import aid_coming
from vtt.tactician.sharing import Shares, has_had_its_share, with_a_blow_kept, without_what_is_owed
from vtt.tactician.spacing import with_spare_feet
from vtt.tactician.supposing import after_paying
from vtt.tactician.temperament import could_drop, furthest, manner_of
from vtt.tactician.worth import announced_at
from vtt.tactics.distance import distance
from vtt.turns.order import on_turn

_WORTH_A_TURN: tuple[Purpose, ...] = ("harms", "frees", "other")

_MoreLeads = Callable[[Purpose], list[Lead]]  # most turns never ask for these


def next_steps(game: Game, id: int, shares: Shares, wanted: int = 1, used: Container[str] = ()) -> Iterator[Option]:
    """Best first, in the game as it knows it. It doesn't think again of the abilities that are `used`."""
    who = game.scene.creature(id)
    if not traits(game.rules, who).can_act or why_busy(game, who) or has_had_its_share(game, who, shares):
        return
    manner, feet = manner_of(game.rules, who), 0 if aid_coming(game, who) else FURTHEST
    footing = Footing(without_what_is_owed(game, shares), who, manner, feet)
    yield from chain(errands.evade(footing), errands.flee(footing))
    if footing.manner.flees and who.hp * 2 <= who.max_hp and who.so_far.moved:
        return
    if footing.manner.keeps_off and id in on_turn(game) and footing.nearest > 1:
        yield from errands.reload(footing)
    more, interrupting = partial(leads, footing, used), _only_interrupts(game)
    every = more(*_WORTH_A_TURN) + (more("guards") if interrupting else [])
    main = [lead for lead in every if not is_slight(footing, lead.plan, lead.gain)]
    found = looked_into(footing, main, wanted)
    worthy = _worthy(footing, found)
    if interrupting:  # what it spends now, it can't attack with later in the round
        worthy = [option for option in worthy if option.score > _forgone(footing, every)]
    yield from _before(footing, worthy[0], every, more) if worthy else ()
    yield from worthy
    if id in on_turn(game) and not interrupting:
        yield from chain(errands.arm(footing), pursue(footing))
        if not (footing.manner.keeps_off and _is_near_enough(footing)):
            spare = without_what_is_owed(game, with_a_blow_kept(game, who, shares))
            yield from close_in(Footing(spare, who, manner, feet) if shares else footing)
        yield from errands.step_clear(footing)
        yield from errands.take_cover(footing) if footing.manner.keeps_off else ()
        yield from _with_what_is_left(footing, every, more, threatened=not shares and footing.is_threatened)
    yield from with_spare_feet(footing, advances=interrupting and not footing.manner.keeps_off)


def _worthy(footing: Footing, found: list[Option]) -> list[Option]:
    """A slight shot is no reason to stay back, but it beats a walk up to a blow that is slighter still."""
    worthy = [option for option in found if option.plan and not is_slight(footing, option.plan, option.worth.value)]
    walks = worthy and len(worthy[0].commands) > 1
    better = (option for option in found if walks and option.score > worthy[0].score * CLEARLY)
    return [*(option for option in better if option.plan and option.plan.deals_damage), *worthy]


def _forgone(footing: Footing, every: list[Lead]) -> float:
    """The score of the blow that an interrupt gives up. One who is about to be felled has little to lose."""
    if could_drop(footing.who, announced_at(footing.game, footing.who)):
        return footing.threat
    return max([footing.threat, *(lead.promise / 2 for lead in every if lead.purpose == "harms")])


def _before(footing: Footing, best: Option, every: list[Lead], more: _MoreLeads) -> Iterator[Option]:
    """Standing up, taking aim and the like, if the blow can still be paid for. It doesn't crawl if it can stand."""
    if not (best.plan and best.plan.is_attack):
        return
    freeing = [lead for lead in every if lead.purpose == "frees"]
    if len(best.commands) == 1:
        first = [*freeing, *more("aims")]
        for option in looked_into(footing, first, len(first)):
            if option.plan and not why_not(Plan(after_paying(option.plan), best.plan.use)):
                yield option
    elif traits(footing.game.rules, footing.who).crawling:
        yield from looked_into(footing, freeing)


def _with_what_is_left(footing: Footing, every: list[Lead], more: _MoreLeads, *, threatened: bool) -> Iterator[Option]:
    """From where it stands. Only one who could do nothing else in its turn throws a stone, or risks all."""
    rest = [*every, *more("guards")] if threatened else [lead for lead in every if lead.purpose == "harms"]
    yield from looked_into(footing.within(0), sorted(rest, key=lambda lead: -lead.promise))
    if not (footing.who.so_far.moved or footing.who.so_far.acted):
        yield from looked_into(footing.within(0), more("improvised"))
        cornered = Footing(footing.game, footing.who, footing.manner._replace(caution=0), 0)
        yield from looked_into(cornered, (lead for lead in every if lead.purpose == "harms"))


def _is_near_enough(footing: Footing) -> bool:
    """It has the range for a shot. That is no use to one who has found nothing to do from there."""
    game, who = footing.game, footing.who
    in_range = any(distance(game, who, enemy) <= furthest(game.rules, who) for enemy in footing.enemies)
    return in_range and (who.so_far.acted or who.so_far.moved)


def _only_interrupts(game: Game) -> bool:
    phase = game.scene.fight and game.rules.turns.phase(game.scene.fight.phase)
    return bool(phase and (phase.interrupts or phase.resolves))
