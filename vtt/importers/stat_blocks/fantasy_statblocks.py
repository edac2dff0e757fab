"""Obsidian notes for the Fantasy Statblocks plugin: YAML in a code fence, or in the note's front matter."""

import re
from collections.abc import Iterator
from typing import Any

from vtt import limits
from vtt.errors import FileProblem
from vtt.importers.common.yaml_text import parse_yaml
from vtt.importers.creatures.phrases import tidy
from vtt.importers.creatures.sheet import ABILITIES, Paragraph, Section, Sheet, Troubles, heading
from vtt.importers.stat_blocks.keeping import keep_unplaced, set_paragraphs
from vtt.importers.stat_blocks.markup import plain, repaired, unlinked
from vtt.importers.stat_blocks.printed import OTHER_GAME

Block = dict[str, Any]

_FENCE = re.compile(
    r"^([> \t]{0,20})(?:`{3,9}|~{3,9}) ?statblock[ \t]*\n((?:(?![> \t]*(?:```|~~~)).*(?:\n|\Z))*).*", re.M
)
_FRONT = re.compile(r"\s*---[ \t]*\n(.*?\n)---", re.S)
_SECTIONS: dict[str, Section] = {
    "traits": "traits",
    "actions": "actions",
    "bonus_actions": "bonus_actions",
    "reactions": "reactions",
    "legendary_description": "legendary_actions",
    "legendary_actions": "legendary_actions",
    **dict.fromkeys(("mythic_description", "mythic_actions", "lair_actions", "regional_effects"), "other"),
}
_CELLS = {"modifier": "initiative", "skillsaves": "skills"}
_REMARKS = ("alignment", "subtype", "languages", "ac_class", "gear", "source", "description", "environment")
_BASES = ("extends", "monster", "creature")
_LOOKS = re.compile(
    r"layout|columns?|column_?(?:width|height)|forcecolumns|dice|render|export|bestiary|statblock.*|cssclass.*|"
    r"obsidianuimode|tags|aliases"
)


def sheets_in_note(text: str, title: str, report: Troubles) -> Iterator[Sheet] | None:
    text = text.replace("\xa0", " ")  # from a web page, where YAML needs plain spaces
    front = _FRONT.match(text)
    front = front if front and _is_bare_block(front[1]) else None
    sources = [(text.count("\n", 0, front.start(1)), front[1])] if front else []
    line, at = 0, 0
    for fence in _FENCE.finditer(text):
        line, at = line + text.count("\n", at, fence.start(2)), fence.start(2)
        sources.append((line, re.sub(r"(?m)^(?: ?>)+ ?", "", fence[2]) if ">" in fence[1] else fence[2]))
    if sources:
        rest = _FENCE.sub("", text[other.end() :] if (other := _FRONT.match(text)) else text)
        return _sheets(sources, rest, title, report)
    return _sheets([(0, text)], "", title, report) if _is_bare_block(text) else None


def _is_bare_block(text: str) -> bool:
    return all(re.search(rf'(?m)^"?(?:{key})"?:', text) for key in ("hp", "ac", "stats|actions|abilityMods"))


def _sheets(sources: list[tuple[int, str]], rest: str, title: str, report: Troubles) -> Iterator[Sheet]:
    known: dict[str, Block] = {}
    sheets = []
    for line, source in sources:
        place = f"line {line + 1}"
        if (block := _parsed(source, line, report)) is None:
            continue
        base = _words(next((block[key] for key in _BASES if key in block), ""))
        block = {key: value for key, value in block.items() if key not in _BASES}
        if base.lower() in known:
            if all(map(_LOOKS.fullmatch, block)):
                continue  # it only shows a creature that the note has given already
            block = _laid_over(known[base.lower()], block)
        elif base:
            report.note("Left out, as it builds on a creature that is not in this file", base)
            continue
        if "abilitymods" in block or "fage_stats" in block:
            report.note(OTHER_GAME, _words(block.get("name", "")) or place)
            continue
        block.setdefault("name", title)
        known[_words(block["name"]).lower()] = block
        sheets.append(_sheet(place, block, report))
    if sheets:
        names = {sheet.text("name") for sheet, _ in sheets} | {"^statblock"}
        lines = [line.lstrip("#> ") for line in plain(rest).split("\n")]
        sheets[0][1].extend(line for line in lines if line not in names and re.search(r"\w", line))
    for sheet, unplaced in sheets:
        keep_unplaced(sheet, unplaced, report)
        yield sheet


