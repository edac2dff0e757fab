"""Everything over the map and its shade, from the bottom up."""

from collections.abc import Iterator

from vtt.geometry.squares import Point
from vtt.ui.board.captions import badge_stamp, caption_stamps, legend_stamp, pin_stamps
from vtt.ui.board.marks import lies_under_tokens, shape_stamp
from vtt.ui.board.stamps import Stamp, Surface
from vtt.ui.board.tokens import body_box, ghost_stamp, name_stamps, seats_in_view, token_stamps
from vtt.view.board import BoardView
from vtt.view.marks import Badge, Caption, Ghost, Legend, Squares

_BAND_ORDER = {"threat_soon": -4, "furthest": -3, "far": -2, "splash": -1}  # outer bands first, so inner edges win


def overlay_stamps(view: BoardView, walkers: dict[int, Point], surface: Surface) -> Iterator[Stamp]:
    marks, shown = view.areas + view.marks, seats_in_view(view.tokens, walkers, surface)
    under = [mark for mark in marks if lies_under_tokens(mark)]
    under.sort(key=lambda mark: _BAND_ORDER.get(mark.role, 0) if isinstance(mark, Squares) else 1)
    yield from filter(None, (shape_stamp(mark, surface) for mark in under))
    yield from pin_stamps(view.pins, surface)
    yield from token_stamps(shown, surface)
    for mark in marks:
        if isinstance(mark, Ghost):
            yield from ghost_stamp(mark, view.tokens, surface)
    yield from filter(None, (shape_stamp(mark, surface) for mark in marks if not lies_under_tokens(mark)))
    yield from name_stamps(shown, surface)
    seen = surface.camera.bounds.adjusted(-1, -1, 1, 1)
    badges = [badge_stamp(mark, surface) for mark in marks if isinstance(mark, Badge) and seen.contains(*mark.at)]
    yield from badges
    legends = [mark for mark in marks if isinstance(mark, Legend) and mark.entries]
    legend = [legend_stamp(legends, surface)] if legends else []
    yield from legend
    # What is being done now is always captioned, and first; a lingering area only while it is in view.
    captions = [mark for mark in view.marks if isinstance(mark, Caption)]
    captions += [mark for mark in view.areas if isinstance(mark, Caption) and seen.contains(*mark.at)]
    if captions := [caption for caption in captions if caption.lines]:
        bodies = [body_box(seat, surface) for seat in shown] + [badge.box for badge in badges]
        yield from caption_stamps(captions, [stamp.box for stamp in legend], bodies, surface)
