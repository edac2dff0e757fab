"""Finding the walls in a map's picture, and correcting the draft of them."""

from functools import partial
from typing import TYPE_CHECKING

from vtt.model.record import find
from vtt.model.scene import Scene
from vtt.ui.gm.draw.bold_walls import hairlines
from vtt.ui.gm.shell.actions import Action
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Tool
from vtt.ui.jobs import Progress

if TYPE_CHECKING:
    from vtt.engine.map.tracing import DraftWalls

_KEY = "tracing"
_TRACE, _REVIEW = "Trace the walls", "Review the traced walls"


def install(desk: Desk) -> None:
    tracer = _Tracer(desk)
    desk.trace_walls = tracer.start
    desk.trace_and_accept = partial(tracer.start, accept=True)
    desk.changed.connect(tracer.follow)
    desk.tools.switched.connect(tracer.outline)
    desk.opened.connect(tracer.begin_afresh)
    desk.actions.add(
        Action(
            "Map",
            _TRACE,
            tracer.start,
            icon="mdi6.auto-fix",
            group=25,
            enabled=lambda: desk.game.scene.backdrop is not None,
            wording=lambda: _REVIEW if desk.game.scene.tracing else _TRACE,
        )
    )


class _Tracer:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._scene = desk.game.scene  # as it last was
        self._tool: Tool | None = None

    def start(self, *, accept: bool = False) -> None:
        desk, scene = self._desk, self._desk.game.scene
        if scene.tracing:
            self._review()
        elif scene.backdrop and not scene.backdrop.fitted:
            desk.actions.trigger("Fit the grid")
            desk.toasts.show("Fit the grid first: walls are found by their size against a square.", key=_KEY)
        elif scene.backdrop:
            work = partial(_trace, scene, desk.game.pictures[scene.backdrop.picture])
            desk.jobs.run("Tracing the walls", work, self._accept if accept else self._traced, key=_KEY)

    def begin_afresh(self) -> None:
        self._desk.jobs.cancel_key(_KEY)
        self._remind()

    def follow(self) -> None:
        """A draft that arrives or changes, as by an undo, brings its tool out."""
        was, scene = self._scene, self._desk.game.scene
        self._scene = scene
        if not (scene.tracing or was.tracing):
            return
        self.outline()
        if scene.id != was.id or not scene.tracing:
            self._remind()
        elif scene.tracing is not was.tracing and scene.backdrop is was.backdrop:
            self._review()

    def outline(self) -> None:
        """While its tool is put away, a draft shows faintly."""
        away = self._desk.tools.active is not self._tool
        self._desk.mark(*hairlines(self._desk.game.scene.tracing if away else ()), owner=_KEY)

    def _remind(self) -> None:
        self._desk.toasts.dismiss(_KEY)
        if self._desk.game.scene.tracing:
            text = "This map's traced walls are still a draft, and stop nothing."
            self._desk.toasts.show(text, ("Review them", self._review), key=_KEY)

    def _review(self) -> None:
        from vtt.ui.gm.tracing.review_tool import ReviewTool

        self._desk.toasts.dismiss(_KEY)
        if self._desk.tools.active is not self._tool:
            self._tool = ReviewTool(self._desk)
            self._desk.tools.use(self._tool)

    def _traced(self, command: "DraftWalls") -> None:
        desk, scene = self._desk, find(self._desk.game.scenes, command.scene)
        if scene and desk.do(command) and scene.id != desk.game.current:
            desk.toasts.show(f"The walls of {scene.name} are traced, and wait there as a draft.", key=_KEY)

    def _accept(self, command: "DraftWalls") -> None:
        from vtt.engine.map.tracing import AddTracedWalls

        if find(self._desk.game.scenes, command.scene) and self._desk.do(AddTracedWalls(command)):
            self._desk.toasts.show(self._desk.game.log[-1].text, key=_KEY)


def _trace(scene: Scene, picture: bytes, progress: Progress) -> "DraftWalls":
    from vtt.engine.map.tracing import DraftWalls
    from vtt.pictures.tracing.finding import find_walls

    assert scene.backdrop
    size = scene.columns, scene.rows
    found = find_walls(picture, scene.backdrop, size, lambda done: progress(done, "Tracing the walls"))
    return DraftWalls(scene.id, scene.backdrop, size, found)
