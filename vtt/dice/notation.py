"""Dice notation: a sum of dice, numbers and names, such as `2d20kh1 + dex + 5`."""

import re
from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from vtt import limits
from vtt.errors import BadLine

_LONGEST = 400
_TERM = re.compile(
    r"""\s*(?P<signs>(?:[-+]\s*)*)
    (?: (?P<count>[0-9]{0,9})d(?P<faces>[0-9]{1,9}|%)(?:(?P<keep>kh|kl|dh|dl|k)(?P<kept>[0-9]{0,9}))?(?![a-z0-9_])
      | (?P<number>[0-9]{1,9})(?![a-z0-9_])
      | @?(?P<name>[a-z_][a-z0-9_]*) )
    (?:\s*(?P<operator>[*/])\s*(?P<operand>[0-9]{1,4})(?P<up>\s*up\b)?)?
    (?:\s+per\s+(?P<per>[a-z_][a-z0-9_]*))?\s*""",
    re.VERBOSE,
)
_EDGE = re.compile(r"\s+(?:with\s+)?(adv|dis)(?:antage|advantage)?\s*$")
_SIZES = (4, 6, 8, 10, 12)

Lookup = Callable[[str], "int | Dice | None"]


class Term(Struct, frozen=True):
    """`count` dice, a name, or with neither the number `count`. Division is rounded before the sign."""

    count: int
    faces: int = 0
    keep: int = 0  # above 0 the highest so many, below 0 the lowest
    name: str = ""
    sign: int = 1
    times: int = 1
    over: int = 1
    up: bool = False
    per: str = ""  # a name: the term is taken that many times, with dice of its own each time

    @property
    def kept(self) -> int:
        return abs(self.keep) or self.count

    def scaled(self, value: int) -> int:
        return self.sign * ((value * self.times + (self.over - 1 if self.up else 0)) // self.over)

    def __str__(self) -> str:
        text = self.name or (f"{self.count}d{self.faces}" if self.faces else str(self.count))
        text += f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        text += f"*{self.times}" if self.times != 1 else ""
        return text + (f"/{self.over}{' up' if self.up else ''}" if self.over != 1 else "")


class Dice(Struct, frozen=True):
    """A sum with every name worked out."""

    terms: tuple[Term, ...] = ()
    constant: int = 0

    def __post_init__(self) -> None:
        if self.terms and self.count > limits.DICE:
            raise BadLine(f"That is more than {limits.DICE} dice.")

    @property
    def count(self) -> int:
        return sum([term.count for term in self.terms])

    @property
    def sides(self) -> list[int]:
        """Of each die in turn."""
        return [term.faces for term in self.terms for _ in range(term.count)]

    @property
    def mean(self) -> float:
        """Roughly: which dice are kept makes no difference to it."""
        return self.constant + sum(t.scaled(t.kept * (t.faces + 1)) / 2 for t in self.terms)

    @property
    def most(self) -> int:
        return self.constant + sum(t.scaled(t.kept * (t.faces if t.sign > 0 else 1)) for t in self.terms)

    def __add__(self, other: "Dice") -> "Dice":
        return Dice(self.terms + other.terms, self.constant + other.constant) if other.terms or other.constant else self

    def with_edge(self, edge: int) -> "Dice":
        """With advantage (above 0) or disadvantage: one more of the first dice, and the worst or the best dropped."""
        if not edge or not self.terms:
            return self
        first = self.terms[0]
        more = replace(first, count=first.count + 1, keep=first.kept if edge > 0 else -first.kept)
        return Dice((more, *self.terms[1:]), self.constant)

    def stepped(self, steps: int) -> "Dice":
        """With dice so many sizes larger, or smaller, within d4 to d12. Any other die stays as it is."""
        if not steps:
            return self
        terms = (
            replace(term, faces=min(max(term.faces + 2 * steps, _SIZES[0]), _SIZES[-1]))
            if term.faces in _SIZES
            else term
            for term in self.terms
        )
        return Dice(tuple(terms), self.constant)

    def with_more(self, times: int = 1, extra: int = 0) -> "Dice":
        """With `times` as many of each kind of dice, and `extra` more of the first."""
        if times == 1 and not extra:
            return self
        terms = []
        for index, term in enumerate(self.terms):
            more = 0 if index else extra
            keep = (term.kept * times + more) * ((term.keep > 0) - (term.keep < 0))
            terms.append(replace(term, count=term.count * times + more, keep=keep))
        return Dice(tuple(terms), self.constant)

    def __str__(self) -> str:
        text = "".join(f"{'+' if term.sign > 0 else '-'}{term}" for term in self.terms)
        return (text + (f"{self.constant:+}" if self.constant or not text else "")).removeprefix("+")


def parse(text: str, lookup: Lookup = lambda name: None) -> Dice:
    """Raises `BadLine` for what isn't notation, and for a name that `lookup` doesn't know."""
    return nameless(text) or _summed(*read_terms(text), lookup)


@lru_cache(2048)
def nameless(text: str) -> Dice | None:
    terms, edge = read_terms(text)
    return None if any(term.name or term.per for term in terms) else _summed(terms, edge, lambda _: None)


def _summed(terms: tuple[Term, ...], edge: int, lookup: Lookup) -> Dice:
    dice: list[Term] = []
    constant = 0
    for term in terms:
        value = lookup(term.name) if term.name else Dice((term,)) if term.faces else term.count
        if value is None:
            raise BadLine(f"{term.name} is neither dice, a number nor a stat.")
        if term.per:
            value, term = _repeated(value, term.per, lookup), replace(term, per="", name=term.name or term.per)
        if isinstance(value, int):
            constant += term.scaled(value)
        elif term.name:
            dice += [
                replace(t, sign=t.sign * term.sign, times=t.times * term.times, over=t.over * term.over)
                for t in value.terms
            ]
            constant += term.scaled(value.constant)
        elif term.count:
            dice.append(term)
    return Dice(tuple(dice), constant).with_edge(edge)


def _repeated(value: int | Dice, per: str, lookup: Lookup) -> int | Dice:
    if (count := lookup(per)) is None:
        raise BadLine(f"{per} is neither a number nor a stat.")
    times = max(0, count if isinstance(count, int) else count.constant)
    if isinstance(value, int) or not times:
        return value * times if isinstance(value, int) else 0
    return Dice(value.with_more(times).terms, value.constant * times)


@lru_cache(2048)
def read_terms(text: str) -> tuple[tuple[Term, ...], int]:
    """The terms with their names still in them, and the edge that a last word `adv` or `dis` asks for."""
    if len(text) > _LONGEST:
        raise BadLine(f"Dice take at most {_LONGEST} characters.")
    rest, edge = text.lower().replace("−", "-").replace("×", "*").strip(), 0
    if word := _EDGE.search(rest):
        rest, edge = rest[: word.start()], 1 if word[1] == "adv" else -1
    terms: list[Term] = []
    at = 0
    while at < len(rest) or not terms:
        match = _TERM.match(rest, at)
        if match is None or (terms and not match["signs"]):
            where = f' at "{rest[at : at + 20]}"' if at else ""
            raise BadLine(f'"{text[:40]}" is not dice notation{where}. Try 2d6+3.')
        terms.append(replace(_term(match), per=match["per"] or ""))
        at = match.end()
    return tuple(terms), edge


def _term(match: re.Match[str]) -> Term:
    operand = int(match["operand"] or 1)
    times, over = (1, operand) if match["operator"] == "/" else (operand, 1)
    if not over:
        raise BadLine("Dice can't be divided by 0.")
    up = bool(match["up"])
    sign = -1 if match["signs"].count("-") % 2 else 1
    if not match["faces"]:
        return Term(int(match["number"] or 0), name=match["name"] or "", sign=sign, times=times, over=over, up=up)
    count, faces = int(match["count"] or 1), 100 if match["faces"] == "%" else int(match["faces"])
    if not 1 <= faces <= limits.DIE_FACES:
        raise BadLine(f"A die has from 1 to {limits.DIE_FACES} faces, not {faces}.")
    keep = 0
    if how := match["keep"]:
        named = int(match["kept"] or 1)
        kept = count - named if how[0] == "d" else named
        if not 1 <= kept <= count:
            raise BadLine(f"Can't keep {kept} of {count} dice.")
        keep = -kept if how in ("kl", "dh") else kept
    return Term(count, faces, keep, sign=sign, times=times, over=over, up=up)
