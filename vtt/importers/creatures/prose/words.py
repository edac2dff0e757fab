"""The words that stat blocks share, and a cursor that keeps account of which have been read."""

import re
from functools import lru_cache
from typing import Any

from vtt.importers.creatures.phrases import notation
from vtt.importers.creatures.sheet import ABILITIES

Table = dict[str, Any]
Match = re.Match[str]

RULES = "dnd5e"
TYPE = "(?:acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder)"
CONDITION = (
    "(?:blinded|charmed|deafened|frightened|grappled|incapacitated|paralyzed|petrified|poisoned|prone|restrained"
    "|stunned|unconscious)"
)
NATURE = (
    "(?:aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant|undead)"
)
SIZE = "(?:tiny|small|medium|large|huge|gargantuan)"
ABILITY = f"(?:{'|'.join((*ABILITIES.values(), *ABILITIES))})"
N = "[0-9]{1,4}"
FEET = r"[- ]{0,2}(?:feet|foot|ft\b|')"
ROLL = rf"[0-9]{{0,3}} ?d ?{N}(?: ?[-+] ?{N}(?:d{N})?){{0,3}}"
AMOUNT = rf"(?:(?:{N} ?)?\( ?{ROLL} ?\)|{ROLL}|{N}(?: \({N}(?: ?[-+] ?{N})?\))?)"
HARM = rf"{AMOUNT} ?(?:points of )?(?:(?:non)?magical )?(?:{TYPE}(?: damage)?|damage)"
SAVE = rf"DC ?(?P<dc>{N}) (?P<save>{ABILITY}) (?:saving throws?|save)"
_NAME_WORD = (
    r"(?!(?:target|creature|the|a|an|and|or|if|when|while|can|is|has|must|until|unless|that|for|to|in|on|at)\b(?!-))"
    r"[\w'-]+"
)
OWNER = (
    rf"(?:(?:the|an?|this) {_NAME_WORD}(?: {_NAME_WORD}){{0,3}}?|it|he|she|"
    rf"(?-i:[A-Z])[\w'-]+(?: (?-i:[A-Z])[\w'-]+){{0,2}})"
)
VICTIM = r"(?:(?:the|that|a|each) (?:target|creature|victim)|targets?|it|they)"
THEIR = "(?:its|their|his|her)"
COUNTS = {"a": 1, "an": 1, "one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, "four": 4, "five": 5, "six": 6}
COUNTS |= {"seven": 7, "eight": 8, "nine": 9, "ten": 10} | {str(number): number for number in range(1, 11)}
COUNT = f"(?:{'|'.join(COUNTS)})"
STOP = r"(?= ?(?:\.|$))"
# What follows must not narrow the clause, as "if it is undead" or "for each head" would.
CLAUSE_END = (
    r"(?= ?(?:[.;]|$)|,? (?:and|plus)\b"
    r"|,(?! ?(?:if|unless|until|while|when|provided|except|as|for|at|on|but|or|only|instead|which)\b))"
)
_RULE_WORDS = (
    rf"[0-9]+|\b(?:{CONDITION}|{SIZE}|if|unless|while|when|whenever|until|only|except|but|instead|can't|cannot|not|no"
    r"|(?:dis)?advantage|damage|moves?|teleports?|flies|leaps?|jumps?|speed|attacks?|melee|ranged|actions?|reactions?"
    r"|saving|saves?|checks?|turns?|rounds?|regains?|immune|resistance|invisible"
    r"|obscured|terrain|dies|casts?|also|sight)\b"
)
_PLAIN = str.maketrans({"’": "'", "‘": "'", "×": "x", "‑": "-"})


@lru_cache(1024)
def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


def plain(text: str) -> str:
    """On one line, with a full stop only where a sentence ends."""
    text = " ".join(text.translate(_PLAIN).split()).replace("footwide", "foot-wide")
    text = re.sub(r"(?:\[Area of Effect\])?\|X[A-Z]{2,3}\|\w+| \[Area of Effect\]", "", text)  # links
    text = re.sub(r"(?<=[\d -])ft ?\.(?=\.)", "ft", re.sub(r"(?<=\w) ([,.])(?= |$)", r"\1", re.sub(" +", " ", text)))
    text = re.sub(r"(?<=\b[0-9]),(?=[0-9]{3}\b)", "", text)
    return re.sub(r"(?<=[\d -])ft\.(?! [A-Z]|$)", "ft", text)


def sentences(text: str) -> list[str]:
    return [each for each in re.split(r"(?<=\.) +", text.strip()) if each]


def rule_words(text: str) -> set[str]:
    """Those that show a text to be more than description."""
    return {word.lower() for word in pattern(_RULE_WORDS).findall(text)}


def amount(text: str) -> str:
    """The dice of "7 (2d6)", or the figure where there are none. Empty if they can't be rolled."""
    if dice := pattern(ROLL).search(text.partition("(")[2] or text):
        return notation(dice[0].replace(" ", ""))
    return str(int(figure[0])) if (figure := re.search(N, text)) else ""


def part(text: str) -> Table:
    kind = pattern(TYPE).search(text)
    return {"dice": amount(text), "type": kind[0].lower() if kind else ""}


def short(ability: str) -> str:
    return ability[:3].lower()


def save_tags(found: Match) -> Table:
    """What a save is against, which a trait of its victim may ask about."""
    against = (found.groupdict().get("against") or "").lower()
    return {"tags": [against.replace("this magic", "magical")]} if against else {}


class Cursor:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def peek(self, expected: str) -> Match | None:
        return pattern(expected).match(self.text, self.at)

    def take(self, expected: str) -> Match | None:
        if found := self.peek(expected):
            self.at = found.end()
        return found

    @property
    def rest(self) -> str:
        return self.text[self.at :].lstrip(" ,.;:")


def unread(*pieces: str) -> str:
    """As sentences for the GM. One that starts in the middle shows that it does."""
    kept = (piece.strip(" ,;:") for piece in pieces if re.search(r"\w", piece))
    return " ".join("…" * piece[0].islower() + piece + "." * (not piece.endswith((".", "…"))) for piece in kept)
