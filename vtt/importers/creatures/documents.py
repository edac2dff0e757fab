"""Stat blocks in JSON: 5e-bits, Open5e and Improved Initiative, which differ more in wrapping than in content."""

import json
import re
from collections.abc import Iterator
from typing import Any

from vtt.importers.common.terms import MODES
from vtt.importers.common.text import check_nesting
from vtt.importers.common.values import Value
from vtt.importers.creatures.phrases import tidy, whole, without_markup
from vtt.importers.creatures.sheet import ABILITIES, Paragraph, Section, Sheet, Troubles, heading, slug

Block = dict[str, Any]

_WRAPPERS = ("results", "monsters", "creatures", "data", "Creatures", "StatBlocks")
_BACKUP_KEY = re.compile(
    r"(?:^|\.)(Creatures|StatBlocks|PlayerCharacters|PersistentCharacters|(?:Auto)?SavedEncounters|Spells)(\.|$)"
)
_NOT_CREATURES = {"SavedEncounters": "Saved encounters", "Spells": "Spells"}
_NESTED = ("Abilities", "ability_scores", "resistances_and_immunities")
_SECTIONS: dict[str, Section] = {
    "special_abilities": "traits",
    "traits": "traits",
    "actions": "actions",
    "bonus_actions": "bonus_actions",
    "reactions": "reactions",
    "legendary_actions": "legendary_actions",
    "mythic_actions": "other",
    "lair_actions": "other",
}
_REMARKS = ("alignment", "subtype", "languages", "languages_desc", "desc", "description")
_PICTURES = ("image", "img_main", "illustration", "ImageURL")
_GOES_ON = r"Hit:|Failure|Success:|Melee |Ranged |\w+ Saving Throw:|(?:- )?(?:At [Ww]ill|Cantrips|\d(?:/|\w\w level))"
_SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")


def sheets_in_json(documents: list[Any], report: Troubles) -> Iterator[Sheet] | None:
    if len(documents) == 1 and _is_backup(documents[0]):
        found = list(_in_backup(documents[0], report))
    else:
        members = [member for document in documents for member in _members(document, report)]
        found = [(f"entry {number}", _unwrapped(member)) for number, member in enumerate(members, 1)]
        if not any(_is_block(block) for _, block in found):
            if not any(isinstance(b, dict) and "/monsters/" in str(b.get("url")) for _, b in found[:1]):
                return None
            report.note("It is only an index, without stat blocks. Download the creatures themselves", "all entries")
            found = []
    return _sheets(found, report)


def _sheets(found: list[tuple[str, Any]], report: Troubles) -> Iterator[Sheet]:
    for place, block in found:
        if _is_block(block) or (isinstance(block, dict) and {"name", "size"} <= _headings(block)):
            yield _sheet(place, block, report)
        else:
            report.note("Left out for not being a stat block", _prose(Value(block)["name"].raw) or place)


def _headings(block: Block) -> set[str]:
    return {found[0] for key in block if (found := heading(key[:80]))}


def _is_block(block: Any) -> bool:
    return isinstance(block, dict) and "name" in (known := _headings(block)) and bool(known & {"hp", "ac"})


def _members(document: Any, report: Troubles) -> list[Any]:
    if not isinstance(document, dict):
        return document if isinstance(document, list) else []
    if _is_block(_unwrapped(document)):
        return [document]
    if document.get("next"):
        report.note("This is one page of a longer list; left out", "the other pages")
    inner = next((document[key] for key in _WRAPPERS if isinstance(document.get(key), list | dict)), None)
    return list(document.values()) if inner is None else _members(inner, report)


def _unwrapped(member: Any) -> Any:
    """A player character holds its stat block, and so does a row of Open5e's own data files."""
    if not isinstance(member, dict):
        return member
    if isinstance(block := member.get("StatBlock"), dict):
        return block | {"Name": member.get("Name") or block.get("Name"), "Player": block.get("Player", "player")}
    if isinstance(block := member.get("fields"), dict):
        return {
            key.removesuffix("_json"): _parsed(part) if key.endswith("_json") else part for key, part in block.items()
        }
    return member


def _is_backup(document: Any) -> bool:
    return isinstance(document, dict) and any("." in key and _BACKUP_KEY.search(key) for key in document)


