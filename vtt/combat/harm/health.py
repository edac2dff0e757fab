"""Losing and regaining hit points, dropping and dying."""

from collections.abc import Iterable, Sequence

from vtt.combat.conditions.lifetime import gain, give_up, lose, lower
from vtt.combat.facts.situation import Situation
from vtt.combat.harm.defences import Harm, is_proof, type_rule, types_in
from vtt.combat.play import Play
from vtt.combat.rolls.plans import harm_to
from vtt.combat.rolls.telling import Expected
from vtt.combat.this_turn import note
from vtt.combat.triggers import emit, is_awaited, notify
from vtt.combat.wording import name_of
from vtt.dice.notation import Dice, Term
from vtt.model.conditions import BOLSTERED, held
from vtt.model.creature import Condition, Creature, Until
from vtt.model.events import BroughtDown, Damaged, Died, Dropped, Harmed, Healed, HurtWhileDown, Revived, Wounded
from vtt.model.fight import Hurt
from vtt.model.stats import formula, health_bar, hp_of_bar, names_of_cause, number, slot_size
from vtt.model.tasks import Concentrate, Down, Rolled, Use
from vtt.model.traits import lingers
from vtt.rules.abilities import Ability

MAX_HP = "max_hp"

_MOST_EXTRA_DICE = 100
_MOST_WOUNDS_AT_ONCE = 100
_FIELD_BOUND = 1_000_000


def roll_damage(
    play: Play,
    key: str,
    who: int | None,
    dice: Dice,
    types: str,
    label: str,
    expected: Expected | None = None,
    explodes: int = 0,
) -> tuple[Rolled, list[int], list[str]]:
    """With the dice that top faces add: any that its type gives, or `explodes` at most. Also the faces and reasons."""
    rolled = play.roll(key, who, dice, f"{label} damage" if label else "Damage", expected=expected)
    total, why = rolled.total, [f"Damage: {rolled}."] if dice.terms else []
    kinds = [type_rule(play.rules, kind) for kind in types_in(types)]
    tops = sum(shown == faces and any(kind.die == faces for kind in kinds) for shown, faces in rolled.kept)
    exploding = [(kind.die, _MOST_EXTRA_DICE) for kind in kinds if kind.explodes]
    for die, most in exploding or [(term.faces, min(explodes, _MOST_EXTRA_DICE)) for term in dice.terms[:1]]:
        added, owed = 0, rolled.kept.count((die, die))
        while owed and added < most:
            more = play.roll(f"{key} extra {added}", who, Dice((Term(1, die),)), "Extra die for a top face")
            owed, added, total = owed - (more.total < die), added + 1, total + more.total
            why.append(f"A top face adds {more}.")
    return Rolled(total, types, tops), [*rolled.faces] or [shown for shown, _ in rolled.kept], why


def hurt(
    play: Play,
    who: int,
    parts: Sequence[Rolled],
    why: Iterable[str] = (),
    *,
    source: int | None = None,
    direct: bool = False,
    armour: int = 0,
    blow: Use | None = None,
    tags: tuple[str, ...] = (),
) -> Harm:
    """Deal damage through the defences, and return what got through. `blow` is the use that dealt it."""
    creature, rules = play.creature(who), play.rules
    amounts, why = [(part.amount, part.type) for part in parts], list(why)
    _soak(play, creature, amounts, why)
    harm = harm_to(play.game, creature, amounts, direct=direct, armour=armour, tags=tags)
    suffered = Use(who, target=source, variant=blow.variant if blow else "", critical=bool(blow and blow.critical))
    reasons = (*why, *harm.why)
    ward = next((c for c, rule in held(rules, creature) if rule.absorbs_hits), None)
    kinds = tuple(dict.fromkeys(kind for part in parts for kind in types_in(part.type) if kind))
    play.tell(Harmed(who, sum(part.amount for part in parts), 0 if ward else harm.lost, kinds, source))
    if ward and harm.lost:
        play.say(f"{creature.name} is {ward.name} and takes no damage.", reasons)
        lower(play, who, ward.name)
        return Harm()
    note(play, who, hurt=tuple(Hurt(amount, kind, source) for amount, kind in harm.parts if amount))
    suffered = suffered.but(amount=harm.lost, types=tuple(kind for amount, kind in harm.parts if amount))
    for key, points in harm.drained.items():
        if buffered := min(points, play.creature(who).temp_hp):
            _lose_hp(play, play.creature(who), Damaged(who, buffered, (), source), reasons, suffered)
        drain(play, who, key, points - buffered, reasons)
    if harm.gained and not creature.has(rules.dying.dead):
        heal(play, who, harm.gained, reasons)
    if harm.dropped and not harm.lost:
        size = slot_size(rules, creature)
        play.say(f"{creature.name} loses nothing: {harm.dropped} damage doesn't fill a slot of {size}.", reasons)
        if _is_down(play, creature) and not creature.has(rules.dying.dead):
            emit(play, HurtWhileDown(who))
    elif harm.lost or not (harm.gained or harm.drained):
        _lose_hp(play, play.creature(who), Damaged(who, harm.lost, kinds, source), reasons, suffered)
    for part in parts:
        for kind in types_in(part.type) if part.tops else ():
            if not is_proof(rules, creature, kind):
                use = Use(play.present([source, who])[0].id, target=who)
                play.then_apply(type_rule(rules, kind).top_face * part.tops, use)
    return harm


