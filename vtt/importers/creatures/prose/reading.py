"""Every paragraph of a stat block, each sent to the reader that understands it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from vtt.engine.creatures.naming import unused_name
from vtt.importers.creatures.prose import spells
from vtt.importers.creatures.prose.attacks import read_attack
from vtt.importers.creatures.prose.card import ProseCard
from vtt.importers.creatures.prose.powers import read_power
from vtt.importers.creatures.prose.routines import Repertoire, read_errand, read_multiattack, stem
from vtt.importers.creatures.prose.titles import read_title
from vtt.importers.creatures.prose.traits import namesake, read_trait
from vtt.importers.creatures.prose.words import COUNT, COUNTS, RULES, Table, pattern, plain, sentences, unread
from vtt.importers.creatures.sheet import Paragraph
from vtt.model.abilities import ability_key
from vtt.model.creature import Attack, Creature
from vtt.rulesets import compendium
from vtt.rulesets.loading import converted, load_ruleset

_LONGEST_READ = 4000  # characters; a longer paragraph is kept as text
_KINDS = {
    "traits": "trait",
    "actions": "action",
    "bonus_actions": "bonus_action",
    "reactions": "reaction",
    "legendary_actions": "legendary",
    "other": "trait",
}
_AS_BONUS = r"^as a bonus action, |(?<=action) as a bonus action(?= on each of its turns|\.)"
_LEGENDARY = rf"(?:take|has) ({COUNT}) legendary actions?|Legendary Action Uses: ([1-9])(?: \(([1-9]) in Lair\))?"
_USUAL_LEGENDARY = (
    rf"{_LEGENDARY}|^[1-9](?: \([1-9] in Lair\))?\.?$|only one\b.* at a time|immediately after another creature's turn"
    r"|\bregain.* at the (?:start|beginning) of (?:each of )?(?:its|his|her|their) turns?\.?$"
)


class _Entry(NamedTuple):
    name: str
    source: str
    text: str  # empty if it is not to be read
    keys: Table  # its kind and limits
    notes: list[str]  # what its name says that isn't played


def with_paragraphs(creature: Creature, paragraphs: Sequence[Paragraph], *, old: bool) -> Creature:
    """The creature, with the attacks and abilities that the paragraphs give it."""
    card = ProseCard(creature.name, dict(creature.fields), abilities=dict(creature.abilities), light=creature.light)
    card.taken, card.darkvision, card.old = set(load_ruleset(RULES).actions), creature.darkvision, old
    entries = list(_entries(card, paragraphs))
    known = Repertoire()
    for attack in creature.attacks:
        known.weapons[stem(attack.name)] = [attack.name]
        (known.ranged if attack.range else known.melee).append(attack.name)
    # Attacks and spells first, as the others name them.
    entries = [entry for entry in entries if not _attack(card, known, entry)]
    later = [entry for entry in entries if not _by_itself(card, known, entry)]
    known.others = {stem(name): [name] for name in card.spells} | known.others
    known.others = {stem(each.name): [each.name] for each in later if each.keys["like"] == "action"} | known.others
    for entry in later:
        _dependent(card, known, entry)
    if old and card.spells:
        spells.finish_old(card)
    return creature.but(
        attacks=(*creature.attacks, *map(_weapon, card.attacks)),
        abilities=card.abilities,
        forms=creature.forms | card.forms,
        fields=card.fields,
        light=card.light,
        slots=tuple(card.slots.get(tier, 0) for tier in range(1, max(card.slots, default=0) + 1)) or creature.slots,
    )


def _entries(card: ProseCard, paragraphs: Sequence[Paragraph]) -> Iterator[_Entry]:
    menu: _Entry | None = None  # "uses one of the following", whose limit the choices share
    for section, title, source in paragraphs:
        if section == "legendary_actions" and (count := pattern(_LEGENDARY).search(f"{title}: {source}")):
            usual = COUNTS[(count[1] or count[2]).lower()]
            card.fields["legendary_actions"] = f"{usual} + in_lair" if count[3] == str(usual + 1) else usual
            if more := _beyond_the_usual(source[:_LONGEST_READ]):
                card.add({"name": "Legendary actions", "like": "trait", "manual": more})
            continue
        name, limits, notes = read_title(title)
        text = plain(source) if len(source) <= _LONGEST_READ and section != "other" else ""
        keys: Table = {"like": _KINDS[section]} | limits
        if section in ("traits", "actions") and pattern(_AS_BONUS).search(text):
            keys["like"], text = "bonus_action", pattern(_AS_BONUS).sub("", text)
        if keys["like"] == "legendary" and limits.keys() & {"uses", "recharge"}:
            keys, notes = {"like": "legendary", "takes": limits.get("takes", 1)}, [f"Its own limit: {title}."]
        elif keys["like"] != "legendary" and keys.pop("takes", None):
            notes.append(f"Its cost: {title}.")
        entry = _Entry(name or ("Attack" if section == "actions" else "Note"), source, text, keys, notes)
        if menu and not limits and stem(name).rpartition("_")[2] in stem(menu.name).split("_"):
            entry = entry._replace(keys=menu.keys)
        elif pattern(r"[^.:]* one of the following (?!spells)[^.:]*[.:]?").match(text) and limits:
            menu = entry._replace(keys=keys | {"counter": ability_key(name)})
            choices = [
                re.fullmatch(r"([^.:]{1,40})[.:] (.+)", line.strip()) for line in source.splitlines()[1:] if line
            ]
            if choices and all(choices):
                for choice in filter(None, choices):
                    yield _Entry(read_title(choice[1])[0], choice[2], plain(choice[2]), menu.keys, notes)
                continue
            entry = menu
        yield entry


def _beyond_the_usual(opening: str) -> str:
    """Of the words that open the legendary actions."""
    more = [each for each in sentences(plain(opening)) if not pattern(_USUAL_LEGENDARY).search(each)]
    return unread(*more)


def _attack(card: ProseCard, known: Repertoire, entry: _Entry) -> bool:
    if entry.keys["like"] in ("trait", "reaction") or not (ways := read_attack(entry.text)):
        return False
    for table in ways:
        way, rider = table.pop("way"), table["rider"]
        name = f"{entry.name} ({way})" if way else entry.name
        if manual := unread(*entry.notes, rider.get("manual", "")):
            rider |= {"manual": manual, "text": f"{entry.source} {rider.get('text', '')}".strip()}
        if table.pop("anywhere", False) or entry.keys != {"like": "action"}:
            known.others.setdefault(stem(name), []).append(card.add({"name": name} | entry.keys | _limited(table)))
            continue
        table["name"] = name = unused_name(name, (*known.melee, *known.ranged))
        card.attacks.append(table)
        known.weapons.setdefault(stem(name), []).append(name)
        known.ranged += [name] * bool(table.get("range"))
        known.melee += [name] * bool(table["melee_too"] or not table.get("range"))
    return True


def _limited(attack: Table) -> Table:
    """An attack with a cost or a limit of its own is an ability, which is melee or ranged but not both."""
    rider = attack["rider"]
    ranged = attack.get("range") or "reach" not in attack
    first = {"dice": attack["damage"] or "0", "type": attack["damage_type"]}
    notes = ["It can be made in melee too."] * attack["melee_too"]
    keys: Table = rider | {
        "attack": "ranged" if ranged else "melee",
        "target": "creature",
        "bonus": attack["bonus"],
        "range": attack.get("range") or attack.get("reach", "anywhere"),
        "long_range": attack.get("long_range", 0),
        "tags": attack["tags"],
        "damage": [first, *rider.get("damage", ())],
        "no_damage": not (attack["damage"] or rider.get("damage")),
        "manual": unread(rider.get("manual", ""), *notes),
    }
    return keys


def _weapon(table: Table) -> Attack:
    rider = {key: value for key, value in table["rider"].items() if value}
    keys = {key: value for key, value in table.items() if key != "rider"} | ({"rider": rider} if rider else {})
    return converted(compendium.attack_table(keys | {"tags": list(dict.fromkeys(table["tags"]))}), Attack)


def _by_itself(card: ProseCard, known: Repertoire, entry: _Entry) -> bool:
    name, source, text, keys, notes = entry
    if text and (table := spells.read_list(card, name, source)):
        limited = ["Its own limit isn't counted."] * bool(keys.keys() - {"like"})
        costly = ["Its spells are played at their own cost."] * (keys["like"] not in ("trait", "action"))
        _add(card, entry._replace(keys={}, notes=[*notes, *limited, *costly]), table | {"passive": {}})
        return True
    if spells.read_casting(card, name, text, keys, notes):
        return True
    if keys["like"] == "trait" and len(source) <= _LONGEST_READ and (found := namesake(name, text or source)):
        bundled, more = found
        limits = {key: value for key, value in keys.items() if key != "like"}
        if bundled.uses and not limits:
            notes = [*notes, f"No number of uses is given, so {bundled.uses}."]
        manual = unread(bundled.manual, *notes, more)
        card.put(replace(bundled, **limits, manual=manual, text=f"{source if manual else ''} {bundled.text}".strip()))
        return True
    if keys["like"] == "reaction" or stem(name) == "multiattack" or not (table := read_power(name, text)):
        return False
    automatic = "trigger" in table or "passive" in table
    if automatic != (keys["like"] == "trait") and not (automatic and keys == {"like": "action"}):
        return False
    if automatic:
        table["like"] = "trait" * ("passive" in table)
    known.others[stem(name)] = [_add(card, entry, table)]
    return True


def _dependent(card: ProseCard, known: Repertoire, entry: _Entry) -> None:
    name, _, text, keys, _ = entry
    table: Table | None
    if stem(name) == "multiattack" and text:
        table = read_multiattack(text, known) | {"like": ""}
        if "multiattack" not in table or keys != {"like": "action"}:
            table = None
    elif keys["like"] in ("trait", "reaction"):
        table = read_trait(text, card, known)
        table = table if table and table["like"] == keys["like"] else None
    else:
        table = read_errand(text, known)
    _add(card, entry, table)


def _add(card: ProseCard, entry: _Entry, table: Table | None) -> str:
    if table is None:
        manual = " ".join((*entry.notes, entry.source)).strip() or "The source gives only its name."
        limited = entry.keys["like"] == "trait" and len(entry.keys) > 1  # to be used, so that its uses are counted
        return card.add(
            {"name": entry.name, "manual": manual} | entry.keys | ({"like": "", "timing": "any"} if limited else {})
        )
    manual = unread(*entry.notes, table.get("manual", ""))
    shown = manual or table.get("passive") == {}
    text = " ".join(dict.fromkeys((entry.source if shown else "", table.get("text", "")))).strip()
    return card.add({"name": entry.name} | entry.keys | table | {"manual": manual, "text": text})