def _in_backup(backup: Block, report: Troubles) -> Iterator[tuple[str, Any]]:
    """The index of ids is not trusted, and an entry that is there under two prefixes comes in once."""
    seen = set()
    for key, raw in backup.items():
        if (match := _BACKUP_KEY.search(key)) is None:
            continue
        value, id = _parsed(raw), Value(key.rpartition(".")[2]).words()
        if match[1] == "AutoSavedEncounters":
            if Value(value)["Combatants"].raw:
                report.note("The encounter in progress was left out", id)
            continue
        if match[1] in _NOT_CREATURES:
            if match[2]:
                report.note(f"{_NOT_CREATURES[match[1]]} were left out", Value(value)["Name"].words(id))
            continue
        members = [value] if match[2] else [m for m in value if isinstance(m, dict)] if isinstance(value, list) else []
        for member in members:
            block = _unwrapped(member)
            if isinstance(block, dict) and match[1] == "PlayerCharacters":
                block = block | {"Player": "player"}
            if (same := (id, repr(block))) not in seen:
                seen.add(same)
                yield id, block


def _parsed(value: Any) -> Any:
    """JSON inside a string, which may itself be inside a string."""
    for _ in range(3):
        if isinstance(value, str):
            try:
                value = json.loads(value, strict=False)
            except (ValueError, RecursionError):
                return None
    check_nesting([value])
    return value


def _prose(value: Any) -> str:
    """Any value as a stat block would print it."""
    if isinstance(value, list):
        return "; ".join(filter(None, map(_prose, value)))
    if not isinstance(value, dict):
        return "" if isinstance(value, bool) else tidy(Value(value).words())
    low = {key.lower(): part for key, part in value.items()}
    if "as_string" in low:
        return _prose(low["as_string"])
    label = _prose(low.get("proficiency") or low.get("name") or low.get("key") or low.get("index"))
    figure = next((_prose(low[key]) for key in ("value", "modifier", "average", "ac") if key in low), "")
    if label:
        return f"{label.rpartition(': ')[2]} {figure}".strip() if figure else label
    if figure:
        aside = (
            _prose(low.get(key)).strip("()") for key in ("notes", "formula", "type", "armor", "spell", "condition")
        )
        return f"{figure} ({', '.join(words)})" if (words := list(filter(None, aside))) else figure
    pairs = ((Value(key).words(), _prose(part)) for key, part in value.items())
    return ", ".join(f"{key.replace('_', ' ')} {text}" for key, text in pairs if text)


