"""Telling the named paragraphs of a stat block from lines that were broken wherever the column ended."""

import re
from collections.abc import Callable, Sequence

from vtt.importers.creatures.sheet import Paragraph, Section
from vtt.importers.stat_blocks.markup import Line

_SECTIONS: dict[str, Section] = {
    **dict.fromkeys(("trait", "specialtrait", "feature", "specialabilitie", "abilitie"), "traits"),
    "action": "actions",
    "bonusaction": "bonus_actions",
    "reaction": "reactions",
    "legendaryaction": "legendary_actions",
    **dict.fromkeys(("mythicaction", "lairaction", "regionaleffect", "villainaction"), "other"),
}
_MINOR = frozenset("a an and as at by for from in into of on or per the to upon with without & - / vs de".split())  # noqa: SIM905
_NAMED = re.compile(r"((?:[^\W_][^.:!?()]{0,60}?)(?: ?\([^()]{1,120}\)){0,3})(?:[.:]|(?<=[!?])|([!?])\.?) (?=\S)")
# These start a part of a paragraph, and never a new one.
_PART = re.compile(
    r"(?:hit|miss|hit or miss|trigger|response|effect|(?:\w+ )?(?:failures?|success)(?: or success| by .*)?|"
    r"(?:melee|ranged)\b.*\battack(?: roll)?|\w+ saving throw|legendary action uses)$",
    re.I,
)
_OPENER = re.compile(
    r"(?:The|It|Its|If|On|An?|Each|This|That|They|These|He|She|In|When|While|Otherwise|Any|All|At|Half|Roll|See|No)\b"
)
_SPELL_LINE = re.compile(
    r"(?:at[ -]will|constant|cantrips?|\d+ ?/ ?\w+|\d\w\w(?:-\d\w\w)?[ -]level|level \d)\b[^:.]{0,40}:", re.I
)
_ITEM = re.compile(r"\d{1,2}(?:-\d{1,2})?[.:)] [A-Z]")
_ROLL = re.compile(r"(?:Melee|Ranged)\b[\w ]{0,30}Attack(?: Roll)?:|[A-Z][a-z]+ Saving Throw:")
_FOOTER = re.compile(r"Not for resale\b|©|Copyright\b|.*\(Order #\d+\)$|(?:Monster Tags|Habitat|Environment|Source):")
_COMPOUND = re.compile(r"\b(?:foot|feet|mile|half|self|one|two|three|well|\d\w*)-$", re.I)
_WIDEST_COLUMN = 130


def section_of(text: str) -> Section | None:
    match = re.fullmatch(r"([A-Z][A-Za-z ]{4,30})(?:\(.{1,30}\))?:?", text)
    return _SECTIONS.get(match[1].replace(" ", "").lower().removesuffix("s")) if match else None


def is_title(text: str) -> bool:
    words = re.sub(r"\([^()]*\)", "", text).split()
    return 0 < len(words) <= 9 and not text[0].islower() and all(not w[0].islower() or w in _MINOR for w in words)


def ends_sentence(text: str) -> bool:
    return text.rstrip("\"'”’)").endswith((".", "!", "?"))


def joined(text: str, line: str) -> str:
    if not re.search(r"\w-$", text[-2:]):
        return f"{text} {line}".strip()
    return text[:-1] + line if line[0].islower() and not _COMPOUND.search(text[-12:]) else text + line


def name_at(lines: Sequence[Line], at: int) -> str:
    """The name of the paragraph that this line could start. A long one runs on to the next line."""
    line = lines[at]
    if _SPELL_LINE.match(line.text) or _ITEM.match(line.text):
        return ""
    text = line.text
    for following in lines[at + 1 : at + 3]:
        text = joined(text, following.text)
    if line.bold and (marked := re.match(rf"({re.escape(line.bold.rstrip('.:'))}(?: ?\([^()]+\))?)[.:]?", text)):
        return "" if _PART.match(marked[1]) else marked[1]
    if (match := _NAMED.match(text)) is None or _PART.match(match[1]) or text[0].islower():
        return ""
    name, bare = match[1] + (match[2] or ""), match[1].partition("(")[0].strip()
    if len(bare) > len(line.text) or text[match.end()].islower() and text[len(name)] != ":":  # noqa: RUF021
        return ""
    short = len(bare.split()) <= 4 and not _OPENER.match(bare) and not re.search(r"\d|,", bare) and "." in match[0]
    return name if is_title(bare) or short or (_ROLL.match(text, match.end()) and not _OPENER.match(bare)) else ""


