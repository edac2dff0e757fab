"""Stat blocks as they are printed, in the layout of 2014 or of 2024, with or without Homebrewery's markup."""

import re
import string
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from vtt.importers.creatures.phrases import tidy
from vtt.importers.creatures.sheet import ABILITIES, Sheet, Troubles
from vtt.importers.stat_blocks.keeping import keep_unplaced, set_paragraphs
from vtt.importers.stat_blocks.labels import labelled, runs_on
from vtt.importers.stat_blocks.markup import TextLine, lines_of
from vtt.importers.stat_blocks.prose import Prose, ends_sentence, is_footer, is_title, joined, name_at, section_of
from vtt.importers.stat_blocks.scores import cells_in, read_scores

OTHER_GAME = "Left out, as only stat blocks of 5e can be read in this form"

_KIND = re.compile(
    r"(?:tiny|small|medium|large|huge|gargantuan|titanic)\b(?:$|.{0,80}(?:,|\b(?:aberration|beast|celestial|construct|"
    r"dragon|elemental|fey|fiend|giant|humanoid|monstrosit|ooze|plant|undead|swarm)))"
    r"|[^.:,]{3,60}, (?:unaligned|any alignment|neutral|(?:lawful|neutral|chaotic) (?:good|neutral|evil))$",
    re.I,
)
_BADGE = re.compile(r"Legacy\b.*|Learn More|p\.? ?\d+|\d+|[A-Z]{2,5}(?:'\d\d)? ?p\.? ?\d+")  # under a name on the web
_FIGURE = re.compile(r"(?:[a-z]+ )?\d+(?!\d|\.(?: |$))", re.I)  # one that ends a sentence is in a paragraph
_HEAD_LINES, _TABLE_LINES = 8, 30
_HIGHEST_SCORE = 30  # a bare number above it is a page's


class _Start(NamedTuple):
    first: int
    name: int | None
    kind: int | None  # the line of size and type
    vitals: int


def sheets_in_print(text: str, title: str, report: Troubles) -> Iterator[Sheet] | None:
    lines = list(lines_of(text))
    starts = list(_starts(lines))
    if not starts:
        return None
    before = "\n".join(line.text for line in lines[: starts[0].vitals])
    if before.count('"') % 2 and re.search(r'[,;\t]"[^"]*$', text[: text.find(lines[starts[0].vitals].text)]):
        return None  # a spreadsheet with a whole stat block in a cell
    return _sheets(lines, starts, title, report)


def _starts(lines: Sequence[TextLine]) -> Iterator[_Start]:
    floor = 0
    for at, line in enumerate(lines):
        if at < floor or not labelled(line.text).keys() & {"ac", "hp"}:
            continue
        seen: dict[str, int] = {}
        for near in range(at, min(at + _HEAD_LINES, len(lines))):
            if near > at and _KIND.match(lines[near].text):
                break
            for key, value in labelled(lines[near].text).items():
                if _FIGURE.match(value or "".join(each.text for each in lines[near + 1 : near + 2])):
                    seen.setdefault(key, near)
        vitals = {seen[key] for key in ("ac", "hp") if key in seen}
        kind = _kind_above(lines, at, floor)
        signs = len(seen.keys() & {"ac", "hp", "speed"}) + (kind is not None)
        if at in vitals and (signs >= 3 or len(vitals) == 2):
            yield _start(lines, at, kind, floor)
            floor = max(vitals) + 1


def _kind_above(lines: Sequence[TextLine], vitals: int, floor: int) -> int | None:
    above = range(vitals - 1, max(floor, vitals - _TABLE_LINES) - 1, -1)
    near = [at for at in above if cells_in(lines[at].text) is None][:5]  # some books put the scores first
    at = next((at for at in near if _KIND.match(lines[at].text)), None)
    if at is None or lines[at].title or (at == 0 and "," not in lines[0].text and is_title(lines[0].text)):
        return None  # a name, such as Huge Giant Crab
    return at


def _start(lines: Sequence[TextLine], vitals: int, kind: int | None, floor: int) -> _Start:
    top = vitals if kind is None else kind
    while kind is None and top > max(floor, vitals - _TABLE_LINES) and cells_in(lines[top - 1].text):
        top -= 1
    while top > floor and (above := labelled(lines[top - 1].text)) and not lines[top - 1].title:
        if "name" in above:
            return _Start(top - 1, None, kind, vitals)
        if kind is not None or not above.keys() <= {"size", "type", "Alignment", "initiative", "speed", "cr"}:
            break
        top -= 1
    near = range(top - 1, max(floor, top - 4) - 1, -1)
    name = next((at for at in near if not _BADGE.fullmatch(lines[at].text)), None)
    if name is not None and name > floor and lines[name + 1].text[0] == "p" and len(lines[name].text) <= 6:
        name -= sum(map(str.isupper, lines[name].text)) > 1  # a book's initials, over its page
    if name is None or not lines[name].title:
        name = next((at for at in near[:2] if lines[at].title and kind is None), name)
    if name is not None and not lines[name].title:
        text = lines[name].text
        if len(text) > 80 or (text.endswith(".") and not is_title(text)) or section_of(text):
            name = None
    return _Start(top if name is None else name, name, kind, vitals)