def _soak(play: Play, creature: Creature, amounts: list[tuple[int, str]], why: list[str]) -> None:
    for condition, rule in held(play.rules, creature):
        place = next((n for n, (amount, kind) in enumerate(amounts) if amount and kind in rule.soaks), None)
        fight = play.game.scene.fight
        if place is not None and not (fight and condition.name in fight.so_far(creature.id).used):
            amount, kind = amounts[place]
            dice = formula(play.rules, creature, rule.soaks[kind], names_of_cause(play.rules, condition))
            rolled = play.roll(f"soak {condition.name}", creature.id, dice, name_of(condition))
            amounts[place] = max(0, amount - rolled.total), kind
            why.append(f"{name_of(condition)} takes off {rolled}.")
            note(play, creature.id, used=(condition.name,))


def _is_down(play: Play, creature: Creature) -> bool:
    dying = any(map(creature.has, play.rules.dying.conditions))
    return creature.hp <= 0 or (dying and not _may_revive(play, creature))


def _may_revive(play: Play, creature: Creature) -> bool:
    enough = health_bar(play.rules, creature) >= slot_size(play.rules, creature)
    return enough and Situation(play.game, creature).holds(play.rules.dying.revive_if)


def _lose_hp(play: Play, creature: Creature, damaged: Damaged, why: tuple[str, ...], use: Use) -> None:
    rules, dying, who, lost = play.rules, play.rules.dying, creature.id, damaged.amount
    buffered, was_down = min(creature.temp_hp, lost), _is_down(play, creature)
    hp, wounds = hp_of_bar(rules, creature, health_bar(rules, creature) - (lost - buffered)), 0
    mortal = creature.side in dying.sides
    spare = max(0, number(rules, creature, dying.wounds)) if mortal and not was_down else 0
    while hp <= 0 and wounds < spare:
        wounds += 1
        hp += max(1, creature.max_hp) if wounds < spare else 0
    play.change(who, hp=max(0, hp), temp_hp=creature.temp_hp - buffered)
    damaged = damaged.but(wounds=wounds)
    play.tell(damaged, (*why, f"Temporary hit points take {buffered}.") if buffered else why)
    if buffered == creature.temp_hp > 0:
        lose(play, who, lambda condition: condition.name == BOLSTERED, quiet=True, hooks=False)
    if not lost or creature.has(dying.dead):
        return
    notify(play, damaged, use)
    if wounds:
        change_field(play, who, dying.wounds, -wounds)
        for _ in range(min(wounds, _MOST_WOUNDS_AT_ONCE)):
            emit(play, Wounded(who))
    bars = ((dying.massive_excess, -hp), (dying.massive_total, lost))
    fatal = mortal and any(times and damage >= times * creature.max_hp for times, damage in bars)
    use = use.but(fatal=fatal)
    if hp <= 0 and not was_down and is_awaited(play, BroughtDown(who), use):
        emit(play, BroughtDown(who), use)
        play.then(Down(use, fatal))
    elif fatal or (hp <= 0 and not was_down):
        _go_down(play, use, fatal=fatal)
    elif was_down and lost > buffered:
        if mortal:
            emit(play, HurtWhileDown(who), use.but(target=None))
        elif not lingers(rules, creature):
            kill(play, who)
    elif (fight := play.game.scene.fight) and any(under.use.who == who for under in fight.underway):
        play.then(Concentrate(who))


def down(play: Play, task: Down) -> None:
    if play.creature(task.use.who).hp <= 0:
        _go_down(play, task.use, fatal=task.fatal)


def _go_down(play: Play, use: Use, *, fatal: bool) -> None:
    creature = play.creature(use.who)
    mortal = creature.side in play.rules.dying.sides
    if fatal or not (mortal or lingers(play.rules, creature)):
        kill(play, creature.id)
        return
    if mortal:
        emit(play, Dropped(creature.id), use.but(target=None))
    else:
        play.say(f"{creature.name} is down, but not dead.")
    give_up(play, creature.id)