def _parsed(source: str, line: int, report: Troubles) -> Block | None:
    # The plugin takes links out first too: unquoted, they would be lists.
    source = re.sub(r"\[\[[^\[\],\n]{1,300}\]\]", lambda link: unlinked(link[0]), source)
    try:
        documents = [document for document in parse_yaml(source) if document is not None]
    except FileProblem as error:
        cause = re.sub(r"(?<=at line )\d+", lambda number: str(line + int(number[0])), str(error))
        report.note(f"{cause} Left out", f"the stat block at line {line + 1}")
        return None
    if len(documents) != 1 or not isinstance(documents[0], dict):
        report.note("Left out for not being a stat block", f"line {line + 1}")
        return None
    return {(key if isinstance(key, str) else _words(key)).lower(): value for key, value in documents[0].items()}


def _laid_over(base: Block, block: Block) -> Block:
    """A list adds to the base's, in place of the entries of the same names. `actions-` takes entries out."""
    whole = dict(base)
    for key, value in block.items():
        if (stem := key.rstrip("+-")) in _SECTIONS and isinstance(value, list):
            names = {name or text for name, text in _entries(value)}
            kept = [[name, text] for name, text in _entries(whole.get(stem, [])) if name not in names]
            whole[stem] = kept + ([] if key.endswith("-") else value)
            if len(whole[stem]) > 500:
                raise FileProblem("A stat block has more than 500 entries in one list, which is the limit.")
        else:
            whole[key] = value
    return whole


def _words(value: Any, between: str = " ") -> str:
    if isinstance(value, list):
        return ", ".join(filter(None, map(_words, value)))
    if isinstance(value, dict):
        pairs = [(value["name"], value.get("desc", ""))] if "name" in value else value.items()
        return ", ".join(f"{_words(key)}{between}{_words(part)}".strip() for key, part in pairs)
    if isinstance(value, int) and abs(value) > limits.NUMBER:
        raise FileProblem("The YAML holds a number that is far too long.")
    return "" if value is None else plain(repaired(str(value)))


def _entries(listed: Any) -> Iterator[tuple[str, str]]:
    for entry in listed if isinstance(listed, list) else [listed]:
        if isinstance(entry, dict) and entry.keys() & {"name", "desc"}:
            texts = (_words(part, ". ") for key, part in entry.items() if key != "name" and not _is_figure(key))
            yield _words(entry.get("name", "")).rstrip("."), "\n".join(filter(None, texts))
        elif isinstance(entry, dict):
            yield from ((_words(name).rstrip("."), _words(text)) for name, text in entry.items())
        elif isinstance(entry, list) and len(entry) > 1:
            yield _words(entry[0]).rstrip("."), _words(entry[1:])  # unquoted, its commas have split it
        else:
            yield "", _words(entry)


def _is_figure(key: str) -> bool:
    """The plugin's own bestiary repeats what the text says in these."""
    return key in ("attack_bonus", "damage_dice", "damage_bonus")


def _sheet(place: str, block: Block, report: Troubles) -> tuple[Sheet, list[str]]:
    sheet, unplaced = Sheet(place), []
    for key, value in block.items():
        if key in _SECTIONS or key == "spells" or _LOOKS.fullmatch(key) or not (text := _words(value)):
            continue
        cell = _CELLS.get(key) or (heading(key[:80]) or ("",))[0]
        if key == "stats" and len(scores := text.split(", ")) == len(ABILITIES):
            sheet.cells |= dict(zip(ABILITIES, scores, strict=True))
        elif key in _REMARKS:
            sheet.remarks.append((key.replace("ac_class", "armour").capitalize(), text))
        elif key == "image":
            report.note("A picture that is only a link was left out", _words(block["name"]))
        elif cell and cell not in sheet.cells:
            sheet.cells[cell] = tidy(re.sub(r" (?=\d)", " +", text) if cell in ("saves", "skills") else text)
        else:
            unplaced.append(f"{_words(key)}: {text}")
    found = [Paragraph(section, *entry) for key, section in _SECTIONS.items() for entry in _entries(block.get(key, []))]
    listed = block.get("spells", [])
    if spells := "\n".join(_words(line, ": ") for line in (listed if isinstance(listed, list) else [listed])):
        found.insert(0, Paragraph("traits", "Innate Spellcasting" if "innate" in spells else "Spellcasting", spells))
    set_paragraphs(sheet, found, report)
    return sheet, unplaced
