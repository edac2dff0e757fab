"""Asking for the picture of a map that came without one."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from vtt.engine.map.backdrop import SetPicture
from vtt.errors import FileProblem
from vtt.model.features import Backdrop
from vtt.model.record import find
from vtt.model.scene import Scene
from vtt.ui.gm.importing import report
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.jobs import Progress

_PICTURES = "Pictures (*.png *.jpg *.jpeg *.webp);;All files (*)"


class MapPictures:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._files: dict[int, tuple[Path, str]] = {}  # by scene: the file that says how its picture lies, and its name
        desk.opened.connect(self._forget)

    def expect(self, file: Path) -> None:
        """The current scene came from this file, without its picture."""
        scene = self._desk.game.scene
        self._files[scene.id] = file, scene.name

    def choose(self, scene_id: int) -> None:
        desk, scene = self._desk, find(self._desk.game.scenes, scene_id)
        if scene is None:
            return
        known, name = self._files.get(scene_id, (None, ""))
        file = known if name == scene.name else None  # an id is used again once its scene is gone
        folder = str(file.parent) if file else ""
        chosen, _ = QFileDialog.getOpenFileName(desk.window, f"The picture of {scene.name}", folder, _PICTURES)
        if chosen:
            desk.session.inputs.add(Path(chosen))
            work = partial(_lay, Path(chosen), scene, file)
            desk.jobs.run(f"Opening {Path(chosen).name}", work, self._laid, key="map picture")

    def _laid(self, command: SetPicture) -> None:
        if self._desk.do(command):
            self._desk.toasts.show("The picture now lies under the map. Undo takes it away.", key=report.KEY)

    def _forget(self) -> None:
        self._files.clear()
        self._desk.jobs.cancel_key("map picture")


def _lay(picture: Path, scene: Scene, file: Path | None, progress: Progress) -> SetPicture:
    """As the map's own file says, or else stretched over the whole map."""
    from vtt.importers.common.beside import read_file, sound_picture
    from vtt.importers.opening import open_file

    try:
        data, (width, height) = sound_picture(read_file(picture))
    except FileProblem as error:
        raise FileProblem(f"Couldn't open {picture.name}. {error}") from error
    if file and file.is_file() and (game := (opened := open_file(file, progress, picture=picture)).game):
        same = (game.scene.columns, game.scene.rows) == (scene.columns, scene.rows)
        if same and (backdrop := game.scene.backdrop) and picture.resolve() in opened.inputs.files:
            return SetPicture(scene.id, game.pictures[backdrop.picture], backdrop)  # which may have been turned
    if min(width / scene.columns, height / scene.rows) < 1:
        raise FileProblem(f"{picture.name} is too small for this map: it has less than a pixel a square.")
    return SetPicture(scene.id, data, Backdrop("", (width, height), (width / scene.columns, height / scene.rows)))
