"""What a creature can do right now, once its ruleset and conditions are counted: all that the map needs to know."""

from vtt.memo import memo
from vtt.model.creature import Attack, Condition, Creature
from vtt.model.record import Record
from vtt.rules.conditions import ConditionRule, Hindrance
from vtt.rules.ruleset import Ruleset

_NO_RULE = ConditionRule()
# A GM who says that a creature is invisible expects it off the players' map, even if the rules lack the word.
_IN_EVERY_RULESET = {"invisible": ConditionRule(invisible=True)}


class Traits(Record, frozen=True):
    speed: int
    reach: int  # its longest melee reach, in feet
    range: int  # how far its furthest attack carries, in feet
    can_act: bool
    threatens: bool  # it can act and has a melee attack, so it can flank
    can_react: bool  # it threatens, and a step that provokes it gives it an attack
    provokes: bool  # False once it has disengaged
    crawling: bool
    flying: bool
    blind: bool
    invisible: bool
    gone: bool  # dead or defeated: it neither holds its space nor gives cover
    bodiless: bool = False  # a sensor: gone, yet it still sees
    swimming: bool = False


def held(rules: Ruleset, creature: Creature) -> list[tuple[Condition, ConditionRule]]:
    """Its conditions, and those that they imply. One that the ruleset doesn't know is only a label."""
    found = list(creature.conditions)
    for condition in found:
        for name in rules.conditions.get(condition.name, _NO_RULE).implies:
            if all(other.name != name for other in found):
                found.append(Condition(name, source=condition.source))
    return [(c, rules.conditions.get(c.name) or _IN_EVERY_RULESET.get(c.name, _NO_RULE)) for c in found]


def level_of(condition: Condition, rule: ConditionRule) -> int:
    """A sketch names conditions without levels, and then the first is meant."""
    return condition.level or rule.first_level


def hindrances(rules: Ruleset, creature: Creature) -> list[tuple[int, Hindrance]]:
    levelled = [(level_of(condition, rule), rule) for condition, rule in held(rules, creature)]
    return [(level, h) for level, rule in levelled for h in (rule, *rule.stages) if level >= h.from_level]


def attacks_of(rules: Ruleset, creature: Creature) -> tuple[Attack, ...]:
    usual = rules.attack
    return creature.attacks or (
        Attack(usual.unarmed, "0", usual.unarmed_damage, usual.unarmed_type, tags=usual.unarmed_tags),
    )


def is_melee(attack: Attack) -> bool:
    return not attack.range and attack.shape is None


def reach_of(rules: Ruleset, creature: Creature, attack: Attack | None = None) -> int:
    if attack is not None and attack.reach is not None:
        return attack.reach
    grid = rules.grid
    own = grid.reach_by_size.get(creature.size, grid.reach) if creature.reach is None else creature.reach
    return max([own, *(rules.attack.tag_reach.get(tag, 0) for tag in attack.tags)]) if attack else own


def base_speed(rules: Ruleset, creature: Creature) -> int:
    if creature.elevation > 0 and creature.speeds.get("fly"):
        return creature.speeds["fly"]
    if creature.elevation < 0 and creature.speeds.get("burrow"):
        return creature.speeds["burrow"]
    return rules.grid.speed if creature.speed is None else creature.speed


@memo(1024)
def traits(rules: Ruleset, creature: Creature) -> Traits:
    levelled = hindrances(rules, creature)
    hindered = [hindrance for _, hindrance in levelled]
    speed = float(base_speed(rules, creature) + sum(level * h.speed_per_level for level, h in levelled))
    for hindrance in hindered:
        speed *= hindrance.speed_factor
    speed = min([speed, *(h.speed_at_most for h in hindered if h.speed_at_most is not None)])
    attacks = attacks_of(rules, creature)
    reaches = [reach_of(rules, creature, attack) for attack in attacks if is_melee(attack)]
    reach = max(reaches, default=reach_of(rules, creature))
    can_act = creature.hp > 0 and not any(h.incapacitated or h.gone or h.bodiless for h in hindered)
    threatens = can_act and bool(reaches)
    return Traits(
        speed=max(0, int(speed)),
        reach=reach,
        range=max([reach, *(attack.range + attack.feet for attack in attacks)]),
        can_act=can_act,
        threatens=threatens,
        can_react=threatens and not any(h.no_reactions for h in hindered) and _has_reaction(rules, creature),
        provokes=not any(h.no_provoking for h in hindered),
        crawling=any(h.crawling for h in hindered),
        swimming=any(h.swimming for h in hindered),
        flying=creature.elevation > 0,
        blind=any(h.blind for h in hindered),
        bodiless=any(h.bodiless for h in hindered),
        invisible=any(h.invisible for h in hindered),
        gone=any(h.gone or h.bodiless for h in hindered)
        or (creature.hp <= 0 and creature.side not in rules.dying.sides),
    )


def is_down(rules: Ruleset, creature: Creature) -> bool:
    return creature.hp <= 0 or traits(rules, creature).gone


def _has_reaction(rules: Ruleset, creature: Creature) -> bool:
    """Out of a fight it has no pools, and counts as able to pay."""
    for action in rules.actions.values():
        if action.trigger == "provoked" and creature.side in action.sides:
            flags = [fact.removeprefix("field:") for fact in action.shown_if if fact.startswith("field:")]
            owns = all(creature.fields.get(f, f in rules.fields and rules.fields[f].default) for f in flags)
            if owns and all(creature.pools.get(pool, cost) >= cost for pool, cost in action.cost.items()):
                return True
    return not rules.actions
