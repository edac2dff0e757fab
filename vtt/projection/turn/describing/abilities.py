"""The whole of an ability: its parts in order, its own conditions, and what those let their bearer do."""

from collections.abc import Iterator

from msgspec.structs import replace

from vtt.combat.rolls.plans import Plan
from vtt.model.abilities import carried_on, of_its_kind
from vtt.model.conditions import own_rule, rule_of
from vtt.model.creature import Condition, Creature
from vtt.model.stats import names_of_cause
from vtt.projection.turn.describing.aiming import affected, aim, shape, zone
from vtt.projection.turn.describing.conditions import condition_clauses
from vtt.projection.turn.describing.effects import choices, happening
from vtt.projection.turn.describing.givers import giving, has_one_amount, is_users
from vtt.projection.turn.describing.grammar import a, said, sentences, series
from vtt.projection.turn.describing.moments import during
from vtt.projection.turn.describing.rolls import resolution
from vtt.projection.turn.describing.using import duration, limits, opening, requirements, tags
from vtt.projection.turn.describing.variants import once_for_all, variants
from vtt.projection.turn.describing.voice import Voice, voice_of
from vtt.rules.abilities import Ability
from vtt.rules.effects import Do, Remove
from vtt.rules.ruleset import Ruleset
from vtt.turns.pools import in_own_pools

_OF_AN_ATTACK = ("bonus", "trait", "damage_trait")
_NOTHING = "It has no effect of its own: you say what it does."


def in_full(plan: Plan) -> str:
    """When it is used, its price and limits, what it does, and what is left to the GM."""
    return _whole(with_parties(voice_of(plan)), in_own_pools(plan.rules, plan.who, plan.cost), plan)


def condition_text(rules: Ruleset, creature: Creature, condition: Condition) -> str:
    """What a condition that the creature has does to it."""
    named, own, origin = rule_of(rules, condition.name), own_rule(condition), condition.origin or Ability()
    maker = "it" if condition.maker == creature.id else "its source"
    voice = Voice(rules, origin, creature, names_of_cause(rules, condition), maker=maker, state=condition.name)
    given = [ability.label for ability in origin.follow_ups.get(condition.name, ())]
    text = sentences(
        named.text,
        *(condition_clauses(voice, named) if not named.text and condition.name in rules.conditions else ()),
        *((*condition_clauses(voice, own), own.text) if own else ()),
        given and f"it can use {series(given)}",
    )
    return text or sentences(origin.label and f"from {origin.label}")


def with_parties(voice: Voice) -> Voice:
    """Its user is plain "it" unless that could be taken for another."""
    ability = voice.ability
    it, other = "it", "the target"
    if ability.attack or ability.area or ability.target == "creature" or ability.trigger == "hitting":
        it = "the bearer" if voice.who is None else "the caster" if ability.slot else "the user"
    if ability.area or ability.targets:
        singly = ability.save or ability.attack or ability.requires or any(effect.when for effect in ability.on_hit)
        other = other if singly else "each creature in it" if ability.area else "each target"
    elif ability.whose != "self":
        other = "that creature"
    elif ability.trigger in ("hit", "was_hit", "was_attacked", "damaged"):
        other = during(voice, ability.trigger).other
    return voice.but(it=it, other=other, maker=it if voice.maker == "it" else voice.maker)


def _whole(voice: Voice, cost: dict[str, int], plan: Plan | None = None) -> str:
    ability, needs = voice.ability, requirements(voice)
    late = ability.attack and not ability.trigger  # an attack's figures come first
    does = said(
        ability.multiattack and f"with one action it uses {'; or '.join(map(choices, ability.multiattack))}",
        *_doing(voice, plan),
        *_sequels(voice),
        needs and late and f"it can be used {needs}",
        *(
            condition_clauses(voice.of_any_use().but(it="it", other="the target", maker="it"), ability.passive)
            if ability.passive
            else ()
        ),
        *once_for_all(ability, _own_conditions(voice)),
    )
    borrowed = voice.rules.actions.get(ability.like) if ability.like not in voice.rules.kinds else None
    plain_attack = plan and plan.is_strike and plan.use.action not in plan.who.abilities
    return sentences(
        not plain_attack and opening(voice, cost),
        *limits(voice),
        *duration(voice),
        borrowed and f"it counts as the {borrowed.label} action",
        aim(voice),
        not late and needs,
        affected(voice),
        *(does or [(ability.text or _NOTHING) * (not ability.manual and not borrowed)]),
        plan and tags(voice, explained=plan.weapon is None),
        ability.manual and f"For the GM: {ability.manual}",
    )


