"""Creature lists from other tools and from spreadsheets."""

from vtt.model.creature import Creature


def read_creatures(data: bytes) -> tuple[tuple[Creature, ...], tuple[str, ...]] | None:
    """The creatures and the warnings about them; None if the bytes are not a creature list."""
    return None
