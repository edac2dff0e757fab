"""What the use of an ability is worth, in enemy hit points. It reads only the ability's keys, never its name."""

import math
from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import NamedTuple

from vtt.advice.aiming import why_not_aimed
from vtt.advice.odds import Odds, rough_loss, stray_chance, success
from vtt.combat.conditions.lifetime import is_immune
from vtt.combat.facts.predicates import questions
from vtt.combat.facts.situation import Situation
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.victims import Victim, aimed, blows_of, bystanders, victims
from vtt.geometry.counting import SLACK
from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.memo import memo
from vtt.model.abilities import is_own, takes_slot
from vtt.model.conditions import level_of, own_rule, rule_for
from vtt.model.creature import Condition, Creature
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.stats import own_dice
from vtt.model.tasks import Use
from vtt.model.traits import Traits, traits
from vtt.rules import effects
from vtt.rules.abilities import Ability
from vtt.rules.conditions import ConditionRule
from vtt.rules.ruleset import Ruleset
from vtt.tactician.supposing import allies_of, enemies_of
from vtt.tactician.temperament import LANDS, blow, could_drop, threat
from vtt.tactics.distance import apart
from vtt.turns.limits import uses_left
from vtt.turns.underway import underway_of

HOPE = 0.75  # the chance that a quick guess gives every roll

_FRIENDLY_FIRE = 4  # harm to an ally counts for so many times as much
_A_POINT = 0.6  # of damage, apart from the fall that it brings nearer
_TURNS_ENDED = 2.2  # that an enemy would still have had
_OVERKILL = 0.3  # for one whom the attacks that are announced should fell anyway
_TURNED = 0.15  # of what enemies close by would deal, that being on guard turns aside
_SPARE = 0.05  # of what its turn could deal, for what is done only with what is left over
_CLOSE = 2  # squares
_TURNS = 1.6  # that a condition with no end of its own is likely to matter for
_TICKS: tuple[effects.Happening, ...] = ("turn_start", "turn_end", "round_end")
_SUPPLIES = 5  # rounds that healing is taken to last, where the rules leave counting the potions to the GM
_WORSE_OFF = 0.4  # for healing another, when the healer is the worse hurt
_LAST_DOSE = 3  # times as long, for the fallen
_BRIEF = ("turn", "own_next_start", "next_start")


class Worth(NamedTuple):
    value: float
    chance: float = 1  # that it takes hold of the one aimed at
    caught: tuple[int, ...] = ()  # the fallen last
    losses: tuple[tuple[int, float], ...] = ()  # the likely damage of each blow, by its victim


def worth(plan: Plan) -> Worth:
    who, ability = plan.who, plan.ability
    reached = sorted(victims(plan), key=lambda victim: plan.game.scene.creature(victim.id).hp <= 0)
    plan = aimed(plan, reached)
    harms = bool(plan.is_attack or plan.deals_damage or ability.save)
    value, chances, losses = 0.0, [], []
    for part in (each for each in blows_of(plan) if not (each.use.weapons and why_not_aimed(each))):
        for victim in reached if part is plan else victims(part):
            if harms or ability.on_hit or plan.variant.on_hit:
                gain, (chance, loss) = _on_victim(part, victim)
                losses.append((victim.id, loss))
                value += gain
                chances.append(chance)
    if astray := stray_chance(plan):
        hit = blow(plan.rules, who) / LANDS
        value -= astray * fmean(of_hurting(plan, ally, hit, 1) for ally in bystanders(plan)) * _FRIENDLY_FIRE
    passes = success(plan.trial) if plan.trial and not plan.is_attack else 1
    done = (*ability.effects, *plan.variant.effects)
    value += _of_effects(plan, done, plan.target or who, harms=harms)
    if not plan.is_attack:
        hostile = bool(plan.target and plan.target.opposes(who))
        value += passes * _of_effects(plan, ability.outcomes.get("success", ()), plan.target or who, harms=hostile)
    if ability.stays and ability.stays.on:
        value *= 1.5 if "appears" in ability.stays.on else 1.1
    return Worth(value, chances[0] if chances else passes, tuple(victim.id for victim in reached), tuple(losses))


def hoped_for(plan: Plan, target: Creature | None) -> float:
    """A quick guess, for what is neither an attack nor saved against."""
    ability, subject = plan.ability, target or plan.who
    plan, hostile = plan.at(target.id) if target else plan, subject.opposes(plan.who)
    if plan.deals_damage:
        return worth(plan).value
    sure = _of_effects(plan, (*ability.effects, *plan.variant.effects), subject, harms=False)
    landed = _of_effects(plan, (*ability.on_hit, *plan.variant.on_hit), subject, harms=False)
    return sure + landed + HOPE * _of_effects(plan, ability.outcomes.get("success", ()), subject, harms=hostile)


