"""Making a link with a click on each floor, and changing one."""

from typing import Any

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from vtt.engine.command import Together
from vtt.engine.floors.links import AddLink, EditLink, RemoveLink, check_end
from vtt.engine.scenes import GoToScene
from vtt.errors import Refusal
from vtt.geometry.squares import Square
from vtt.model.links import End, Link, LinkKind, Way
from vtt.model.record import find
from vtt.ui.gm.draw.controls import bar, divider, named, palette
from vtt.ui.gm.floors.going import way_under
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer, Tool
from vtt.ui.keys import ERASE
from vtt.ui.widgets import Item, Segments, check_box, combo_box, narrowed
from vtt.view.marks import Squares

_KINDS: tuple[tuple[LinkKind, str, str], ...] = (
    ("stairs", "Stairs", "mdi6.stairs"),
    ("ladder", "Ladder", "mdi6.ladder"),
    ("trapdoor", "Trapdoor", "mdi6.window-shutter"),
    ("portal", "Portal", "mdi6.record-circle-outline"),
)
_WAYS = ((True, "Down", "mdi6.arrow-down"), (False, "Up", "mdi6.arrow-up"))
_NOWHERE = End(0, (0, 0))


class LinkTool(Tool):
    name = "Stairs"
    icon = "mdi6.stairs"
    key = "Shift+L"
    group = 1

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._next = Link(0, _NOWHERE, _NOWHERE)  # what the next new one is like
        self._goal: int | None = None  # the scene that the GM has chosen for its other end
        self._start: End | None = None
        self._picked: Way | None = None
        self._pressed: Way | None = None
        self._square: Square | None = None
        self._scene = 0

    def hint(self) -> str:
        game = self.desk.game
        if self._start:
            return f"Click where it comes out in {game.scene.name}. PgUp and PgDown change the scene; Esc cancels."
        if self._picked:
            return "Drag it to move this end, change it in the bar above, or press Delete. Esc lets go of it."
        more = "" if game.scenes[1:] else " For another floor, add a scene first: Map > New scene."
        return f"Click where it starts, or click a link to change it.{more}"

    def options(self) -> QWidget:
        way, scenes = self._picked or Way(self._next), self.desk.game.scenes
        items: list[Item] = [
            palette(_KINDS, way.link.kind, lambda kind: self._set(kind=kind)),
            Segments(_WAYS, way.down, lambda down: self._set(down=down != way.back)),
            divider(),
            check_box("Secret", way.link.secret, lambda on: self._set(secret=on), "The players see nothing of it"),
            check_box("One way", way.link.one_way, self._set_one_way, "There is no way back"),
        ]
        if not (self._picked or self._start):
            choices = [(s.id, "This scene" if s.id == self.desk.game.current else s.name) for s in scenes]
            items.append(named("To", narrowed(combo_box("Leads to", choices, self._goal_scene(), self._aim), 150)))
        return bar(*items)

    def edit(self, way: Way) -> None:
        self.desk.tools.use(self)
        self._pick(way)

    def enter(self) -> None:
        self._scene = self.desk.game.current

    def cancel(self) -> bool:
        busy, self._start = bool(self._start or self._picked), None
        self._pick(None)
        return busy

    def escape(self) -> None:
        start = self._start
        super().escape()
        if start:
            self.desk.do(GoToScene(start.scene))

    def game_changed(self) -> None:
        game, was = self.desk.game, self._picked
        if self._start and find(game.scenes, self._start.scene) is None:
            self._start = None
        link = find(game.links, was.link.id) if was else None
        way = Way(link, was.back) if link and was else None
        if way != was or game.current != self._scene:
            self._scene = game.current
            self._pick(way if way and way.here.scene == game.current else None)

    def show(self) -> None:
        game, ends = self.desk.game, (self._start, self._picked and self._picked.here)
        chosen = frozenset(end.at for end in ends if end and end.scene == game.current)
        pointed = frozenset([self._square] if self._square and game.scene.holds(self._square) else ())
        self.desk.mark(Squares(chosen, "selected"), Squares(pointed - chosen, "edit"))

    def hover(self, pointer: Pointer) -> None:
        self._square = pointer.square
        self.show()

    drag = hover

    def pointer_left(self) -> None:
        self._square = None
        self.show()

    def press(self, pointer: Pointer) -> None:
        self._pressed = None if self._start else way_under(self.desk.game, pointer)
        if self._pressed:
            self._pick(self._pressed)

    def release(self, pointer: Pointer) -> None:
        desk, way = self.desk, self._pressed
        end, self._pressed = End(desk.game.current, pointer.square), None
        if way:
            desk.do(EditLink(way.link.but(end=end) if way.back else way.link.but(start=end)))
        elif self._picked:
            self._pick(None)
        elif start := self._start:
            if desk.do(Together((AddLink(self._next.but(start=start, end=end)), GoToScene(start.scene)))):
                self.cancel()
        elif desk.game.scene.holds(end.at):
            self._begin(end)

    def key_press(self, event: QKeyEvent) -> bool:
        if self._picked and event.key() in ERASE:
            self.desk.do(RemoveLink(self._picked.link.id))
            return True
        return False

    def _begin(self, start: End) -> None:
        try:
            check_end(self.desk.game, start, self.desk.game.links)
        except Refusal as refusal:
            self.desk.toasts.show(str(refusal), key="refusal")
            return
        self._start = start
        self.desk.do(GoToScene(self._goal_scene()))
        self._pick(None)

    def _goal_scene(self) -> int:
        """The next in the list, or for the last scene the one before it."""
        ids = [scene.id for scene in self.desk.game.scenes]
        place = ids.index(self.desk.game.current)
        return self._goal if self._goal in ids else ids[place + 1 if ids[place + 1 :] else place - 1]

    def _aim(self, scene: int) -> None:
        self._goal = scene
        self.desk.canvas.setFocus()

    def _pick(self, way: Way | None) -> None:
        self._picked, self._goal, self.takes = way, None, ERASE if way else ()
        if self.desk.tools.active is self:
            self.desk.tools.refresh_options()
            self.show()

    def _set(self, **changes: Any) -> None:
        if self._picked:
            self.desk.do(EditLink(self._picked.link.but(**changes)))
        else:
            self._next = self._next.but(**changes)

    def _set_one_way(self, on: bool) -> None:
        """It leads away from the end that the GM is looking at."""
        way = self._picked
        if on and way and way.back:
            self._picked = Way(way.link)
            self._set(one_way=True, start=way.here, end=way.there, down=way.down)
        else:
            self._set(one_way=on)
