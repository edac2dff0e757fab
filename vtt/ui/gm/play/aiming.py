"""Aiming an area with the pointer or the keys. Subclasses say what happens when it is let go."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from vtt.combat.rolls.plans import Plan
from vtt.geometry.squares import FEET_PER_SQUARE, Point
from vtt.limits import FEET
from vtt.model.area import Area
from vtt.model.creature import Creature
from vtt.model.tasks import Use
from vtt.projection.players.view import seen_by_players
from vtt.projection.previews import Aiming
from vtt.projection.turn.offers import helps
from vtt.projection.turn.placements import best_placements
from vtt.tactics.knowledge.game import believed
from vtt.ui.gm.play.pointing import snapped
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer, Tool
from vtt.ui.jobs import Progress
from vtt.ui.keys import ARROWS, CONFIRM, TAB, tabbed
from vtt.ui.widgets import LengthBox, describe
from vtt.view.turn import AreaTemplate

_JOB = "best placement"
_DIRECTED = ("cone", "line")


class AimingTool(Tool):
    takes: tuple[Qt.Key, ...] = (Qt.Key.Key_Space,)

    def __init__(self, desk: Desk, template: AreaTemplate) -> None:
        super().__init__(desk)
        self.template = template
        self.range: int | None = None
        self.use: Use | None = None  # the ability that is being aimed, if it is one
        self.height: int | None = None  # None is that of whoever it is aimed at
        self.area: Area | None = None
        self.objection = ""  # why the rules would refuse it where it is
        self.frozen = False  # while a form asks what the area does
        self._spot: Point | None = None
        self._origin: Point | None = None  # of a cone or a line that is being dragged out from a point
        self._best: list[Area] = []
        self._private = False  # it was placed with the GM's knowledge, and the pointer has not moved it since

    @property
    def caster(self) -> Creature | None:
        selected = self.desk.selected
        return selected[0] if len(selected) == 1 else None

    @property
    def _drawn_out(self) -> bool:
        """It is given a start and then a direction."""
        return self.template.shape in _DIRECTED and (self.caster is None or self.template.placed)

    @property
    def _turned(self) -> bool:
        """It starts from its caster, and is only given a direction."""
        template = self.template
        directed = template.shape in _DIRECTED or (template.shape == "cube" and template.from_caster)
        return directed and self.caster is not None and not template.placed

    @property
    def _fixed(self) -> bool:
        template = self.template
        round_caster = template.shape == "burst" or (template.shape == "blast" and template.from_caster)
        return round_caster and self.caster is not None and not template.placed

    def commit(self, area: Area) -> None:
        raise NotImplementedError

    def hint(self) -> str:
        if self.area in self._best:
            place = self._best.index(self.area) + 1
            catch = "most foes and no ally" if self._hostile else "most allies and no foe"
            catch += ", on your map alone" if self._private else " that the party knows of"
            return f"Best placement {place} of {len(self._best)}: {catch}. Tab for the next, Enter takes it."
        if self._fixed and self.use:
            return "It needs no aiming: click anywhere, or press Enter. Esc cancels."
        if self._drawn_out and self.template.placed:
            first = "Click where it starts, or press Tab for the best placement. Alt leaves the grid."
            return "Now click the way that it runs. Esc starts again." if self._origin else first
        if self._drawn_out:
            return "Drag from where it starts, or select its caster first. Alt leaves the grid."
        if self.caster is None:
            return "Click where it lands; Alt leaves the grid. With a caster selected, Tab finds the best placement."
        if self.area and self.area.elevation:
            height = self.desk.game.rules.grid.length(self.area.elevation)
            return f"It is aimed {height} above the ground. Click, or change its Height. Esc cancels."
        return "Aim and click, or press Tab for the best placement. Arrows nudge, Alt leaves the grid, Esc cancels."

    @property
    def _hostile(self) -> bool:
        return not (self.use and helps(Plan(self.desk.game, self.use)))

    def height_box(self) -> LengthBox:
        def lift(feet: int) -> None:
            self.height = None if feet < 0 else feet
            self._aim()

        shown = -FEET_PER_SQUARE if self.height is None else self.height
        box = LengthBox("Height", self.desk.game.rules.grid, shown, -FEET_PER_SQUARE, FEET, lift)
        box.setSpecialValueText("auto")
        describe(box, "Height", "Of its origin, above the ground. On auto, that of the creature that you point at.")
        box.entered.connect(self.desk.canvas.setFocus)
        return box

    def enter(self) -> None:
        self.retemplate(self.template)

    def leave(self) -> None:
        self.desk.jobs.cancel_key(_JOB)
        self.area = self._spot = self._origin = None
        self._private = False

    def cancel(self) -> bool:
        dragging, self._origin = self._origin is not None, None
        self._aim()
        return dragging

    def game_changed(self) -> None:
        self.retemplate(self.template)

    def retemplate(self, template: AreaTemplate) -> None:
        self.template, self._best = template, []
        self.desk.jobs.cancel_key(_JOB)
        self._aim()

    def hover(self, pointer: Pointer) -> None:
        directed = self._turned or self._origin is not None
        spot = pointer.point if directed and pointer.alt else snapped(pointer)
        if not self.frozen and (spot != self._spot or self.area not in self._best):
            self._spot, self._private = spot, False
            self._aim(pointer.point)

    def press(self, pointer: Pointer) -> None:
        if self._drawn_out and not (self.template.placed and (self._origin or self._is_best(pointer))):
            self._origin = snapped(pointer)
        self.hover(pointer)

    def drag(self, pointer: Pointer) -> None:
        self.hover(pointer)

    def release(self, pointer: Pointer) -> None:
        self.hover(pointer)
        if self.template.placed and self._origin == snapped(pointer):
            return  # a second click gives the direction
        self._origin = None
        if self.area:
            self.commit(self.area)

    def key_press(self, event: QKeyEvent) -> bool:
        key = event.key()
        if key in TAB:
            self._next_best(event)
        elif key in ARROWS:
            starting = self.template.placed and self._origin is None
            x, y = (self.area and ((not starting and self.area.toward) or self.area.at)) or self._start()
            self._spot = x + ARROWS[key][0], y + ARROWS[key][1]
            self._aim()
        elif key in CONFIRM and self.area and self.template.placed and not (self._origin or self.area in self._best):
            self._origin = self.area.at
        elif key in CONFIRM and self.area:
            self.commit(self.area)
        else:
            return False
        return True

    def show(self) -> None:
        action = self.use.action if self.use and self.use.weapon is None else ""
        self.desk.preview(*([Aiming(self.area, self._private, action, objection=self.objection)] if self.area else []))

    def best_placement(self) -> None:
        game, caster, template = self.desk.game, self.caster, self.template
        if caster is None:
            self.desk.toasts.show("Select the caster first, so that it is known who is a foe.", key="refusal")
            return
        seen = seen_by_players(game)
        own = caster.side == "party" and caster.id in seen

        def search(_: Progress) -> list[Area]:
            # The party aims by what it knows. Anyone else aims by what the GM knows, out of the players' sight.
            return best_placements(believed(game, seen) if own else game, caster, template, self.range, self.use)

        def done(found: list[Area]) -> None:
            self._best, self._private = found, not own
            if found:
                self._take(self._best[0])
            else:
                self._spot = None
                self._aim()
                catch = "a foe and spares every ally" if self._hostile else "an ally and no foe"
                self.desk.toasts.show(f"No placement catches {catch}.", key="refusal")

        self.desk.jobs.run("Looking for the best placement", search, done, key=_JOB)

    def _is_best(self, pointer: Pointer) -> bool:
        """A best placement is on show, and the pointer has not left it since."""
        return self.area in self._best and snapped(pointer) == self._spot

    def _next_best(self, event: QKeyEvent) -> None:
        if area := tabbed(self._best, self.area, event):
            self._take(area)
        else:
            self.best_placement()

    def _take(self, area: Area) -> None:
        self.area, self._origin = area, None
        if spot := area.at or area.toward:
            self.desk.canvas.reveal(spot)
        self.show()

    def _start(self) -> Point:
        x, y = self.caster.centre if self.caster else self.desk.canvas.camera.centre
        return (x, y) if self.caster else (math.floor(x), math.floor(y))

    def _aim(self, side: Point | None = None) -> None:
        if not self.frozen:
            self.area = self._area(side)
            self.show()

    def _height_at(self, point: Point) -> int:
        """A flier that the players can't see doesn't lift it, as their screen would show what it then missed."""
        if self.height is not None:
            return self.height
        game, (x, y) = self.desk.game, point
        here = [c for c in game.scene.creatures if 0 <= x - c.at[0] <= c.span and 0 <= y - c.at[1] <= c.span]
        if not any(creature.elevation for creature in here):
            return 0
        seen = seen_by_players(game)
        here.sort(key=lambda c: (math.dist(c.centre, point), -c.elevation))
        return next((creature.elevation for creature in here if creature.id in seen), 0)

    def _area(self, side: Point | None) -> Area | None:
        template, caster, spot, scene = self.template, self.caster, self._spot, self.desk.game.scene
        area = Area(template.shape, template.feet, splash=template.splash, caster=caster.id if caster else None)
        area = area.but(width=template.width, high=template.high)
        if self._fixed:
            return area
        if spot is None:
            return None
        if caster and self._turned:
            return area.but(toward=spot) if spot != caster.centre else None
        at = self._origin or spot
        if not (0 <= at[0] <= scene.columns and 0 <= at[1] <= scene.rows):
            return None
        # Only the side matters, and rounding it keeps the preview still while the pointer drifts.
        lean = (
            (at[0] + math.copysign(0.1, side[0] - at[0]), at[1] + math.copysign(0.1, side[1] - at[1])) if side else None
        )
        area = area.but(at=at, pointer=lean, elevation=self._height_at(at if self._origin else side or at))
        if template.shape in _DIRECTED:
            return area.but(toward=spot if spot != at else (at[0] + 1, at[1]))
        return area.but(shape="blast") if template.shape == "burst" else area
