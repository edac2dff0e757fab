"""The exact odds of a plan. They leave out the reactions that someone would have to choose."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from vtt.combat.harm.defences import type_rule, types_in
from vtt.combat.rolls.plans import Plan, harm_to
from vtt.combat.rolls.trial import PLAIN_HIT, Trial, hits
from vtt.combat.rolls.victims import (
    COMPASS,
    Victim,
    against,
    aimed,
    blows_of,
    judged,
    scattered,
    scatters,
    stray_faces,
    victims,
)
from vtt.dice.notation import Dice
from vtt.dice.odds import distribution, exploding, naturals
from vtt.errors import BadLine
from vtt.memo import memo_by
from vtt.model.conditions import held, level_of
from vtt.model.stats import health_bar, hp_of_bar
from vtt.rules.rolls import Degree

_MOST_COMBINATIONS = 20_000

_Wards = dict[int, dict[int, float]]  # by victim, the chance of each number of hits that it can still absorb


class Odds(NamedTuple):
    chance: float  # against the one aimed at
    expected: float  # hit points lost by all whom it reaches, from all its blows


class _Landing(NamedTuple):
    degree: Degree  # without its effects, which can't be hashed
    extra: int = 0
    total: int = 0  # of the attack roll, where a save is made against that


class _Result(NamedTuple):
    natural: int
    total: int
    spare: int
    degree: Degree
    chance: float


def odds(plan: Plan) -> Odds:
    wards: _Wards = {}
    first, *others = (_of_one_blow(blow, wards) for blow in blows_of(plan))
    return Odds(first.chance, first.expected + sum(other.expected for other in others))


def rough_loss(plan: Plan, victim: Victim) -> Odds:
    """For choosing among many plans: the chance that it takes hold of one victim, and its loss at mean damage.

    What a blow would deal beyond felling it makes up for no miss.
    """
    own, trial = against(plan, victim.id), None if plan.unrolled else plan.trial
    gates = math.prod(map(success, filter(None, (own.gate(aimed=False), own.gate(aimed=True)))))
    target, chance, loss = plan.game.scene.creature(victim.id), 0.0, 0.0
    most = target.hp + target.temp_hp if target.hp > 0 else math.inf
    for landing, p in _landings(plan, trial, own).items():
        save = own.saving(landing.total)
        parts = own.damage(landing.degree, landing.extra) if plan.deals_damage and landing.degree.share != 0 else []
        amounts = own.dealt(landing.degree, [round(dice.mean) for dice, _ in parts], splashed=victim.splashed)
        for saved, q in _saves(save):
            left = own.after_save(save, saved, amounts) if save and saved else amounts
            chance += p * q * (landing.degree.success and not (saved and saved.success))
            if any(left):
                typed = [(amount, types) for amount, (_, types) in zip(left, parts, strict=True)]
                harm = harm_to(plan.game, target, typed, direct=own.pierces(landing.degree), tags=own.tags)
                loss += p * q * min(most, harm.lost + harm.dropped - harm.gained)
    return Odds(gates * chance, gates * loss)


def stray_chance(plan: Plan) -> float:
    """That a shot hits an ally of its shooter."""
    stray = stray_faces(plan) if plan.is_attack else 0
    return sum(p for natural, *_, p in _results(plan.trial) if 0 < natural <= stray) if stray and plan.trial else 0


def chance_of(trial: Trial) -> str:
    """Such as "45%"; empty with too many dice to work it out."""
    try:
        return f"{success(trial):.0%}"
    except BadLine:
        return ""


def can_succeed(trial: Trial) -> bool:
    try:
        return success(trial) > 0
    except BadLine:
        return True


def could_drop(plan: Plan) -> bool:
    """Whether the most that an attack can roll, a critical included, would take its target's last hit point."""
    target = plan.target
    if target is None or not plan.deals_damage:
        return False
    for degree in filter(hits, plan.trial.scale if plan.trial else (PLAIN_HIT,)):
        parts = plan.damage(degree)
        most = plan.dealt(degree, [dice.most for dice, _ in parts])
        typed = [(amount, types) for amount, (_, types) in zip(most, parts, strict=True)]
        lost = harm_to(plan.game, target, typed, direct=plan.pierces(degree), tags=plan.tags).lost
        if lost >= health_bar(plan.rules, target) + target.temp_hp:
            return True
    return False


