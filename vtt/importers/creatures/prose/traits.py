"""Traits and reactions: those with figures of their own, and those that have a bundled namesake."""

from collections.abc import Callable
from functools import cache

import msgspec
from msgspec.structs import replace

from vtt.importers.creatures.prose.card import ProseCard
from vtt.importers.creatures.prose.effects import EffectReader
from vtt.importers.creatures.prose.routines import Repertoire
from vtt.importers.creatures.prose.words import (
    FEET,
    OWNER,
    RULES,
    STOP,
    THEIR,
    TYPE,
    Cursor,
    Match,
    N,
    Table,
    pattern,
    rule_words,
    sentences,
    unread,
)
from vtt.model.abilities import ability_key
from vtt.resources import ASSETS
from vtt.rules.abilities import Ability
from vtt.rulesets import compendium

Reader = Callable[[Match, Cursor, ProseCard, Repertoire], Table | None]

_POINTS = "(?:hit points?|hp)"


def read_trait(text: str, card: ProseCard, known: Repertoire) -> Table | None:
    for expected, reader in _WORDINGS:
        cursor = Cursor(text)
        if (found := cursor.take(expected)) and (table := reader(found, cursor, card, known)) is not None:
            return {"like": "trait", "manual": unread(cursor.rest)} | table
    return None


def _regeneration(found: Match, cursor: Cursor, card: ProseCard, known: Repertoire) -> Table:
    heal = {"when": ["not down"], "heal": int(found["points"])}
    stopped = cursor.take(
        rf"\. if {OWNER} takes (?P<kinds>{TYPE}(?:(?: damage)?,? "
        rf"(?:or )?{TYPE})*) damage, this trait (?:doesn't|does not) "
        rf"function (?:at the start of|on) (?:{THEIR}|{OWNER}'s) next turn{STOP}"
    )
    if not stopped:
        return {"passive": {"on": {"turn_start": [heal]}}}
    took = " or ".join(f"took:{kind}" for kind in pattern(TYPE).findall(stopped["kinds"].lower()))
    lingers = not found["alive"] and cursor.take(
        rf"\. {OWNER} dies only if it starts its turn with 0 {_POINTS} and doesn't regenerate{STOP}"
    )
    starts: list[Table] = [heal | {"when": ["not self:seared", *["not down"] * (not lingers)]}, {"remove": ["seared"]}]
    starts += [{"when": ["down"], "do": "kill"}] * bool(lingers)
    events = {"damaged": [{"when": [took], "add": "seared"}], "turn_start": starts}
    seared = {"icon": "mdi6.fire-alert", "text": "It doesn't regenerate as its next turn starts."}
    return {"passive": {"lingers": bool(lingers), "on": events}, "conditions": {"seared": seared}}


def _parry(found: Match, cursor: Cursor, card: ProseCard, known: Repertoire) -> Table:
    needs = cursor.take(
        rf"\. to do so, {OWNER} must (?:be able to )?see the attacker"
        rf"(?P<armed> and be wielding a (?:melee )?weapon)?{STOP}"
    )
    armed = found.groupdict().get("armed") or (needs and needs["armed"])
    facts = ["melee", *["armed"] * bool(armed), *["not target_unseen"] * bool(needs)]
    return {
        "like": "reaction",
        "icon": "mdi6.fencing",
        "trigger": "hit",
        "guard": int(found["guard"]),
        "requires": facts,
    }


def _magic_weapons(found: Match, cursor: Cursor, card: ProseCard, known: Repertoire) -> Table:
    for attack in card.attacks:
        attack["tags"].append("magical")
    return {"passive": {}}


def _light(found: Match, cursor: Cursor, card: ProseCard, known: Repertoire) -> Table:
    card.light = int(found["bright"]), int(found["bright"]) + int(found["dim"])
    return {"passive": {}}


def _sight_in_darkness(found: Match, cursor: Cursor, card: ProseCard, known: Repertoire) -> Table | None:
    return {"passive": {"senses": {"see_in_darkness": card.darkvision}}} if card.darkvision else None


