"""The choices that an ability offers."""

import re
from collections.abc import Iterable
from itertools import groupby

from vtt.projection.turn.describing.effects import happening
from vtt.projection.turn.describing.facts import holding
from vtt.projection.turn.describing.grammar import either, said
from vtt.projection.turn.describing.voice import Voice
from vtt.rules.abilities import Ability, Variant

_CHOICE = "X"


def variants(voice: Voice) -> list[str]:
    ability = voice.ability
    common = {key: each for action in voice.rules.actions.values() for key, each in action.variants.items()}
    own = [each for key, each in ability.variants.items() if common.get(key) != each or not ability.attack]
    told = [(each.label, _variant(voice, each)) for each in own]
    if not own:
        return []
    if all(each.type and text == f"the damage is {each.type}" for each, (_, text) in zip(own, told, strict=True)):
        return [f"the damage {'is' if ability.choose else 'may be'} {either(each.type for each in own)}, as chosen"]
    alike = [(text, list(same)) for text, same in groupby(told, lambda each: _general(*each))]
    if ability.choose and len(alike) == 1 and own[1:] and _CHOICE in alike[0][0]:
        return [f"choose {_CHOICE} from {either(label for label, _ in told)}", alike[0][0]]
    texts = []
    for text, same in alike:
        text = re.sub(rf"(of|uses) {_CHOICE}\b", r"\1 the one chosen", text) if same[1:] else same[0][1]
        named = f" (as {_CHOICE})" if same[1:] and re.search(rf"\b{_CHOICE}\b", text) else ""
        texts.append(f"{either(label for label, _ in same)}{named}: {text or 'nothing more'}")
    return ["choose one", *texts] if ability.choose else [f"as an option, {text}" for text in texts]


def _general(label: str, text: str) -> str:
    return re.sub(rf"\b{re.escape(label)}\b", _CHOICE, text, flags=re.IGNORECASE) if label else text


def once_for_all(ability: Ability, texts: Iterable[str]) -> list[str]:
    """Where there is one for each choice, the same but for its name, it is said once."""
    texts, labels = list(texts), [each.label for each in ability.variants.values()]
    general = [_general(label, text) for label, text in zip(labels, texts, strict=False)]
    whole = ability.choose and len(texts) == len(labels) and texts[1:] and len(set(general)) == 1
    return general[:1] if whole else texts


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