def _sheets(lines: list[TextLine], starts: list[_Start], title: str, report: Troubles) -> Iterator[Sheet]:
    edges = [0, *(_edge(lines, one, other) for one, other in pairwise(starts)), len(lines)]
    for start, (first, end) in zip(starts, pairwise(edges), strict=True):
        sheet = Sheet(f"line {lines[start.first].number}")
        if any(re.search(r"\bFort:? [-+]\d", line.text) for line in lines[start.vitals : end][:_HEAD_LINES]):
            report.note(OTHER_GAME, sheet.place)
            continue
        name = "" if start.name is None else lines[start.name].text
        aside = [line for line in lines[first : start.first] if line.text != name]
        own = [at for at in range(start.first, end) if at != start.name]
        framed = lines[start.vitals].framed
        aside += [lines[at] for at in own if framed and at > start.vitals and not lines[at].framed]
        body = [lines[at] for at in own if not framed or at <= start.vitals or lines[at].framed]
        _read(sheet, name, None if start.kind is None else lines[start.kind], body, aside, title, report)
        keep_unplaced(sheet, [line.text for line in sorted(aside, key=lambda line: line.number)], report)
        yield sheet


def _edge(lines: list[TextLine], one: _Start, other: _Start) -> int:
    """What stands under a heading with the next creature's name is about that creature."""
    name = lines[other.first].text
    between = range(one.vitals + 1, other.first)
    return next((at for at in between if lines[at].text == name and ends_sentence(lines[at - 1].text)), other.first)


def _read(
    sheet: Sheet,
    name: str,
    kind: TextLine | None,
    lines: list[TextLine],
    aside: list[TextLine],
    title: str,
    report: Troubles,
) -> None:
    values: dict[str, str] = {}
    table: list[TextLine] = []
    prose, key, in_head = Prose(lines, aside), "", True
    for at, line in enumerate(lines):
        text, found = line.text, labelled(line.text)
        named = "" if found and text.startswith(f"{line.bold.rstrip(':')}:") else name_at(lines, at)
        if line is kind:
            values[key := "type"] = text
        elif found and _is_stat_line(line, found, values, named) and (in_head or prose.at_rest):
            values |= found
            key = list(found)[-1]
        elif in_head and _is_of_table(text, table, key, values.get(key, "")):
            table.append(line)
            key = ""
        elif in_head and is_footer(lines, at) and values.get(key) != "":
            aside.append(line)
        elif key and not section_of(text) and not _opens(line, named, key) and runs_on(key, values[key], text):
            values[key] = joined(values[key], text)
        elif in_head and not section_of(text) and not _opens(line, named, ""):
            aside.append(line)
            key = key if text.isdigit() else ""
        else:
            in_head, key = False, ""
            prose.take(at)
    _name(sheet, name or values.pop("name", ""), title, report)
    note = partial(report.note, subject=sheet.text("name"))
    sheet.cells |= {key: tidy(value) for key, value in values.items() if key.islower() and key != "name"}
    sheet.remarks += [(key, tidy(value)) for key, value in values.items() if not key.islower() and tidy(value)]
    if table[1:] and table[-1].text.isdigit() and table[-2].text.endswith(")"):
        aside.append(table.pop())  # a page's number: a score would have had its modifier too
    scores = read_scores([cell for line in table for cell in cells_in(line.text) or ()], note)
    sheet.cells |= scores or {}
    aside += table if scores is None else []
    if not ABILITIES.keys() <= sheet.cells.keys():
        note("Ability scores that are missing or could not be read count as 10")
    if any(re.search("[\ufffd\ue000-\uf8ff]", line.text) for line in lines):
        note("Some letters were lost in copying, so check the text")
    prose.finish(note)
    set_paragraphs(sheet, prose.paragraphs, report)


def _is_stat_line(line: TextLine, found: dict[str, str], values: dict[str, str], named: str) -> bool:
    """A trait may start with a label's word, as "Immune to Fear." does."""
    is_trait = bool(named) and line.text[len(named) :].startswith(".") and not re.search(r"\d", named.partition("(")[0])
    return not is_trait and not found.keys() & values.keys()


def _is_of_table(text: str, table: list[TextLine], key: str, value: str) -> bool:
    """`key` and `value` are of the line before, which this one may go on with."""
    if (cells := cells_in(text)) is None or (key == "saves" and runs_on(key, value, text)):
        return False
    if not cells or cells[0].isalpha():
        return True
    return bool(table) and not key and not (text.isdecimal() and int(text) > _HIGHEST_SCORE)


def _opens(line: TextLine, named: str, key: str) -> bool:
    """Whether a line of the head is the first of the traits."""
    if not named:
        return False
    mark, rest = line.text[len(named) :][:1], line.text[len(named) + 1 :]
    if key and re.search(r"\d(?: |$)", named.partition("(")[0]):
        return False
    return mark == "." or (mark != ":" and not line.bold) or len(rest.split()) > 6


def _name(sheet: Sheet, name: str, title: str, report: Troubles) -> None:
    sheet.cells["name"] = string.capwords(name) if name.isupper() and len(name) > 3 else name or title
    if not name:
        report.note("No name stands over the stat block, so it is called", title)