def _sheet(place: str, block: Block, report: Troubles) -> Sheet:
    sheet = Sheet(place)
    ranks: dict[str, int] = {"actions": -1}  # those are read apart
    flat = dict(block)
    for key in _NESTED:
        flat |= block[key] if isinstance(block.get(key), dict) else {}
    low = {slug(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", key[:80])): value for key, value in flat.items()}
    for key, value in flat.items():
        if (found := heading(key[:80])) and found[1] < ranks.get(found[0], 99) and (text := _prose(value)):
            sheet.cells[found[0]], ranks[found[0]] = text, found[1]
    _sources_own(sheet, block, low)
    if opening := without_markup(_prose(low.get("legendary_desc"))):
        sheet.paragraphs.append(Paragraph("legendary_actions", "", opening))
    for key, section in _SECTIONS.items():
        sheet.paragraphs += _features(section, low.get(key))
    name = sheet.text("name") or place
    sheet.remarks = [(key.replace("_", " ").capitalize(), text) for key in _REMARKS if (text := _prose(low.get(key)))]
    if any(block.get(key) for key in _PICTURES):
        report.note("A picture that is only a link was left out", name)
    return sheet


def _sources_own(sheet: Sheet, block: Block, low: Block) -> None:
    cells = sheet.cells
    if isinstance(speed := low.get("speed"), dict):
        unit = " m" if _prose(speed.get("unit")).startswith("m") else ""
        listed = [f"{mode} {text}{unit}" for mode in MODES if (text := _prose(speed.get(mode)))]
        other = _prose({key: part for key, part in speed.items() if key not in (*MODES, "unit")})
        cells["speed"] = ", ".join(listed) + " (hover)" * (speed.get("hover") is True) + f" ({other})" * bool(other)
    if armour := _prose(low.get("armor_desc") or low.get("armor_detail")):
        cells["ac"] = f"{sheet.text('ac')} ({armour})"
    if ranges := [f"{sense} {text} ft." for sense in _SENSES if (text := _prose(low.get(f"{sense}_range")))]:
        cells.setdefault("senses", ", ".join(ranges))
    if (passive := _prose(low.get("passive_perception"))) and "passive" not in sheet.text("senses").lower():
        cells["senses"] = f"{sheet.text('senses')}, passive Perception {passive}".lstrip(", ")
    for key in ("damage_resistances", "damage_immunities", "damage_vulnerabilities"):
        if (text := _prose(low.get(f"{key}_display"))) and (found := heading(key)):
            cells[found[0]] = text
    for short, long in ABILITIES.items():  # as Open5e's own data files have them
        for ours, theirs in ((short, f"ability_score_{long}"), (f"{short}_save", f"saving_throw_{long}")):
            if text := _prose(low.get(theirs)):
                cells.setdefault(ours, text)
    if skills := [f"{key[12:]} {text}" for key in low if key.startswith("skill_bonus_") and (text := _prose(low[key]))]:
        cells.setdefault("skills", ", ".join(skills))
    if low.get("hover") is True:
        cells["speed"] = f"{sheet.text('speed')} (hover)"
    if "InitiativeModifier" in block:
        dexterity = whole(sheet.text("dex"), 0, 99)
        own = whole(_prose(block["InitiativeModifier"]), -99, 99) or 0
        cells["initiative"] = str(own + (0 if dexterity is None else (dexterity - 10) // 2))
    if player := _prose(block.get("Player")):
        cells["side"] = "npc" if player == "npc" else "party"


def _features(section: Section, listed: Any) -> Iterator[Paragraph]:
    if isinstance(listed, str):
        yield from (Paragraph(section, name, text) for name, text in paragraphs(listed))
    for feature in map(Value, listed if isinstance(listed, list) else ()):
        if isinstance(feature.raw, str):
            yield from _features(section, feature.raw)
        name = without_markup(feature["name"].otherwise(feature["Name"]).words())
        text = without_markup(_prose(feature["desc"].otherwise(feature["Content"], feature["description"]).raw))
        kind = slug(feature["action_type"].words())
        if name or text:
            asides = "".join(f" ({aside})" for aside in _limits(feature) if slug(aside) not in slug(name))
            own = _SECTIONS.get(f"{kind}s", "other") if kind else section
            text += _listed_spells(feature["spellcasting"]["spells"]) * text.endswith(":")
            yield Paragraph(own, name + asides, text or _from_figures(feature))


def _listed_spells(spells: Value) -> str:
    """For a text that stops where its list should start."""
    lines: dict[str, list[str]] = {}
    for spell in map(Value, spells.raw if isinstance(spells.raw, list) else ()):
        times = spell["usage"]["times"].words()
        kind = f"{times}/day each" if times else spell["usage"]["type"].words()
        level = f" (level {spell['level'].words()} version)" * (spell["level"].words("0") != "0")
        lines.setdefault(kind, []).append(spell["name"].words() + level)
    return "".join(f"\n{kind}: {', '.join(names)}" for kind, names in lines.items())


def _limits(feature: Value) -> Iterator[str]:
    """What sources keep in fields, as a stat block prints it after the name."""
    usage = feature["usage"].otherwise(feature["usage_limits"], feature["Usage"])
    kind = slug(usage["type"].otherwise(feature["uses_type"]).words())
    figure = usage["times"].otherwise(usage["min_value"], usage["param"], feature["uses_param"]).words()
    if kind == "per_day":
        lair = usage["times_in_lair"].words()
        yield f"{figure}/Day" + f", or {lair}/Day in Lair" * bool(lair)
    elif kind in ("recharge", "recharge_on_roll") and figure:
        yield f"Recharge {figure}" + "-6" * (figure != "6")
    elif kind == "recharge_after_rest":
        rests = _prose(usage["rest_types"].raw) or "short"
        yield f"Recharges after a {'Short or ' * ('short' in rests)}Long Rest"
    elif text := _prose(usage.raw) or kind.replace("_", " "):
        yield text.strip("()")
    if (cost := feature["legendary_action_cost"].words("1")) not in ("0", "1"):
        yield f"Costs {cost} Actions"
    if form := feature["limited_to_form"].words():
        yield form


def _from_figures(action: Value) -> str:
    """Only for an action without a text, as the sources' texts are right more often than their figures."""
    bonus = whole(action["attack_bonus"].words(), -99, 99)
    first = (
        Value(action["damage"].raw[0]) if action["damage"].raw and isinstance(action["damage"].raw, list) else action
    )
    if bonus is None or not first["damage_dice"].words():
        return ""
    extra = whole(first["damage_bonus"].words(), -99, 99)
    damage = first["damage_dice"].words() + (f"{extra:+}" if extra else "")
    return f"{bonus:+} to hit. Hit: {damage} {_prose(first['damage_type'].raw)} damage."


def paragraphs(text: str) -> list[tuple[str, str]]:
    """Actions that share one text, each starting "Name. " or "Name: "."""
    found: list[tuple[str, str]] = []
    starts = r"\n+|\s\|\s|(?<=\.) (?=[A-Z][\w' ]{1,30}\. (?:Melee|Ranged) )"
    for part in filter(None, map(str.strip, re.split(starts, without_markup(text)))):
        named = re.match(rf"(?!{_GOES_ON})([^.:]{{1,50}}(?:\([^()]{{1,60}}\))?)[.:] (.+)", part)
        if named or not found:
            found.append((named[1], named[2]) if named else ("", part))
        else:
            found[-1] = (found[-1][0], f"{found[-1][1]}\n{part}")
    return found
