"""The cheapest routes over a wide window, found several times faster than by weighing every step.

Costs are small whole numbers, so a step that costs three can be three links of one, and a breadth-first search then
prices every node. Nodes are numbered as in `graphs`.
"""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vtt.advice.routes.graphs import step_ends
from vtt.advice.routes.step_costs import SHUT, Prices
from vtt.advice.routes.weights import scale
from vtt.geometry.counting import Diagonals
from vtt.geometry.steps import DIRECTIONS
from vtt.memo import memo

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_Costs = NDArray[np.int16]

# A flood gives up on routes as dear as this, so a step that costs as much leads from no node's cost to another's.
_NEVER = 10_000
_UNREACHED = -2 * _NEVER
_MOST_WAITS = 4  # for each node, on average; a map of cliffs has more, and then a flood saves nothing
# Links in this order keep neighbours together in a wave, which the processor gets through a tenth sooner.
_READING_ORDER = sorted(range(8), key=lambda bit: DIRECTIONS[bit][::-1])


class Flood(NamedTuple):
    """Both are by node."""

    costs: "memoryview[int]"  # the least, in squares
    last_steps: bytes  # a bit for each direction in which a cheapest route arrives


def flood(form: Prices, rule: Diagonals, source: int) -> Flood | None:
    """None where the costs are not small whole numbers."""
    channels = None if rule == "euclidean" else _channels(form, rule)
    if channels is None:
        return None
    links, steps = channels
    (_, layers, area), width = steps.shape, form.room.shape[1]
    if (waves := _waves(links, source)) is None:
        return None
    costs = waves[: layers * area].reshape(layers, area)
    last_steps = np.zeros((layers, area), np.uint8)
    for bit, (dx, dy) in enumerate(DIRECTIONS):
        stride, kept = dy * width + dx, max(0, area - abs(dy * width + dx))
        starts, ends = (np.s_[:, first : first + kept] for first in (max(0, -stride), max(0, stride)))
        arriving = (costs[starts] + steps[bit][starts])[:: -1 if dx and dy else 1]
        last_steps[ends] |= (arriving == costs[ends]).view(np.uint8) * np.uint8(1 << bit)
    return Flood(costs.ravel().data, last_steps.tobytes())


def _waves(links: "csr_array[Any, tuple[int, int]]", source: int) -> _Costs | None:
    """The fewest links from the source to each node."""
    from scipy.sparse.csgraph import breadth_first_order

    found, parents = breadth_first_order(links, source)
    order = found.astype(np.intp)
    # A wave ends with the last child of the wave before it.
    born = np.bincount(parents.take(order[1:]), minlength=len(parents)).take(order).cumsum().data
    sizes, end = [1], 1
    while end < len(order):
        sizes.append(born[end - 1] + 1 - end)
        end += sizes[-1]
    if len(sizes) > _NEVER:
        return None
    waves = np.full(len(parents), _UNREACHED, np.int16)
    waves[order] = np.arange(len(sizes), dtype=np.int16).repeat(sizes)
    return waves


@memo(2)
def _channels(form: Prices, rule: Diagonals) -> "tuple[csr_array[Any, tuple[int, int]], _Costs] | None":
    """The links from each node and then from each wait, and the steps' costs as [direction, layer, square]."""
    from scipy.sparse import csr_array

    plain, extra = scale(rule, False).costs, form.extra.reshape(-1, 8)
    size = len(plain) * len(extra)
    costs = (np.tile(plain.astype(np.int16), len(extra)) + extra.ravel()).ravel()
    shut = np.flatnonzero(costs > SHUT)
    costs[shut] = 0
    ends, slow = step_ends((len(plain), *form.room.shape)).flatten(), np.flatnonzero(costs > 1)
    into, delays = ends[slow].astype(np.intp), costs[slow].astype(np.int32) - 1
    waits = np.zeros(size, np.int32)
    np.maximum.at(waits, into, delays)
    total = size + int(waits.sum())
    if total > (1 + _MOST_WAITS) * size:
        return None
    # Each node has a queue of waits. A wait leads to the one before it, and the first of them to the node.
    first = size + waits.cumsum(dtype=np.int32) - waits
    onward, awaited = np.arange(size - 1, total - 1, dtype=np.int32), np.flatnonzero(waits > 0)
    onward[first[awaited] - size] = awaited
    ends[slow], ends[shut] = first[into] + delays - 1, shut // 8
    ends = np.concatenate((ends.reshape(-1, 8).take(_READING_ORDER, axis=1).ravel(), onward))
    starts = np.concatenate((np.arange(0, 8 * size, 8), np.arange(8 * size, len(ends) + 1)), dtype=np.int32)
    links = csr_array((np.broadcast_to(1.0, len(ends)), ends, starts), shape=(total, total))
    costs[shut] = _NEVER
    return links, np.minimum(costs.reshape(-1, 8).T, _NEVER, order="C").reshape(8, len(plain), -1)
