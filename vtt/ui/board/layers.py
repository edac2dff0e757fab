"""Everything over the map, from the bottom up."""

import math
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF

from vtt.geometry.squares import Point
from vtt.ui.board.camera import Camera
from vtt.ui.board.captions import badge_stamp, caption_stamps, legend_stamp, pin_stamps
from vtt.ui.board.doors import door_stamps
from vtt.ui.board.links import link_stamps, signposts
from vtt.ui.board.marks import lies_under_tokens, shape_stamp, squares_box
from vtt.ui.board.stamps import Stamp, Surface, differences
from vtt.ui.board.tokens.seats import Crowd, ghost_stamps
from vtt.view.board import BoardView
from vtt.view.marks import Badge, Caption, Ghost, Legend, Mark, Path, Squares

# Outer bands first, so that inner edges win; an area shows over them all.
_BAND_ORDER = {"threat_soon": -4, "furthest": -3, "far": -2, "near": -1.5, "splash": 0.5, "area": 0.6}
_LATTICE = 256  # device pixels


def sheet_under(screen: Surface) -> tuple[Surface, QPointF]:
    """A slightly larger surface that stays put on the map through a short pan, and where its corner is on screen."""
    camera, step = screen.camera, _LATTICE / screen.ratio
    origin = camera.to_screen((0, 0))
    left, top = (math.floor(-round(edge * screen.ratio) / _LATTICE) * step for edge in (origin.x(), origin.y()))
    width, height = math.ceil(camera.width + step), math.ceil(camera.height + step)
    centre = (left + width / 2) / camera.scale, (top + height / 2) / camera.scale
    return replace(screen, camera=Camera(centre, camera.scale, width, height)), origin + QPointF(left, top)


class Layout(Struct, frozen=True):
    """What is fixed to the map, in a sheet's pixels."""

    view: BoardView
    sheet: Surface
    crowd: Crowd
    doors: list[Stamp]  # under a shade that hides
    above: list[Stamp]
    noted: list[QRectF]  # ghosts, badges and a suggested turn, which captions keep off


def lay_out(view: BoardView, walkers: dict[int, Point], sheet: Surface, last: Layout | None) -> Layout:
    """Takes from the last layout whatever has not changed."""
    last, sheet = (last, last.sheet) if last and last.sheet == sheet else (None, sheet)
    crowd = last.crowd if last else None
    if crowd is None or crowd.given != (view.tokens, walkers):
        crowd = Crowd(view.tokens, walkers, sheet, crowd)
    if last and last.view is view and last.crowd is crowd:
        return last
    same = last and (last.view.doors, last.view.links) == (view.doors, view.links)
    doors = last.doors if last and same else [*link_stamps(view.links, sheet), *door_stamps(view.doors, sheet)]
    marks, seen = view.areas + view.marks, sheet.camera.bounds.adjusted(-1, -1, 1, 1)
    under = [mark for mark in marks if lies_under_tokens(mark)]
    under.sort(key=lambda mark: _BAND_ORDER.get(mark.role, 0) if isinstance(mark, Squares) else 1)
    badges = [badge_stamp(mark, sheet) for mark in marks if isinstance(mark, Badge) and seen.contains(*mark.at)]
    ghosts = [stamp for mark in marks if isinstance(mark, Ghost) for stamp in ghost_stamps(mark, view.tokens, sheet)]
    above = [
        *filter(None, (shape_stamp(mark, sheet) for mark in under)),
        *pin_stamps((*view.pins, *signposts(view.links, view.tokens)) if view.links else view.pins, sheet),
        *crowd.bodies,
        *ghosts,
        *filter(None, (shape_stamp(mark, sheet) for mark in marks if not lies_under_tokens(mark))),
        *crowd.names,
        *badges,
    ]
    noted = [_middle(ghost.box) for ghost in ghosts] + [badge.box for badge in badges]
    noted += (box for mark in view.marks for box in _under_a_suggestion(mark, sheet))
    return Layout(view, sheet, crowd, doors, above, noted)


def layout_differences(old: Layout, new: Layout) -> list[QRectF]:
    """Boxes that hold every pixel in which two differ. Marked squares differ only round those gained or lost."""
    if old is new:
        return []
    boxes, before = differences(old.doors, new.doors), list(old.above)
    successors = {(s.key.role, s.key.look): (s.key, s) for s in new.above if isinstance(s.key, Squares)}
    for n, stamp in enumerate(old.above):
        if isinstance(was := stamp.key, Squares) and (found := successors.pop((was.role, was.look), None)):
            now, before[n] = found
            if squares := was.squares ^ now.squares:
                changed = squares_box(Squares(squares, was.role), new.sheet)
                boxes += (stamp.box & changed, before[n].box & changed)
    return boxes + differences(before, new.above)


def _middle(box: QRectF) -> QRectF:
    """A token's sprite without the room left for its glow."""
    return box.adjusted(*(box.width() * part for part in (0.22, 0.22, -0.22, -0.22)))


def _under_a_suggestion(mark: Mark, sheet: Surface) -> Iterator[QRectF]:
    """Its area, and a dot for every half square of its lines."""
    if isinstance(mark, Squares) and mark.role == "suggested" and mark.squares:
        yield squares_box(mark, sheet)
    for (x1, y1), (x2, y2) in pairwise(mark.points) if isinstance(mark, Path) and mark.role == "suggested" else ():
        dots = max(1, round(2 * math.hypot(x2 - x1, y2 - y1)))
        for share in (n / dots for n in range(dots)):
            dot = QRectF(x1 + (x2 - x1) * share - 0.2, y1 + (y2 - y1) * share - 0.2, 0.4, 0.4)
            yield sheet.camera.transform.mapRect(dot)


def floating_stamps(layout: Layout, corner: QPointF, labels: list[QRectF], screen: Surface) -> Iterator[Stamp]:
    """What must stay on screen wherever the map is: the legend and the captions, off the edge `labels`."""
    view, seen = layout.view, screen.camera.bounds
    legends = [mark for mark in view.areas + view.marks if isinstance(mark, Legend) and mark.entries]
    legend = [legend_stamp(legends, labels, screen)] if legends else []
    yield from legend
    # What is being done now is always captioned, and first; a lingering area only while it is in view.
    captions = [mark for mark in view.marks if isinstance(mark, Caption)]
    captions += [mark for mark in view.areas if isinstance(mark, Caption) and seen.contains(*mark.at)]
    if captions := [caption for caption in captions if caption.lines]:
        bodies = [box.translated(corner) for box in layout.crowd.boxes + layout.noted]
        yield from caption_stamps(captions, [*labels, *(stamp.box for stamp in legend)], bodies, screen)
