"""Losing and regaining hit points, dropping and dying."""

from collections.abc import Iterable

from vtt.combat.conditions.lifetime import end_on, gain, let_go, lose, lower
from vtt.combat.facts.situation import Situation
from vtt.combat.harm.defences import susceptible, type_rule, types_in
from vtt.combat.play import Play
from vtt.combat.rolls.plans import harm_to
from vtt.combat.rolls.telling import Expected
from vtt.dice.notation import Dice, Term
from vtt.dice.rolling import Roll
from vtt.model.creature import Condition, Creature
from vtt.model.stats import number, slot_size
from vtt.model.tasks import Apply, Concentrate, Deed
from vtt.model.traits import held

_MOST_EXTRA_DICE = 100
_MOST_WOUNDS_AT_ONCE = 100
_FIELD_BOUND = 1_000_000


def roll_damage(
    play: Play, who: int | None, dice: Dice, types: str, label: str, expected: Expected | None = None
) -> tuple[Roll, int, int, list[str]]:
    """The roll, its total with any dice that top faces added, how many top faces there were, and the reasons."""
    rolled = play.roll("damage", who, dice, f"{label} damage", expected=expected)
    total, why = rolled.total, [f"Damage: {rolled}."] if dice.terms else []
    kinds = [type_rule(play.rules, kind) for kind in types_in(types)]
    tops = sum(shown == faces and any(kind.die == faces for kind in kinds) for shown, faces in rolled.kept)
    for kind in kinds:
        added, owed = 0, rolled.kept.count((kind.die, kind.die)) if kind.explodes else 0
        while owed and added < _MOST_EXTRA_DICE:
            more = play.roll(f"extra {added}", who, Dice((Term(1, kind.die),)), "Extra die for a top face")
            owed, added, total = owed - (more.total < kind.die), added + 1, total + more.total
            why.append(f"A top face adds {more}.")
    return rolled, total, tops, why


def hurt(
    play: Play,
    who: int,
    amount: int,
    types: str = "",
    why: Iterable[str] = (),
    *,
    source: int | None = None,
    direct: bool = False,
    armour: int = 0,
    critical: bool = False,
    tops: int = 0,
) -> int:
    """Deal damage through the defences, and return the hit points that it cost."""
    creature, rules = play.creature(who), play.rules
    harm = harm_to(play.game, creature, amount, types, direct=direct, armour=armour)
    reasons = [*why, *harm.why]
    ward = next((c for c, rule in held(rules, creature) if rule.absorbs_hits), None)
    if ward and harm.lost:
        play.say(f"{creature.name} is {ward.name} and takes no damage.", reasons)
        lower(play, who, ward.name)
        return 0
    for key, drained in harm.drained.items():
        change_field(play, who, key, -drained, reasons)
    if harm.gained and not creature.has(rules.dying.dead):
        heal(play, who, harm.gained, reasons)
    if harm.dropped and not harm.lost:
        size = slot_size(rules, creature)
        play.say(f"{creature.name} loses nothing: {harm.dropped} damage doesn't fill a slot of {size}.", reasons)
        if creature.hp <= 0 and not creature.has(rules.dying.dead):
            play.then_apply(rules.dying.on_hurt, Deed(who, ""))
    elif harm.lost or not (harm.gained or harm.drained):
        _lose_hp(play, play.creature(who), harm.lost, " and ".join(types_in(types)), reasons, critical)
    for kind in types_in(types):
        if all(susceptible(rules, creature, how, kind) is None for how in ("immune", "absorb")):
            deed = Deed(play.present([source, who])[0].id, "", target=who)
            play.then_apply(type_rule(rules, kind).top_face * tops, deed)
    return harm.lost


def _lose_hp(play: Play, creature: Creature, lost: int, kind: str, why: list[str], critical: bool) -> None:
    dying, who = play.rules.dying, creature.id
    buffered = min(creature.temp_hp, lost)
    hp, wounds = max(0, creature.hp) - (lost - buffered), 0
    mortal = creature.side in dying.sides
    spare = max(0, number(play.rules, creature, dying.wounds)) if mortal and creature.hp > 0 else 0
    while hp <= 0 and wounds < spare:
        wounds += 1
        hp += max(1, creature.max_hp) if wounds < spare else 0
    play.change(who, hp=max(0, hp), temp_hp=creature.temp_hp - buffered)
    why = [*why, f"Temporary hit points take {buffered}."] if buffered else why
    taken = f"{lost or 'no'} {kind}".strip()
    play.say(f"{creature.name} takes {taken} damage: {max(0, hp)} of {creature.max_hp} HP.", why)
    if not lost or creature.has(dying.dead):
        return
    deed = Deed(who, "")
    end_on(play, who, "damaged")
    play.then_apply((effect for _, rule in held(play.rules, creature) for effect in rule.on_damage), deed)
    if wounds:
        change_field(play, who, dying.wounds, -wounds)
        play.then_apply(dying.on_wound * min(wounds, _MOST_WOUNDS_AT_ONCE), deed)
    bars = ((dying.massive_excess, -hp), (dying.massive_total, lost))
    if any(times and damage >= times * creature.max_hp for times, damage in bars) or (hp <= 0 and not mortal):
        kill(play, who)
    elif hp <= 0 and lost > buffered:
        play.then(*(Apply(effect, deed, critical) for effect in (dying.on_drop if creature.hp > 0 else dying.on_hurt)))
        let_go(play, who)
    fight = play.game.scene.fight
    if fight and any(under.deed.who == who for under in fight.underway):
        play.then(Concentrate(who))


def heal(play: Play, who: int, amount: int, why: Iterable[str] = ()) -> None:
    creature, dying = play.creature(who), play.rules.dying
    hp = max(creature.hp, min(creature.max_hp, max(0, creature.hp) + max(0, amount)))
    play.change(who, hp=hp)
    play.say(f"{creature.name} regains {hp - creature.hp} HP: {hp} of {creature.max_hp}.", why)
    if amount <= 0:
        return
    end_on(play, who, "healed")
    if hp >= slot_size(play.rules, creature):
        before = Situation(play.game, creature)
        ended = lose(play, who, lambda c: c.name == dying.dead or c.name in dying.conditions)
        if ended or creature.hp <= 0:
            play.then_apply(before.chosen(dying.on_revive), Deed(who, ""))


def kill(play: Play, who: int) -> None:
    dying = play.rules.dying
    play.change(who, hp=0, temp_hp=0)
    lose(play, who, lambda c: c.name in dying.conditions or c.until is not None, quiet=True)
    gain(play, who, Condition(dying.dead))
    let_go(play, who)


def change_field(play: Play, who: int, key: str, by: int, why: Iterable[str] = ()) -> None:
    creature, rule = play.creature(who), play.rules.fields.get(key)
    before = number(play.rules, creature, key)
    value = max(-_FIELD_BOUND, min(_FIELD_BOUND, before + by))
    if rule and rule.meter:
        most = max(before, number(play.rules, creature, rule.meter))
        value = max(0, min(value, most))
        if rule.meter in play.rules.fields:  # one that started above the default can get back there
            creature = creature.but(fields={**creature.fields, rule.meter: most})
    if value != before:
        play.change(who, fields={**creature.fields, key: value})
        play.say(f"{creature.name}: {rule.label if rule else key} {before} → {value}.", why)