def _on_victim(plan: Plan, victim: Victim) -> tuple[float, Odds]:
    creature, ability = plan.game.scene.creature(victim.id), plan.ability
    harms = bool(plan.is_attack or plan.deals_damage or ability.save)
    chance, loss = rough_loss(plan, victim) if harms else (success(plan.trial) if plan.trial else 1, 0)
    health = creature.hp + creature.temp_hp
    fells = loss >= health * chance - SLACK  # if it takes hold
    if health <= 0:
        gain = loss / 10 if creature in enemies_of(plan.game, plan.who) or not creature.opposes(plan.who) else 0
    else:
        gain = of_hurting(plan, creature, loss, chance)
        gain += chance * _of_winning(plan, creature) if fells else 0
    if harms and not creature.opposes(plan.who):
        gain = -math.inf if loss > 0 else 0  # even one whose armour would turn it takes that badly
    follows = (*ability.on_hit, *plan.variant.on_hit, *ability.after_save.get("failure", ()))
    follows += ability.outcomes.get("success", ()) if plan.is_attack else ()
    if follows and not (harms and fells):
        gain += chance * _of_effects(plan.at(creature.id), follows, creature, harms=harms)
    return gain, Odds(chance, loss)


def _of_winning(plan: Plan, felled: Creature) -> float:
    """With the last enemy down, the dying can be tended in peace, and nobody knocks them down again."""
    if felled.side != "foe" or enemies_of(plan.game, plan.who) != [felled]:
        return 0
    return max((_a_life(ally) for ally in allies_of(plan.game, plan.who) if ally.hp <= 0), default=0)


def of_hurting(plan: Plan, creature: Creature, loss: float, chance: float) -> float:
    """Bringing it down ends its turns, so each point counts for more the closer that is."""
    health, danger = max(1, creature.hp + creature.temp_hp), threat(plan.rules, creature)
    # One in the middle of an action can't defend itself, and a hit breaks that off.
    broken_off = chance / 2 if loss > 0 and underway_of(plan.game, creature.id) else 0
    value = min(loss, health) * _A_POINT + danger * (min(1, max(0, loss) / health) * _TURNS_ENDED + broken_off)
    return value * (_OVERKILL if announced_at(plan.game, creature) >= health else 1)


def announced_at(game: Game, creature: Creature) -> float:
    """The likely damage of the attacks that are yet to land on it."""
    coming = (use.who for use in game.scene.fight.declared if creature.id in use.aimed_at) if game.scene.fight else ()
    return sum(blow(game.rules, attacker) for id in coming if (attacker := find(game.scene.creatures, id)))


def _of_effects(plan: Plan, listed: Iterable[effects.AnyEffect], target: Creature, *, harms: bool) -> float:
    total = 0.0
    for effect in listed:
        if effect.to not in ("self", "target") or not plan.situation.holds(effect.when):
            continue
        subject = target if effect.to == "target" else plan.who
        if isinstance(effect, effects.Together):
            total += _of_effects(plan, effect.together, target, harms=harms)
        elif isinstance(effect, effects.Save):
            total += _of_effects(plan, effect.outcomes.get("failure", ()), target, harms=True) / 2
        else:
            good = _good_for(plan, effect, subject, harms=harms and effect.to == "target")
            total += (
                -good
                if subject.opposes(plan.who)
                else good * (_FRIENDLY_FIRE if good < 0 and subject.id != plan.who.id else 1)
            )
    return total


def _good_for(plan: Plan, effect: effects.AnyEffect, subject: Creature, *, harms: bool) -> float:
    rules, danger = plan.rules, threat(plan.rules, subject)
    match effect:
        case effects.Add():
            return _of_gaining(plan, effect, subject, harms=harms or subject.opposes(plan.who))
        case effects.Remove():
            return _relief(rules, subject, effect.remove)
        case effects.Lower():
            return _relief(rules, subject, (effect.lower,))
        case effects.Damage():
            return -min(subject.hp, plan.dice(effect.damage).mean)
        case effects.Heal():
            return _of_healing(plan, subject, min(subject.max_hp - subject.hp, plan.dice(effect.heal).mean))
        case effects.Temp():
            return max(0, plan.dice(effect.temp).mean - subject.temp_hp) * 0.3
        case effects.Summon():
            form = next((f for name, f in plan.who.forms.items() if name.casefold() == effect.summon.casefold()), None)
            return threat(rules, form) * 2 if form and form.attacks else 0
        case effects.Perform():
            return _of_a_test(Plan(plan.game, Use(subject.id, effect.perform)))
        case effects.Allow():
            return danger / 3
        case effects.Do(do="kill" | "drop"):
            return -(subject.hp + danger) if subject.hp > 0 else -1
        case effects.Do(do="end") if plan.use.cause:
            return max(0, burden(rules, subject, plan.use.cause))
        case effects.Do(do="release"):
            return sum(burden(rules, subject, c) for c in subject.conditions if rule_for(rules, c).needs_source)
        case effects.Do(do="push" | "pull"):
            return -0.3
    return 0


