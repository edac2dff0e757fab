"""Telling the named paragraphs of a stat block from lines that were broken wherever the column ended."""

import re
from collections.abc import Callable, Sequence

from vtt.importers.creatures.prose.words import CONDITION
from vtt.importers.creatures.sheet import Paragraph, Section
from vtt.importers.stat_blocks.markup import TextLine

_SECTIONS: dict[str, Section] = {
    **dict.fromkeys(("trait", "specialtrait", "feature", "specialabilitie", "abilitie"), "traits"),
    "action": "actions",
    "bonusaction": "bonus_actions",
    "reaction": "reactions",
    "legendaryaction": "legendary_actions",
    **dict.fromkeys(("mythicaction", "lairaction", "regionaleffect", "villainaction"), "other"),
}
_MINOR = frozenset("a an and as at by for from in into of on or per the to upon with without & - / vs de".split())  # noqa: SIM905
_NAMED = re.compile(
    r"((?:\+\d )?[^\W_][^.:!?()]{0,60}?[!?]?(?: ?\([^()]{1,120}\)){0,3})(?:[.:]|(?<=[!?])(?! \()) (?=\S)"
)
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
    r"(?:at[ -]will|constant|cantrips?|\d+ ?/ ?\w+|\d\w\w(?:-\d\w\w)?(?:[ -]level| \(\d+ slots?)|level \d)\b"
    r"(?:[^:.]{0,40}:|(?: each)?\. [a-z])",
    re.I,
)
_ITEM = re.compile(r"\d{1,2}(?:-\d{1,2})?[.:)] [A-Z]")
_ROLL = re.compile(r"(?:Melee|Ranged)\b[\w ]{0,30}Attack(?: Roll)?(?::|[.,]? [-+]\d)|[A-Z][a-z]+ Saving Throw:")
_FOOTER = re.compile(r"Not for resale\b|©|Copyright\b|.*\(Order #\d+\)$|(?:Monster Tags|Habitat|Environment|Source):")
_COMPOUND = re.compile(r"\b(?:foot|feet|mile|half|self|one|two|three|well|\d\w*)-$", re.I)
_OFFER = re.compile(r"(?:\bthe following (?!turn|round|day|dawn|night)|(?:detailed|described|listed) below)[^:\n]*:?$")
# Words that a capitalised term of the rules may follow, and such terms.
_LEADS_ON = re.compile(r"ha[sd]|have|is|are|be|its|their|his|her|no|any|all|that|(?:gain|cast|use|take|make)s?|\w+ing")
_TERM = re.compile(r"\b(?:Points?|Rest|Cover|Light|Terrain|Actions?|Speed|Attacks?|Plane|Obscured|Tests?|Dice|Hells)$")
_OF_THE_RULES = re.compile(
    r"^(?:This|That|These|If|While|On|Once|Otherwise|It|In addition)\b|\d|\b(?i:targets?|(?:the|a|that|each) creature"
    rf"|sav(?:e|ing)|damage|hit points?|(?:re)?actions?|turns?|(?:dis)?advantage|spells?|rest|effects?|{CONDITION})\b"
)
_WIDEST_COLUMN = 130
_SHORTEST_STORY = 8  # words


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


def is_footer(lines: Sequence[TextLine], at: int) -> bool:
    """A book's title is known by the page number beside it."""
    text = lines[at].text
    numbered = any(line.text.isdigit() for line in lines[max(0, at - 1) : at + 2]) or text[-1].isdigit()
    return bool(_FOOTER.match(text)) or (
        numbered and len(text.split()) > 2 and is_title(text) and not re.search(r"[,;(+]|\.(?!\d)|\bDC\b", text)
    )


def name_at(lines: Sequence[TextLine], at: int) -> str:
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
    name, bare = match[1], match[1].partition("(")[0].strip()
    if len(bare) > len(line.text) or (text[match.end()].islower() and not is_title(bare)):
        return ""
    if not re.search(r"[^\W\d_]{2}", re.sub(r"\bDC\b", "", bare)):
        return ""
    short = len(bare.split()) <= 4 and not _OPENER.match(bare) and not re.search(r"\d|,", bare)
    short &= "." in match[0] and match.end() < len(line.text)
    return name if is_title(bare) or short or (_ROLL.match(text, match.end()) and not _OPENER.match(bare)) else ""