class Prose:
    """Takes the lines after the head one at a time. What is no part of the block goes to `aside`."""

    def __init__(self, lines: Sequence[Line], aside: list[Line]) -> None:
        self._lines, self._aside = lines, aside
        self._section: Section = "traits"
        self._found: list[tuple[Section, str, list[str]]] = []
        self._open = False  # the last paragraph may go on
        self._last = ""  # its last line
        self._listing = False  # that line is of a list of spells
        self._strayed = self._outside = False
        widths = sorted(len(line.text) for line in lines)
        broken = any(line.text[0].islower() for line in lines)
        self._width = widths[len(widths) * 4 // 5] if broken else 0
        self._wrapped = 0 < self._width < _WIDEST_COLUMN

    @property
    def at_rest(self) -> bool:
        return not self._outside and (not self._open or ends_sentence(self._last))

    @property
    def paragraphs(self) -> list[Paragraph]:
        return [
            Paragraph(section, name, "\n".join(parts)[len(name) :].lstrip(".: \n"))
            for section, name, parts in self._found
        ]

    def take(self, at: int) -> None:
        line = self._lines[at]
        if section := section_of(line.text):
            self._section, self._open, self._strayed, self._outside = section, False, False, False
            if section == "other" or "(" in line.text:
                self._start("", line.text.rstrip(":") + ".")
            return
        name = "" if line.title or _FOOTER.match(line.text) else name_at(self._lines, at)
        rolls = bool(name and _ROLL.match(line.text[len(name) :].lstrip(".: ")))
        if name and (rolls or not self._outside) and (rolls or self._may_start(line, name)):
            self._start(name, line.text)
        elif self._outside or self._is_stray(line):
            self._aside.append(line)
            self._strayed, self._outside = True, self._outside or line.title
        elif self._strayed and self.at_rest and self._starts_lore(line):
            self._aside.append(line)
            self._outside = True
        elif self._open:
            self._go_on(line)
        else:
            self._start("", line.text)

    def _starts_lore(self, line: Line) -> bool:
        """After a heading, or a page's footer: only words of the rules show that the block goes on."""
        return line.text[0].isupper() and not re.search(r"^\w[\w ]*:|\bDC \d|\dd\d|saving throw", line.text)

    def _is_short(self, text: str) -> bool:
        return not self._wrapped or len(text) < 0.6 * self._width

    def _may_start(self, line: Line, name: str) -> bool:
        if self._open and line.bullet and self._found[-1][1] and self._found[-1][2][0].endswith(":"):
            return False
        if not self._open or line.bold or ends_sentence(self._last):
            return True
        unfinished = self._last.endswith((",", "-", ";")) or self._last.split()[-1] in _MINOR
        return not unfinished and is_title(name) and (self._listing or self._is_short(self._last))

    def _is_stray(self, line: Line) -> bool:
        text = line.text
        if line.title or _FOOTER.match(text):
            return True
        if text.isdigit():
            return not self._last.endswith("DC")
        if ends_sentence(text) or line.bullet or re.search(r"[,:;(]|-$", text) or not is_title(text):
            return False
        if self._open and self._listing and (self._last.endswith((",", "-")) or not self._is_short(self._last)):
            return bool(re.search(r"\d", text))
        return self._is_short(text) or not self._open or bool(re.search(r"\d$", text) and len(text.split()) > 3)

    def _start(self, name: str, text: str) -> None:
        self._found.append((self._section, name, [text]))
        self._open, self._last = True, text
        self._listing = self._strayed = self._outside = False

    def _go_on(self, line: Line) -> None:
        parts, text = self._found[-1][2], line.text
        spells = bool(_SPELL_LINE.match(text))
        closed = ends_sentence(self._last) and not self._last.endswith("ft.")
        fresh = (closed or self._listing) and text[0].isupper() and (line.apart or self._is_short(self._last))
        if spells or line.bullet or fresh or (_ITEM.match(text) and self._last.endswith((".", ":"))):
            parts.append(text)
            self._listing = spells
        else:
            parts[-1] = joined(parts[-1], text)
        self._last, self._strayed = text, False


def with_options(paragraphs: list[Paragraph], note: Callable[[str], None]) -> list[Paragraph]:
    """Options are printed like actions of their own, as which they would lose the limit that their parent has."""
    found: list[Paragraph] = []
    words: set[str] = set()
    offered = False
    for each in paragraphs:
        follows = bool(found) and found[-1].section == each.section and not _ROLL.match(each.text)
        if follows and "(" not in each.name and words & _stems(each.name.rpartition(" ")[2]):
            found[-1] = found[-1]._replace(text=f"{found[-1].text}\n{each.name}. {each.text}")
            offered = False
            continue
        if follows and offered:
            note("What follows an action that offers a choice was read as separate actions, so check their limits")
        found.append(each)
        last = each.text[-200:].rstrip(".").rpartition(". ")[2]
        offered = bool(each.name) and "\n" not in last and bool(re.search(r"\b(?:following|below)\b[^:]*:?$", last))
        offered &= not re.search(r"following (?:turn|round|day|dawn|night)|feet below|below \d", last)
        words = _stems(each.name.partition("(")[0]) if offered else set()
    return found


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[a-z]{3,}", text.lower())} - _MINOR
