"""What a creature can do right now, once its ruleset and conditions are counted: all that the map needs to know."""

from vtt.memo import memo
from vtt.model.creature import Attack, Condition, Creature
from vtt.model.gear import in_hand, melee_weapons, weapons_of
from vtt.model.record import Record
from vtt.rules.conditions import ConditionRule, Hindrance
from vtt.rules.effects import Do, Temp
from vtt.rules.ruleset import Ruleset

MOST_LEVELS = 10_000
BOLSTERED, SUMMONED, SHIFTED = "bolstered", "summoned", "shifted"

_LABEL_ONLY = ConditionRule(levels="highest", first_level=0)
_IN_EVERY_RULESET = {
    # A GM who says that a creature is invisible expects it off the players' map, even if the rules lack the word.
    "invisible": ConditionRule(icon="mdi6.incognito", text="Nobody sees it.", invisible=True),
    # These let what an effect has made end as any condition does: by a timer, or by being dismissed.
    BOLSTERED: ConditionRule(
        icon="mdi6.heart-plus-outline", text="Its temporary hit points last as long as this.", on={"lost": (Temp("0"),)}
    ),
    SUMMONED: ConditionRule(
        icon="mdi6.creation", text="It vanishes when this ends.", secret=True, on={"lost": (Do("vanish"),)}
    ),
    SHIFTED: ConditionRule(
        icon="mdi6.paw", text="It turns back when this ends.", secret=True, on={"lost": (Do("revert"),)}
    ),
}


class Traits(Record, frozen=True):
    speed: int
    reach: int  # its longest melee reach, in feet
    range: int  # how far its furthest attack carries, in feet
    can_act: bool
    threatens: bool  # it can act and has a melee attack, so it can flank
    can_react: bool
    loses_turn: bool
    crawling: bool
    flying: bool
    leaping: bool
    swimming: bool
    swims: bool  # water doesn't slow it
    buried: bool
    blind: bool
    invisible: bool
    gone: bool  # dead or defeated: it neither holds its space nor gives cover
    bodiless: bool  # a sensor: gone, yet it still sees
    friends: frozenset[int]  # enemies that it takes for allies


def rule_of(rules: Ruleset, name: str) -> ConditionRule:
    """One that the ruleset doesn't know is only a label."""
    return rules.conditions.get(name) or _IN_EVERY_RULESET.get(name, _LABEL_ONLY)


def level_of(condition: Condition, rule: ConditionRule) -> int:
    """A sketch names conditions without levels, and then the first is meant."""
    return condition.level or rule.first_level


def causes(rules: Ruleset, creature: Creature) -> tuple[tuple[Condition, ConditionRule], ...]:
    """Each cause of each of its conditions, and those that they imply."""
    return _causes(rules, creature.conditions) if creature.conditions else ()


@memo(1024)
def _causes(rules: Ruleset, conditions: tuple[Condition, ...]) -> tuple[tuple[Condition, ConditionRule], ...]:
    found = list(conditions)
    for condition in found:
        for name in rule_of(rules, condition.name).implies:
            stacks = rule_of(rules, name).levels == "add"
            if not any(other.name == name and (stacks or other.source == condition.source) for other in found):
                found.append(Condition(name, source=condition.source))
    return tuple((condition, rule_of(rules, condition.name)) for condition in found)


def held(rules: Ruleset, creature: Creature) -> tuple[tuple[Condition, ConditionRule], ...]:
    """Each of its conditions once, as its first cause has it, at the level of all its causes together."""
    return _held(rules, creature.conditions) if creature.conditions else ()


@memo(1024)
def _held(rules: Ruleset, conditions: tuple[Condition, ...]) -> tuple[tuple[Condition, ConditionRule], ...]:
    found: dict[str, tuple[Condition, ConditionRule]] = {}
    for condition, rule in _causes(rules, conditions):
        if condition.name in found and rule.levels != "none":
            first = found[condition.name][0]
            both = level_of(first, rule), level_of(condition, rule)
            level = sum(both) if rule.levels == "add" else max(both)
            found[condition.name] = first.but(level=min(level, rule.limit or MOST_LEVELS)), rule
        else:
            found.setdefault(condition.name, (condition, rule))
    return tuple(found.values())


