"""Light and fog, ready to draw."""

from msgspec import Struct


class Shade(Struct, frozen=True):
    """What is laid over the map to darken and to hide it."""
