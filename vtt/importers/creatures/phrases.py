"""Numbers, lengths, sizes and lists as stat blocks and spreadsheets spell them."""

import html
import math
import re

from vtt import dice, limits
from vtt.errors import BadLine
from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.importers.creatures.sheet import slug
from vtt.rules.grid import METRES_PER_SQUARE, Size

DICE = r"\d{0,4}d\d{1,4}(?: ?[-+] ?\d{1,4}(?:d\d{1,4})?){0,4}"
LENGTH = r"(\d{1,9}(?:[.,]\d+)?)[ -]?(m\b|met(?:er|re)s?|sq(?:uares?)?\b)?"

_BLANKS = frozenset(("-", "--", "na", "n/a", "#n/a", "nan", "null", "none", "nil", "?", "[]", "{}"))
_PLAIN = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "\xa0": " ", "\u202f": " ", "\u200b": "", "\xad": "", "\ufeff": ""}
)
_TAG = re.compile(r"</?(?:p|br|em|strong|span|div|i|b|a|ul|li)\b[^<>]{0,300}>", re.IGNORECASE)
_NUMBER = re.compile(r"(-?) ?(\d+(?:[.,]\d+)?(?:e[-+]?\d{1,2}\b)?)", re.IGNORECASE)
_SIZE_WORDS: dict[Size, str] = {
    "tiny": "tiny fine diminutive winzig minuscule diminuto diminuta menudo menuda minuscolo minuscola miudo miuda tp",
    "small": "small sm klein petit petite pequeno pequena piccolo piccola",
    "medium": "medium med mittelgross mittel moyen moyenne mediano mediana medio media",
    "large": "large lg gross grand grande",
    "huge": "huge riesig enorme tg",
    "gargantuan": "gargantuan garg grg colossal titanic gigantisch gigantesque gig gargantuesco gargantuesca "
    "colosal mastodontico mastodontica imenso imensa",
}
_SIZES = {word: size for size, words in _SIZE_WORDS.items() for word in words.split()}
_MODE_WORDS = {
    "fly": "fly flying flight hover fliegen vol volar volando vuelo volare voo",
    "swim": "swim swimming schwimmen nage nadar nadando nado nuotare natacao",
    "climb": "climb climbing klettern escalade trepar trepando escalar escalando escalada scalare",
    "burrow": "burrow burrowing graben creusement excavar excavando scavare",
}
_MODES = {word: mode for mode, words in _MODE_WORDS.items() for word in words.split()}


def tidy(text: str) -> str:
    """Empty for the many ways of writing "nothing"."""
    text = (text if text.isascii() else text.translate(_PLAIN)).strip()
    return "" if text[:5].lower() in _BLANKS else text


def without_markup(text: str) -> str:
    if "<" in text:
        text = html.unescape(_TAG.sub(lambda tag: "\n" if tag[0].lower().startswith(("</p", "<br")) else "", text))
    return tidy(re.sub(r"(?<!\w)_+|_+(?!\w)", "", text) if "_" in text else text).replace("*", "")


def whole(text: str, least: int, most: int) -> int | None:
    """The first number, if it is in range: `14.0`, `14,0`, `+2` and `15 (natural armor)` all have one."""
    match = _NUMBER.search(text[:200])
    if match is None:
        return None
    value = float(match[1] + match[2].replace(",", "."))
    return math.floor(value + 0.5) if least <= value <= most else None


def as_feet(number: str, unit: str | None) -> int:
    per = 1.0 if not unit else FEET_PER_SQUARE if unit[0] == "s" else FEET_PER_SQUARE / METRES_PER_SQUARE
    return min(limits.FEET, round(float(number.replace(",", ".")) * per))


def feet(text: str) -> int | None:
    match = re.search(LENGTH, text.lower())
    return as_feet(match[1], match[2]) if match else None


def speeds(text: str) -> dict[str, int | None]:
    """By mode; None for a mode that is named without a figure. A second figure for a mode is a special case."""
    found: dict[str, int | None] = {}
    text = re.sub(r"\(([^()]*)\)", _aside, text.lower()[:400])
    parts = re.split(r"[;/\n|]|,(?!\d\d?(?!\d) ?(?:m\b|met|$|[,;]))(?!0)", text)
    for part in (piece for run in parts for piece in _by_mode(run)):
        modes = [_MODES[word] for word in slug(part).split("_") if word in _MODES]
        length = feet(part)
        for mode in modes or (["walk"] if length is not None else []):
            if found.get(mode) is None:
                found[mode] = length
    return found


def _aside(brackets: re.Match[str]) -> str:
    """Brackets hold a remark, unless they hold only a mode, or only modes with their figures."""
    words = set(re.findall(r"[a-z]+", brackets[1])) - {"ft", "feet", "m", "hover"}
    if not words or not words <= _MODES.keys():
        return " "
    return f";{brackets[1]};" if re.search(r"\d", brackets[1]) else f" {brackets[1]} "


def _by_mode(text: str) -> list[str]:
    """Speeds with nothing between them: "30 ft fly 60 ft", or "30 walk 60 fly" where the figures come first."""
    if re.search(rf"\b(?:{'|'.join(_MODES)}|walk)\W*$", text):
        return re.split(r" (?=\d)", text) if re.match(r"\W*\d", text) else [text]
    return re.split(rf" (?=(?:{'|'.join(word for word in _MODES if word != 'hover')}|walk)\b\D{{0,10}}\d)", text)


def size(text: str) -> Size | None:
    """The first size that is named, as in "Medium or Small" and "Medium swarm of Tiny beasts"."""
    words = slug(text[:200]).replace("tres_grande", "tg").replace("tres_petite", "tp").split("_")
    for word in words:
        if found := _SIZES.get(word) or _SIZES.get(re.sub("e[rs]?$", "", word)):
            return found
    return next((each for each in _SIZE_WORDS if words == [each[0]]), None)


def notation(text: str) -> str:
    """The first dice in the text, if they can be rolled."""
    match = re.search(rf"(?<![a-z\d]){DICE}", re.sub(r"(?<=\d)w(?=\d)", "d", text[:400].lower()))
    try:
        return str(dice.parse(match[0])) if match else ""
    except BadLine:
        return ""


def average(text: str) -> int:
    parsed = dice.parse(text)
    return parsed.constant + sum(term.sign * term.count * (term.faces + 1) for term in parsed.terms) // 2