def listed(rules: Ruleset, creature: Creature) -> list[Condition]:
    """As `held`, without those that are only implied."""
    names = {condition.name for condition in creature.conditions}
    return [condition for condition, _ in held(rules, creature) if condition.name in names]


def hindrances(rules: Ruleset, creature: Creature) -> list[tuple[int, Hindrance]]:
    levelled = [(level_of(condition, rule), rule) for condition, rule in held(rules, creature)]
    return [(level, h) for level, rule in levelled for h in (rule, *rule.stages) if level >= h.from_level]


def reach_of(rules: Ruleset, creature: Creature, attack: Attack | None = None) -> int:
    if attack is not None and attack.reach is not None:
        return attack.reach
    grid = rules.grid
    own = grid.reach_by_size.get(creature.size, grid.reach) if creature.reach is None else creature.reach
    return max([own, *(rules.attack.tag_reach.get(tag, 0) for tag in attack.tags)]) if attack else own


def base_speed(rules: Ruleset, creature: Creature, *, swimming: bool = False) -> int:
    if swimming and creature.speeds.get("swim"):
        return creature.speeds["swim"]
    if creature.elevation > 0 and creature.speeds.get("fly") and not swimming:
        return creature.speeds["fly"]
    if creature.elevation < 0 and creature.speeds.get("burrow"):
        return creature.speeds["burrow"]
    return rules.grid.speed if creature.speed is None else creature.speed


@memo(1024)
def traits(rules: Ruleset, creature: Creature) -> Traits:
    levelled = hindrances(rules, creature)
    hindered = [hindrance for _, hindrance in levelled]
    swimming = any(h.swimming for h in hindered)
    speed = float(base_speed(rules, creature, swimming=swimming) + sum(n * h.speed_per_level for n, h in levelled))
    for hindrance in hindered:
        speed *= hindrance.speed_factor
    speed = min([speed, *(h.speed_at_most for h in hindered if h.speed_at_most is not None)])
    weapons = weapons_of(rules, creature)
    reaches = [reach_of(rules, creature, weapons[place]) for place in melee_weapons(rules, creature)]
    reach = max(reaches) if reaches else reach_of(rules, creature)
    can_act = creature.hp > 0 and not any(h.incapacitated or h.gone or h.bodiless for h in hindered)
    buried = creature.elevation < 0 and bool(creature.speeds.get("burrow")) and not swimming
    return Traits(
        speed=max(0, int(speed)),
        reach=reach,
        range=max([reach, *(weapons[place].range + weapons[place].feet for place in in_hand(creature))]),
        can_act=can_act,
        threatens=can_act and bool(reaches),
        can_react=can_act and not any(h.no_reactions for h in hindered),
        loses_turn=any(h.loses_turn for h in hindered),
        crawling=any(h.crawling for h in hindered),
        flying=creature.elevation > 0,
        leaping=any(h.leaping for h in hindered),
        swimming=swimming,
        swims=bool(creature.speeds.get("swim") or creature.fields.get(rules.movement.swimmers)),
        buried=buried,
        blind=any(h.blind for h in hindered),
        bodiless=any(h.bodiless for h in hindered),
        invisible=buried or any(h.invisible for h in hindered),
        gone=any(h.gone or h.bodiless for h in hindered)
        or (creature.hp <= 0 and creature.side not in rules.dying.sides),
        friends=frozenset(c.source for c, rule in causes(rules, creature) if rule.befriends and c.source is not None),
    )


def is_down(rules: Ruleset, creature: Creature) -> bool:
    return creature.hp <= 0 or traits(rules, creature).gone


def hostile(rules: Ruleset, creature: Creature, to: Creature) -> bool:
    """It means the other harm. The charmed doesn't, though the charmer may."""
    return creature.opposes(to) and not (creature.conditions and to.id in traits(rules, creature).friends)


def disabling(rules: Ruleset, creature: Creature, *, moving: bool = False) -> list[str]:
    """The conditions that keep it from acting or, with `moving`, from moving, each by itself."""
    alone = ((c.name, traits(rules, Creature(0, "", conditions=(c,)))) for c in listed(rules, creature))
    return [name for name, now in alone if not now.can_act or now.loses_turn or (moving and not now.speed)]