def _doing(voice: Voice, plan: Plan | None) -> list[str]:
    """Effects that don't hang on the roll happen first, but are said last where their order can't matter."""
    ability, once = voice.ability, happening(voice, voice.ability.effects)
    results = [*zone(voice), *resolution(voice, plan)]
    clears = any(
        isinstance(each, Remove) or (isinstance(each, Do) and each.do == "dismiss") for each in ability.effects
    )
    if not (ability.save or ability.attack or ability.roll or ability.stays) or ability.trigger == "failing":
        return [*results, once, *variants(voice)]
    if ability.stays or clears or not (ability.save or ability.attack or ability.trigger):
        return [once and "first, " * clears + once, *results, *variants(voice)]
    return [*results, *variants(voice), once and f"whatever the roll, {once}"]


def _sequels(voice: Voice) -> list[str]:
    """What its area does once it has appeared, and what follows it."""
    ability, texts = voice.ability, []
    if ability.stays and ability.stays.later:
        later = voice.but(ability=carried_on(ability, ability.stays.later))
        texts += [f"after it has appeared, the area does this instead: {sentences(*resolution(later, None))}"]
    if ability.then:
        sequel = replace(carried_on(ability, ability.then), stays=None)
        then = with_parties(voice.but(ability=sequel))
        then = then.but(it=voice.it) if voice.it != "it" else then
        aimed = ability.attack or ability.target == "creature"
        where = (
            sequel.area
            and f"{a(shape(then, sequel.area))} around {'the target, which is caught too' if aimed else then.it}"
        )
        lead = "then, hit or miss" if ability.attack else "then"
        texts += [f"{lead}: {sentences(where, affected(then), *_doing(then, None), *_sequels(then))}"]
    return texts


def _own_conditions(voice: Voice) -> Iterator[str]:
    ability = voice.ability
    for sequel in filter(None, (ability.then, ability.stays.later if ability.stays else None)):
        ability = replace(ability, conditions=ability.conditions | sequel.conditions)
    voice = voice.but(ability=ability)
    for name in dict.fromkeys((*ability.conditions, *ability.follow_ups)):
        bearer, rule = _bearer(voice, name), ability.conditions.get(name)
        given = ability.follow_ups.get(name, ())
        clauses = said(*condition_clauses(bearer, rule), rule.text) if rule else []
        clauses += said(given and f"it can use {series(each.label for each in given)}")
        if clauses:
            clauses = [f"{text[:1].lower()}{text[1:]}".rstrip(".") for text in clauses]
            body = ["; ".join(clauses)] if not any(";" in text for text in clauses) else clauses
            lead = f"with {name}" if voice.is_noun(name) else f"while {name}"
            yield sentences(f"{lead}: {body[0]}", *body[1:], *(_follow_up(bearer, each) for each in given))


def _bearer(voice: Voice, name: str) -> Voice:
    """The figures of whoever has that condition are known only if it is sure to be the user."""
    names, own = {key: n for key, n in voice.names.items() if key not in _OF_AN_ATTACK}, is_users(voice.ability, name)
    for effect, _, dc in list(giving(voice.ability, name))[:1]:
        names["dc"] = voice.number(effect.dc or dc) or 0
        known = effect.amount and has_one_amount(voice, name)
        names |= {"amount": voice.dice(effect.amount)} if known else {}
    user = voice.it if voice.it != "it" else "the user"
    parties = {
        "it": "it",
        "other": "the target",
        "source": "the target" if own else user,
        "maker": "it" if own else user,
    }
    return voice.but(who=voice.who if own else None, names=names, state=name, **parties)


def _follow_up(bearer: Voice, given: Ability) -> str:
    ability = of_its_kind(bearer.rules, given)
    known = bearer.ability.conditions
    voice = with_parties(bearer.but(ability=ability, known=known, origin=bearer.ability.label))
    cost = {key: n if isinstance(n, int) else voice.dice(n).constant for key, n in ability.cost.items()}
    return f"{ability.label}: {_whole(voice, cost)}"
