"""What a creature can do right now, once its ruleset and conditions are counted: all that the map needs to know."""

from vtt.dice.notation import parse
from vtt.memo import memo
from vtt.model.conditions import causes, held, level_of, listed
from vtt.model.creature import Attack, Creature
from vtt.model.gear import in_hand, melee_weapons, weapons_of
from vtt.model.record import Record
from vtt.model.standing import standing
from vtt.rules.conditions import Hindrance, Sense
from vtt.rules.ruleset import Ruleset


class Traits(Record, frozen=True):
    speed: int
    reach: int  # its longest melee reach, in feet
    range: int  # how far its furthest attack carries, in feet
    can_act: bool
    can_move: bool  # if it has any speed
    threatens: bool  # it can act and has a melee attack, so it can flank
    can_react: bool
    loses_turn: bool
    crawling: bool
    flying: bool
    leaping: bool
    groping: bool
    swimming: bool
    flies: bool  # it has a fly speed
    climbs: bool
    swims: bool  # water doesn't slow it
    buried: bool
    shares_space: bool
    phasing: bool
    amorphous: bool
    away: bool
    blind: bool
    invisible: bool
    gone: bool  # dead or defeated: it neither holds its space nor gives cover
    bodiless: bool  # a sensor: gone, yet it still sees
    senses: dict[Sense, int]
    friends: frozenset[int]  # enemies that it takes for allies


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
    speeds = speeds_of(rules, creature)
    if (swimming or (creature.afloat and creature.elevation <= 0)) and speeds.get("swim"):
        return speeds["swim"]
    if creature.elevation > 0 and speeds.get("fly") and not swimming:
        return speeds["fly"]
    if creature.elevation < 0 and speeds.get("burrow"):
        return speeds["burrow"]
    return walking_speed(rules, creature)


def walking_speed(rules: Ruleset, creature: Creature) -> int:
    return rules.grid.speed if creature.speed is None else creature.speed


def speeds_of(rules: Ruleset, creature: Creature) -> dict[str, int]:
    """Its own, and those that a condition gives it."""
    speeds = creature.speeds
    for _, rule in held(rules, creature):
        for mode, text in rule.speeds.items():
            feet = parse(text, {"speed": walking_speed(rules, creature)}.get).constant
            speeds = speeds | {mode: max(feet, speeds.get(mode, 0))}
    return speeds


def _senses(rules: Ruleset, creature: Creature) -> dict[Sense, int]:
    senses = creature.senses
    for _, rule in held(rules, creature):
        senses = senses | {sense: max(feet, senses.get(sense, 0)) for sense, feet in rule.senses.items()}
    return senses


@memo(1024)
def traits(rules: Ruleset, creature: Creature) -> Traits:
    return _traits(rules, standing(creature))


@memo(1024)
def _traits(rules: Ruleset, creature: Creature) -> Traits:
    levelled = hindrances(rules, creature)
    hindered = [hindrance for _, hindrance in levelled]
    swimming, on_foot = any(h.swimming for h in hindered), any(h.on_foot for h in hindered)
    whole = base_speed(rules, creature, swimming=swimming)
    speed = float(max(whole + sum(n * h.speed_per_level for n, h in levelled), min(whole, rules.movement.least_speed)))
    for hindrance in hindered:
        speed *= hindrance.speed_factor
    speed = min([speed, *(h.speed_at_most for h in hindered if h.speed_at_most is not None)])
    weapons = weapons_of(rules, creature)
    reaches = [reach_of(rules, creature, weapons[place]) for place in melee_weapons(rules, creature)]
    reach = max(reaches) if reaches else reach_of(rules, creature)
    can_act = creature.hp > 0 and not any(h.incapacitated or h.gone or h.bodiless for h in hindered)
    speeds, away = speeds_of(rules, creature), any(h.away for h in hindered)
    buried = creature.elevation < 0 and bool(creature.speeds.get("burrow")) and not swimming
    return Traits(
        speed=max(0, int(speed)),
        reach=reach,
        range=max([reach, *(weapons[place].range + weapons[place].feet for place in in_hand(creature))]),
        can_act=can_act,
        can_move=creature.hp > 0
        and not any(((h.incapacitated or h.away) and not h.may_move) or h.gone or h.bodiless for h in hindered),
        threatens=can_act and bool(reaches) and not away,
        can_react=can_act and not any(h.no_reactions for h in hindered),
        loses_turn=any(h.loses_turn for h in hindered),
        crawling=any(h.crawling for h in hindered),
        flying=creature.elevation > 0,
        leaping=any(h.leaping for h in hindered),
        groping=any(h.groping for h in hindered),
        swimming=swimming,
        swims=not on_foot and bool(speeds.get("swim") or creature.fields.get(rules.movement.swimmers)),
        flies=bool(speeds.get("fly")),
        climbs=not on_foot and bool(speeds.get("climb")),
        buried=buried,
        shares_space=any(h.shares_space for h in hindered),
        phasing=any(h.phasing for h in hindered),
        amorphous=any(h.amorphous for h in hindered),
        away=away,
        blind=any(h.blind for h in hindered),
        bodiless=any(h.bodiless for h in hindered),
        invisible=buried or away or (any(h.invisible for h in hindered) and not any(h.revealed for h in hindered)),
        gone=any(h.gone or h.bodiless for h in hindered)
        or (creature.hp <= 0 and creature.side not in rules.dying.sides and not lingers(rules, creature)),
        senses=_senses(rules, creature),
        friends=frozenset(c.source for c, rule in causes(rules, creature) if rule.befriends and c.source is not None),
    )


def free_move(rules: Ruleset, creature: Creature) -> int:
    """The feet that its next move may go for nothing."""
    return max((level_of(c, rule) for c, rule in held(rules, creature) if rule.free_move), default=0)


def glow_of(rules: Ruleset, creature: Creature) -> tuple[int, int] | None:
    lights = [rule.light for _, rule in held(rules, creature) if rule.light]
    return (max(bright for bright, _ in lights), max(dim for _, dim in lights)) if lights else None


def lingers(rules: Ruleset, creature: Creature) -> bool:
    return any(rule.lingers for _, rule in held(rules, creature))


def is_down(rules: Ruleset, creature: Creature) -> bool:
    return creature.hp <= 0 or traits(rules, creature).gone


def hostile(rules: Ruleset, creature: Creature, to: Creature) -> bool:
    """It means the other harm. The charmed doesn't, though the charmer may."""
    return creature.opposes(to) and not (creature.conditions and to.id in traits(rules, creature).friends)


def disabling(rules: Ruleset, creature: Creature, *, moving: bool = False) -> list[str]:
    """The conditions that keep it from acting or, with `moving`, from moving, each by itself."""
    alone = ((c.name, traits(rules, Creature(0, "", conditions=(c,)))) for c in listed(rules, creature))
    return [
        name
        for name, now in alone
        if now.loses_turn or (not (now.can_move and now.speed) if moving else not now.can_act)
    ]
