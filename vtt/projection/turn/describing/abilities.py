"""The whole of an ability: its parts in order, its own conditions, and what those let their bearer do."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from vtt.combat.rolls.plans import Plan
from vtt.model.abilities import of_its_kind
from vtt.model.conditions import own_rule, rule_of
from vtt.model.creature import Condition, Creature
from vtt.model.stats import names_of_cause
from vtt.projection.turn.describing.aiming import affected, aim, zone
from vtt.projection.turn.describing.conditions import condition_clauses
from vtt.projection.turn.describing.effects import choices, happening
from vtt.projection.turn.describing.facts import holding
from vtt.projection.turn.describing.grammar import either, said, sentences, series
from vtt.projection.turn.describing.moments import during
from vtt.projection.turn.describing.rolls import resolution
from vtt.projection.turn.describing.using import duration, limits, opening, requirements
from vtt.projection.turn.describing.voice import Voice, voice_of
from vtt.rules.abilities import Ability, Variant
from vtt.rules.effects import Add, Effect, Save
from vtt.rules.ruleset import Ruleset
from vtt.turns.pools import in_own_pools

_CHOICE = "X"
_MANY = 3  # choices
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
    return sentences(
        *(
            [named.text]
            if named.text
            else condition_clauses(voice, named)
            if condition.name in rules.conditions
            else []
        ),
        *(said(own.text, *condition_clauses(voice, own)) if own else []),
        given and f"it can use {series(given)}",
    ) or sentences(origin.label and f"from {origin.label}")


def with_parties(voice: Voice) -> Voice:
    """Its user is plain "it" unless that could be taken for another."""
    ability = voice.ability
    it, other = "it", "the target"
    if ability.attack or ability.area or ability.target == "creature" or ability.trigger == "hitting":
        it = "the bearer" if voice.who is None else "the caster" if ability.slot else "the user"
    if ability.area or ability.targets:
        other = other if ability.save or ability.attack else "each creature in it" if ability.area else "each target"
    elif ability.whose != "self":
        other = "that creature"
    elif ability.trigger in ("hit", "was_hit", "was_attacked", "damaged"):
        other = during(voice, ability.trigger).other
    return voice.but(it=it, other=other, maker=it if voice.maker == "it" else voice.maker)


def _whole(voice: Voice, cost: dict[str, int], plan: Plan | None = None) -> str:
    ability = voice.ability
    does = said(
        ability.multiattack and f"with one action it uses {'; or '.join(map(choices, ability.multiattack))}",
        *_doing(voice, plan),
        *(condition_clauses(voice.but(it="it", maker="it"), ability.passive) if ability.passive else ()),
        *_once_for_all(ability, _own_conditions(voice)),
    )
    borrowed = voice.rules.actions.get(ability.like) if ability.like not in voice.rules.kinds else None
    plain_attack = plan and plan.is_strike and plan.use.action not in plan.who.abilities
    return sentences(
        not plain_attack and opening(voice, cost),
        *limits(voice),
        duration(voice),
        borrowed and f"it counts as the {borrowed.label} action",
        aim(voice),
        requirements(voice),
        affected(voice),
        *(does or [_NOTHING * (not ability.manual and not borrowed)]),
        ability.manual and f"For the GM: {ability.manual}",
    )


def _doing(voice: Voice, plan: Plan | None) -> list[str]:
    """Effects that don't hang on the roll come first, unless the roll is the heart of it."""
    ability, once = voice.ability, happening(voice, voice.ability.effects)
    results = [*zone(voice), *resolution(voice, plan), *_variants(voice)]
    if ability.stays or (ability.roll and not ability.trigger and not ability.attack):
        return [once, *results]
    return [*results, once and ("whatever the roll, " if ability.save or ability.attack else "") + once]


