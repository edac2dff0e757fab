"""Where the action is. It is read from the players' own view, so no secret can steer the frame or place a card."""

import math
from collections.abc import Collection, Iterator
from functools import reduce
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, QSizeF

from vtt.geometry.squares import Point
from vtt.view.board import BoardView, TokenView
from vtt.view.marks import Caption, Ghost, Path, Squares

_COMFORT = 1.5  # squares kept between the action and the edge
_PAST_THE_MAP = 1.0
_MOST_SAMPLES = 12


def token_box(token: TokenView) -> QRectF:
    return QRectF(*token.at, token.span, token.span)


def leads(view: BoardView, walked: Collection[int] = ()) -> list[TokenView]:
    """Who matters most: whoever just moved, or else those who may act, the party, or anyone."""
    for tokens in (
        [token for token in view.tokens if token.key in walked],
        [token for token in view.tokens if token.acting],
        [token for token in view.tokens if token.side == "party"],
    ):
        if tokens:
            return tokens
    return list(view.tokens)


def in_sight(view: BoardView, clear: QRectF, walked: Collection[int] = (), margin: float = 0) -> bool:
    """Whether the leads that can share this part of the map are all in it."""
    box = _gathered(leads(view, walked), clear.size())
    return box is None or clear.contains(box.adjusted(-margin, -margin, margin, margin) & _map_box(view))


def comfortably_in_sight(view: BoardView, clear: QRectF, walked: Collection[int] = ()) -> bool:
    return in_sight(view, clear, walked, _COMFORT)


def action_centre(view: BoardView, size: QSizeF, walked: Collection[int] = ()) -> Point:
    """The middle of a frame that holds the leads and as many others as it can, and wastes little on the void."""
    first = leads(view, walked)
    if not first:
        return view.map.columns / 2, view.map.rows / 2
    others = sorted(view.tokens, key=lambda t: (token_box(t).center() - token_box(first[0]).center()).manhattanLength())
    middle = (_gathered(first + others, size) or token_box(first[0])).center()

    def settled(wanted: float, frame: float, whole: int) -> float:
        least = frame / 2 - _PAST_THE_MAP
        return whole / 2 if whole <= frame else min(max(wanted, least), whole - least)

    return settled(middle.x(), size.width(), view.map.columns), settled(middle.y(), size.height(), view.map.rows)


def busy_boxes(view: BoardView) -> Iterator[QRectF]:
    """What a card had better not cover."""
    yield from map(token_box, view.tokens)
    for mark in view.marks:
        if isinstance(mark, Path):
            yield from _along(mark.points)
        elif isinstance(mark, Squares) and mark.role == "area" and mark.squares:
            yield _around(mark.squares)
        elif isinstance(mark, Ghost | Caption):
            yield _around([mark.at])


def _gathered(tokens: list[TokenView], size: QSizeF) -> QRectF | None:
    def grown(box: QRectF, other: QRectF) -> QRectF:
        both = box | other
        fits = both.width() + 2 * _COMFORT <= size.width() and both.height() + 2 * _COMFORT <= size.height()
        return both if fits else box

    return reduce(grown, map(token_box, tokens)) if tokens else None


def _map_box(view: BoardView) -> QRectF:
    return QRectF(0, 0, view.map.columns, view.map.rows)


def _along(points: tuple[Point, ...]) -> Iterator[QRectF]:
    """A few squares on each leg: the box round a slanting line would be mostly empty."""
    for a, b in pairwise(points):
        count = min(max(1, round(math.dist(a, b) / 2)), _MOST_SAMPLES)
        for step in range(count):
            part = (step + 0.5) / count
            yield QRectF(a[0] + (b[0] - a[0]) * part - 0.5, a[1] + (b[1] - a[1]) * part - 0.5, 1, 1)


def _around(points: Collection[Point]) -> QRectF:
    xs, ys = zip(*points, strict=True)
    return QRectF(QPointF(min(xs) - 1, min(ys) - 1), QPointF(max(xs) + 1, max(ys) + 1))
