"""A cue at one moment, as a stamp that is no larger than it must be."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from vtt.ui.board.effects import blows
from vtt.ui.board.effects.bursts import burst, burst_box, burst_ground
from vtt.ui.board.effects.figures import words_stamps
from vtt.ui.board.ink import box_round
from vtt.ui.board.stamps import Stamp, Surface, saved
from vtt.view.cues import Cue

_PAINTERS = {
    "strike": blows.strike,
    "missile": blows.missile,
    "charm": blows.charm,
    "impact": blows.impact,
    "guard": blows.guard,
    "mend": blows.mend,
    "fall": blows.fall,
    "burst": burst,
}


def cue_stamps(running: Sequence[tuple[Cue, float]], screen: Surface) -> list[Stamp]:
    """Each cue comes with how much of it is done. Bursts lie under the rest, and words over."""
    drawn = sorted((each for each in running if each[0].kind != "words"), key=lambda each: each[0].kind != "burst")
    words = [each for each in running if each[0].kind == "words"]
    return [*(_stamp(cue, done, screen) for cue, done in drawn), *words_stamps(words, screen)]


def _stamp(cue: Cue, done: float, screen: Surface) -> Stamp:
    camera = screen.camera
    if cue.kind == "burst":
        squares = burst_box(cue)
    else:
        reach = (0.8 + cue.span * 0.5) * (1.7 if cue.tone in ("critical", "miss") else 1)
        ends = (cue.at, cue.source) if cue.kind in ("strike", "missile", "charm") else (cue.at,)
        squares = box_round(ends).adjusted(-reach, -reach, reach, reach)
    box = camera.transform.mapRect(squares)

    def draw(painter: QPainter) -> None:
        with saved(painter):
            painter.setClipRect(box.toRect(), Qt.ClipOperation.IntersectClip)
            if cue.kind == "burst":
                burst_ground(painter, cue, done, screen)
            painter.translate(camera.to_screen(cue.at))
            painter.scale(camera.scale, camera.scale)
            if not cue.still:
                _PAINTERS[cue.kind](painter, cue, done)
            elif cue.kind != "burst":
                blows.pointer(painter, cue, done)

    return Stamp((id(cue), done), box, draw)
