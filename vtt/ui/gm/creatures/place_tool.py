"""Setting creatures of the library down on the map, one for each click."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from vtt.engine.command import Command
from vtt.engine.creatures.from_library import PlaceParty
from vtt.engine.creatures.roster import AddCreature
from vtt.geometry.squares import Point, Square
from vtt.model.creature import Creature
from vtt.model.scene import Scene
from vtt.tactics.movement.space import free_square_near
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer, Tool
from vtt.ui.keys import ENTER
from vtt.ui.widgets import label
from vtt.view.marks import Caption, Squares

Member = tuple[Creature, bytes | None]


@dataclass
class Placement:
    rolled: bool = False
    hidden: bool = False


def corner_under(scene: Scene, span: int, point: Point) -> Square:
    """Where a creature's space starts if its middle is at the point, or as near to it as the map reaches."""
    x, y = (math.floor(part - (span - 1) / 2) for part in point)
    return max(0, min(x, scene.columns - span)), max(0, min(y, scene.rows - span))


class _Placing(Tool):
    name = "Place"
    takes = ENTER

    def __init__(self, desk: Desk, creature: Creature, title: str) -> None:
        super().__init__(desk)
        self.creature, self.title = creature, title
        self._shown: Square | None = None

    def command(self, at: Square) -> Command:
        raise NotImplementedError

    def options(self) -> QWidget:
        return label(self.title)

    def hover(self, pointer: Pointer) -> None:
        wanted = self._corner(pointer)
        if wanted != self._shown:
            self._shown = wanted
            at = wanted and free_square_near(self.desk.game, self.creature, wanted)
            if at is None:
                self.desk.mark()
            else:
                there = self.creature.but(at=at)
                caption = Caption(there.centre, (self.title,), clear=there.span / 2)
                self.desk.mark(Squares(frozenset(there.squares), "edit"), caption)

    drag = hover

    def release(self, pointer: Pointer) -> None:
        if at := self._corner(pointer):
            self.place(at)

    def place(self, at: Square) -> bool:
        count = len(self.desk.game.scene.creatures)
        if done := self.desk.do(self.command(at)):
            self.desk.select(creature.id for creature in self.desk.game.scene.creatures[count:])
        return done

    def pointer_left(self) -> None:
        self._shown = None
        self.desk.mark()

    game_changed = pointer_left

    def right_click(self, pointer: Pointer) -> bool:
        self.desk.tools.use()
        return True

    def key_press(self, event: QKeyEvent) -> bool:
        canvas = self.desk.canvas
        if event.key() in self.takes:
            self.release(canvas.pointer or canvas.pointer_at(QPointF(canvas.rect().center())))
        return event.key() in self.takes

    def _corner(self, pointer: Pointer) -> Square | None:
        scene = self.desk.game.scene
        return corner_under(scene, self.creature.span, pointer.point) if scene.holds(pointer.square) else None


class PlaceTool(_Placing):
    def __init__(self, desk: Desk, member: Member, manner: Placement) -> None:
        super().__init__(desk, member[0], member[0].name)
        self._picture, self._manner = member[1], manner

    def hint(self) -> str:
        return f"Each click places one {self.title}. Esc or a right click stops."

    def command(self, at: Square) -> Command:
        hero = self.creature.side == "party"
        creature = self.creature.but(hidden=self._manner.hidden and not hero)
        return AddCreature(creature, at, self._picture, rolled=self._manner.rolled and not hero)

    def place(self, at: Square) -> bool:
        """There is only one of each hero."""
        if (done := super().place(at)) and self.creature.side == "party":
            self.desk.tools.use()
        return done


class PartyTool(_Placing):
    def __init__(self, desk: Desk, members: tuple[Member, ...]) -> None:
        super().__init__(desk, Creature(0, "", side="party"), "The party")
        self._members = members

    def hint(self) -> str:
        return "Click where the party gathers. Esc stops."

    def command(self, at: Square) -> Command:
        return PlaceParty(self._members, at)

    def place(self, at: Square) -> bool:
        done = super().place(at)
        self.desk.tools.use()
        return done