def heal(play: Play, who: int, amount: int, why: Iterable[str] = (), by: Ability | None = None) -> None:
    creature, dying = play.creature(who), play.rules.dying
    if amount > 0 and (bar := next((c for c, rule in held(play.rules, creature) if rule.no_healing), None)):
        play.say(f"{creature.name} can't regain hit points.", [*why, f"Because of {name_of(bar)}."])
        return
    hp = hp_of_bar(play.rules, creature, health_bar(play.rules, creature) + max(0, amount))
    healed = play.change(who, hp=max(creature.hp, min(creature.max_hp, hp)))
    event = Healed(who, healed.hp - creature.hp)
    play.tell(event, why)
    if amount <= 0:
        return
    notify(play, event, Use(who, given=by))

    def ends(condition: Condition) -> bool:
        return condition.name == dying.dead or condition.name in dying.conditions or condition.while_down

    if _may_revive(play, healed) and (creature.hp <= 0 or any(map(ends, healed.conditions))):
        play.tell(Revived(who))
        notify(play, Revived(who), now=True)
        lose(play, who, ends)


def give_temp_hp(play: Play, who: int, points: int, until: Condition | Until | None, why: Iterable[str] = ()) -> None:
    """In place of any that it has. `until` is when they lapse, or the condition that they last as long as."""
    if points and any(rule.no_temp_hp for _, rule in held(play.rules, play.creature(who))):
        play.say(f"{play.creature(who).name} can't gain temporary HP.")
        return
    creature = play.change(who, temp_hp=points)
    lose(play, who, lambda condition: condition.name == BOLSTERED, quiet=True, hooks=False)
    play.say(f"{creature.name} has {points} temporary HP.", why)
    if points and until:
        gain(play, who, until if isinstance(until, Condition) else Condition(BOLSTERED, until=until), quiet=True)


def drop(play: Play, who: int) -> None:
    """Straight to 0 hit points. One who is there already dies."""
    creature = play.creature(who)
    if creature.hp <= 0 or creature.side not in play.rules.dying.sides:
        kill(play, who)
    else:
        play.change(who, hp=0, temp_hp=0)
        play.say(f"{creature.name} drops to 0 HP.")
        emit(play, Dropped(who))
        give_up(play, who)


def kill(play: Play, who: int) -> None:
    dying, was_dead = play.rules.dying, play.creature(who).has(play.rules.dying.dead)
    play.change(who, hp=0, temp_hp=0)
    lose(play, who, lambda c: c.name in dying.conditions or c.while_down or c.until is not None, quiet=True)
    if not was_dead:
        gain(play, who, Condition(dying.dead))
        emit(play, Died(who))


def drain(play: Play, who: int, key: str, points: int, why: Iterable[str] = ()) -> None:
    """Damage to a field, which is remembered so that it can be mended. Below 0 it is mended."""
    creature = play.creature(who)
    taken = max(0, creature.drained.get(key, 0) + points)
    if key == MAX_HP:
        taken = min(taken, creature.max_hp + creature.drained.get(key, 0) - 1)
        change_max_hp(play, who, creature.drained.get(key, 0) - taken, fills=False)
    else:
        change_field(play, who, key, creature.drained.get(key, 0) - taken, why)
    play.change(who, drained={name: n for name, n in {**creature.drained, key: taken}.items() if n})
    if key == MAX_HP and points >= creature.max_hp:
        kill(play, who)


def change_field(play: Play, who: int, key: str, by: int, why: Iterable[str] = ()) -> None:
    creature, rule = play.creature(who), play.rules.fields.get(key)
    before = number(play.rules, creature.but(conditions=(), abilities={}), key)
    value = max(-_FIELD_BOUND, min(_FIELD_BOUND, before + by))
    if rule and rule.meter:
        most = max(before, number(play.rules, creature, rule.meter))
        value = max(0, min(value, most))
        if rule.meter in play.rules.fields:  # one that started above the default can get back there
            creature = creature.but(fields={**creature.fields, rule.meter: most})
    if value != before:
        play.change(who, fields={**creature.fields, key: value})
        play.say(f"{creature.name}: {rule.label if rule else key} {before} → {value}.", why)


def change_max_hp(play: Play, who: int, by: int, *, fills: bool = True) -> None:
    """With `fills`, the unhurt stay unhurt."""
    creature = play.creature(who)
    most = max(1, min(_FIELD_BOUND, creature.max_hp + by))
    if most != creature.max_hp:
        play.change(who, max_hp=most, hp=most if fills and creature.hp >= creature.max_hp else min(creature.hp, most))
        play.say(f"{creature.name}: maximum HP {creature.max_hp} → {most}.", secret=creature.side != "party")
