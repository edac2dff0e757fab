"""The things that a creature could do next, each with a score: uses of abilities, from here or after a move."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from vtt.advice.allowed import bill_for, why_not, why_not_unaimed
from vtt.advice.areas import area_at, starts_from_user, unaimed
from vtt.advice.choices import is_passive, offer_key, provoked_by, uses_of, would_react
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.victims import most_targets, victims
from vtt.engine.command import Command
from vtt.engine.play.actions import TakeOffer
from vtt.engine.play.move import Move
from vtt.errors import VttError
from vtt.geometry.squares import FEET_PER_SQUARE, Square
from vtt.memo import memo
from vtt.model.abilities import abilities_of, is_own, takes_slot
from vtt.model.area import Area
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.gear import in_hand, is_item, is_melee
from vtt.model.stats import number
from vtt.model.tasks import Use
from vtt.rules.abilities import Ability
from vtt.rules.effects import Add, Heal, Remove, Summon
from vtt.rules.ruleset import Ruleset
from vtt.tactician.footing import Footing
from vtt.tactician.supposing import after_walking, allies_of
from vtt.tactician.temperament import blow, threat
from vtt.tactician.worth import Worth, can_judge, flattened, worth
from vtt.tactics.areas.best_placement import placements
from vtt.tactics.distance import apart
from vtt.turns.limits import uses_left
from vtt.turns.pools import attack_cost, full, in_own_pools, left
from vtt.turns.routines import is_paid_for

_TARGETS = 3  # the nearest so many are considered
_HOPE = 0.75  # the chance that a quick guess gives every attack
_DOUBT = 0.9  # a guess below this share of the best score so far is not looked into
_LEADS = 5  # the most that are looked into
_LEAST = 0.15  # worth less than this, it isn't done
_SLIGHT = 0.12  # of what its turn could deal
_OTHER_POOL = 0.3  # spending all of a pool that no attack is paid from counts as so much of a turn
_SECOND_BEST = 0.6  # a shot, for one who does better at close quarters and should be getting there
_FREE = 0.2  # and spending nothing, so much


class Option(NamedTuple):
    score: float
    commands: tuple[Command, ...]
    plan: Plan | None = None  # of its use, from where that is made
    worth: Worth = Worth(0)
    why: str = ""  # where it has no use to tell of


def uses(footing: Footing, wanted: int = 1) -> list[Option]:
    """Best first. Only the most promising are looked at from every place that they could be used from.

    `wanted` are looked at even if they promise less than the best.
    """
    game, who, leads = footing.game, footing.who, list[tuple[float, Plan, Creature | None]]()
    for key in _considered(game.rules, abilities_of(game.rules, who), who.side):
        for plan in (Plan(game, use) for use in uses_of(game, who, key, None)):
            with suppress(VttError):  # a mistake in its stat block, which its card shows
                if _is_worth_a_look(plan) and not why_not_unaimed(plan):
                    leads += [lead for each in _with_variants(plan) for lead in _leads(footing, each)]
    found: list[Option] = []
    fruitful = 0
    for promise, plan, target in sorted(leads, key=lambda lead: -lead[0]):
        best = max((option.score for option in found if not is_slight(footing, option)), default=0)
        if (fruitful >= _LEADS or (promise < best * _DOUBT and fruitful >= wanted)) and (target or not readies(plan)):
            continue
        with suppress(VttError):
            more = [each for each in _from_anywhere(footing, plan, target) if each.worth.value >= _LEAST]
            found, fruitful = found + more, fruitful + bool(more)
    return sorted(found, key=lambda option: -option.score)


def is_slight(footing: Footing, option: Option) -> bool:
    """It is done only with what is left over. A blow of its usual kind never is, as a feeble enemy must be finished."""
    plan, least = option.plan, threat(footing.game.rules, footing.who) * _SLIGHT
    if plan and plan.deals_damage and (plan.ability.attack == "melee" or footing.manner.keeps_off):
        return is_improvised(plan) and option.worth.value < least * 2
    shoots = bool(plan and plan.ability.attack == "ranged")
    return option.worth.value < least * (2.5 if shoots else 1)


def is_improvised(plan: Plan) -> bool:
    return not (plan.weapon or is_own(plan.who, plan.use.action))


def readies(plan: Plan) -> bool:
    frees = any(isinstance(effect, Remove) and effect.to == "self" for effect in flattened(plan.ability.effects))
    return not (plan.target or plan.use.area or plan.deals_damage) and (frees or is_for_a_blow(plan))


def is_for_a_blow(plan: Plan) -> bool:
    """All that it gives ends with this turn."""
    effects = list(flattened(plan.ability.effects))
    return bool(effects) and all(isinstance(effect, Add) and effect.until == "turn" for effect in effects)


def _leads(footing: Footing, plan: Plan) -> Iterator[tuple[float, Plan, Creature | None]]:
    """For each target, a quick and hopeful guess at its score, which leaves out cover, range and the odds."""
    ability, rate = plan.ability, _bought(plan) / _share(plan)
    if not (plan.is_attack or ability.area or ability.target == "creature"):
        yield from [(value * rate, plan, None)] if (value := worth(plan).value) >= _LEAST else []
        return
    damage = sum(plan.dice(part.dice).mean for part in ability.damage if plan.deals_damage) * most_targets(plan)
    for target in _targets(footing, plan):
        if plan.situation.at(target).unmet((*ability.requires, *plan.variant.requires)):
            continue
        if plan.is_attack or ability.area or ability.save:
            gain = min(damage, max(1, target.hp)) + threat(plan.rules, target) * min(1, damage / max(1, target.hp))
            gain += threat(plan.rules, target) * (0.8 if not damage else 0.2 if ability.on_hit else 0)
            many = min(3, len(footing.enemies)) if ability.area or plan.variant.all_in_reach else 1
            far = apart(footing.who, target) * FEET_PER_SQUARE > plan.situation.carries
            yield (gain * _HOPE * many - _held_back(plan)) * rate * (0.9 if far else 1), plan, target
        elif (value := worth(plan.at(target.id)).value) >= _LEAST:
            yield (value - _held_back(plan)) * rate, plan, target


@memo(256)
def _considered(rules: Ruleset, abilities: dict[str, Ability], side: str) -> list[str]:
    """One of everyone's manoeuvres costs an attack, and seldom pays for that. Monsters give no first aid."""
    usable = {k: a for k, a in abilities.items() if side in a.sides and not (a.trigger or is_passive(a))}
    common = {key: each for key, each in usable.items() if each is rules.actions.get(key)}
    unused = {key for key, each in common.items() if _is_manoeuvre(each) or (side == "foe" and _is_aid(each))}
    return [key for key, each in usable.items() if key not in unused and (each.attack or is_considered(each))]