def has_after_effects(plan: Plan) -> bool:
    """Whether top faces can set off something that the forecast leaves out."""
    kinds = (kind for part in plan.ability.damage for kind in types_in(part.type))
    return bool(plan.ability.explodes) or any(type_rule(plan.rules, kind).top_face for kind in kinds)


def _of_one_blow(plan: Plan, wards: _Wards) -> Odds:
    gates = filter(None, (plan.gate(aimed=False), plan.gate(aimed=True)))
    passes, found = math.prod(map(success, gates)), _past_the_gate(plan, wards)
    return Odds(passes * found.chance, passes * found.expected)


def _past_the_gate(plan: Plan, wards: _Wards) -> Odds:
    if plan.use.struck and plan.situation.why_out_of_reach(""):
        return Odds(0, 0)
    reached = victims(plan)
    plan = aimed(plan, reached)
    trial, expected = None if plan.unrolled else plan.trial, 0.0
    for victim in reached if plan.deals_damage and not plan.waits else ():
        own = against(plan, victim.id)
        expected += _loss(own, victim, _landings(plan, trial, own), wards)
    if trial is None:
        first = [against(plan, id) for id in (plan.use.target, *(v.id for v in reached)) if id is not None][:1]
        save = first[0].saving() if first else None
        return Odds(1 - success(save) if save else float(bool(first)), expected)
    stray = stray_faces(plan)
    landed = [(degree, p) for natural, _, _, degree, p in _results(trial) if not 0 < natural <= stray]
    chance = sum(p for degree, p in landed if _lands(plan, degree))
    if scatters(plan) and plan.deals_damage and chance < 1:
        expected += (1 - chance) * _scattered_loss(plan, trial)
    return Odds(chance, expected)


def _lands(plan: Plan, degree: Degree) -> bool:
    return hits(degree) or plan.ability.sure_hit if plan.is_attack else degree.success


def _landings(plan: Plan, trial: Trial | None, own: Plan) -> dict[_Landing, float]:
    if trial is None:
        return {_Landing(PLAIN_HIT): 1.0}
    found: dict[_Landing, float] = defaultdict(float)
    stray, evades, theirs = stray_faces(plan), not own.ability.save and own.saving(), judged(plan, trial, own)
    results: Iterable[_Result] = _results(theirs)
    if not (stray or evades or theirs.tally.spare or scatters(plan)):
        results = (_Result(0, 0, 0, degree, p) for degree, p in _degrees(theirs).items())
    for natural, total, spare, degree, p in results:
        on_course = not scatters(plan) or hits(trial.degree(natural, total - trial.against.constant))
        if _lands(plan, degree) and on_course and not 0 < natural <= stray:
            found[
                _Landing(_bare(own.counts(degree)) if plan.is_attack else PLAIN_HIT, spare, total if evades else 0)
            ] += p
        elif own.miss and not 0 < natural <= stray:
            found[_Landing(own.miss)] += p
    return found


def _scattered_loss(plan: Plan, trial: Trial) -> float:
    area, expected = plan.use.area, 0.0
    missed = [(total, p) for _, total, _, degree, p in _results(trial) if not hits(degree)]
    places: dict[tuple[Victim, ...], float] = defaultdict(float)
    for way, (squares, p) in product(COMPASS, distribution(plan.dice(plan.rules.attack.scatter_squares)).items()):
        landed = Plan(plan.game, plan.use.but(area=area and scattered(plan.game, area, way, squares), caught=None))
        places[tuple(victims(landed))] += p / len(COMPASS)
    for victim in {victim for reached in places for victim in reached}:
        own, landings = against(plan, victim.id), defaultdict[_Landing, float](float)
        for total, p in missed:
            landings[_Landing(PLAIN_HIT, 0, total if own.saving() else 0)] += p / sum(q for _, q in missed)
        expected += _loss(own, victim, landings, {}) * sum(p for reached, p in places.items() if victim in reached)
    return expected


