"""The XML of Fight Club 5e and Game Master 5e: a compendium, or the monsters of a campaign."""

import re
from collections import Counter
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from vtt.errors import FileProblem
from vtt.importers.creatures.phrases import tidy
from vtt.importers.creatures.sheet import Paragraph, Section, Sheet, Troubles, heading
from vtt.importers.stat_blocks.keeping import keep_unplaced, set_paragraphs
from vtt.importers.stat_blocks.markup import plain, repaired
from vtt.importers.stat_blocks.prose import section_of

_SECTIONS: dict[str, Section] = {
    "trait": "traits",
    "action": "actions",
    "bonus": "bonus_actions",
    "reaction": "reactions",
    "legendary": "legendary_actions",
    "mythic": "other",
    "lair": "other",
}
_CELLS = {"save": "saves", "skill": "skills", "conditionImmune": "immune_conditions"}
_REMARKS = ("alignment", "languages", "description", "environment", "ancestry", "source", "spells", "slots")
_RESTS = {"SHORT": "Recharges after a Short or Long Rest", "LONG": "Recharges after a Long Rest"}
_CREATURES = ("monster", "npc")


def sheets_in_xml(text: str, report: Troubles) -> Iterator[Sheet]:
    if "<!ENTITY" in text:
        raise FileProblem("The XML defines entities, which Fivefoot doesn't expand. Take out its DOCTYPE.")
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        line = error.position[0] + text[: len(text) - len(text.lstrip())].count("\n")
        raise FileProblem(f"The XML is damaged at line {line}: {expat.ErrorString(error.code)}.") from error
    if root.tag not in _CREATURES:
        for tag, count in Counter(child.tag for child in root if child.tag not in _CREATURES).items():
            report.note("Only monsters were read. Left out", f"{count:,} × {tag}")
    for number, monster in enumerate((each for each in root.iter() if each.tag in _CREATURES and len(each)), 1):
        if monster.find("hp") is None and monster.find("ac") is None:
            report.note("Left out for not being a stat block", _text(monster.find("name")) or f"monster {number}")
        else:
            yield _sheet(f"monster {number}", monster, report)


def _text(element: Element | None) -> str:
    return "" if element is None else plain(repaired("".join(element.itertext())))


def _sheet(place: str, monster: Element, report: Troubles) -> Sheet:
    sheet = Sheet(place)
    paragraphs: list[Paragraph] = []
    unplaced: list[str] = []
    for child in monster:
        tag, text = child.tag, _text(child)
        cell = _CELLS.get(tag) or (heading(tag[:80]) or ("",))[0]
        if not text or tag == "sortname":
            continue
        if tag in _SECTIONS:
            paragraph = _paragraph(child, paragraphs[-1] if paragraphs else None, unplaced)
            if paragraph.name == "Source":
                sheet.remarks.append(("Source", paragraph.text))
            else:
                paragraphs.append(paragraph)
        elif tag in _REMARKS:
            sheet.remarks.append((tag.capitalize(), text))
        elif cell and (cell not in sheet.cells or cell.startswith(("saves", "skills", "immune", "resist", "vuln"))):
            sheet.cells[cell] = ", ".join(filter(None, (sheet.text(cell), tidy(text))))
        elif tag != "passive":
            unplaced.append(f"{tag}: {text}")
    if (passive := _text(monster.find("passive"))) and "passive" not in sheet.text("senses").lower():
        sheet.cells["senses"] = f"{sheet.text('senses')}, passive Perception {passive}".lstrip(", ")
    if _text(monster.find("spells")) and not any("spellcasting" in each.name.lower() for each in paragraphs):
        report.note("Spells that no Spellcasting trait lists are only in the notes", sheet.text("name"))
    set_paragraphs(sheet, paragraphs, report)
    keep_unplaced(sheet, unplaced, report)
    return sheet


def _paragraph(element: Element, previous: Paragraph | None, unplaced: list[str]) -> Paragraph:
    name, section = _text(element.find("name")).rstrip("."), _SECTIONS[element.tag]
    text = "\n".join(filter(None, (plain(element.text or ""), *map(_text, element.findall("text")))))
    text = re.sub(r"(?m)^• ?", "", text)
    for child in element:
        # An <attack> is a button for the dice that the text names.
        repeats = child.tag == "attack" and text and all(d in text for d in re.findall(r"\d+d\d+", _text(child)))
        if child.tag not in ("name", "text", "recharge") and _text(child) and not repeats:
            unplaced.append(f"{name}, {child.tag}: {_text(child)}")
    after_lair = element.tag == "legendary" and previous is not None and previous.section == "other"
    if element.get("category") in ("lair", "mythic") or section_of(name) == "other" or after_lair:
        return Paragraph("other", name, text)
    if section == "legendary_actions" and section_of(name) == section:
        count = re.search(r"\d+", f"{name} {_text(element.find('recharge'))}")
        return Paragraph(section, "", f"Legendary Action Uses: {count[0]}. {text}" if count else text)
    name, bonus = re.subn(r"(?i) ?\(bonus action\)|^bonus action: ", "", name)
    if (limit := _text(element.find("recharge"))) and not re.search(r"(?i)recharge|\d ?/", name):
        name += f" ({_RESTS.get(limit.upper()) or re.sub(r'^[Dd]([1-6])$', _recharge, limit.title())})"
    return Paragraph("bonus_actions" if bonus else section, name, text)


def _recharge(face: re.Match[str]) -> str:
    return "Recharge 6" if face[1] == "6" else f"Recharge {face[1]}-6"
