"""Taking an offer: choose it, then point at whom or where."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from vtt.engine.play.actions import TakeOffer
from vtt.geometry.squares import Square
from vtt.model.area import Area
from vtt.model.creature import Creature
from vtt.model.record import find
from vtt.projection.players.view import seen_by_players
from vtt.projection.previews import Checking, Moving
from vtt.projection.turn.view import forecast
from vtt.tactics.distance import distance
from vtt.ui.gm.play.aiming import AimingTool
from vtt.ui.gm.play.pointing import creature_at
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.popup import Popup
from vtt.ui.gm.shell.tool import Pointer, Tool
from vtt.ui.keys import ARROWS, CONFIRM, TAB, tabbed
from vtt.ui.widgets import button, combo_box, label
from vtt.view.marks import Ring
from vtt.view.turn import Forecast, Offer


class Attempt(QObject):
    """An offer that has been chosen, as it is being aimed and adjusted."""

    changed = Signal()

    def __init__(self, desk: Desk, who: int, offer: Offer) -> None:
        super().__init__()
        self.desk = desk
        self.offer = offer
        self.command = TakeOffer(who, offer.key)
        self.forecast: Forecast | None = None

    @property
    def actor(self) -> Creature:
        return self.desk.game.scene.creature(self.command.who)

    @property
    def aimed(self) -> bool:
        return any(part is not None for part in (self.command.target, self.command.area, self.command.square))

    def change(self, **changes: object) -> None:
        command = self.command.but(**changes)
        if command != self.command:
            self.command = command
            self.forecast = forecast(self.desk.game, command) if self.aimed else None
            self.changed.emit()

    def switch(self, key: str, on: bool) -> None:
        self.change(switches={**self.command.switches, key: on})

    def make(self) -> None:
        """Once it is made the game has changed, which puts the tool down. A refusal leaves it in hand."""
        self.desk.do(self.command)


class _OfferTool(Tool):
    takes = CONFIRM

    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt.desk)
        self.attempt = attempt
        self.name = f"{attempt.actor.name}: {attempt.offer.label}"
        attempt.changed.connect(self.show)

    def game_changed(self) -> None:
        self.desk.tools.use()


class CreatureTargeting(_OfferTool):
    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        self._pinned = False
        self._last_seen: int | None = None

    def hint(self) -> str:
        return "Click the target, or Tab to it and press Enter. Right-click holds it while you switch modifiers."

    def enter(self) -> None:
        if candidates := self._candidates():
            self.attempt.change(target=candidates[0])

    def hover(self, pointer: Pointer) -> None:
        creature = creature_at(self.desk.game.scene, pointer)
        if creature and not self._pinned and creature.id != self.attempt.command.who:
            self.attempt.change(target=creature.id)

    def release(self, pointer: Pointer) -> None:
        if creature := creature_at(self.desk.game.scene, pointer):
            self.attempt.change(target=creature.id)
            self.attempt.make()

    def right_click(self, pointer: Pointer) -> bool:
        creature = creature_at(self.desk.game.scene, pointer)
        self._pinned = creature is not None
        if creature:
            self.attempt.change(target=creature.id)
        return True

    def key_press(self, event: QKeyEvent) -> bool:
        if event.key() in TAB:
            candidates, now = self._candidates(), self.attempt.command.target
            self.attempt.change(target=tabbed(candidates, now if now in candidates else self._last_seen, event))
            if target := find(self.desk.game.scene.creatures, self.attempt.command.target):
                self.desk.canvas.reveal(target.centre)
        elif event.key() in CONFIRM and self.attempt.aimed:
            self.attempt.make()
        else:
            return False
        return True

    def show(self) -> None:
        command, odds = self.attempt.command, self.attempt.forecast
        target = find(self.desk.game.scene.creatures, command.target)
        if target and target.id != command.who and self.desk.tools.active is self:
            if target.id in seen_by_players(self.desk.game):
                self._last_seen = target.id
            self.desk.preview(Checking(command.who, target.id, odds.lines if odds else (), command, self._last_seen))
            self.desk.mark(Ring(target.centre, target.span / 2 + 0.08, "bad"))

    def _candidates(self) -> list[int]:
        """Standing foes first, nearest first. While the players watch the attacker, only those that they see."""
        game, actor = self.desk.game, self.attempt.actor
        seen = seen_by_players(game)
        others = [c for c in game.scene.creatures if c.id != actor.id and (c.id in seen or actor.id not in seen)]
        others.sort(key=lambda c: (not c.opposes(actor), c.hp <= 0, c.hidden, distance(game, actor, c)))
        return [creature.id for creature in others]


class SquareTargeting(_OfferTool):
    def hint(self) -> str:
        return "Click the square, or aim with the arrows and press Enter. Esc cancels."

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
        elif event.key() in CONFIRM and self.attempt.aimed:
            self.attempt.make()
        else:
            return False
        return True

    def show(self) -> None:
        command = self.attempt.command
        if command.square and self.desk.tools.active is self:
            self.desk.preview(Moving((command.who,), (command.square,)))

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

    @property
    def caster(self) -> Creature:
        return self.attempt.actor

    def game_changed(self) -> None:
        self.desk.tools.use()

    def show(self) -> None:
        super().show()
        self.attempt.change(area=self.area)

    def commit(self, area: Area) -> None:
        self.attempt.make()


Targeting = CreatureTargeting | SquareTargeting | AreaTargeting


def take_offer(desk: Desk, who: int, offer: Offer) -> None:
    attempt = Attempt(desk, who, offer)
    if offer.target == "creature":
        desk.tools.use(CreatureTargeting(attempt))
    elif offer.target == "square":
        desk.tools.use(SquareTargeting(attempt))
    elif offer.target == "area":
        desk.tools.use(AreaTargeting(attempt))
    elif offer.target == "none" and not offer.variants:
        attempt.make()
    else:
        _ask(attempt)


def _ask(attempt: Attempt) -> None:
    offer, actor = attempt.offer, attempt.actor
    popup = Popup(attempt.desk, f"{actor.name}: {offer.label}")
    parts: list[QWidget] = [label(offer.text, "small", wrap=True)]
    if offer.variants:
        choices = [(variant.key, variant.label) for variant in offer.variants]
        attempt.command = attempt.command.but(variant=choices[0][0])
        parts.append(combo_box("Kind", choices, choices[0][0], lambda key: attempt.change(variant=key)))
    make_line = popup.number_line if offer.target == "number" else popup.line
    line = None if offer.target == "none" else make_line(offer.ask, "")

    def go() -> None:
        if line is None:
            popup.do(attempt.command)
        elif offer.target != "number":
            popup.do(attempt.command.but(text=line.text().strip()))
        elif line.hasAcceptableInput():
            popup.do(attempt.command.but(number=int(line.text())))

    if line is not None:
        line.returnPressed.connect(go)
        parts += [label(offer.ask, wrap=True), line]
    popup.open(*parts, button(offer.label, go, look="primary"), beside=actor.centre, clear=actor.span / 2)