def _variants(voice: Voice) -> list[str]:
    ability = voice.ability
    common = {key: each for action in voice.rules.actions.values() for key, each in action.variants.items()}
    own = [each for key, each in ability.variants.items() if common.get(key) != each or not ability.attack]
    told = [(each.label, _variant(voice, each)) for each in own]
    if not own:
        return []
    if all(each.type and text == f"the damage is {each.type}" for each, (_, text) in zip(own, told, strict=True)):
        return [f"the damage {'is' if ability.choose else 'may be'} {either(each.type for each in own)}, as chosen"]
    texts = _once_for_all(ability, (f"{label}: {text}" for label, text in told if text))
    if ability.choose and len(texts) == 1 and texts[0].startswith(f"{_CHOICE}: "):
        return [f"choose {_CHOICE}: {either(label for label, _ in told)}", texts[0].removeprefix(f"{_CHOICE}: ")]
    lead = "choose one" if ability.choose else "as an option"
    if len(texts) == len(told):
        return [f"{lead}{'. ' if own[1:] else ', '}{texts[0]}", *texts[1:]]
    return [f"{lead}: {either(label for label, _ in told)}", *texts]


def _once_for_all(ability: Ability, texts: Iterable[str]) -> list[str]:
    """Those that are the same for every choice but for its name are said once."""
    texts, labels = list(texts), [re.escape(each.label) for each in ability.variants.values() if each.label]
    if len(labels) < _MANY:
        return texts
    general = [re.sub(rf"\b({'|'.join(labels)})\b", _CHOICE, text, flags=re.IGNORECASE) for text in texts]
    named = [{name.lower() for name in re.findall(rf"\b({'|'.join(labels)})\b", text, re.IGNORECASE)} for text in texts]
    whole = len(texts) == len(labels) and len(set(general)) == 1 and all(len(names) == 1 for names in named)
    return general[:1] if whole and ability.choose else texts


def _variant(voice: Voice, variant: Variant) -> str:
    ability = voice.ability
    landed = happening(voice, variant.on_hit)
    lead = "on a failure, " if ability.save else "on a hit, " if ability.attack else ""
    return "; ".join(
        said(
            variant.requires and f"only if {holding(voice, variant.requires)}",
            variant.type and f"the damage is {variant.type}",
            variant.no_damage and "it deals no damage",
            variant.pierces and f"it ignores {voice.rules.damage.dr_name}",
            variant.all_in_reach and "it strikes everyone in reach",
            variant.weapons > 1 and f"it strikes once with each of up to {variant.weapons} weapons",
            happening(voice, variant.effects),
            landed and lead + landed,
        )
    ) or variant.text.rstrip(".")


def _own_conditions(voice: Voice) -> Iterator[str]:
    ability = voice.ability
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
    ability, names = voice.ability, dict(voice.names)
    found = list(_giving(ability, name, True))
    own = bool(found) and all(by_user and effect.to == "self" for effect, by_user, _ in found)
    for effect, _, dc in found[:1]:
        names["dc"] = voice.number(effect.dc or dc) or 0
        known = effect.amount and " " not in voice.figure(effect.amount) and not effect.of_subject
        names |= {"amount": voice.dice(effect.amount)} if known else {}
    user = voice.it if voice.it != "it" else "the user"
    source = "the target" if own else user
    return voice.but(
        who=voice.who if own else None, names=names, it="it", source=source, maker="it" if own else user, state=name
    )


def _giving(part: object, name: str, by_user: bool, dc: str = "dc") -> Iterator[tuple[Add, bool, str]]:
    """Each effect that gives it, whether the user is the one who acts there, and the DC that it comes with."""
    if isinstance(part, Add) and part.add == name:
        yield part, by_user, dc
    elif isinstance(part, Struct):
        dc = part.dc if isinstance(part, Save) and part.dc != "dc" else dc
        for key in part.__struct_fields__:
            borne = key in ("conditions", "follow_ups") and not isinstance(part, Effect)
            yield from _giving(getattr(part, key), name, by_user and not borne, dc)
    elif isinstance(part, dict | tuple):
        for each in part.values() if isinstance(part, dict) else part:
            yield from _giving(each, name, by_user, dc)


def _follow_up(bearer: Voice, given: Ability) -> str:
    ability = of_its_kind(bearer.rules, given)
    known = bearer.ability.conditions
    voice = with_parties(bearer.but(ability=ability, known=known))
    cost = {key: n if isinstance(n, int) else voice.dice(n).constant for key, n in ability.cost.items()}
    return f"{ability.label}: {_whole(voice, cost)}"
