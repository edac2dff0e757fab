"""A fact that a ruleset may ask about: its wording, how it is worked out, what it names and what it gives away."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple

from vtt.model.creature import Creature
from vtt.model.stats import field_value
from vtt.rules.abilities import Ability

if TYPE_CHECKING:
    from vtt.combat.facts.situation import Situation

Names = Literal[
    "condition", "field", "side", "action", "variant", "tag", "damage type", "cover", "kind", "gear", "word", "size"
]
# Eyes are darkvision, which matters only where the light is poor.
Secret = Literal["own stat block", "own eyes", "target's stat block", "target's eyes"]


class Fact(NamedTuple):
    wording: str  # {} stands for what follows the colon, as in `target:prone`
    value: Callable[["Situation", str], float]
    names: Names | None = None  # what follows the colon, if anything does
    secret: Secret | None = None  # what it reads that the players don't know of a foe
    needs_target: bool = False
    many: str = ""  # the wording of `FACT>=N`, with {n}, if "(N or more)" would be unclear


def of_ability(
    wording: str,
    count: Callable[["Situation", Ability, str], float],
    names: Names | None = None,
    secret: Secret | None = None,
) -> Fact:
    return Fact(wording, lambda s, about: count(s, s.ability, about) if s.ability else 0, names, secret)


def of_target(
    wording: str,
    count: Callable[["Situation", Creature, str], float],
    names: Names | None = None,
    secret: Secret | None = None,
) -> Fact:
    return Fact(
        wording, lambda s, about: count(s, s.target, about) if s.target else 0, names, secret, needs_target=True
    )


def asked_of_target(fact: Fact) -> Fact:
    """What `target.FACT` stands for."""
    secrets: dict[Secret | None, Secret] = {"own stat block": "target's stat block", "own eyes": "target's eyes"}
    wording = re.sub(r"\bit(s?)\b", lambda word: "the target's" if word[1] else "the target", fact.wording, count=1)
    return of_target(
        wording,
        lambda s, target, about: fact.value(s.of(target), about),
        fact.names,
        secrets.get(fact.secret),
    )


def field_count(s: "Situation", creature: Creature, key: str) -> int:
    value = field_value(s.game.rules, creature, key)
    return bool(value) if isinstance(value, str) else max(0, value)
