"""Text from a PDF, a web page or a Markdown file, as plain lines that remember what their markup said."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

_PLAIN = str.maketrans(
    dict.fromkeys("−–‐‑‒", "-")
    | dict.fromkeys("\u200b\u200c\u2060\ufeff", "")
    | dict.fromkeys("\f\v\u2028\u2029", "\n")
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "⁄": "/"}
    | {"½": "1/2", "¼": "1/4", "⅛": "1/8"}
)
_REPAIRS = (
    (r"\x1b\[[\d;]{0,20}m", ""),  # a terminal's colours
    (r"\t\n \xa0", " "),  # what some PDFs have for every space
    (r"-\xad-*", "-"),
    (r"\xad\n?", ""),
    (r"\. (\((?:Recharge|Costs|\d+/)[^()\n]{1,40}\))\.? ", r" \1. "),  # a limit that slipped out of its name
    (r"(?<![\w'’])(fi|fl|diffi|Fl) (?=[a-z])", r"\1"),  # a ligature is often followed by a false space
    (r"(?<![\w'’])[lI]d(?=\d)", "1d"),  # as scanned books have it
)
_LAYOUT = re.compile(
    r"^```(?:css|metadata)\n(?:(?!```).*\n)*```|<style\b[^<]*</style>|<!--(?:(?!<!--)[\s\S]){0,5000}?-->", re.M
)
_TAG = re.compile(r"</?(?:p|br|hr|em|strong|span|div|i|b|u|a|ul|ol|li|img|sup|small|font|center)\b[^<>]{0,500}>", re.I)
_OPENS = re.compile(r"""\{\{(?:[\w#.,:%=-]|"[^"]{0,200}"|\([^()]{0,200}\))*""")
_RULE = re.compile(r"[-_*=:|\s]*|\\(?:page|column)\w*(?: ?\{.*\})?|(?:```|~~~).*|\^[\w-]+|\[![\w|-]+\][-+]?")
_BOLD = re.compile(r"[*_]?(\*\*|__)[*_]?([^*_]{1,120})[*_]?\1[*_]?")
_PICTURE = re.compile(r"!\[[^\[\]]{0,300}\]\([^()]{0,500}\)(?: ?\{[^{}]{0,300}\})?|!\[\[[^\[\]]{0,300}\]\]")


class TextLine(NamedTuple):
    text: str
    number: int
    apart: bool = False  # a blank line or a rule comes before it
    title: bool = False  # marked as a heading
    bold: str = ""  # the words in bold that it starts with
    bullet: bool = False
    framed: bool = False  # inside a Homebrewery frame


def repaired(text: str) -> str:
    text = re.sub(r"(?<=[ﬁﬂﬃﬄ]) (?=[a-z])", "", text).translate(_PLAIN)
    for fault, cure in _REPAIRS:
        text = re.sub(fault, cure, text)
    return text


def unlinked(text: str) -> str:
    text = re.sub(r"\[\[(?:[^\[\]|\n]{0,300}\|)?([^\[\]|\n]{1,300})\]\]", r"\1", text)
    return re.sub(r"\[([^\[\]\n]{1,300})\]\((?:[^()\n]|\([^()\n]{0,80}\)){0,500}\)", r"\1", text)


def plain(text: str) -> str:
    """Without links, tags and emphasis. An asterisk that marks a footnote goes too, as it would spoil a name."""
    text = _TAG.sub(lambda tag: "\n" if tag[0].lower().startswith(("<br", "</p", "</li")) else "", unlinked(text))
    text = re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]), text).translate(_PLAIN)
    text = re.sub(r"(?<=[:.])[*_]{1,3}(?=[+A-Z\d])", " ", text)
    text = re.sub(r"\\(?=[-+*_.()\[\]])|[*`]|(?<![^\W_])_{1,3}|_{1,3}(?![^\W_])", "", text)
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))


def lines_of(text: str) -> Iterator[TextLine]:
    text = _LAYOUT.sub(lambda layout: "\n" * layout[0].count("\n"), repaired(text))
    apart, quoted = True, False
    boxes: list[bool] = []  # those that are open, and whether each is a monster's
    for number, raw in enumerate(text.split("\n"), 1):
        raw = raw.strip()
        quoted = raw.startswith(">") or (quoted and bool(raw))
        boxes += ["monster" in opening for opening in _OPENS.findall(raw)]
        framed = quoted or any(boxes[:8])
        del boxes[max(0, len(boxes) - raw.count("}}")) :]
        raw = re.sub(r"\}\}|^\{[^{}]*:[^{}]*\}$|\\$", "", _OPENS.sub("", raw.lstrip("> \t")))
        raw = re.sub(r"</?(?:strong|b)>", "**", _PICTURE.sub("", raw)).strip()
        for part in re.split(r"<br ?/?>", raw) if not raw.startswith("|") else [raw]:
            if line := _line(part.strip(), number):
                yield line._replace(apart=apart, framed=framed)
            apart = line is None


def _line(raw: str, number: int) -> TextLine | None:
    if _RULE.fullmatch(raw):
        return None
    marks = re.match(r"(#{1,6}(?!\d) *)?([-*+] +(?!\d+(?:d\d|[\s),.]|$))|[•●▪] *)?", raw)
    assert marks
    raw = raw[marks.end() :]
    bold = _BOLD.match(raw)
    text = plain(re.sub(r"::|\|", " ", unlinked(raw))).replace("\n", " ")
    text = re.sub(r"(?<![\w-])--(?=\d)|(?<=\d)--(?=\d)", "-", text)  # Homebrewery's way to type a dash
    return (
        TextLine(text, number, False, bool(marks[1]), plain(bold[2]) if bold else "", bool(marks[2])) if text else None
    )
