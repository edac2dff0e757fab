"""When an ability is used, its price, and what limits it."""

from typing import get_args

from vtt.model.abilities import at_tier, takes_slot
from vtt.projection.turn.describing.aiming import ONLY_ITSELF, is_for_itself
from vtt.projection.turn.describing.facts import holding
from vtt.projection.turn.describing.grammar import a, either, said, series, spaced
from vtt.projection.turn.describing.moments import at_events, during
from vtt.projection.turn.describing.voice import Voice
from vtt.rules.abilities import Ability
from vtt.rules.effects import EVERYONE, Happening
from vtt.turns.pools import cost_text

_TIMINGS = {"turn": "On its turn", "any": "On anyone's turn", "reaction": "As a reaction"}
_WHOSE = {"self": "it", "ally": "an ally", "enemy": "an enemy", "other": "another creature"}
_REFRESH = {
    "long": "after a long rest",
    "short": "after a short or long rest",
    "short_one": "after a long rest, or one after a short rest",
}
_NOT_ITS_TURN = "not own_turn or not in_fight"
_ROLLS = {"attack": "an attack roll", "defence": "a defence roll", "initiative": "an initiative roll"}
_DIE = 6


def opening(voice: Voice, cost: dict[str, int]) -> str:
    """Such as "On its turn, for a bonus action"."""
    ability = voice.ability
    if ability.timing == "always" or ability.multiattack:
        return ""
    price = series(
        said(
            _price(voice, cost),
            ability.price,
            ability.feet_cost and f"{voice.but(it='it').feet(ability.feet_cost)} of movement",
        )
    )
    limited = ability.uses or ability.recharge or takes_slot(ability)
    unasked = ability.trigger in (*get_args(Happening), "automatic") or ability.foils
    how = f"for {price}" if price else "" if limited else "by itself" if unasked else "at no cost"
    if _moment(voice) == f"As {price}":
        how = ""
    return ", ".join(said(_moment(voice), ability.long and "over as many minutes as you give it", how))


def _moment(voice: Voice) -> str:
    ability = voice.ability
    if ability.trigger == "failing":
        return f"when it fails {either(_ROLLS.get(kind, a(kind)) for kind in ability.rescues)}"
    if ability.trigger:
        return at_events(voice.but(it=_WHOSE[ability.whose]), (ability.trigger,))
    if ability.timing == "any" and _NOT_ITS_TURN in ability.requires:
        return "on another creature's turn"
    if ability.timing == "turn" and "not in_fight" in ability.requires:
        return "outside a fight"
    return _TIMINGS.get(ability.timing, "when the GM says")


def _price(voice: Voice, cost: dict[str, int]) -> str:
    text = cost_text(voice.rules, cost)
    if not text or any(mark.isdecimal() or mark == "+" for mark in text):
        return text
    return a(text.lower()) if text.lower().endswith("action") else f"its {text.lower()}"


def requirements(voice: Voice) -> str:
    ability = voice.ability
    told = {"on another creature's turn": _NOT_ITS_TURN, "outside a fight": "not in_fight"}.get(_moment(voice))
    facts = [
        text
        for text in (*ability.shown_if, *ability.requires)
        if text not in (told, ONLY_ITSELF * is_for_itself(ability))
    ]
    asking = voice.but(act=during(voice, ability.trigger).act) if ability.trigger else voice
    return f"only if {holding(asking, facts)}" if facts else ""


def limits(voice: Voice) -> list[str]:
    ability, name = voice.ability, voice.rules.tier_name
    tier = f"{name} {ability.tier}" if ability.tier else ""
    tier += f", always used at {name} {ability.at_tier}" if ability.at_tier > ability.tier else ""
    tier += "" if not (tier and ability.slot) else ", with a slot" if takes_slot(ability) else ", with no slot"
    faces = f"{ability.recharge}–{_DIE}" if ability.recharge < _DIE else _DIE
    kind = voice.rules.kinds.get(ability.like) or voice.rules.actions.get(ability.like)
    once = f"one {ability.once} a turn" if kind and kind.once == ability.once else "once a turn"
    if once == "once a turn" and ability.once.lower() not in (*ability.label.lower().split(), ability.label.lower()):
        once += f", shared by all its “{ability.once}” abilities"
    return said(
        tier.removeprefix(", "),
        _uses(voice),
        ability.recharge and f"recharge {faces}",
        ability.cooldown and "not again until its next turn starts",
        ability.once and once,
        ability.by_others and "a neighbour can make the roll for it",
        ability.strike and "it can take the place of one attack",
        ability.provokes and f"it provokes attacks{' afterwards' * (ability.provokes == 'after')}",
        ability.phases and f"only in the {either(ability.phases)} phase",
        set(ability.sides) != set(EVERYONE) and f"only for the {either(ability.sides)} side",
    )


def _uses(voice: Voice) -> str:
    ability = voice.ability
    shared = spaced(ability.counter) if spaced(ability.counter) != ability.label.lower() else ""
    if not ability.uses:
        return f"it shares its recharge with its other {shared} abilities" if shared and ability.recharge else ""
    most, takes = voice.figure(str(ability.uses)), voice.figure(str(ability.takes))
    plural = shared.endswith("ts")  # as "points" is
    uses = " ".join(said(most, shared, not plural and "use" + "s" * (most != "1")))
    if ability.refresh == "turn":
        uses += " a round"
    if takes != "1" or (shared and most != "1"):
        uses = f"takes {takes}{',' * (' ' in takes)} of its {uses}"
    rests = ability.refresh != "turn" and (voice.rules.rests or ability.refresh != "long")
    return f"{uses}, back {_REFRESH.get(ability.refresh, spaced(ability.refresh))}" if rests else uses


def tags(voice: Voice, *, explained: bool) -> str:
    """But for those that go without saying."""
    kind = voice.rules.kinds.get(voice.ability.like)
    own = [tag for tag in dict.fromkeys(voice.ability.tags) if tag not in (*(kind.tags if kind else ()), "natural")]
    common = {tag for each in voice.rules.kinds.values() for tag in each.tags}
    meanings = {tag: text for tag, text in voice.rules.attack.tags.items() if explained and text and tag not in common}
    told = (
        spaced(tag) + (f" ({meanings[tag][0].lower()}{meanings[tag][1:].rstrip('.')})" if tag in meanings else "")
        for tag in own
    )
    return f"tags: {', '.join(told)}" if own else ""


def duration(voice: Voice) -> list[str]:
    ability, tier = voice.ability, voice.dice("tier").constant
    higher = sorted(least for least in map(int, ability.higher) if least > tier) if voice.grows else []
    return said(
        _lasting(voice, at_tier(ability, tier)),
        *(f"from {voice.rules.tier_name} {n}: {_lasting(voice, at_tier(ability, n), later=True)}" for n in higher),
        ability.sole and "using it again ends what it left before",
    )


def _lasting(voice: Voice, ability: Ability, *, later: bool = False) -> str:
    time = voice.time(ability.lasts) if ability.lasts and voice.number(ability.lasts) != 0 else ""
    if ability.concentration:
        return f"concentration, up to {time}" if time else "concentration"
    if later:
        return f"lasts {time or 'until it is ended'}{', with no concentration' * voice.ability.concentration}"
    return time and f"lasts {time}"
