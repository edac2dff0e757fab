"""The part of a scene that the players have anything on."""

import numpy as np

from vtt.geometry.sight_mask import CELLS, WORD, Mask
from vtt.memo import memo
from vtt.model.game import Game
from vtt.model.scene import Scene
from vtt.tactics.knowledge.map import explored

Box = tuple[int, int, int, int]  # left, top, right and bottom, in squares

_STEP = 2  # squares that it grows by, so that the picture is not rescaled at every pace


def explored_part(game: Game, scene: Scene) -> Box | None:
    """With the party, wherever they stand. None where that is the whole map."""
    if scene.fog.mode == "off":
        return None
    region = explored(game if scene.id == game.current else game.but(current=scene.id))
    boxes = [_tight(region)] if region else []
    party = (c for c in scene.creatures if c.side == "party" and not c.hidden)
    boxes += [(*c.at, c.at[0] + c.span, c.at[1] + c.span) for c in party]
    if not boxes:
        return None
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    left, top = (max(0, (min(low) + 1) // _STEP * _STEP - 1) for low in (lefts, tops))
    right, bottom = (max(high) // _STEP * _STEP + 1 for high in (rights, bottoms))
    return left, top, min(right, scene.columns), min(bottom, scene.rows)


@memo(4)
def _tight(region: Mask) -> Box:
    """A mask's own box is in whole words across."""
    (_, top, _, bottom), (left, _, right, _) = region.box, region.window
    first, last = (int(np.bitwise_or.reduce(region.words[:, end])) for end in (0, -1))
    start, end = left * WORD + (first & -first).bit_length() - 1, (right - 1) * WORD + last.bit_length()
    return start // CELLS, top, -(-end // CELLS), bottom
