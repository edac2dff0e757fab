"""Where a creature of each span fits and can step, as far as walls and solid ground go."""

from functools import cached_property

import numpy as np
from msgspec import Struct

from vtt.geometry.arrays import Flags, Ints
from vtt.geometry.regions import regions
from vtt.geometry.squares import Square
from vtt.geometry.steps import StepMasks, crossings, steps_within, widened
from vtt.geometry.walls import MOVEMENT
from vtt.memo import memo
from vtt.model.scene import Scene
from vtt.tactics.barriers import Barriers, FixedBarriers, barriers
from vtt.tactics.ground import Ground, ground


class Steps(Struct, frozen=True, eq=False, dict=True):
    """Both arrays are by a creature's top-left square."""

    masks: StepMasks
    room: Flags

    def fits(self, at: Square) -> bool:
        rows, columns = self.room.shape
        return 0 <= at[0] < columns and 0 <= at[1] < rows and bool(self.room[at[1], at[0]])

    def joined(self, a: Square, b: Square) -> bool:
        """False if walls alone leave no way from one to the other."""
        return bool(self._regions[a[1], a[0]] == self._regions[b[1], b[0]])

    @cached_property
    def _regions(self) -> Ints:
        # Every step can be taken back, so the four forward ones will do, unless it leaves a place without room.
        return regions(self.masks, 8 if self.masks[~self.room].any() else 4)


class _Fixed(Struct, frozen=True, eq=False):
    """The steps with every door open, and the steps that each door takes away when it is shut."""

    masks: StepMasks
    door_rows: Ints
    door_squares: Ints
    door_bits: StepMasks


def steps(scene: Scene, span: int) -> Steps:
    return _steps(barriers(scene), ground(scene), span)


@memo(16)
def _steps(walls: Barriers, squares: Ground, span: int) -> Steps:
    fixed = _fixed(walls.layout, squares.solid)
    masks = fixed.masks.copy()
    shut = walls.stops[fixed.door_rows] & MOVEMENT != 0
    np.bitwise_and.at(masks.reshape(-1), fixed.door_squares[shut], ~fixed.door_bits[shut])
    return Steps(*widened(masks, ~squares.solid, span))


@memo(4)
def _fixed(layout: FixedBarriers, solid: Flags) -> _Fixed:
    rows = np.flatnonzero(layout.shut & MOVEMENT)
    which, where, bits = crossings(layout.segments[rows], *solid.shape[::-1])
    opens = np.zeros(len(layout.shut), bool)
    opens[list(layout.row_of.values())] = True
    door = opens[rows[which]]
    masks = steps_within(~solid)
    np.bitwise_and.at(masks.reshape(-1), where[~door], ~bits[~door])
    return _Fixed(masks, rows[which[door]], where[door], bits[door])
