"""The effects of an ability that give a condition, which tell who will bear it and with what figures."""

from collections.abc import Iterator

from msgspec import Struct

from vtt.projection.turn.describing.voice import Voice
from vtt.rules.abilities import Ability
from vtt.rules.effects import Add, Save


def has_one_amount(voice: Voice, name: str) -> bool:
    """Its `amount` is known now, so its own words can have the figure."""
    amounts = {(effect.amount, effect.of_subject) for effect, _, _ in giving(voice.ability, name) if effect.amount}
    return len(amounts) == 1 and all(" " not in voice.figure(text) and not theirs for text, theirs in amounts)


def is_users(ability: Ability, name: str, asked: tuple[str, ...] = ()) -> bool:
    """The user gives it to itself, or a bearer of one of its other conditions gives it to the user."""
    found = [(effect.to, within) for effect, within, _ in giving(ability, name) if within not in (name, *asked)]
    return bool(found) and all(
        to == ("self" if not within or is_users(ability, within, (*asked, name)) else "source") for to, within in found
    )


def giving(part: object, name: str, within: str = "", dc: str = "dc") -> Iterator[tuple[Add, str, str]]:
    """Each effect that gives it, with the condition that the effect belongs to, if any, and the DC that comes too."""
    if isinstance(part, Add) and part.add == name:
        yield part, within, dc
    elif isinstance(part, Struct):
        dc = part.dc if isinstance(part, Save) and part.dc != "dc" else dc
        for key in part.__struct_fields__:
            value = getattr(part, key)
            borne = key in ("conditions", "follow_ups") and isinstance(part, Ability)
            for condition, each in value.items() if borne else ((within, value),):
                yield from giving(each, name, condition, dc) if each else ()
    elif isinstance(part, dict | tuple):
        for each in part.values() if isinstance(part, dict) else part:
            yield from giving(each, name, within, dc)
