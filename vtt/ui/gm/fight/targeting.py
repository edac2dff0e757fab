"""Taking an offer: choose it, then point at whom or where."""

from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from vtt.geometry.squares import Point, Square, block, centre
from vtt.model.area import Area
from vtt.model.creature import Creature
from vtt.model.record import find
from vtt.projection.marks.areas import squares_in_range
from vtt.projection.players.view import seen_by_players
from vtt.projection.previews import Checking
from vtt.projection.turn.offers import actions_to_name, offer_for
from vtt.ui.gm.fight.attempt import TIER_KEYS, Attempt
from vtt.ui.gm.play.aiming import AimingTool
from vtt.ui.gm.play.pointing import creature_at
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer, Tool
from vtt.ui.keys import ARROWS, CONFIRM, TAB, tabbed
from vtt.view.marks import Badge, Caption, Ghost, Mark, Path, Ring, Role, Squares
from vtt.view.sheet import Entry
from vtt.view.turn import Offer, OptionView


class _OfferTool(Tool):
    takes = CONFIRM

    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt.desk)
        self.attempt = attempt
        self.name = f"{attempt.actor.name}: {attempt.offer.label}"
        attempt.changed.connect(self.show)

    def game_changed(self) -> None:
        self.desk.tools.use()

    def confirm(self) -> None:
        self.attempt.make()

    def _from_area(self, to: Point, clear: float, lines: tuple[str, ...]) -> list[Mark]:
        """A ruling on a range that isn't measured from its user."""
        role: Role = "bad" if self.attempt.taken.why_not else "good"
        origin = self.attempt.offer.origin
        line = [Path((origin, to), role, arrow=True)] if origin and origin != to else []
        return [*line, *([Caption(to, lines, role, clear)] if lines else [])]


def _steps_tier(attempt: Attempt, event: QKeyEvent) -> bool:
    if event.key() in TIER_KEYS:
        attempt.step_tier(TIER_KEYS[event.key()])
    return event.key() in TIER_KEYS


class CreatureTargeting(_OfferTool):
    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        self._pinned = False
        self._last_seen: int | None = None

    @property
    def _several(self) -> bool:
        return self.attempt.taken.targets > 1

    def hint(self) -> str:
        left = self.attempt.taken.targets - len(self.attempt.picked)
        if self._several and self.attempt.offer.darts:
            return f"Click a target for each: {left} to go. Enter shares the rest among those; a right click undoes."
        if self._several:
            return f"Click each target: up to {left} more. Enter goes with those picked; a second click takes one back."
        if group := self.attempt.group:
            return f"Click the target, and all {len(group)} attack it from where they stand. Esc cancels."
        if self.attempt.other_weapons:
            return "Click the target. For a second one, Shift+click it first, or choose it in the panel."
        return "Click the target, or Tab to it and press Enter. Right-click holds it while you switch modifiers."

    def enter(self) -> None:
        if candidates := self.attempt.candidates():
            self.attempt.change(target=candidates[0])

    def hover(self, pointer: Pointer) -> None:
        creature = creature_at(self.desk.game.scene, pointer)
        second = pointer.shift and self.attempt.other_weapons
        if creature and not (self._pinned or second) and (self.attempt.offer.helps or creature != self.attempt.actor):
            self.attempt.change(target=creature.id)

    def release(self, pointer: Pointer) -> None:
        creature = creature_at(self.desk.game.scene, pointer)
        if creature and pointer.shift and self.attempt.other_weapons:
            self.attempt.aim_blow(0, creature.id)
        elif creature:
            self.attempt.change(target=creature.id)
            self._choose(creature.id)

    def _choose(self, target: int) -> None:
        if not self._several:
            self.attempt.picked.clear()
        if not self._several or self.attempt.pick(target):
            self.confirm()

    def right_click(self, pointer: Pointer) -> bool:
        if self.attempt.picked:
            self.attempt.unpick()
            return True
        creature = creature_at(self.desk.game.scene, pointer)
        self._pinned = creature is not None
        if creature:
            self.attempt.change(target=creature.id)
        return True

    def key_press(self, event: QKeyEvent) -> bool:
        if event.key() in TAB:
            candidates, now = self.attempt.candidates(), self.attempt.command.target
            self.attempt.change(target=tabbed(candidates, now if now in candidates else self._last_seen, event))
            if target := find(self.desk.game.scene.creatures, self.attempt.command.target):
                self.desk.canvas.reveal(target.centre)
        elif event.key() == Qt.Key.Key_Space and self._several and self.attempt.command.target is not None:
            self._choose(self.attempt.command.target)
        elif event.key() in CONFIRM and self.attempt.ready:
            self.confirm()
        else:
            return _steps_tier(self.attempt, event)
        return True

    def show(self) -> None:
        command, odds = self.attempt.command, self.attempt.forecast
        target = find(self.desk.game.scene.creatures, command.target)
        if target is None or self.desk.tools.active is not self:
            return
        if target.id == command.who or self.attempt.offer.origin:
            self.desk.preview()
        else:
            if target.id in seen_by_players(self.desk.game):
                self._last_seen = target.id
            # The players' screen explains this command, and must not learn of a second target that they can't see.
            public = command.but(other_targets=())
            notes, refused = (odds.lines, bool(odds.why_not)) if odds else ((), None)
            self.desk.preview(Checking(command.who, target.id, notes, public, self._last_seen, refused))
        role: Role = "good" if self.attempt.offer.helps else "bad"
        marks: list[Mark] = [Ring(target.centre, target.span / 2 + 0.08, role)]
        if self.attempt.offer.origin:
            marks += self._from_area(target.centre, target.span / 2, odds.lines if odds else ())
        for id, count in Counter(self.attempt.picked).items():
            other, darts = self.desk.game.scene.creature(id), self.attempt.offer.darts
            badge = Badge(other.at, role, text=str(count)) if darts else Badge(other.at, role, "mdi6.check")
            marks += [Ring(other.centre, other.span / 2 + 0.08, role), badge]
        for blow, id in self.attempt.other_targets.items():
            other = self.desk.game.scene.creature(id)
            marks += [Ring(other.centre, other.span / 2 + 0.08, "bad"), Badge(other.at, "bad", text=str(blow + 2))]
        self.desk.mark(*marks)

    def confirm(self) -> None:
        attempt = self.attempt
        target = find(self.desk.game.scene.creatures, attempt.command.target)
        if not (attempt.offer.ask and target) or attempt.problem:
            attempt.make()
        else:
            _ask(attempt, actions_to_name(self.desk.game, attempt.command), target)


