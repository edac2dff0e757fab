"""Keeping real miniatures and the map under them in step."""

import time

from PySide6.QtCore import QObject, QTimer

from vtt.geometry.squares import Point, Square
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.table.framing import Framing, minis_step
from vtt.ui.player.stage import Stage, shift_words

_ONE_MOVE_SECONDS = 3  # nudges this close together are told as one, as nobody has moved a mini between them
_NOTICE_MS = 30_000


def shift_for_gm(stage: Stage, step: Square) -> str:
    """In the same words as the first side that the screen faces, so that the GM can read them out."""
    return shift_words(stage.seen_from(stage.mount.facing[0], step))


class Minis(QObject):
    """Watches the frame itself, not the commands, so that undo and redo say how to move the minis too."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.shift: Square | None = None
        self.outlines = False
        self._desk = desk
        self._scene: int | None = None
        self._locked_at: Point | None = None
        self._moved_from: Point | None = None
        self._moved_when = 0.0
        self._expiry = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._expiry.timeout.connect(self._drop_notice)

    def watch(self, framing: Framing) -> None:
        if framing.scene.id != self._scene:
            self.forget()
            self._scene = framing.scene.id
        before, now = self._locked_at, framing.centre if framing.mode == "locked" else None
        self._locked_at = now
        if now == before:
            return
        if now is None or before is None:
            self._drop_notice()
            self.outlines = now is not None and framing.game.table.miniatures
            return
        if self._moved_from is None or time.monotonic() - self._moved_when > _ONE_MOVE_SECONDS:
            self._moved_from = before
        self._moved_when = time.monotonic()
        self.shift, self.outlines = minis_step(self._moved_from, now), True
        if self.shift is None:
            self._desk.toasts.dismiss("minis")
        else:
            self._expiry.start()
            words = shift_for_gm(framing.stage, self.shift)
            self._desk.toasts.show(f"{words}.", ("They are in place", self.in_place), key="minis")

    def forget(self) -> None:
        self.in_place()
        self._scene = self._locked_at = None

    def in_place(self) -> None:
        if self.outlines or self._moved_from is not None:  # every walk calls this, and mustn't be drawn twice for it
            self.outlines = False
            self._drop_notice()

    def toggle_outlines(self) -> None:
        if self.outlines:
            self.in_place()
        else:
            self.outlines = True
            self._desk.redraw()

    def _drop_notice(self) -> None:
        self.shift = self._moved_from = None
        self._expiry.stop()
        self._desk.toasts.dismiss("minis")
        self._desk.redraw()