class Prose:
    """Takes the lines after the head one at a time. What is no part of the block goes to `aside`."""

    def __init__(self, lines: Sequence[TextLine], aside: list[TextLine]) -> None:
        self._lines, self._aside = lines, aside
        self._section: Section = "traits"
        self._found: list[tuple[Section, str, list[str]]] = []
        self._open = False  # the last paragraph may go on
        self._last = ""  # its last line
        self._listing = False  # that line is of a list of spells
        self._bulleted = False  # if it is not, bullets under it are its options
        self._strayed = False  # the last line was set aside
        self._outside = False  # the block has ended
        self._breaks: list[tuple[int, bool]] = []  # where in `_tail` a story could start, and if a paragraph does
        self._tail: list[TextLine] = []  # the lines that have gone on with the last paragraph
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
            self._bulleted = line.bullet
        elif is_footer(self._lines, at) or (line.text.isdigit() and not self._is_awaited(line.text)):
            self._aside.append(line)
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

    def finish(self, note: Callable[[str], None]) -> None:
        """A story may follow the last paragraph with no heading. In doubt it stays there, where the card shows it."""
        while self._breaks and self._breaks[-1][1] and self._is_story(start := self._breaks[-1][0]):
            self._aside += self._tail[start:]
            del self._tail[start:], self._breaks[-1], self._found[-1][2][-1]
        if any(fresh or self._is_story(start) for start, fresh in self._breaks):
            note("What follows the last action or trait was taken as part of it, but may be story")

    def _is_story(self, start: int) -> bool:
        text = " ".join(line.text for line in self._tail[start:])
        return len(text.split()) >= _SHORTEST_STORY and not _OF_THE_RULES.search(text)

    def _starts_lore(self, line: TextLine) -> bool:
        """After what looks like a heading, only words of the rules show that the block goes on."""
        return line.text[0].isupper() and not re.search(r"^\w[\w ]*:|\bDC \d|\dd\d|saving throw", line.text)

    def _is_awaited(self, number: str) -> bool:
        return self._last.endswith("DC") and len(number) <= 2

    def _is_short(self, text: str) -> bool:
        return not self._wrapped or len(text) < 0.6 * self._width

    def _may_start(self, line: TextLine, name: str) -> bool:
        if self._open and line.bullet and self._found[-1][1] and not self._bulleted:
            return False
        if not self._open or line.bold or ends_sentence(self._last):
            return True
        # Its full stop may be missing.
        word = self._last.split()[-1]
        if word.endswith((",", "-", ";")) or word in _MINOR or not is_title(name):
            return False
        whole = word.isalpha() and word.islower() and not _LEADS_ON.fullmatch(word) and " " in name
        return self._listing or self._is_short(self._last) or (whole and not _TERM.search(name))

    def _is_stray(self, line: TextLine) -> bool:
        text = line.text
        if line.title:
            return True
        if text.isdigit() or line.bullet or _ITEM.match(text):
            return False
        if ends_sentence(text) or re.search(r"[,:;(]|-$", text) or not is_title(text):
            return False
        if self._open and self._listing and (self._last.endswith((",", "-")) or not self._is_short(self._last)):
            return False
        return self._is_short(text) or not self._open

    def _start(self, name: str, text: str) -> None:
        self._found.append((self._section, name, [text]))
        self._open, self._last, self._breaks, self._tail = True, text, [], []
        self._listing = self._strayed = self._outside = False

    def _go_on(self, line: TextLine) -> None:
        parts, text = self._found[-1][2], line.text
        spells = bool(_SPELL_LINE.match(text))
        closed = ends_sentence(self._last) and not self._last.endswith("ft.") and not text.startswith("Hit:")
        fresh = (closed or self._listing) and text[0].isupper() and (line.apart or self._is_short(self._last))
        listed = spells or line.bullet or (_ITEM.match(text) and self._last.endswith((".", ":")))
        if listed or line.framed or not self._found[-1][1] or _PART.match(text.partition(":")[0]):
            self._breaks = []
        elif fresh:
            self._breaks = [*(each for each in self._breaks if each[1]), (len(self._tail), True)]
        elif closed and text[0].isupper() and not self._breaks:
            self._breaks = [(len(self._tail), False)]
        self._tail.append(line)
        if listed or fresh:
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
        offered = bool(each.name and _OFFER.search(each.text[-400:]))
        words = _stems(each.name.partition("(")[0]) if offered else set()
    return found


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[a-z]{3,}", text.lower())} - _MINOR