class SquareTargeting(_OfferTool):
    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        self._in_range = squares_in_range(attempt.desk.game, attempt.actor, attempt.offer)

    def hint(self) -> str:
        return "Click the square, or aim with the arrows and press Enter. Esc cancels."

    def enter(self) -> None:
        self.show()

    def hover(self, pointer: Pointer) -> None:
        self._aim(pointer.square)

    def release(self, pointer: Pointer) -> None:
        self._aim(pointer.square)
        if self.attempt.aimed:
            self.attempt.make()

    def key_press(self, event: QKeyEvent) -> bool:
        if step := ARROWS.get(event.key()):
            x, y = self.attempt.command.square or self.attempt.actor.at
            self._aim((x + step[0], y + step[1]))
        elif event.key() in CONFIRM and self.attempt.ready:
            self.attempt.make()
        else:
            return _steps_tier(self.attempt, event)
        return True

    def show(self) -> None:
        attempt, square = self.attempt, self.attempt.command.square
        marks: list[Mark] = [Squares(self._in_range, "near")] if self._in_range else []
        if square:
            why_not, span = attempt.taken.why_not, attempt.actor.span if attempt.offer.teleports else 1
            marks.append(Squares(frozenset(block(square, span)), "bad" if why_not else "area"))
            marks += [Ghost(attempt.actor.id, square)] if attempt.offer.teleports and not why_not else []
            marks += self._from_area(centre(square, span), span / 2, (why_not,) if why_not else ())
        if self.desk.tools.active is self:
            self.desk.mark(*marks)

    def _aim(self, square: Square) -> None:
        if self.desk.game.scene.holds(square):
            self.attempt.change(square=square)


class AreaTargeting(AimingTool):
    def __init__(self, attempt: Attempt) -> None:
        assert attempt.offer.area is not None
        super().__init__(attempt.desk, attempt.offer.area)
        self.attempt = attempt
        self.name = f"{attempt.actor.name}: {attempt.offer.label}"
        self.range = attempt.offer.feet or None
        self.use = attempt.command.use(attempt.desk.game).but(area=None)
        self._held = False
        attempt.changed.connect(self._follow)

    @property
    def caster(self) -> Creature:
        return self.attempt.actor

    def game_changed(self) -> None:
        self.desk.tools.use()

    def key_press(self, event: QKeyEvent) -> bool:
        return _steps_tier(self.attempt, event) or super().key_press(event)

    def show(self) -> None:
        self.attempt.change(area=self.area)
        if self.desk.tools.active is self:
            self.objection = self.attempt.problem or self.attempt.taken.why_not
            super().show()

    def hint(self) -> str:
        if self._held:
            return "It is held there while you switch modifiers. Enter or a click uses it; a right click lets go."
        return super().hint() + " Right-click holds it." * bool(self.attempt.forecast and self.attempt.forecast.roll)

    def hover(self, pointer: Pointer) -> None:
        if not self._held:
            super().hover(pointer)

    def right_click(self, pointer: Pointer) -> bool:
        self._held = not self._held and self.area is not None
        self.hover(pointer)
        return True

    def _follow(self) -> None:
        """A higher tier may make it larger."""
        if (template := self.attempt.taken.area) and template != self.template:
            self.retemplate(template)
        elif self.objection != (self.attempt.problem or self.attempt.taken.why_not):
            self.show()

    def confirm(self) -> None:
        self.attempt.make()

    def commit(self, area: Area) -> None:
        self.attempt.make()


Targeting = CreatureTargeting | SquareTargeting | AreaTargeting


def take_entry(desk: Desk, entry: Entry, choosing: bool = False) -> None:
    offer = offer_for(desk.game, entry.who, entry.key)
    if not offer.at_once:
        desk.panels.open("Fight")
    take_offer(desk, entry.who, offer, choosing=choosing)


def take_offer(desk: Desk, who: int, offer: Offer, *, choosing: bool = False) -> None:
    """`choosing` asks for what the offer would otherwise go without."""
    attempt = Attempt(desk, who, offer)
    if offer.at_once and not (choosing and offer.has_more):
        attempt.command = attempt.command.but(text=offer.choices[0].key if offer.choices else "")
        attempt.make()
    elif offer.target == "creature":
        desk.tools.use(CreatureTargeting(attempt))
    elif offer.target == "square":
        desk.tools.use(SquareTargeting(attempt))
    elif offer.target == "area" and offer.area:
        desk.tools.use(AreaTargeting(attempt))
    elif offer.target == "none" and not (offer.variants or offer.has_tiers or offer.counted):
        attempt.make()
    else:
        _ask(attempt, offer.choices, attempt.actor)


def _ask(attempt: Attempt, choices: tuple[OptionView, ...], beside: Creature) -> None:
    from vtt.ui.gm.fight.offer_forms import ChoiceForm, OfferForm

    if choices:
        ChoiceForm(attempt, choices, beside)
    else:
        OfferForm(attempt)
