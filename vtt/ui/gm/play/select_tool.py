"""The everyday tool: select and move tokens, point at them for a ruling, and open doors."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from vtt.engine.map.walls import ToggleDoor
from vtt.engine.play.walk_up import is_fair_game
from vtt.geometry.squares import Square, centre
from vtt.geometry.walls import Wall
from vtt.model.creature import Creature
from vtt.model.links import Way
from vtt.model.record import find
from vtt.projection.marks.notes import area_notes, creature_notes
from vtt.projection.marks.walk_up import walk_up_marks
from vtt.projection.previews import Checking, Preview
from vtt.ui.gm.floors.going import go_through, hint_at_link, hint_for, way_under
from vtt.ui.gm.play.lookahead import Layer, LookAhead
from vtt.ui.gm.play.plan import MovePlan
from vtt.ui.gm.play.pointing import creature_at, door_at
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.previewing import SlowPreview
from vtt.ui.gm.shell.tool import Pointer, Tool
from vtt.ui.keys import ARROWS, ENTER, TAB, shifted, tabbed
from vtt.ui.widgets import Segments
from vtt.view.marks import Caption, Ghost, Mark, Path, Ring

_LAYERS: tuple[tuple[Layer, str, str], ...] = (
    ("reach", "Moves", "mdi6.shoe-print"),
    ("threat", "Threat (T)", "mdi6.alert-outline"),
    ("cover", "Cover (C)", "mdi6.shield-half-full"),
)


class SelectTool(Tool):
    name = "Select"
    icon = "mdi6.cursor-default-outline"
    key = "V"
    cursor = Qt.CursorShape.ArrowCursor

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.ahead = LookAhead(desk)
        self.plan: MovePlan | None = None
        self._crowd_routes = SlowPreview(desk)
        self._pressed: Pointer | None = None
        self._held: Creature | None = None
        self._was_selected = False
        self._box_to: Pointer | None = None
        self._pointed: int | None = None
        self._door: Wall | None = None
        self._way: Way | None = None
        self._square: Square | None = None  # under the pointer
        desk.selection_changed.connect(self._selection_changed)

    def hint(self) -> str:
        if self.plan and self.plan.attacks is not None:
            return "Let go to walk up and attack. Esc cancels."
        if self.plan:
            finish = "Let go to move." if self._pressed else "Arrows aim, Enter moves."
            return f"{finish} Space adds a waypoint, S takes the safest route, Alt ignores the rules, Esc cancels."
        if (pending := self.desk.game.scene.pending) and pending.prompt.passing:
            return "There is an offer of help in the Fight panel. Doing anything else declines it."
        if pending:
            return "Play is waiting for the question in the Fight panel. Space declines, or rolls."
        if self._door:
            return f"Click to {'close' if self._door.id in self.desk.game.scene.opened else 'open'} the door."
        if self._way:
            return hint_for(self.desk, self._way)
        if self.desk.selection:
            usual = "Drag to move, or onto an enemy to attack it. Point at another creature for distance and cover."
            return hint_at_link(self.desk) + usual
        if not self.desk.game.scene.creatures:
            return "Nobody is here yet. Right-click to add a creature, or take one from the Creatures panel."
        return "Click a token to select it, or a door to open it. The wheel zooms; right-drag pans."

    def options(self) -> QWidget:
        return Segments(_LAYERS, self.ahead.layer, self.show_layer)

    def show_layer(self, layer: Layer) -> None:
        self.ahead.layer = layer
        if self.desk.tools.active is not self:
            self.desk.tools.use(self)
        self.desk.tools.refresh_options()
        if layer != "reach" and len(self.desk.selection) != 1:
            self.desk.toasts.show(f"Select one creature to see its {layer} map.", key="refusal")
        self.show()

    def toggle_safest(self) -> None:
        if self.plan is None:
            self.desk.toasts.show("Press S while dragging a token to take the safest route.", key="refusal")
            return
        self.plan.safest = not self.plan.safest
        self.show()

    def cancel(self) -> bool:
        busy = bool(self.plan or self._pressed)
        self._reset()
        self.show()
        return busy

    def escape(self) -> None:
        if not self.cancel():
            self.desk.toasts.dismiss("line")
            self.desk.select(())

    def game_changed(self) -> None:
        self._way = None
        self._reset()
        self.show()

    def hover(self, pointer: Pointer) -> None:
        scene = self.desk.game.scene
        self._door, self._square = door_at(scene, pointer), pointer.square
        creature = None if self._door else creature_at(scene, pointer)
        self._way = None if self._door or creature else way_under(self.desk.game, pointer)
        active = self._door or creature or self._way
        self.desk.canvas.setCursor(Qt.CursorShape.PointingHandCursor if active else self.cursor)
        self._point_at(creature)

    def pointer_left(self) -> None:
        self._door = self._square = self._way = None
        self._point_at(None)

    def press(self, pointer: Pointer) -> None:
        self._reset()
        self._pressed = pointer
        scene = self.desk.game.scene
        self._door = door_at(scene, pointer)
        self._held = creature_at(scene, pointer)
        self._was_selected = self._held is not None and self._held.id in self.desk.selection
        if self._held and not self._door and not self._was_selected:
            self.desk.select((*self.desk.selection, self._held.id) if pointer.shift else (self._held.id,))

    def double_click(self, pointer: Pointer) -> None:
        scene = self.desk.game.scene
        if (creature := creature_at(scene, pointer)) and not door_at(scene, pointer) and not pointer.shift:
            self.desk.select((creature.id,))
            self.desk.edit_creature(creature)
        elif not (creature or door_at(scene, pointer)) and (way := way_under(self.desk.game, pointer)):
            go_through(self.desk, way)
        else:
            self.press(pointer)

    def drag(self, pointer: Pointer) -> None:
        start = self._pressed
        if start is None or not (self.plan or self._box_to or pointer.dragged_from(start)):
            return
        self._door = None
        if self._held is None:
            self._box_to = pointer
        else:
            if self._held.id not in self.desk.selection:
                self.desk.select((self._held.id,))
            self.plan = self.plan or MovePlan.of(self._held, self.desk.selection)
            self.plan.lifted = pointer.alt
            (x, y), (from_x, from_y) = pointer.square, start.square
            self.plan.aim(self.desk.game.scene, (self._held.at[0] + x - from_x, self._held.at[1] + y - from_y))
            over = creature_at(self.desk.game.scene, pointer)
            self.plan.target = over.id if over and is_fair_game(self.desk.game, self._held, over) else None
        self.show()

    def release(self, pointer: Pointer) -> None:
        self.drag(pointer)
        start, plan, box_to, held = self._pressed, self.plan, self._box_to, self._held
        self._reset()
        if start is None:
            return
        if plan:
            self._carry_out(plan)
        elif box_to:
            self._select_box(start, box_to)
        elif self._door:
            self.desk.do(ToggleDoor(self._door.id))
        elif held is None:
            self.desk.select(self.desk.selection if pointer.shift or way_under(self.desk.game, pointer) else ())
        elif self._was_selected:
            self.desk.select([id for id in self.desk.selection if id != held.id] if pointer.shift else [held.id])
        self.hover(pointer)

    def right_click(self, pointer: Pointer) -> bool:
        if self.plan:
            self.plan.toggle_waypoint()
            self.show()
        return self.plan is not None

    def key_press(self, event: QKeyEvent) -> bool:
        key = event.key()
        if key in ARROWS:
            self._arrow(ARROWS[key], planning=shifted(event))
        elif key in TAB and not self.plan:
            self._tab(event)
        elif self.plan and key == Qt.Key.Key_Space:
            self.plan.toggle_waypoint()
        elif self.plan and key in ENTER:
            plan = self.plan
            self._reset()
            self._carry_out(plan)
        else:
            return False
        self.show()
        return True

    def show(self) -> None:
        desk, game = self.desk, self.desk.game
        if desk.tools.active is not self:
            return
        self.takes = (Qt.Key.Key_Space,) if self.plan else ()
        previews: list[Preview] = [*self.ahead.outlook(moving=self.plan is not None and not self.plan.lifted)]
        marks: list[Mark] = []
        pointed = find(game.scene.creatures, self._pointed)
        if self.plan and self.plan.lifted:
            marks.append(Ghost(self.plan.leader.id, self.plan.to))
        elif self.plan and self.plan.attacks is not None:
            if not self.plan.slow(game):
                marks += walk_up_marks(game, self.plan.who, self.plan.attacks)
        elif self.plan:
            whole = self.plan.preview
            waits = self.plan.slow_to_preview(game) and not self._crowd_routes.ready(whole)
            previews.append(whole.but(who=whole.who[:1]) if waits else whole)
        elif self._pressed and self._box_to:
            (x1, y1), (x2, y2) = self._pressed.point, self._box_to.point
            marks.append(Path(((x1, y1), (x2, y1), (x2, y2), (x1, y2)), "selected", closed=True, dashed=True))
        elif pointed:
            notes = creature_notes(game, pointed)
            if len(desk.selection) == 1 and desk.selection[0] != pointed.id:
                previews.append(Checking(desk.selection[0], pointed.id, notes))
            elif notes:
                marks.append(Caption(pointed.centre, (pointed.name, *notes), clear=pointed.span / 2))
        elif self._door:
            middle = (self._door.a[0] + self._door.b[0]) / 2, (self._door.a[1] + self._door.b[1]) / 2
            marks.append(Ring(middle, 0.3, "selected"))
        elif self._square:
            marks += area_notes(game, self._square)
        desk.preview(*previews)
        desk.mark(*marks)

    def _reset(self) -> None:
        self.plan = self._pressed = self._held = self._box_to = None

    def _selection_changed(self) -> None:
        self.ahead.aim_at(None)
        if self._pressed is None:
            self.plan = None
        self._point_at(find(self.desk.game.scene.creatures, self._pointed))

    def _point_at(self, creature: Creature | None) -> None:
        self._pointed = creature.id if creature else None
        selected = self.desk.selected
        if creature and len(selected) == 1 and creature.opposes(selected[0]):
            self.ahead.aim_at(creature.id)
        self.show()

    def _carry_out(self, plan: MovePlan) -> None:
        if plan.goes_nowhere:
            return
        if plan.slow(self.desk.game):
            self.desk.do_in_background("Moving", plan.command)
        else:
            self.desk.do(plan.command)

    def _select_box(self, start: Pointer, end: Pointer) -> None:
        (left, right), (top, bottom) = (sorted(pair) for pair in zip(start.point, end.point, strict=True))
        creatures = self.desk.game.scene.creatures
        inside = [c.id for c in creatures if left <= c.centre[0] <= right and top <= c.centre[1] <= bottom]
        self.desk.select((*self.desk.selection, *inside) if end.shift else inside)

    def _arrow(self, step: Square, *, planning: bool) -> None:
        selected, canvas = self.desk.selected, self.desk.canvas
        if not selected:
            x, y = canvas.camera.centre
            canvas.centre_on((x + 2 * step[0], y + 2 * step[1]))
            return
        plan = self.plan or MovePlan.of(selected[0], self.desk.selection)
        plan.aim(self.desk.game.scene, (plan.to[0] + step[0], plan.to[1] + step[1]))
        self._pointed = self._square = None
        canvas.reveal(centre(plan.to, plan.leader.span))
        if planning or self.plan:
            self.plan = plan
        else:
            self._carry_out(plan)

    def _tab(self, event: QKeyEvent) -> None:
        selected = self.desk.selected
        if creature := tabbed(self.desk.game.scene.creatures, selected[0] if selected else None, event):
            self.desk.select((creature.id,))
            self.desk.canvas.reveal(creature.centre)