def _is_aid(ability: Ability) -> bool:
    heals = any(isinstance(effect, Heal) for effect in flattened(ability.effects))
    return not (ability.attack or ability.shown_if) and (heals or ability.target == "creature")


def _is_manoeuvre(ability: Ability) -> bool:
    at_anyone = ability.target == "creature" and not (ability.shown_if or ability.requires)
    return bool(ability.no_damage or ability.save or (ability.against and at_anyone))


def is_considered(ability: Ability) -> bool:
    """These tactics can tell what it is worth, and need no words or number from the GM for it."""
    if ability.timing not in ("turn", "any") or ability.long or not can_judge(ability):
        return False
    if ability.manual and not (ability.damage or ability.save or ability.target == "creature"):
        return False  # what it does for itself is mostly the GM's to say
    if ability.target == "text" or (ability.ask and not ability.optional):
        return False
    return ability.target != "square" or any(isinstance(e, Summon) for e in flattened(ability.effects))


def _is_worth_a_look(plan: Plan) -> bool:
    busy = plan.ability.concentration and plan.who.has(plan.rules.turns.concentration)
    return not busy and plan.ability.timing in ("turn", "any") and plan.situation.holds(plan.ability.advised_if)


def _with_variants(plan: Plan) -> list[Plan]:
    ability, held = plan.ability, (plan.who.attacks[place] for place in in_hand(plan.who))
    # A fist or a bite beside a sword is allowed, but nobody expects it.
    armed = sum(is_item(each) and is_melee(each) for each in held) > 1 and ability.attack == "melee"
    many = {key for key, each in ability.variants.items() if (each.weapons > 1 and armed) or each.all_in_reach}
    useful = [key for key in ability.variants if ability.choose or key in many]
    return [Plan(plan.game, plan.use.but(variant=key)) for key in useful[:4]] + ([] if ability.choose else [plan])


def _from_anywhere(footing: Footing, plan: Plan, target: Creature | None) -> Iterator[Option]:
    who, ability, places = footing.who, plan.ability, [footing.who.at]
    carries = plan.situation.range or plan.situation.carries
    if ability.area:
        carries = ability.area.feet if starts_from_user(ability) else carries + ability.area.feet
        yield from _from(footing, who.at, plan, None)
    if target and not (target.id == who.id or ability.shown_if or ability.from_area):
        melee = ability.attack == "melee" or carries <= FEET_PER_SQUARE
        places = footing.to_strike(target, carries, melee=melee) or (places if ability.range else [])
    for at in places:
        yield from _from(footing, at, plan, target)


def _targets(footing: Footing, plan: Plan) -> list[Creature]:
    who, ability = footing.who, plan.ability
    enemies = sorted(footing.enemies, key=lambda c: (apart(who, c), c.hp, c.id))
    if plan.is_attack or plan.deals_damage or ability.save or ability.area:
        weakest = min(enemies[_TARGETS : _TARGETS * 2], key=lambda c: c.hp, default=None)
        return enemies[: 1 if ability.area else _TARGETS] + ([weakest] if weakest and not ability.area else [])
    allies = sorted(allies_of(footing.game, who), key=lambda c: (c.hp / max(1, c.max_hp), -threat(plan.rules, c)))
    sources = {c.source for c in who.conditions} if ability.shown_if else {c.id for c in enemies[:1]}
    return [*allies[:2], *(c for c in enemies if c.id in sources)]