def _charge(found: Match, cursor: Cursor, card: ProseCard, known: Repertoire) -> Table | None:
    """It joins the rider of each attack that it names."""
    names = known.slot(found["name"], weapons_only=True).split("|")
    attacks = [each for each in card.attacks if each["name"] in names]
    rider: Table = {}
    left = EffectReader(rider, cursor).read(mid_sentence=True)
    text = rider.pop("text", "")
    if not attacks or not (rider.get("damage") or rider.get("on_hit")) or rider.keys() - {"damage", "on_hit"}:
        return None
    for attack in attacks:
        for key, entries in rider.items():
            charged = [each | {"when": [f"charged>={found['feet']}", *each.get("when", ())]} for each in entries]
            attack["rider"].setdefault(key, []).extend(charged)
    return {"passive": {}, "manual": left, "text": text}


_WORDINGS: tuple[tuple[str, Reader], ...] = (
    (
        rf"{OWNER} regains (?P<points>{N}) {_POINTS} at the start of (?:each of {THEIR} turns|{THEIR} turn)"
        rf"(?P<alive> if (?:it|he|she) has at least (?:1|one) {_POINTS})?{STOP}",
        _regeneration,
    ),
    (
        rf"{OWNER} adds (?P<guard>{N}) to {THEIR} AC against one melee attack that would hit (?:it|him|her){STOP}",
        _parry,
    ),
    (
        rf"Trigger: {OWNER} is hit by a melee attack roll(?P<armed> while holding a weapon)?\. Response: {OWNER} adds "
        rf"(?P<guard>{N}) to its AC against that attack, possibly causing it to miss{STOP}",
        _parry,
    ),
    (rf"(?:{OWNER}'s|{THEIR}) weapon attacks are magical{STOP}", _magic_weapons),
    (
        rf"{OWNER} sheds bright light in a (?P<bright>{N}){FEET} radius and dim light (?:for|in) an additional "
        rf"(?P<dim>{N}){FEET}{STOP}",
        _light,
    ),
    (rf"magical darkness doesn't impede {OWNER}'s darkvision{STOP}", _sight_in_darkness),
    (
        rf"if {OWNER} moves at least (?P<feet>{N}){FEET} straight towards? a (?:target|creature) and then hits it with "
        rf"(?:an?|{THEIR}) (?P<name>[\w ]{{1,40}}?)(?: attack)? on the same turn(?=, )",
        _charge,
    ),
)


class _Narrowing(msgspec.Struct):
    says: str
    attacks_only: bool = False
    when: tuple[str, ...] = ()


class _Likeness(msgspec.Struct):
    says: str
    words: str = ""
    sentences: int = 1
    provisos: dict[str, str] = {}
    narrower: _Narrowing | None = None


@cache
def _likenesses() -> dict[str, _Likeness]:
    data = (ASSETS / "compendium" / RULES / "namesakes.toml").read_bytes()
    return {ability_key(name): each for name, each in msgspec.toml.decode(data, type=dict[str, _Likeness]).items()}


@cache
def _bundled(key: str) -> Ability:
    return next(iter(compendium.bundle(RULES, key).abilities.values()))


def namesake(name: str, text: str) -> tuple[Ability, str] | None:
    """The bundled trait, if the text says what that does, and whatever more the text says."""
    likeness = _likenesses().get(key := ability_key(name))
    if likeness is None or (text and not pattern(likeness.says).search(text)):
        return None
    said, usual = sentences(text), set(likeness.words.split())
    more = [each for place, each in enumerate(said) if place >= likeness.sentences or rule_words(each) - usual]
    unsaid = {fact for fact, words in likeness.provisos.items() if text and not pattern(words).search(text)}
    trait = _without(_bundled(key), unsaid)
    if likeness.narrower and pattern(likeness.narrower.says).search(text):
        trait = _narrowed(trait, likeness.narrower)
    return trait, unread(*more)


def _narrowed(trait: Ability, by: _Narrowing) -> Ability:
    assert trait.passive
    modifiers = tuple(
        replace(each, on=("attack",) if by.attacks_only else each.on, when=(*each.when, *by.when))
        for each in trait.passive.modifiers
    )
    return replace(trait, passive=replace(trait.passive, modifiers=modifiers))


def _without(trait: Ability, facts: set[str]) -> Ability:
    if not (facts and trait.passive):
        return trait
    modifiers = tuple(replace(m, when=tuple(f for f in m.when if f not in facts)) for m in trait.passive.modifiers)
    return replace(trait, passive=replace(trait.passive, modifiers=modifiers))
