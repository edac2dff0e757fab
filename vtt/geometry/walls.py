"""Walls: free line segments, and what each kind stops."""

from typing import Literal

from msgspec import Struct

from vtt.geometry.squares import Point

WallKind = Literal["wall", "door", "secret", "window", "bars", "curtain", "railing"]

MOVEMENT, SIGHT, EFFECTS, COVER = 1, 2, 4, 8

STOPS: dict[WallKind, int] = {
    "wall": MOVEMENT | SIGHT | EFFECTS,
    "door": MOVEMENT | SIGHT | EFFECTS,
    "secret": MOVEMENT | SIGHT | EFFECTS,
    "window": MOVEMENT | EFFECTS,
    "bars": MOVEMENT | COVER,
    "curtain": SIGHT,
    "railing": MOVEMENT,
}
GATES: dict[WallKind, str] = {"bars": "portcullis", "window": "casement window"}  # what each is called if it opens


class Wall(Struct, frozen=True, omit_defaults=True, gc=False):
    """Whether it stands open is kept in `Scene.opened`, so that a door's swing leaves the walls' caches valid."""

    id: int
    a: Point
    b: Point
    kind: WallKind = "wall"
    locked: bool = False
    gate: bool = False  # bars or a window that can be opened
    outline: bool = False  # runs round furniture or a pillar, which itself stays in view

    @property
    def opens(self) -> bool:
        return self.kind in ("door", "secret") or self.gate
