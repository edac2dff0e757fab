"""Summons and shapes, and ending what an ability keeps up."""

from itertools import count
from operator import attrgetter

from vtt import limits
from vtt.combat.conditions.bonds import mount_of, riders_of
from vtt.combat.conditions.lifetime import end_sustained, gain, lose, set_down
from vtt.combat.harm.health import MAX_HP
from vtt.combat.play import Play
from vtt.errors import Refusal
from vtt.model.abilities import ability_key
from vtt.model.conditions import SHIFTED, SUMMONED
from vtt.model.creature import Condition, Creature
from vtt.model.gear import is_item
from vtt.model.record import without
from vtt.model.stats import field_value
from vtt.model.tasks import Open
from vtt.model.traits import traits
from vtt.resolution.departures import depart
from vtt.resolution.effects.context import Doing
from vtt.rules.effects import Do, Shift, Summon
from vtt.rules.grid import SIZES
from vtt.tactics.movement.space import free_square_near
from vtt.turns.fighters import in_fight

_BODY = "size wide speed speeds reach dr resist vulnerable immune absorb attacks darkvision senses icon picture".split()  # noqa: SIM905


def _form(creature: Creature, name: str) -> Creature | None:
    return next((form for key, form in creature.forms.items() if key.casefold() == name.casefold()), None)


def summon(doing: Doing, effect: Summon) -> None:
    play, maker, game = doing.play, doing.actor, doing.play.game
    form, taken = _form(maker, effect.summon) or Creature(0, effect.summon), {c.name for c in game.scene.creatures}
    name = next(name for n in count(1) if (name := f"{form.name} {n}" if n > 1 else form.name) not in taken)
    conditions = tuple(Condition(each) for each in effect.conditions)
    new = form.but(id=game.next_creature_id(), name=name, side=maker.side, picture="", conditions=conditions)
    figures = {key: doing.dice(text).constant for key, text in effect.sets.items()}
    most = max(1, figures.pop(MAX_HP, new.max_hp))
    new = new.but(fields=new.fields | figures, max_hp=most, hp=most if MAX_HP in effect.sets else new.hp)
    at = free_square_near(game, new, doing.use.square or doing.subject.at)
    if at is None or len(game.scene.creatures) >= limits.CREATURES:
        raise Refusal(f"There is no room for {form.name}.")
    # Where nothing commands a summon, it has a turn of its own.
    bodiless = traits(play.rules, new).bodiless
    led = bodiless or any(rule.commanded for rule in play.rules.conditions.values())
    play.draft.game = game.with_creature(new.but(at=at, summoner=maker.id if led else None, hidden=maker.hidden))
    play.say(f"{name} appears.")
    gain(play, new.id, doing.lasting(SUMMONED, effect, maker.id), quiet=True)
    if in_fight(play.game, maker.id) and not bodiless:
        play.then(Open((new.id,), joining=True, after=maker.id if effect.follows else None))


def vanish(doing: Doing, _: Do) -> None:
    play, subject = doing.play, doing.subject
    play.say(f"{subject.name} vanishes.")
    depart(play, subject.id)
    play.draft.change_scene(creatures=without(play.game.scene.creatures, [subject.id]))


def shift(doing: Doing, effect: Shift) -> None:
    form = _form(doing.actor, effect.shift)
    if form is None:
        raise Refusal(f"{doing.actor.name}'s stat block has no form called {effect.shift}.")
    play, subject, lasting = doing.play, doing.subject, doing.lasting(SHIFTED, effect, doing.subject.id)
    take_shape(play, subject, form.but(picture=""), lasting)
    if effect.whole:
        own = subject.true_form if subject.true_form and subject.wholly else subject
        fields = form.fields | {
            key: field_value(play.rules, own.but(conditions=()), key) for key in effect.keeps if key != "abilities"
        }
        abilities = (own.abilities if "abilities" in effect.keeps else {}) | form.abilities
        play.change(subject.id, fields=fields, abilities=abilities, wholly=True)


def resize(play: Play, subject: Creature, steps: int) -> None:
    size = SIZES[min(max(SIZES.index(subject.size) + steps, 0), len(SIZES) - 1)]
    grown = subject.but(size=size, squeezing=False)
    at = subject.at if grown.span <= subject.span else free_square_near(play.game, grown, subject.at)
    if at is None:
        raise Refusal(f"There is no room for {subject.name} to grow.")
    play.change(subject.id, size=size, squeezing=False, at=at)


def take_shape(play: Play, subject: Creature, form: Creature, lasting: Condition | None = None) -> None:
    lose(play, subject.id, lambda condition: condition.name == SHIFTED, quiet=True, hooks=False)
    _take_body(play, subject, form, subject.true_form or subject.but(conditions=(), pools={}))
    play.say(f"{subject.name} takes the shape of {form.name}.")
    if lasting:
        gain(play, subject.id, lasting, quiet=True)


def revert(play: Play, subject: Creature, *, partly: bool = False) -> None:
    if subject.true_form and partly:
        own = tuple(attack for attack in subject.attacks if attack in subject.true_form.attacks and is_item(attack))
        play.change(subject.id, attacks=own)
        play.say(f"{subject.name} keeps its shape, without its natural weapons.")
    elif subject.true_form:
        lose(play, subject.id, lambda condition: condition.name == SHIFTED, quiet=True, hooks=False)
        play.say(f"{subject.name} returns to its true form.")
        _take_body(play, subject, subject.true_form, None)
        if subject.wholly:
            play.change(
                subject.id, fields=subject.true_form.fields, abilities=subject.true_form.abilities, wholly=False
            )


def _take_body(play: Play, subject: Creature, form: Creature, true_form: Creature | None) -> None:
    """Hit points, conditions and the mind stay."""
    changes = {name: getattr(form, name) for name in _BODY}
    shaped = subject.but(**changes, squeezing=False, true_form=true_form)
    at = subject.at if shaped.span <= subject.span else free_square_near(play.game, shaped, subject.at)
    if at is None:
        raise Refusal(f"There is no room for {subject.name} in that shape.")
    play.change(subject.id, **changes, squeezing=False, true_form=true_form, at=at)
    for rider in (*riders_of(play.game, subject), play.creature(subject.id)):
        if (mount := mount_of(play.game, rider)) and SIZES.index(mount.size) <= SIZES.index(rider.size):
            play.say(f"{rider.name} is too big for {mount.name} now, and slides off.")
            set_down(play, rider.id)


def _is_from_one_use(one: Condition, other: Condition | None) -> bool:
    key = attrgetter("maker", "by", "tier", "until")
    return other is not None and key(one) == key(other)


def dismiss(doing: Doing, effect: Do) -> None:
    """The effects of its "own" ability, or of the one that the GM has named, or else of all of them."""
    play, maker, named, cause = doing.play, doing.subject, ability_key(doing.use.text), doing.use.cause
    if effect.of == "casting":  # what one use has left has the same tier and the same end
        for bearer in play.game.scene.creatures if cause else ():
            lose(play, bearer.id, lambda condition: _is_from_one_use(condition, cause))
        return
    if effect.of == "own":
        end_sustained(play, (cause and cause.maker) or doing.use.who, {cause.by if cause else doing.use.action})
        return
    known = (maker.true_form.abilities if maker.true_form else {}) | maker.abilities
    keys = {key for key, own in known.items() if key.startswith(named) or ability_key(own.label).startswith(named)}
    if not end_sustained(play, maker.id, keys):
        raise Refusal(f"{maker.name} has no lasting effect called {doing.use.text}.")
