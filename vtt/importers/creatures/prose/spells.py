"""Lists of spells, and the paragraphs that cast one."""

import re
from functools import cache

from msgspec.structs import replace

from vtt.importers.creatures.editions import admission, newer_spell
from vtt.importers.creatures.prose.card import ProseCard
from vtt.importers.creatures.prose.effects import COOLDOWN
from vtt.importers.creatures.prose.words import (
    ABILITY,
    OWNER,
    RULES,
    THEIR,
    Table,
    pattern,
    plain,
    sentences,
    short,
    unread,
)
from vtt.model.abilities import ability_key
from vtt.rules.abilities import Ability
from vtt.rulesets import compendium

_HEADING = (
    r"(?:- |• )?(?:\b|(?<=[a-z])(?=[1-9]/day))"  # a lost line break may join it to the last spell
    r"(?:(?:cantrips?(?::? \(at[- ]will\))?|at[- ]will)|(?P<uses>[1-9]) ?/ ?day(?P<each> each)?"
    r"|(?P<tier>[1-9])(?:st|nd|rd|th)[- ]level \((?P<slots>[1-9]) slots?\)"
    r"|(?P<odd>constant|(?:[1-9] ?/ ?\w+|[1-9](?:st|nd|rd|th)\b|at will )[^:.]{0,50})) ?: ?"
)
_FIGURES = {
    "spell_dc": r"(?:spell )?save DC ([0-9]{1,2})",
    "spell_attack": r"([-+][0-9]{1,2}) to hit with spell attacks",
    "level": r"is an? ([0-9]{1,2})(?:st|nd|rd|th)[- ]level spellcaster",
}
_USUAL = (
    rf"\b(?:{ABILITY}|{THEIR}|it|he|she|the|an?|is|as|and|with|of|one|has|can|knows|casts?|innate(?:ly)?|spell ?casting"
    r"|casting|ability|attribute|score|spellcaster|following|spells?|prepared|requir(?:ing"
    r"|es)|no|only|material|verbal|somatic|or|components?|using"
    r"|uses|same|that|to|wizard|cleric|druid|bard|sorcerer|warlock|paladin|ranger|psionic|without|needs)\b"
)
_CASTS = (
    rf"{OWNER} (?:can (?:innately )?cast|casts|uses Spellcasting to cast) (?:the )?(?P<names>[^.]+?)(?: spell)?"
    r"(?P<usual>,? (?:requiring|using) [^.]*)?(?:\.|$)"
)
_COMPONENTS = (
    r"\b(?:(?:requir\w+|needs?) (?:no|(?P<only>only))|without(?: requiring)?(?: an?| any)?) "
    r"(?P<kinds>(?:(?:verbal|somatic|material|spell|or|and),? )*)components?\b(?! for)"
)
_EVERY_COMPONENT = {"verbal", "somatic", "material"}
_HIGHEST_LEVEL = 20
_KINDS = {"bonus_action": "bonus_spell", "legendary": "legendary_spell"}


@cache
def _bundled() -> dict[str, str]:
    """By their letters alone, as books differ over "stone shape" and "stoneshape"."""
    return {key.replace("_", ""): key for key in map(ability_key, compendium.names(RULES, "spells"))}


@cache
def _spell(key: str) -> compendium.AbilityBundle:
    return compendium.bundle(RULES, key, "spells")


def _key(name: str) -> str:
    """Empty if none is bundled. The SRD drops the wizard from "Mira's Acid Arrow"."""
    keys = (ability_key(name), ability_key(re.sub(r"^\w+'s ", "", name)))
    return next(filter(None, (_bundled().get(key.replace("_", "")) for key in keys)), "")


def read_list(card: ProseCard, name: str, source: str) -> Table | None:
    """Puts the spells on the card, and gives the keys of the paragraph's own entry. None if it is no list."""
    lines = [plain(line) for line in source.splitlines()]
    text = "\n".join(filter(None, lines))
    headings = list(pattern(_HEADING).finditer(text))
    if not headings or not pattern("spell|cast").search(name + text[: headings[0].start()]):
        return None
    figures, left = _figures(card, text[: headings[0].start()].replace("\n", " "))
    for heading, after in zip(headings, [*headings[1:], None], strict=True):
        listed, _, more = text[heading.end() : after.start() if after else None].strip().partition("\n")
        listed, _, further = listed.partition(". ")
        left += [further, more.replace("\n", " ")]
        keys, notes = dict(figures), []
        entries = _entries(listed)
        if heading["tier"]:
            card.slots[int(heading["tier"])] = int(heading["slots"])
        elif heading["uses"]:
            keys["uses"] = int(heading["uses"])
            if len(entries) > 1 and not heading["each"]:
                notes.append(f"Its {heading['uses']}/day may be shared with the others on its line.")
        elif rare := pattern(r"([1-9]) ?/ ?(?:week|month|year)(?: each)?").fullmatch(heading["odd"] or ""):
            keys["uses"] = int(rare[1])
            notes.append(f"Its uses come back after a long rest, but should be {rare[0]}.")
        else:
            keys["at_will"] = True
            notes += [f"Its uses aren't counted: {heading['odd']}."] * bool(heading["odd"])
        for entry in entries:
            _add(card, entry, keys, notes)
    return {"like": "trait", "icon": "mdi6.auto-fix", "text": source, "manual": unread(*left)}


