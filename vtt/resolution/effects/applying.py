"""Carrying out the effects that a ruleset lists."""

from vtt.combat.conditions.lifetime import gain, lose, lower, rule_of, timer
from vtt.combat.facts.situation import situation_of
from vtt.combat.harm.health import change_field, heal, hurt, roll_damage
from vtt.combat.play import Play
from vtt.model.creature import Condition, Creature
from vtt.model.record import find
from vtt.model.stats import formula, number
from vtt.model.tasks import Apply, Deed, Perform
from vtt.model.traits import traits
from vtt.resolution.effects.mechanisms import MECHANISMS, amount
from vtt.rules.effects import Effect
from vtt.rules.turns import MOVEMENT
from vtt.tactics.cover.grades import cover
from vtt.tactics.distance import apart, distance
from vtt.turns.fighters import in_fight
from vtt.turns.pools import adjust

_MOST_DICE = 100


def apply_effect(play: Play, task: Apply) -> None:
    effect, deed = task.effect, task.deed
    actor = play.creature(deed.who)
    if not situation_of(play.game, deed, critical=task.critical).holds(effect.when):
        return
    target = find(play.game.scene.creatures, deed.target)
    if effect.note:
        _note(play, effect, actor, target, _label(play, deed))
    for subject in _subjects(play, effect, actor, target):
        _apply(play, effect, deed, subject)


def _subjects(play: Play, effect: Effect, actor: Creature, target: Creature | None) -> list[Creature]:
    if effect.to == "self":
        return [actor]
    if effect.to == "target":
        return [target] if target else []
    middle = target if target and effect.to == "nearest" else actor
    others = [
        c for c in play.game.scene.creatures if c.id not in (actor.id, middle.id) and not traits(play.rules, c).gone
    ]
    others = [c for c in others if effect.to == "nearest" or apart(middle, c) <= 1]
    others.sort(key=lambda c: distance(play.game, middle, c))
    exposed = (c for c in others if (behind := cover(play.game, middle, c)).grade != "total" or behind.from_light)
    return list(exposed) if effect.to == "adjacent" else [c for c in [next(exposed, None)] if c]


def _label(play: Play, deed: Deed) -> str:
    return play.rules.actions[deed.action].label if deed.action in play.rules.actions else "Amount"


def _note(play: Play, effect: Effect, actor: Creature, target: Creature | None, label: str) -> None:
    text, why = (
        effect.note.replace("{who}", actor.name).replace("{target}", target.name if target else "the target"),
        [],
    )
    if effect.roll:
        rolled = play.roll("note", actor.id, formula(play.rules, actor, effect.roll), label)
        row = effect.table[min(max(rolled.total, 1), len(effect.table)) - 1] if effect.table else f"{rolled.total}."
        text, why = f"{text} {row}", [f"Roll: {rolled}."] if rolled.dice.terms else []
    play.say(text, why)


def _apply(play: Play, effect: Effect, deed: Deed, subject: Creature) -> None:
    who, rules, actor = subject.id, play.rules, subject if effect.of_subject else play.creature(deed.who)
    other = deed.target if who == deed.who else deed.who
    label = _label(play, deed)
    if effect.remove:
        lose(play, who, lambda condition: condition.name in effect.remove)
    if effect.add:
        level = max(effect.at_least, amount(play, deed, effect.level, label, subject, own=effect.of_subject))
        until = timer(play.game, effect.until or rule_of(play.game, effect.add).until, deed.who, who)
        if level > 0 or not effect.level:
            gain(play, who, Condition(effect.add, level, other, until, deed.text))
    if effect.lower:
        lower(play, who, effect.lower, amount(play, deed, effect.level or "1", label, subject, own=effect.of_subject))
    if effect.damage:
        dice = formula(rules, actor, effect.damage, {"number": deed.number})
        dice = dice.with_more(min(max(0, number(rules, actor, effect.dice_times or "1")), _MOST_DICE))
        _, total, tops, why = roll_damage(play, None, dice, effect.type, (effect.type or label).capitalize())
        hurt(
            play,
            who,
            total,
            effect.type,
            why,
            source=deed.who if who != deed.who else None,
            direct=effect.direct,
            tops=tops,
        )
    if effect.heal and not subject.has(rules.dying.dead):
        heal(play, who, amount(play, deed, effect.heal, label, subject, own=effect.of_subject))
    for key, text in effect.gain.items() if in_fight(play.game, who) else ():
        adjust(play, who, key, amount(play, deed, text, f"{label}, {key}", subject, own=effect.of_subject))
        if key == MOVEMENT:
            play.change(who, so_far=play.creature(who).so_far.but(stride=None))
    for key, text in effect.change.items():
        change_field(play, who, key, amount(play, deed, text, f"{label}, {key}", subject, own=effect.of_subject))
    if effect.do:
        MECHANISMS[effect.do](play, effect, deed, play.creature(who))
    if effect.perform:
        play.then(Perform(Deed(who, effect.perform)))
