"""What the parts of an ability's form share: their surroundings, lists of lines, and a word on what they can't show."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, partial
from typing import Generic, NamedTuple, TypeVar

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLayout, QScrollArea, QWidget

from vtt.rules.abilities import Ability
from vtt.rules.effects import AnyEffect
from vtt.rules.ruleset import Ruleset
from vtt.tactics.wording import listed
from vtt.ui.gm.creatures.forms.form import Form, steady
from vtt.ui.widgets import column, combo_box, frame, icon_button, label, narrowed, row, scrolling

W = TypeVar("W", bound=QWidget)
PickForm = Callable[[QWidget, Callable[[str], None]], object]  # asks beside a control, and gives the form's name

_UNSAID = ("icon", "look", "label", "noun", "group")  # looks, not rules
_IN_WORDS = {
    "variants": "its choices",
    "choose": "its choices",
    "modifiers": "modifiers of its own roll",
    "outcomes": "effects by the result of the roll",
    "conditions": "conditions of its own",
    "follow_ups": "actions that it grants",
    "shown_if": "when it is offered",
    "counter": "the uses that it shares",
    "takes": "how many uses it takes",
    "once": "once a turn",
    "parts": "its damage dice",
    "amount": "an amount that it remembers",
    "times": "a multiplier",
    "gate": "a roll that must come first",
    "gate_save": "a roll that must come first",
    "ask": "the question that it asks",
    "most": "an upper limit",
    "rescues": "which rolls it rescues",
    "needs_source": "that it ends when its source can't act",
    "armour": "damage that it takes off",
    "secret": "that the players don't see it",
    "slot": "that it takes a slot",
    "feet_cost": "the movement that it costs",
    "then": "what follows it",
    "later": "what it does after it has appeared",
    "higher": "what changes when it is raised",
    "sole": "that a new use ends the last",
    "on_miss": "damage on a miss",
    "ends_if": "what else ends it",
    "levels": "that it has levels",
    "befriends": "that it is no enemy of its source",
    "enclosed": "that it is inside its source",
    "dragged": "that it goes where its source goes",
    "speeds": "the speeds that it gives",
    "senses": "the senses that it gives",
    "until": "when it ends",
    "roll": "a roll of its own",
    "against": "a roll of its own",
    "weapon": "which weapons it takes",
    "strike": "that it counts as an attack",
    "answerable": "that a guard stops it",
    "from_area": "a range from its area",
    "long_range": "a long range",
    "placed": "a line that starts in range",
    "worsens": "what a failed repeat does",
    "on": "what it does on events",
    "on_source": "what it does on its source's events",
    "proof": "what passes it by",
    "forbids": "what it forbids",
    "implies": "conditions that come with it",
    "lingers": "that it doesn't die at 0 HP",
    "text": "its description",
    "of_subject": "figures taken from the one affected",
    "dice_times": "a multiplier of its dice",
    "stays": "that it outlasts the ability",
    "when": "a proviso",
}


class Kit(NamedTuple):
    rules: Ruleset
    ability: Ability  # as the form was opened, with its kind filled in
    words: Callable[[AnyEffect], str]
    pick_form: PickForm
    edited: Callable[[], object]
    shown: set[str]  # the conditions that have their controls already
    ownerless: bool = False  # it is a trap's, so there is no user to push from or to act on

    def form(self) -> Form:
        return Form(self.rules.grid, self.edited)


@cache
def _defaults(table: type[Struct]) -> dict[str, object]:
    return {f.name: f.default if f.default_factory is NODEFAULT else f.default_factory() for f in fields(table)}


def kept(table: Struct, shown: Collection[str], *more: str) -> list[QLabel]:
    """A line that names what the table has beyond its controls, if it has anything."""
    own = (key for key, usual in _defaults(type(table)).items() if getattr(table, key) != usual)
    keys = [key for key in own if key not in shown and key not in _UNSAID]
    names = [*(_IN_WORDS.get(key, key.replace("_", " ")) for key in keys), *more]
    return [label(f"No control here, and kept as it is: {listed(names)}.", "small", wrap=True)] if names else []


def indented(widget: W) -> W:
    widget.setContentsMargins(18, 0, 0, 0)
    return widget


def scrolling_form(place: QLayout) -> QScrollArea:
    """Effects within effects can be wider than the page."""
    place.setContentsMargins(0, 0, 6, 0)
    area = scrolling(frame(place))
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
    return area


class Lines(QWidget, Generic[W]):
    """Lines that can each be taken out, over a list of those that can be added."""

    def __init__(
        self, adding: str, noun: str, makers: Sequence[tuple[Callable[[], W], str]], edited: Callable[[], object]
    ) -> None:
        super().__init__()
        self.lines: list[W] = []
        self._noun, self._edited = noun, edited
        self._place = column(spacing=4)
        choices: list[tuple[Callable[[], W] | None, str]] = [(None, f"{adding}…"), *makers]
        self._adder = steady(combo_box(adding, choices, None, self._make))
        self._adder.setMaxVisibleItems(len(choices))
        narrowed(self._adder, self._adder.fontMetrics().horizontalAdvance(adding) + 60)
        self.foot = row(self._adder, None)
        self.setLayout(column(self._place, self.foot, spacing=4))

    def add(self, line: W) -> None:
        self._place.addWidget(holder := frame(layout := row(spacing=0)))  # first: each new parent restyles a whole line
        layout.addWidget(line)
        remove = icon_button("mdi6.close", f"Remove the {self._noun}", partial(self._remove, line, holder))
        layout.addWidget(remove, 0, Qt.AlignmentFlag.AlignTop)
        self.lines.append(line)

    def _make(self, maker: Callable[[], W] | None) -> None:
        self._adder.setCurrentIndex(0)
        if maker:
            self.add(maker())
            self._edited()

    def _remove(self, line: W, holder: QWidget) -> None:
        self.lines.remove(line)
        holder.setParent(self.window())  # so that the form no longer finds its controls
        holder.deleteLater()
        self._edited()
