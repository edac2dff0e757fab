"""Carrying out an effect."""

from vtt.combat.conditions.bonds import riders_of
from vtt.combat.conditions.lifetime import gain, lose, lower
from vtt.combat.facts.situation import Situation, situation_of
from vtt.combat.harm.health import (
    MAX_HP,
    change_field,
    change_max_hp,
    drain,
    drop,
    give_temp_hp,
    heal,
    hurt,
    roll_damage,
)
from vtt.combat.play import Play
from vtt.combat.rolls.plans import plain_attack
from vtt.combat.rolls.trial import save_for, save_trial
from vtt.combat.this_turn import note, rewrite
from vtt.combat.wording import name_of
from vtt.dice.notation import Dice
from vtt.errors import Refusal
from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.model.abilities import abilities_of, ability_key, as_origin
from vtt.model.conditions import BOLSTERED, held, own_rule, rule_for
from vtt.model.creature import Condition, Creature
from vtt.model.gear import is_item
from vtt.model.tasks import Apply, Option, Perform, Use
from vtt.model.traits import traits
from vtt.resolution.effects import forms
from vtt.resolution.effects.context import Doing
from vtt.resolution.effects.gear import change_gear
from vtt.resolution.effects.mechanisms import MECHANISMS
from vtt.resolution.trials import at_degree, attempt, report
from vtt.rules import effects
from vtt.rules.abilities import Ability
from vtt.rules.turns import MOVEMENT
from vtt.tactics.cover.grades import cover
from vtt.tactics.distance import apart, distance
from vtt.turns.fighters import in_fight
from vtt.turns.movement_cost import banked
from vtt.turns.pools import adjust
from vtt.turns.routines import options

_ONCE = effects.Heal("").dice_times
_MOST_DICE = 100
_MOST_INJURIES = 100


def apply_effect(play: Play, task: Apply) -> None:
    effect, use = task.effect, task.use
    if use.who:
        play.creature(use.who)
    situation = situation_of(play.game, use)
    if not situation.holds(effect.when) or (task.lapses and _has_lapsed(situation)):
        return
    if isinstance(effect, effects.Together):
        play.then_apply(effect.together, use)
    elif isinstance(effect, effects.Note):
        _note(Doing(play, situation, effect, next(iter(_subjects(play, effect, situation)), situation.who)), effect)
    else:
        for subject in _subjects(play, effect, situation):
            with play.behind_the_screen(play.caught_unseen(use, subject.id)):
                _apply(Doing(play, situation, effect, play.creature(subject.id)), effect)


def _has_lapsed(situation: Situation) -> bool:
    rules, cause = situation.game.rules, situation.use.cause
    names = {condition.name for condition, _ in held(rules, situation.who)}
    return rules.dying.dead in names or (cause is not None and cause.name not in names)


def _subjects(play: Play, effect: effects.Effect, situation: Situation) -> list[Creature]:
    actor, target = situation.who, situation.target
    if effect.to == "rider":
        return riders_of(play.game, actor)
    if effect.to == "source":
        return play.present([situation.use.cause.source if situation.use.cause else None])
    if effect.to in ("self", "target"):
        return play.present([actor.id if effect.to == "self" else situation.use.target])
    middle = target if target and effect.to == "nearest" else actor
    others = [
        c for c in play.game.scene.creatures if c.id not in (actor.id, middle.id) and not traits(play.rules, c).gone
    ]
    others = [c for c in others if effect.to == "nearest" or apart(middle, c) <= 1]
    others = [c for c in others if not traits(play.rules, c).away]
    others.sort(key=lambda c: distance(play.game, middle, c))
    exposed = (c for c in others if (behind := cover(play.game, middle, c)).grade != "total" or behind.from_light)
    if effect.to == "nearest":
        return [c for c in [next(exposed, None)] if c]
    return [c for c in exposed if distance(play.game, middle, c) <= FEET_PER_SQUARE]


