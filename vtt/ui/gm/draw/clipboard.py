"""Cut, copy and paste, through the system's clipboard so that they work between scenes, games and windows."""

import msgspec
import shapely
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from vtt.engine.creatures.roster import RemoveCreatures
from vtt.engine.map.adjusting import Erase, plus
from vtt.engine.map.clips import Clip, Paste, copy
from vtt.engine.map.features import SHELVES, features_of
from vtt.engine.map.picking import walls_meeting
from vtt.engine.map.selection import Picked, picking
from vtt.engine.map.wall_merging import NEAR
from vtt.errors import FileProblem, Refusal
from vtt.geometry.squares import Square, square_at
from vtt.model.scene import Scene
from vtt.storage.json_bounds import check_json_bounds
from vtt.storage.values import check_values
from vtt.ui.gm.draw.adjust_tool import AdjustTool
from vtt.ui.gm.shell.desk import Desk

CLIP_TYPE = "application/x-fivefoot-clip"


class Clipboard:
    def __init__(self, desk: Desk, adjust: AdjustTool) -> None:
        self._desk, self._adjust = desk, adjust
        desk.closing.connect(self._let_go)

    @property
    def holds_clip(self) -> bool:
        data = QGuiApplication.clipboard().mimeData()
        return data is not None and data.hasFormat(CLIP_TYPE)

    def copy(self) -> None:
        self._desk.toasts.show(f"Copied {self._take()}. Ctrl+V pastes at the pointer.", key="clipboard")

    def cut(self) -> None:
        self._take()
        picked = self._adjust.picked
        self._desk.do(Erase(picked) if picked else RemoveCreatures(self._desk.selection))
        self._adjust.forget()

    def paste(self, at: Square | None = None) -> None:
        """At the pointer, or in the middle of the view. A picture or a file goes to whoever takes drops."""
        desk, data = self._desk, QGuiApplication.clipboard().mimeData()
        pointer = desk.canvas.pointer if desk.playing else None
        if not (desk.playing and self.holds_clip):
            if data is None or not any(handler(data, pointer) for handler in desk.drop_handlers):
                raise Refusal("The clipboard holds nothing that can go on a map.")
            return
        clip, before = _decode(bytes(data.data(CLIP_TYPE).data())), desk.game.scene
        at = at or square_at(pointer.point if pointer else desk.canvas.camera.centre)
        desk.toasts.dismiss("clipboard")
        if not desk.do(Paste(clip, at)):
            return
        if clip.creatures:
            desk.tools.use()
            desk.select(creature.id for creature in desk.game.scene.creatures[len(before.creatures) :])
        else:
            self._adjust.erasing = False
            desk.tools.use(self._adjust)
            self._adjust.pick(_pasted(clip, clip.offset_to(before, at), before, desk.game.scene))

    def _take(self) -> str:
        """Put what is picked, or else the selected creatures, on the clipboard, and say what that was."""
        desk, picked = self._desk, self._adjust.picked
        if not (picked or desk.selection):
            raise Refusal("Select creatures first, or pick part of the map with the Adjust tool (X).")
        data = QMimeData()
        data.setData(CLIP_TYPE, msgspec.json.encode(copy(desk.game, picked, () if picked else desk.selection)))
        QGuiApplication.clipboard().setMimeData(data)
        names = [creature.name for creature in desk.selected]
        return picked.summary() if picked else ", ".join(names) if len(names) < 4 else f"{len(names)} creatures"

    def _let_go(self) -> None:
        """With no display, Qt frees the clipboard after Python has gone, and crashes on data that Python made."""
        if self.holds_clip and QGuiApplication.platformName() == "offscreen":
            QGuiApplication.clipboard().clear()


def _decode(data: bytes) -> Clip:
    try:
        check_json_bounds(data)
        clip = msgspec.json.decode(data, type=Clip)
        check_values(clip)
    except (msgspec.DecodeError, FileProblem) as error:
        raise Refusal("What is on the clipboard is damaged, or from another version of Fivefoot.") from error
    return clip


def _pasted(clip: Clip, by: Square, before: Scene, after: Scene) -> Picked:
    """Pasted walls may have been split or merged, so they are found by where they lie."""
    lines = shapely.MultiLineString([(plus(wall.a, by), plus(wall.b, by)) for wall in clip.walls])
    shapely.prepare(lines)
    met = walls_meeting(after.walls, lines)
    walls = [wall for wall in met if shapely.dwithin(lines, shapely.LineString((wall.a, wall.b)).centroid, NEAR)]
    features = [f for kind in SHELVES for f in features_of(after, kind)[len(features_of(before, kind)) :]]
    return picking(*walls, *features).but(ground=frozenset((x + by[0], y + by[1]) for x, y, _, _ in clip.ground))
