"""Handing the board the same object for as long as there is nothing new to draw."""

from typing import Generic, TypeVar

T = TypeVar("T")


class Steady(Generic[T]):
    def __init__(self) -> None:
        self._last: T | None = None

    def keep(self, value: T) -> T:
        """The last value if this one equals it, or else this one."""
        last = self._last
        if last is not None and last == value:
            return last
        self._last = value
        return value