def _apply(doing: Doing, effect: effects.AnyEffect) -> None:
    play, subject, who = doing.play, doing.subject, doing.subject.id
    match effect:
        case effects.Add():
            _add(doing, effect)
        case effects.Lower():
            lower(play, who, effect.lower, doing.amount(effect.level))
        case effects.Remove():
            lose(play, who, lambda condition: condition.name in effect.remove)
        case effects.Damage():
            dice, label = _times(doing, effect.damage, effect.dice_times), (effect.type or doing.label).capitalize()
            rolled, _, why = roll_damage(play, "damage", None, dice, effect.type, label)
            source = None if who == doing.use.who else doing.other
            tags = doing.situation.ability.tags if doing.situation.ability else ()
            hurt(play, who, [rolled], why, source=source, direct=effect.direct, tags=tags)
        case effects.Heal() if not subject.has(play.rules.dying.dead):
            _heal(doing, effect)
        case effects.Drain():
            _drain(doing, effect)
        case effects.Save():
            _save(doing, effect)
        case effects.Allow():
            note(play, who, allowed=effect.allow)
        case effects.Temp():
            if (points := max(0, doing.amount(effect.temp))) > subject.temp_hp or points == 0 < subject.temp_hp:
                lasting = doing.lasting(BOLSTERED, effect, who)
                # What a condition gives outlasts it, unless the effect has an end of its own.
                lapses = lasting.until and (effect.until or effect.rounds or not doing.use.cause)
                give_temp_hp(play, who, points, lasting if lapses else None)
        case effects.Gain() if in_fight(play.game, who):
            _gain(doing, effect)
        case effects.Change():
            for key, text in effect.change.items():
                _change(play, who, key, doing.amount(text, f"{doing.label}, {key}"))
        case effects.Perform():
            play.then(Perform(Use(who, effect.perform, cause=doing.use.cause)))
        case effects.Gear():
            change_gear(doing, effect)
        case effects.Light():
            play.change(who, light=effect.light if any(effect.light) else None)
        case effects.Summon():
            forms.summon(doing, effect)
        case effects.Shift():
            forms.shift(doing, effect)
        case effects.Do():
            MECHANISMS[effect.do](doing, effect)


def shared_heal(ability: Ability) -> effects.Heal | None:
    """The healing that is the same for each of its targets."""
    heals = (each for each in ability.on_hit if isinstance(each, effects.Heal) and each.to == "target")
    return next((each for each in heals if not each.of_subject and each.dice_times == _ONCE), None)


def _heal(doing: Doing, effect: effects.Heal) -> None:
    play, subject, ability = doing.play, doing.subject, doing.situation.ability
    dice = _times(doing, effect.heal, effect.dice_times)
    best = any(rule.best_healing for _, rule in held(play.rules, subject))
    if doing.use.healing is not None and ability and effect == shared_heal(ability) and not best:
        dice = Dice((), doing.use.healing)
    for _, rule in held(play.rules, doing.actor) if ability and ability.tier else ():
        dice += doing.dice(rule.healing_bonus)
    if best:
        dice = Dice((), dice.most)
    if dice.terms or subject.hp < subject.max_hp or subject.conditions:
        heal(play, subject.id, max(effect.at_least, doing.amount(dice)), by=ability and as_origin(ability))


def _drain(doing: Doing, effect: effects.Drain) -> None:
    play, subject = doing.play, doing.subject
    if effect.drain == MAX_HP and any("drain" in rule.shrugs for _, rule in held(play.rules, subject)):
        play.say(f"{subject.name}'s maximum HP can't be lowered.")
    else:
        points = doing.amount(effect.level)
        drain(play, subject.id, effect.drain, min(points, subject.max_hp - 1) if effect.spares else points)
        if effect.with_hp and subject.hp > points > 0:
            now = play.change(subject.id, hp=min(subject.hp - points, play.creature(subject.id).max_hp))
            play.say(f"{now.name} loses {points} HP: {now.hp} of {now.max_hp}.")
        elif effect.with_hp and points >= subject.hp > 0 < play.creature(subject.id).hp:
            drop(play, subject.id)


def _change(play: Play, who: int, key: str, by: int) -> None:
    if key == MAX_HP:
        change_max_hp(play, who, by)
    elif key == "size":
        forms.resize(play, play.creature(who), by)
    elif key == "darkvision":
        play.change(who, darkvision=max(0, play.creature(who).darkvision + by))
    else:
        change_field(play, who, key, by)


def _save(doing: Doing, effect: effects.Save) -> None:
    play, use, subject = doing.play, doing.use, doing.subject
    if (save := save_for(play.game, subject, effect.save)) is None or subject.has(play.rules.dying.dead):
        return
    dc = max(effect.at_least, doing.dice(effect.dc).constant)
    behind = (use.cause and use.cause.origin) or (None if use.cause else doing.situation.ability) or Ability()
    # A repeated save is one against the condition, for the modifiers that ask what is at stake.
    at_stake = (*effect.outcomes.get("failure", ()), *([effects.Add(use.cause.name)] if use.cause else ()))
    ability = Ability(behind.label, tags=behind.tags + effect.tags, on_hit=at_stake)
    source = next(iter(play.present([use.cause.source if use.cause and subject.id == use.who else doing.other])), None)
    situation = Situation(play.game, subject, source, ability, Use(subject.id, effect.save))
    about = (behind.label if use.cause or not behind.label else doing.label) or (use.cause.name if use.cause else "")
    trial = save_trial(situation, save, min(dc, effect.at_most or dc), f" for {about}" if about else "")
    result = attempt(play, trial)
    report(play, trial, result, cause=use.cause.name if use.cause else "")
    play.then_apply(at_degree(effect.outcomes, result.degree), use.but(dc=trial.against.constant))


