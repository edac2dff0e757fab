"""The marks that show a preview on the map. They tell only of what is in the game that they are given."""

from msgspec.structs import replace

from vtt.memo import memo_by, stamp
from vtt.model.game import Game
from vtt.projection.marks.areas import aiming_marks, area_marks
from vtt.projection.marks.checks import checking_marks, measuring_marks
from vtt.projection.marks.outlook import outlook_marks
from vtt.projection.marks.routes import moving_marks
from vtt.projection.previews import Aiming, Checking, Measuring, Moving, Outlook, Preview, applies_to
from vtt.view.marks import Badge, Caption, Mark, Ring

__all__ = ["area_marks", "marks"]


def marks(game: Game, preview: Preview) -> tuple[Mark, ...]:
    if not applies_to(game, preview):
        return ()
    if isinstance(preview, Outlook):
        return outlook_marks(game, preview.who, preview.layer, preview.target, preview.resting)
    return _marks(game, preview)


# Most moves of the pointer stay in one square, and then the preview is equal to the last.
@memo_by(lambda game, preview: (stamp(game), preview), 64)
def _marks(game: Game, preview: Moving | Checking | Aiming | Measuring) -> tuple[Mark, ...]:
    match preview:
        case Moving():
            return moving_marks(game, preview)
        case Checking():
            return checking_marks(game, preview)
        case Aiming(objection=why) if why:
            drawn = (mark for mark in _marks(game, preview.but(objection="")) if not isinstance(mark, Ring | Badge))
            return tuple(
                replace(m, lines=(m.lines[0], why), role="bad") if isinstance(m, Caption) else m for m in drawn
            )
        case Aiming():
            return aiming_marks(game, preview.area, preview.action)
        case Measuring():
            return measuring_marks(game, preview.points)
