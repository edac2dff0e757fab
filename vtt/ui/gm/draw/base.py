"""What the drawing tools share."""

import math

import shapely

from vtt.engine.map.picking import walls_meeting
from vtt.geometry.squares import FEET_PER_SQUARE, Point, Square
from vtt.model.scene import Scene
from vtt.ui.gm.draw.bold_walls import traced
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer, Tool
from vtt.view.marks import Caption, Mark, Path, Ring, Role

_REACH_PIXELS = 8


def reach(pointer: Pointer) -> float:
    """What counts as near the pointer, in squares."""
    return _REACH_PIXELS / pointer.scale


def unsnapped(pointer: Pointer) -> bool:
    """Either key, because some desktops keep Alt and a drag for moving windows."""
    return pointer.alt or pointer.ctrl


def dot(point: Point, pointer: Pointer, role: Role = "edit") -> Ring:
    return Ring(point, 4 / pointer.scale, role, filled=True)


def box_mark(first: Point, second: Point, role: Role = "edit", *, filled: bool = True, dashed: bool = False) -> Path:
    corners = first, (second[0], first[1]), second, (first[0], second[1])
    return Path(corners, role, closed=True, filled=filled, dashed=dashed)


def smoothed(points: list[Point], tolerance: float) -> tuple[Point, ...]:
    """A freehand line, without the points that make no visible difference."""
    line = shapely.LineString(points * 2 if len(points) == 1 else points).simplify(tolerance)
    return tuple((x, y) for x, y in shapely.get_coordinates(line).tolist())


class DrawingTool(Tool):
    """Keeps where the button went down, and shows `preview` after every event."""

    group = 1
    traces_walls = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.pressed: Pointer | None = None
        self.dragging = False
        self._map: tuple[int, int, int] | None = None

    @property
    def scene(self) -> Scene:
        return self.desk.game.scene

    def preview(self, pointer: Pointer | None) -> list[Mark]:
        return []

    def begin(self, pointer: Pointer) -> None:
        """The button went down."""

    def carry_on(self, pointer: Pointer) -> None:
        """The pointer moved with the button down."""

    def finish(self, pointer: Pointer) -> None:
        """The button came up. `pressed` and `dragging` still tell how it got there."""

    def forget(self) -> bool:
        """Drop whatever outlasts a press, and say whether there was any."""
        return False

    def show(self) -> None:
        if self.desk.tools.active is self:
            walls = traced(self.scene.walls) if self.traces_walls and self.scene.backdrop else ()
            self.desk.mark(*walls, *self.preview(self.desk.canvas.pointer))

    def enter(self) -> None:
        self._map = self._which_map()
        self.show()

    def leave(self) -> None:
        self.pressed, self.dragging = None, False
        self.forget()

    def cancel(self) -> bool:
        busy = self.pressed is not None or self.forget()
        self.pressed, self.dragging = None, False
        self.show()
        return busy

    def game_changed(self) -> None:
        if self._map != self._which_map():
            self.leave()
            self.enter()
            self.desk.tools.refresh_options()
        self.show()

    def hover(self, pointer: Pointer) -> None:
        self.show()

    def pointer_left(self) -> None:
        self.show()

    def press(self, pointer: Pointer) -> None:
        self.pressed, self.dragging = pointer, False
        self.begin(pointer)
        self.show()

    def drag(self, pointer: Pointer) -> None:
        if self.pressed:
            self.dragging = self.dragging or pointer.dragged_from(self.pressed)
            self.carry_on(pointer)
        self.show()

    def release(self, pointer: Pointer) -> None:
        if self.pressed:
            self.dragging = self.dragging or pointer.dragged_from(self.pressed)
            self.carry_on(pointer)
            self.finish(pointer)
        self.pressed, self.dragging = None, False
        self.show()

    def on_map(self, point: Point) -> Point:
        scene = self.scene
        return max(0.0, min(point[0], scene.columns)), max(0.0, min(point[1], scene.rows))

    def square_on_map(self, pointer: Pointer) -> Square:
        (x, y), scene = pointer.square, self.scene
        return max(0, min(x, scene.columns - 1)), max(0, min(y, scene.rows - 1))

    def to_grid(self, pointer: Pointer, step: float) -> Point:
        """With a step of 0, or a key held, the point stays where it is."""
        step = 0.001 if unsnapped(pointer) or not step else step
        x, y = self.on_map(pointer.point)
        return round(round(x / step) * step, 3), round(round(y / step) * step, 3)

    def snapped(self, pointer: Pointer, step: float, but: Point | None = None) -> Point:
        """To the end of a wall if one is near; else to the grid; or, off the grid, onto a wall, to leave no gap."""
        spot, near = shapely.Point(pointer.point), min(reach(pointer), 0.4)
        walls = [wall for wall in walls_meeting(self.scene.walls, spot, near) if but not in (wall.a, wall.b)]
        ends = [end for wall in walls for end in (wall.a, wall.b) if math.dist(end, pointer.point) <= near]
        if ends:
            return self.on_map(min(ends, key=lambda end: math.dist(end, pointer.point)))
        if walls and (unsnapped(pointer) or not step):
            lines = shapely.MultiLineString([(wall.a, wall.b) for wall in walls])
            x, y = shapely.shortest_line(lines, spot).coords[0]
            return self.on_map((x, y))
        return self.to_grid(pointer, step)

    def length(self, squares: float) -> str:
        return self.desk.game.rules.grid.length(squares * FEET_PER_SQUARE)

    def size_caption(self, first: Point, second: Point) -> Caption:
        across, down = abs(second[0] - first[0]), abs(second[1] - first[1])
        squares = f"{round(across, 1):g} × {round(down, 1):g} squares"
        return Caption(second, (squares, f"{self.length(across)} × {self.length(down)}"), "edit")

    def _which_map(self) -> tuple[int, int, int]:
        return self.scene.id, self.scene.columns, self.scene.rows