def _times(doing: Doing, text: str, times: str) -> Dice:
    return doing.dice(text).with_more(min(max(0, doing.dice(times).constant), _MOST_DICE))


def _add(doing: Doing, effect: effects.Add) -> None:
    play, use, who = doing.play, doing.use, doing.subject.id
    level = max(effect.at_least, doing.amount(effect.level))
    if level <= 0 and effect.level:
        return
    condition = doing.lasting(effect.add, effect, who).but(level=level, note=use.text, watch=effect.watch)
    if who != use.who and doing.subject.has(play.rules.dying.dead) and effect.add in play.rules.conditions:
        return  # An ability's own condition may be meant for the dead, as one that bars raising them is.
    if ward := _ward_against(doing, condition):
        play.say(f"{doing.subject.name} is not {effect.add}, because of {name_of(ward)}.")
        return
    if rule_for(play.rules, condition).dragged and doing.situation.ability and who != use.who:
        condition = condition.but(reach=doing.situation.carries)
    if effect.weapon:
        weapon = _named_weapon(doing, effect.weapon)
        condition = condition.but(weapon=weapon, note=weapon)
    dc = doing.dice(effect.dc or ("dc" if own_rule(condition) else "")).constant
    amount = str(doing.dice(effect.amount)) if effect.amount else ""
    condition = condition.but(dc=dc, amount=amount, only=_named_action(doing) if effect.only else "")
    other = use.cause.source if use.cause and use.cause.origin and who == use.who else doing.other
    threats = doing.situation.of(doing.subject).enemies() if effect.from_threats else []
    for source in tuple(enemy.id for enemy in threats) or (other,):
        gain(play, who, condition.but(source=source))


def _ward_against(doing: Doing, condition: Condition) -> Condition | None:
    """What makes the subject immune to it from this source, though not from all."""
    rules, own = doing.play.rules, own_rule(condition)
    names = {condition.name, *(own.implies if own else ())}
    wards = (c for c, rule in held(rules, doing.subject) if rule.immune_when and names & {*rule.immune})
    facts = doing.situation.at(doing.subject)
    return next((ward for ward in wards if facts.holds(rule_for(rules, ward).immune_when)), None)


def _named_weapon(doing: Doing, kinds: str) -> str:
    subject, wanted = doing.subject, [f"_{kind}_" for kind in options(kinds)]
    names = list(dict.fromkeys(attack.name for attack in subject.attacks if is_item(attack)))
    names = [name for name in names if kinds == "any" or any(kind in f"_{ability_key(name)}_" for kind in wanted)]
    if not names:
        raise Refusal(f"{subject.name} has no {'weapon' if kinds == 'any' else kinds.replace('|', ' or ')}.")
    offered = {ability_key(name): Option(ability_key(name), name) for name in names}
    text = f"{doing.label}: on which of {subject.name}'s weapons?"
    return offered[doing.play.ask("weapon", subject.id, text, [*offered.values()])].label if names[1:] else names[0]


def _named_action(doing: Doing) -> str:
    rules, subject, named = doing.play.rules, doing.subject, ability_key(doing.use.text)
    keys = {name: key for key, each in abilities_of(rules, subject).items() for name in (key, ability_key(each.label))}
    keys |= {ability_key(attack.name): plain_attack(rules) for attack in subject.attacks}
    if named and named not in keys:
        raise Refusal(f"{subject.name} has no action called {doing.use.text}.")
    return keys.get(named, "")


def _gain(doing: Doing, effect: effects.Gain) -> None:
    play, who = doing.play, doing.subject.id
    for key, text in effect.gain.items():
        if key == MOVEMENT:
            rewrite(play, who)  # so that it lapses with this turn, whoever's that is
            now = play.creature(who)
            pools = {**now.pools, MOVEMENT: banked(play.rules, now)}
            play.change(who, pools=pools, so_far=now.so_far.but(stride=None, pace=0))
        adjust(play, who, key, doing.amount(text, f"{doing.label}, {key}"))


def _note(doing: Doing, effect: effects.Note) -> None:
    play, actor, target = doing.play, doing.actor, doing.situation.target
    text = effect.note.replace("{who}", actor.name).replace("{target}", target.name if target else "the target")
    if not effect.roll:
        play.say(text, secret=effect.secret)
        return
    rolled = play.roll("note", actor.id, doing.dice(effect.roll), doing.label)
    row = effect.table[min(max(rolled.total, 1), len(effect.table)) - 1] if effect.table else f"{rolled.total}."
    play.say(f"{text} {row}", [f"Roll: {rolled}."] if rolled.dice.terms else [])
    if effect.injury:
        play.change(doing.subject.id, injuries=(*doing.subject.injuries, row.rstrip("."))[-_MOST_INJURIES:])