def _of_a_test(plan: Plan) -> float:
    """One that the creature is made to take, for what passing and failing would do to it."""
    if plan.trial is None:
        return 0
    passes = success(plan.trial)
    outcomes = (("success", passes), ("failure", 1 - passes))
    done = ((effect, p) for key, p in outcomes for effect in plan.ability.outcomes.get(key, ()))
    return sum(p * _good_for(plan, e, plan.who, harms=False) for e, p in done if not isinstance(e, effects.Perform))


def _of_healing(plan: Plan, subject: Creature, healed: float) -> float:
    """It is worth the turns that it buys, and it buys none for one who would last the next rounds without it."""
    counted = uses_left(plan) is not None or takes_slot(plan.ability) or plan.cost.keys() & plan.rules.fields.keys()
    held = (c for c in subject.conditions if c.name in plan.rules.dying.conditions)
    dying = any(_is_fatal(rule_for(plan.rules, c)) for c in held)  # a little healing may not have ended that
    up = subject.hp > 0 and not dying
    if healed <= 0 or (not counted and plan.situation.fight.round > _SUPPLIES * (1 if up else _LAST_DOSE)):
        return 0
    if subject.hp <= 0 and not Situation(plan.game, subject).holds(plan.rules.dying.revive_if):
        return 0
    rules, enemies = plan.rules, [enemy for enemy in enemies_of(plan.game, plan.who) if enemy.hp > 0]
    standing = sum(ally.hp > 0 for ally in allies_of(plan.game, plan.who))
    dangers = [threat(rules, enemy) for enemy in enemies]
    incoming = max([1, *dangers, sum(dangers) / max(1, standing)])  # in a round
    announced = {id for use in plan.situation.fight.declared for id in use.aimed_at}
    spared = announced and subject.id not in announced and up
    if up and len(enemies) == 1 and _could_finish(plan, enemies[0]):
        return 0
    if spared or (up and subject.hp > min(incoming * 2, subject.max_hp / 2)):
        return 0
    turns = min(2, healed / incoming) + (not up and healed > 1)
    if 0 < plan.who.hp * subject.max_hp < subject.hp * plan.who.max_hp:
        turns *= _WORSE_OFF
    return threat(rules, subject) * turns + (_a_life(subject) if dying else 0)


def _could_finish(plan: Plan, enemy: Creature) -> bool:
    return apart(plan.who, enemy) <= 1 and could_drop(enemy, blow(plan.rules, plan.who))


def _a_life(creature: Creature) -> float:
    """The table would stop everything for a dying hero."""
    return 0 if creature.side == "foe" else creature.max_hp * 3


def _relief(rules: Ruleset, creature: Creature, names: tuple[str, ...]) -> float:
    worst = {c.name: burden(rules, creature, c) for c in creature.conditions if c.name in names}
    return sum(worst.values()) * _TURNS


def _of_gaining(plan: Plan, effect: effects.Add, subject: Creature, *, harms: bool) -> float:
    rules, condition = plan.rules, Condition(effect.add, origin=plan.ability)
    if subject.has(effect.add) or is_immune(rules, subject, effect.add):
        return 0
    rule = rule_for(rules, condition)
    if subject.hp <= 0:
        return 0 if harms or not _ends_dying(rules, rule) else threat(rules, subject)
    turns = 1 if (effect.until or rule.until) in _BRIEF or rule.ends_on else _TURNS
    if weight := burden(rules, subject, condition):
        return -weight * turns * (1 if harms or subject.id != plan.who.id else 0.3)
    if harms:
        return -threat(rules, subject) * 0.15 * turns if _bears_on_rolls(rules, condition) else 0
    if not _bears_on_rolls(rules, condition):
        return 0
    if "move" in rule.ends_on and not _has_a_target(plan, subject):
        return 0
    own = is_own(plan.who, plan.use.action)
    if not own and effect.add in _guards(rules):
        near = (enemy for enemy in enemies_of(plan.game, subject) if enemy.hp > 0 and apart(enemy, subject) <= _CLOSE)
        turned = _TURNED * sum(threat(rules, enemy) for enemy in near)
        return min(threat(rules, subject) / 4, turned) if turned else threat(rules, subject) * _SPARE
    return threat(rules, subject) * (0.3 * turns if own else _SPARE)