def _loss(plan: Plan, victim: Victim, landings: dict[_Landing, float], wards: _Wards) -> float:
    target, rules = plan.game.scene.creature(victim.id), plan.rules
    chances: dict[tuple[tuple[int, ...], bool], float] = defaultdict(float)
    for landing, p in landings.items():
        saves = _saves(trial := plan.saving(landing.total))
        for rolled, q in _rolls(plan, landing) if landing.degree.share != 0 else ():
            amounts = plan.dealt(landing.degree, rolled, splashed=victim.splashed)
            for saved, r in saves:
                left = plan.after_save(trial, saved, amounts) if trial and saved else amounts
                chances[tuple(left), plan.pierces(landing.degree)] += p * q * r
    types, bar, expected = [types for _, types in plan.parts], health_bar(rules, target), 0.0
    harmed = 0.0
    for (amounts_left, direct), p in chances.items():
        lost = harm_to(
            plan.game, target, list(zip(amounts_left, types, strict=True)), direct=direct, tags=plan.tags
        ).lost
        rounded = lost < bar != target.hp and not target.temp_hp  # its slots hold more than its hit points
        expected += p * (target.hp - hp_of_bar(rules, target, bar - lost) if rounded else lost)
        harmed += p if lost else 0
    levels = sum(level_of(c, rule) for c, rule in held(rules, target) if rule.absorbs_hits)
    before, wards[target.id] = wards.get(target.id, {levels: 1.0}), defaultdict(float)
    for level, p in before.items():
        wards[target.id][level] += p * (1 - harmed)
        wards[target.id][max(0, level - 1)] += p * harmed
    return expected * before.get(0, 0)


def _saves(trial: Trial | None) -> Collection[tuple[Degree | None, float]]:
    return _degrees(trial).items() if trial else [(None, 1.0)]


def _rolls(plan: Plan, landing: _Landing) -> Iterator[tuple[list[int], float]]:
    parts = [_totals(plan, dice, types) for dice, types in plan.damage(landing.degree, landing.extra)]
    if math.prod(map(len, parts)) > _MOST_COMBINATIONS:
        raise BadLine("The damage has too many outcomes to list.")
    for rolled in product(*(part.items() for part in parts)):
        yield [total for total, _ in rolled], math.prod(p for _, p in rolled)


def _totals(plan: Plan, dice: Dice, types: str) -> dict[int, float]:
    kinds = (type_rule(plan.rules, kind) for kind in types_in(types))
    return next((exploding(dice, kind.die) for kind in kinds if kind.explodes), None) or distribution(dice)


def success(trial: Trial) -> float:
    return sum(p for degree, p in _degrees(trial).items() if degree.success)


@memo_by(lambda trial: trial.terms, 512)
def _degrees(trial: Trial) -> Mapping[Degree, float]:
    """Without their effects, which can't be hashed."""
    found = defaultdict[Degree, float](float)
    for *_, degree, p in _results(trial):
        found[degree] += p
    return dict(found)


@memo_by(lambda trial: trial.terms, 512)
def _results(trial: Trial) -> tuple[_Result, ...]:
    against = distribution(trial.against).items()
    return tuple(
        _Result(
            natural, total, trial.spare(natural, total - number), _bare(trial.degree(natural, total - number)), p * q
        )
        for natural, total, p in naturals(trial.dice)
        for number, q in against
    )


def _bare(degree: Degree) -> Degree:
    return replace(degree, effects=())