def _from(footing: Footing, at: Square, plan: Plan, target: Creature | None) -> Iterator[Option]:
    game, who = footing.game, footing.who
    there = game if at == who.at else after_walking(game, who, at, footing.costs[at])
    walk = () if at == who.at else (Move((who.id,), (at,)),)
    for use in _aims(footing, Plan(there, plan.use), target):
        aimed = Plan(there, use)
        if aimed.variant.all_in_reach and len(victims(aimed)) < 2:
            continue
        if not why_not(aimed) and (found := worth(aimed)).value > 0:
            value = found.value * _bought(aimed) * _preference(footing, aimed) - _held_back(aimed)
            value -= _provoked(footing, aimed)
            value += footing.risk(who.at) + footing.exposure(who.at) - footing.price(at) if walk else 0
            share = _share(aimed) + _walked(footing, there)
            yield Option(value / share, (*walk, _command(use)), aimed, found._replace(value=min(found.value, value)))


def _aims(footing: Footing, plan: Plan, target: Creature | None) -> list[Use]:
    use, ability = plan.use, plan.ability
    if (area := unaimed(plan)) is None:
        if ability.target == "square":
            return [use.but(square=plan.who.at)]
        others = [c.id for c in _targets(footing, plan) if target and c is not target and not c.opposes(target)]
        more = others[: most_targets(plan) - 1] if ability.targets else []
        aimed = use.but(target=target.id if target else None)
        return [aimed.but(targets=tuple(more)), aimed] if more else [aimed]
    if target is not None or area.shape == "burst":
        return [use.but(target=target.id if target and plan.is_attack else None, area=area_at(plan, target))]
    return [use.but(area=each) for each in _placed(plan, area)]


def _placed(plan: Plan, area: Area) -> list[Area]:
    if plan.ability.area and (plan.ability.area.placed or (area.shape == "cube" and starts_from_user(plan.ability))):
        return []
    carries = None if starts_from_user(plan.ability) else plan.situation.range or plan.situation.carries
    found = placements(plan.game, plan.who, area.shape, area.feet, carries)[:2]
    return [each.but(splash=area.splash, width=area.width, high=area.high, caster=plan.who.id) for each in found]


def _command(use: Use) -> TakeOffer:
    return TakeOffer(
        use.who, offer_key(use), use.target, use.area, use.square, variant=use.variant, other_targets=use.targets
    )


def _bought(plan: Plan) -> float:
    """How many such attacks the one payment buys."""
    if not (plan.is_attack or plan.counts_as_strike) or is_paid_for(plan):
        return 1
    name = (plan.weapon.name if plan.weapon else plan.ability.label).casefold()
    routines = [routine for each in plan.who.abilities.values() for routine in each.multiattack]
    fitting = [len(routine) for routine in routines if any(name in slot.casefold().split("|") for slot in routine)]
    if routines or not plan.counts_as_strike:
        return max(fitting, default=1)
    return max(1, number(plan.rules, plan.who, plan.rules.attack.per_action))


def _provoked(footing: Footing, plan: Plan) -> float:
    """Each blow that it draws. One that would bring it down costs it the rest of its turn too."""
    game, who = plan.game, plan.who
    hurt = sum(blow(game.rules, enemy) for enemy in provoked_by(plan)[1] if would_react(game, enemy, who))
    return hurt * footing.manner.caution + (threat(game.rules, who) if hurt and hurt >= who.hp else 0)


def _preference(footing: Footing, plan: Plan) -> float:
    target = plan.target
    if plan.weapon and plan.ability.attack == "ranged" and not footing.manner.keeps_off:
        return _SECOND_BEST
    if not (footing.manner.guards and target and target.opposes(plan.who)):
        return 1
    wards = (c for c in allies_of(plan.game, plan.who) if c.id != plan.who.id)
    return 1.25 if any(apart(ward, target) <= 1 for ward in wards) else 1


def _held_back(plan: Plan) -> float:
    """What can't be had again must do better than what can."""
    ability, danger = plan.ability, threat(plan.rules, plan.who)
    if takes_slot(ability):
        return 0.5 + plan.tier
    scarce = uses_left(plan) is not None and not ability.recharge and ability.refresh != "turn"
    return danger * 0.4 if scarce or bill_for(plan).fields else 0


def _share(plan: Plan) -> float:
    """Of its turn."""
    due = bill_for(plan)
    return max(_FREE, _of_a_turn(plan.game, plan.who, due.spend)) * (1.3 if due.runs_on else 1)


def _walked(footing: Footing, there: Game) -> float:
    game, who = footing.game, footing.who
    if there is game:
        return 0
    after = there.scene.creature(who.id)
    main = in_own_pools(game.rules, who, attack_cost(game.rules))
    return _of_a_turn(game, who, {key: left(game, who, key) - left(there, after, key) for key in main})


def _of_a_turn(game: Game, who: Creature, spend: dict[str, int]) -> float:
    main = in_own_pools(game.rules, who, attack_cost(game.rules))
    pools = ((key, points) for key, points in spend.items() if key in game.rules.pools)
    return sum(n / max(1, full(game.rules, who, key)) * (1 if key in main else _OTHER_POOL) for key, n in pools)
