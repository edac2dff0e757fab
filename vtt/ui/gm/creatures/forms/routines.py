"""A multiattack: the attacks that one action buys."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QWidget

from vtt.ui.gm.creatures.forms.pieces import Kit, Lines
from vtt.ui.widgets import button, column, label, narrowed, row

_MOST_BLOWS = 20


class _Blows(QWidget):
    def __init__(self, kit: Kit, names: Sequence[str], entry: str, count: int) -> None:
        super().__init__()
        form = self._form = kit.form()
        first, _, others = entry.partition("|")
        instead = {"": "nothing else", **{name: name for name in names}}
        instead.setdefault(others, others.replace("|", " or "))
        controls = (
            form.number("count", "How many times", count, 1, max(count, _MOST_BLOWS)),
            label("of"),
            narrowed(form.choice("first", "Which attack", [(name, name) for name in names], first), 190),
            label("or"),
            narrowed(form.choice("others", "In its place", [*instead.items()], others), 190),
        )
        self.setLayout(row(*controls, None))

    @property
    def entries(self) -> list[str]:
        now = self._form.values
        return ["|".join(filter(None, (now["first"], now["others"])))] * int(now["count"])


class Routines(QWidget):
    """`names` are the creature's attacks, and those of its abilities that could take the place of one."""

    def __init__(self, kit: Kit, names: Sequence[str], routines: tuple[tuple[str, ...], ...]) -> None:
        super().__init__()
        self._kit, self._names = kit, names
        self._lists: list[Lines[_Blows]] = []
        self._place = column(spacing=4)
        other = button("Add another choice", self._add, tip="Other attacks that the same action can buy instead.")
        self.setLayout(column(self._place, row(other, None)))
        for routine in routines:
            self._show(routine)

    @property
    def routines(self) -> tuple[tuple[str, ...], ...]:
        every = (tuple(entry for line in each.lines for entry in line.entries) for each in self._lists)
        return tuple(filter(None, every)) or ((),)

    def _show(self, routine: Sequence[str]) -> None:
        make = partial(_Blows, self._kit, self._names)
        lines = Lines("Add an attack", "line", [(partial(make, n, 1), n) for n in self._names], self._kit.edited)
        for entry, run in groupby(routine):
            lines.add(make(entry, len(list(run))))
        if self._lists:
            self._place.addWidget(label("or instead:", "muted"))
        self._lists.append(lines)
        self._place.addWidget(lines)

    def _add(self) -> None:
        self._show(self._names[:1])
        self._kit.edited()
