"""Reading other tools' JSON: lenient about spelling, strict about sense, and always able to name the place."""

import math
import re
from typing import Any

from vtt import limits
from vtt.errors import FileProblem
from vtt.geometry.squares import Point

# Far beyond any canvas, and small enough that products of such numbers stay exact enough and finite.
_LARGEST = 1e10


class Value:
    """A part of a JSON document. A missing key and a null are both absent."""

    __slots__ = ("_key", "_parent", "raw")

    def __init__(self, raw: Any, parent: "Value | None" = None, key: str | int = "") -> None:
        self.raw, self._parent, self._key = raw, parent, key

    @property
    def place(self) -> str:
        if self._parent is None:
            return ""
        step = f"[{self._key}]" if isinstance(self._key, int) else f".{self._key}"
        return (self._parent.place + step).lstrip(".")

    @property
    def given(self) -> bool:
        return self.raw is not None

    def __getitem__(self, key: str) -> "Value":
        return Value(self.raw.get(key) if isinstance(self.raw, dict) else None, self, key)

    def otherwise(self, *others: "Value") -> "Value":
        """The first of several spellings that is there."""
        return next((value for value in (self, *others) if value.given), self)

    def members(self) -> list[tuple[str, "Value"]]:
        """The keys and values of a table; none if it is anything else."""
        return [(Value(key).words(), self[key]) for key in self.raw] if isinstance(self.raw, dict) else []

    def wrong(self, expected: str) -> FileProblem:
        if not self.given:
            return FileProblem(f"{self.place} is missing.")
        found = {"dict": "a table", "list": "a list"}.get(type(self.raw).__name__) or ascii(self.raw)[:40]
        return FileProblem(f"{self.place} should be {expected}, but is {found}.")

    def items(self, limit: int = limits.WALLS) -> list["Value"]:
        """The members of a list; none if it is absent."""
        if not self.given:
            return []
        if not isinstance(self.raw, list):
            raise self.wrong("a list")
        if len(self.raw) > limit:
            raise FileProblem(f"{self.place} has {len(self.raw):,} entries; the limit is {limit:,}.")
        return [Value(member, self, index) for index, member in enumerate(self.raw)]

    def number(self, default: float | None = None) -> float:
        raw = self.raw
        if default is not None and (raw is None or raw == ""):
            return default
        if isinstance(raw, str):
            try:
                raw = float(raw.replace(",", "."))
            except ValueError:
                raise self.wrong("a number") from None
        if not isinstance(raw, int | float):
            raise self.wrong("a number")
        if not abs(raw) <= _LARGEST:
            raise self.wrong("a finite number of a sensible size")
        return float(raw)

    def positive(self, default: float | None = None) -> float:
        number = self.number(default)
        if number < 1 / _LARGEST:
            raise self.wrong("above zero")
        return number

    def whole(self, default: int | None = None) -> int:
        return math.floor(self.number(default) + 0.5)

    def point(self) -> Point:
        """From `{x, y}` or `[x, y]`."""
        if isinstance(self.raw, list) and len(self.raw) == 2:
            x, y = self.items()
            return x.number(), y.number()
        if not isinstance(self.raw, dict):
            raise self.wrong("a point")
        return self["x"].number(), self["y"].number()

    def flag(self, default: bool = False) -> bool:
        if isinstance(self.raw, str):
            return self.raw.strip().lower() in ("true", "yes", "1")
        return bool(self.raw) if self.given else default

    def words(self, default: str = "") -> str:
        """Text that can be saved: JSON may spell out halves of characters that no encoding holds."""
        if not isinstance(self.raw, str | int | float):
            return default
        return str(self.raw).encode("utf-8", "replace").decode().replace("\0", "").strip() or default

    def colour(self) -> str:
        """`#rrggbb` from RRGGBB, AARRGGBB or a number; empty if it is none of these."""
        if type(self.raw) is int and 0 <= self.raw <= 0xFFFFFF:
            return f"#{self.raw:06x}"
        match = re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", self.words().lower())
        return f"#{match[1]}" if match else ""
