"""Total cover: no line at all gets from one square to another."""

import numpy as np

from vtt.geometry.arrays import Flags, Floats, Ints, as_array, cut
from vtt.geometry.lines import diagonals, join, touch, touching
from vtt.geometry.squares import Square, block
from vtt.geometry.walls import EFFECTS
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.scene import Scene
from vtt.tactics.barriers import barriers
from vtt.tactics.ground import ground

# Pulled in a little, so that a line may run along a wall.
CORNERS = np.array([(0.01, 0.01), (0.99, 0.01), (0.99, 0.99), (0.01, 0.99)])


def centre_lines(starts: Ints, ends: Ints) -> Floats:
    return join(starts + 0.5, ends + 0.5)


def corner_lines(starts: Ints, ends: Ints) -> Floats:
    """Sixteen lines for each pair of squares, to be read as [start's corner, pair, end's corner]."""
    return join(starts[None, :, None] + CORNERS[:, None, None], ends[None, :, None] + CORNERS)


def cut_off(game: Game, starts: Ints, ends: Ints) -> Flags:
    """Whether walls and solid ground give total cover between each pair of squares."""
    walls = barriers(game.scene)
    result = walls.blocked(centre_lines(starts, ends), EFFECTS)
    doubtful = result.nonzero()[0]
    if len(doubtful) and game.rules.grid.cover.solid_is_total:
        through = through_solid(game.scene, centre_lines(starts[doubtful], ends[doubtful]))
        doubtful = doubtful[~through]
    if len(doubtful):
        shut = walls.blocked(corner_lines(starts[doubtful], ends[doubtful]), EFFECTS)
        result[doubtful] = shut.reshape(4, -1, 4).all(axis=(0, 2))
    return result


def exposed(game: Game, fixed: Creature, span: int, places: Ints) -> Flags:
    """Whether a space of that span, at each place, has less than total cover from `fixed`. It holds both ways."""
    result = np.zeros(len(places), bool)
    offsets = as_array(block((0, 0), span))
    for square in fixed.squares:
        left = (~result).nonzero()[0]
        if not len(left):
            break
        ends = (places[left, None] + offsets).reshape(-1, 2)
        shut = cut_off(game, np.full(ends.shape, square), ends)
        result[left] = ~shut.reshape(len(left), -1).all(axis=1)
    return result


def through_solid(scene: Scene, lines: Floats) -> Flags:
    """Whether each line touches two opposite edges of one solid square."""
    points = lines.reshape(-1, 2).astype(np.intp)
    (left, top), (right, bottom) = points.min(axis=0), points.max(axis=0) + 1
    ys, xs = np.nonzero(cut(ground(scene).solid, left, top, right - left, bottom - top))
    falling, rising = diagonals(np.column_stack((xs, ys, xs + 1, ys + 1)) + np.array([left, top, left, top], float))
    line, square = touching(lines, falling)
    result = np.zeros(len(lines), bool)
    result[line[touch(lines[line], rising[square])]] = True
    return result


def has_line_to(game: Game, creature: Creature, square: Square) -> bool:
    return not ground(game.scene).solid[square[1], square[0]] and bool(
        exposed(game, creature, 1, as_array([square]))[0]
    )