def read_casting(card: ProseCard, name: str, text: str, keys: Table, notes: list[str]) -> bool:
    """As in "It casts Fear, using Charisma". `keys` has the paragraph's kind and limits."""
    if not (found := pattern(_CASTS).match(text)) or keys["like"] == "trait":
        return False
    entries = _entries(re.sub(r",? or ", ", ", found["names"]))
    if not entries or not all(_key(entry.partition(" (")[0]) for entry in entries):
        return False
    figures, left = _figures(card, found["usual"] or "")
    rest = sentences(text[found.end() :])
    left += [each for each in rest if not pattern(COOLDOWN).match(each)]
    own = {key: value for key, value in keys.items() if key != "like"} | figures | {"at_will": True}
    own |= {"cooldown": True} if any(map(pattern(COOLDOWN).match, rest)) else {}
    own |= {"counter": ability_key(name)} if len(entries) > 1 and keys.keys() & {"uses", "recharge"} else {}
    for entry in entries:
        spell = next(iter(_spell(_key(entry.partition(" (")[0])).abilities.values()))
        like = (
            spell.like
            if spell.trigger
            else _KINDS.get(keys["like"], "reaction_spell" if keys["like"] == "reaction" else "spell")
        )
        label = name if ability_key(name) == ability_key(spell.label) else f"{name} ({spell.label})"
        _add(card, entry, own | {"like": like, "label": label}, [*notes, *left])
    return True


def finish_old(card: ProseCard) -> None:
    """In 2014, one with no level of its own casts cantrips at its challenge rating."""
    card.abilities = admission() | card.abilities
    cantrips = any(each.label in card.spells and not each.tier for each in card.abilities.values())
    if cantrips and (rating := str(card.fields.get("challenge", ""))).isdecimal() and int(rating) > 4:
        card.fields.setdefault("level", min(int(rating), _HIGHEST_LEVEL))


def _entries(listed: str) -> list[str]:
    return [each.strip(" .;") for each in re.findall(r"(?:\([^()]*\)|[^,(])+", listed) if re.search(r"\w", each)]


def _figures(card: ProseCard, text: str) -> tuple[Table, list[str]]:
    """The first list sets the creature's own figures; one that differs gives the keys for its spells."""
    keys: Table = {"waived": waived} if (waived := _waived(text)) else {}
    rest = text
    for field, expected in _FIGURES.items():
        if found := pattern(expected).search(text):
            rest = rest.replace(found[0], "")
            if card.fields.setdefault(field, int(found[1])) != int(found[1]) and field != "level":
                keys["dc" if field == "spell_dc" else "bonus"] = str(int(found[1]))
    if found := pattern(rf"\b{ABILITY}\b").search(text):
        card.fields.setdefault("spell_mod", card.fields.get(f"{short(found[0])}_mod", 0))
    own = set(re.findall(r"\w+", card.name.lower())) | {"s"}
    rest = pattern(rf"(?:^|(?<=\. )){OWNER}(?='s | (?:can|has|casts|knows)\b| ?\.)").sub("", rest)
    odd = set(re.findall(r"\w+", pattern(_USUAL).sub("", rest).lower())) - own
    return keys, [each for each in sentences(text) if odd & set(re.findall(r"\w+", each.lower()))]


def _waived(text: str) -> set[str]:
    """The components that its spells do without."""
    if not (found := pattern(_COMPONENTS).search(text)):
        return set()
    named = {each for each in _EVERY_COMPONENT if each in found["kinds"].lower()}
    return _EVERY_COMPONENT - named if found["only"] else named or _EVERY_COMPONENT


def _without(spell: Ability, waived: set[str]) -> Ability:
    tags = [*spell.tags, *["silent"] * ("verbal" in waived), *["still"] * ("somatic" in waived)]
    tags += ["bare"] * ("material" in waived and {"silent", "still"} <= set(tags))
    return replace(spell, tags=tuple(dict.fromkeys(tags)))


def _add(card: ProseCard, entry: str, keys: Table, notes: list[str]) -> None:
    name, _, aside = entry.partition(" (")
    aside = aside.rstrip(")")
    if tier := pattern(
        r"level ([1-9]) version|(?:(?:cast )?a[st] (?:an? )?)?([1-9])(?:st|nd|rd|th)[- ]level(?: spell| version)?"
    ).fullmatch(aside):
        keys, aside = keys | {"at_tier": int(tier[1] or tier[2])}, ""
    if not (key := _key(name)):
        manual = unread(
            f"No spell called {name} is bundled, so any slot is the GM's to count", aside.capitalize(), *notes
        )
        card.add(
            {"name": name.title().replace("'S", "'s"), "like": "action", "uses": keys.get("uses", 0), "manual": manual}
        )
        return
    bundle = _spell(key)
    spell, *brought = bundle.abilities.values()
    spell, keys = newer_spell(spell) if card.old else spell, dict(keys)
    spell = _without(spell, keys.pop("waived", set()))
    keys = {name: value for name, value in keys.items() if name != "at_tier" or value > spell.tier}
    card.spells.append(card.put(replace(spell, **keys, manual=unread(spell.manual, aside.capitalize(), *notes))))
    card.abilities |= {ability_key(each.label): each for each in brought}
    card.forms |= bundle.forms
