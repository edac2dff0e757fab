"""Quick and hopeful guesses at what a creature could do, which leave out cover and the odds."""

from collections.abc import Container, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from vtt.advice.allowed import bill_for
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.victims import most_targets
from vtt.errors import VttError
from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.model.creature import Creature
from vtt.tactician.costs import bought, held_back, share_of_turn
from vtt.tactician.footing import Footing
from vtt.tactician.repertoire import Purpose, repertoire
from vtt.tactician.temperament import threat
from vtt.tactician.worth import HOPE, hoped_for, of_hurting
from vtt.tactics.distance import apart
from vtt.turns.limits import why_not_left

LEAST = 0.15  # worth less than this, it isn't done

_TARGETS = 3  # the nearest so many are considered
_SECOND_BEST = 0.6  # a shot, for one who does better at close quarters and should be getting there
_HELPING, _GUARDING = 1.1, 1.25  # a blow at one who is beside an ally
_ITSELF = 1.01  # so that two who are as hurt don't tend each other


class Lead(NamedTuple):
    promise: float  # of its score
    gain: float  # of its worth
    purpose: Purpose
    plan: Plan
    target: Creature | None


def leads(footing: Footing, used: Container[str], *purposes: Purpose) -> list[Lead]:
    """The most promising first. It doesn't think again of the abilities that are `used`."""
    found: list[Lead] = []
    for purpose, plan in repertoire(footing.game, footing.who, purposes):
        with suppress(VttError):
            found += () if plan.use.action in used else _of(footing, purpose, plan)
    if footing.manner.keeps_off and any(lead.purpose == "harms" and not _walks_up(lead) for lead in found):
        found = [lead for lead in found if not _walks_up(lead)]
    return sorted(found, key=lambda lead: -lead.promise)


def targets(footing: Footing, plan: Plan) -> list[Creature]:
    ability, enemies = plan.ability, footing.enemies
    if ability.area:
        return list({each.id: each for each in (*enemies[:1], *_clear_of_allies(footing, ability.area.feet))}.values())
    if plan.is_attack or plan.deals_damage or ability.save:
        weakest = min(enemies[_TARGETS : _TARGETS * 2], key=lambda c: c.hp, default=None)
        return enemies[:_TARGETS] + ([weakest] if weakest else [])
    sources = {c.source for c in footing.who.conditions} if ability.shown_if else {c.id for c in enemies[:1]}
    in_need = (
        ally
        for ally in footing.allies
        if not (ability.requires and plan.situation.at(ally).first_unmet(ability.requires))
    )
    return [*islice(in_need, 2), *(c for c in enemies if c.id in sources)]


def preference(footing: Footing, plan: Plan, target: Creature | None) -> float:
    if plan.weapon and plan.ability.attack == "ranged" and not footing.manner.keeps_off:
        return _SECOND_BEST
    if not (target and target.opposes(plan.who)):
        return _ITSELF if target and target.id == plan.who.id else 1
    at_an_ally = any(ward.id != plan.who.id and ward.hp > 0 and apart(ward, target) <= 1 for ward in footing.allies)
    return (_GUARDING if footing.manner.guards else _HELPING) if at_an_ally else 1


def _clear_of_allies(footing: Footing, feet: int) -> list[Creature]:
    """The nearest enemy, if any, on whom an area of that size would catch no friend."""
    friends = [ally for ally in footing.allies if ally.id != footing.who.id]
    return [e for e in footing.enemies if all(apart(e, ally) * FEET_PER_SQUARE > feet for ally in friends)][:1]


def _walks_up(lead: Lead) -> bool:
    plan, target = lead.plan, lead.target
    out_of_reach = target and apart(plan.who, target) * FEET_PER_SQUARE > plan.situation.carries
    return plan.ability.attack == "melee" and bool(out_of_reach)


def _of(footing: Footing, purpose: Purpose, plan: Plan) -> Iterator[Lead]:
    ability, situation = plan.ability, plan.situation
    if not (plan.is_attack or ability.area or ability.target == "creature"):
        if (gain := hoped_for(plan, None)) >= LEAST and _can_pay(plan):
            yield Lead(gain * bought(plan) / share_of_turn(plan), gain, purpose, plan, None)
        return
    needs = (*ability.shown_if, *ability.requires, *plan.variant.requires)
    fitting = [target for target in targets(footing, plan) if not (needs and situation.at(target).first_unmet(needs))]
    if not (fitting and _can_pay(plan)):
        return
    times, share = bought(plan), share_of_turn(plan)
    harms = plan.is_attack or ability.save or (ability.area and (ability.damage or ability.on_hit))
    damage = sum(plan.dice(part.dice).mean for part in ability.damage if plan.deals_damage) * most_targets(plan)
    kept, carries = held_back(plan) if harms or ability.area else 0, situation.carries
    many = min(3, len(footing.enemies)) if ability.area or plan.variant.all_in_reach else 1
    for target in fitting:
        short = apart(footing.who, target) * FEET_PER_SQUARE - carries - (ability.area.feet if ability.area else 0)
        if short > 0 and short > footing.feet and not ability.range:
            continue
        if (gain := _hurt(plan, damage, target) * HOPE * many if harms else hoped_for(plan, target)) >= LEAST:
            value = gain * times * preference(footing, plan, target) - kept
            score = value * 0.9 / (share + footing.walking_share(short)) if short > 0 else value / share
            yield Lead(score, gain, purpose, plan, target)


def _can_pay(plan: Plan) -> bool:
    return not (bill_for(plan).why_not or why_not_left(plan))


def _hurt(plan: Plan, damage: float, target: Creature) -> float:
    besides = 0.8 if not damage else 0.2 if plan.ability.on_hit else 0
    return of_hurting(plan, target, damage, 1) + threat(plan.rules, target) * besides