def _has_a_target(plan: Plan, creature: Creature) -> bool:
    """Without moving."""
    feet = traits(plan.rules, creature).range
    return any(apart(creature, enemy) * FEET_PER_SQUARE <= feet for enemy in enemies_of(plan.game, creature))


def _ends_dying(rules: Ruleset, rule: ConditionRule) -> bool:
    removed = (name for e in rule.on.get("gained", ()) if isinstance(e, effects.Remove) for name in e.remove)
    return any(name in rules.dying.conditions for name in removed)


def burden(rules: Ruleset, creature: Creature, condition: Condition) -> float:
    """What having it costs in each turn."""
    danger, rule = threat(rules, creature), rule_for(rules, condition)
    if condition.name in rules.dying.conditions and creature.hp <= 0:
        return danger / 2 + _a_life(creature) / 4 if _is_fatal(rule) else danger / 20
    now = _alone(rules, condition.name, condition.level, condition.origin, condition.by)
    ticks = (e for event in _TICKS for e in flattened(rule.on.get(event, ())))
    bleeding = sum(_of_a_tick(rules, creature, level_of(condition, rule), effect) for effect in ticks)
    if bleeding and could_drop(creature, bleeding):
        bleeding += danger * _TURNS_ENDED
    share = 1 if now.loses_turn or not now.can_act else 0.5 if now.blind else 0.35 if now.crawling else 0
    share = share or (0.25 if not now.speed else 0.2 if rule.no_approach else 0)
    return danger * share + bleeding


def _of_a_tick(rules: Ruleset, creature: Creature, level: int, effect: effects.AnyEffect) -> float:
    """The damage that a condition deals as time passes."""
    if isinstance(effect, effects.Damage):
        return max(2, own_dice(rules, creature, effect.damage).mean)
    return (level + 1) / 2 if isinstance(effect, effects.Do) and effect.do == "usage_die" and effect.type else 0


@memo(512)
def _alone(rules: Ruleset, name: str, level: int, origin: Ability | None, by: str) -> Traits:
    return traits(rules, Creature(0, "", conditions=(Condition(name, level, by=by, origin=origin),)))


def _is_fatal(rule: ConditionRule) -> bool:
    """It does something to its bearer as time passes."""
    return not rule.on.keys().isdisjoint((*_TICKS, "expired"))


def _bears_on_rolls(rules: Ruleset, condition: Condition) -> bool:
    own = own_rule(condition)
    changes = own and (own.modifiers or own.fields or own.least or own.floor or own.resist or own.dr_per_level)
    return bool(changes or rule_for(rules, condition).dr_per_level) or condition.name in _asked_about(rules)


@memo(8)
def _asked_about(rules: Ruleset) -> frozenset[str]:
    """The conditions that the ruleset's own modifiers name."""
    asked = questions(*(text for modifier in rules.modifiers.values() for text in modifier.when))
    return frozenset(question.about for question in asked if question.fact.names == "condition")


@memo(8)
def _guards(rules: Ruleset) -> frozenset[str]:
    """The conditions that make their bearer harder to hit."""
    helpful = (each for each in rules.modifiers.values() if each.edge < 0 or (each.defence and "-" not in each.defence))
    asked = questions(*(text for modifier in helpful for text in modifier.when))
    return frozenset(question.about for question in asked if question.key == "target" and not question.negated)


def flattened(listed: Iterable[effects.AnyEffect]) -> Iterator[effects.AnyEffect]:
    for effect in listed:
        yield from flattened(effect.together) if isinstance(effect, effects.Together) else (effect,)


_JUDGED = (effects.Add, effects.Remove, effects.Lower, effects.Damage, effects.Heal, effects.Temp, effects.Summon)


def can_judge(ability: Ability) -> bool:
    """It does something that `worth` puts a figure on."""
    done = [*ability.effects, *ability.on_hit, *ability.outcomes.get("success", ())]
    done += (effect for variant in ability.variants.values() for effect in (*variant.effects, *variant.on_hit))
    plain = (e for e in flattened(done) if isinstance(e, (*_JUDGED, effects.Allow, effects.Save)))
    ends = (e for e in flattened(done) if isinstance(e, effects.Do) and e.do in ("kill", "drop", "end", "release"))
    tests = (e for e in ability.outcomes.get("success", ()) if isinstance(e, effects.Perform))
    return bool(ability.attack or ability.damage or ability.after_save or any(plain) or any(ends) or any(tests))
