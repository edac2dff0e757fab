"""The GM's own say over where a creature's things are, whether they work, and how many uses are left."""

from functools import partial

from PySide6.QtWidgets import QGridLayout

from vtt.engine.creatures.roster import EditCreature
from vtt.engine.play.gear import ChangeGear
from vtt.projection.turn.view import item_views
from vtt.rules.effects import GearChange
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.popup import Popup
from vtt.ui.widgets import ElidedLabel, check_box, combo_box, frame, label, scrolling, spin_box
from vtt.view.turn import ItemView

_PLACES: tuple[tuple[GearChange, str], ...] = (("held", "At hand"), ("stowed", "Stowed"), ("dropped", "Dropped"))
_NAME_WIDTH, _TALLEST = 130, 340


class GearForm(Popup):
    def __init__(self, desk: Desk) -> None:
        creature = desk.selected[0]
        super().__init__(desk, f"Gear of {creature.name}")
        self._who = creature.id
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        items = item_views(desk.game, creature)
        for line, item in enumerate(items):
            self._add(line, item)
        content = frame(self._grid)
        area = scrolling(content)
        area.setFixedSize(content.sizeHint().width() + 16, min(content.sizeHint().height() + 4, _TALLEST))
        advice = "Each change applies at once, and costs nothing." if items else "It has nothing that it could lose."
        self.open(area, label(advice, "small"), beside=creature.centre, clear=creature.span / 2)

    def _add(self, line: int, item: ItemView) -> None:
        grid, name = self._grid, ElidedLabel(item.name)
        name.setFixedWidth(_NAME_WIDTH)
        grid.addWidget(name, line, 0)
        grid.addWidget(combo_box(f"Where {item.name} is", _PLACES, item.place, partial(self._change, item)), line, 1)
        if not item.is_ability or item.broken:
            broken = check_box("Broken", item.broken, lambda on: self._change(item, "broken" if on else "mended"))
            broken.setAccessibleName(f"{item.name} is broken")
            grid.addWidget(broken, line, 2)
        if item.uses_left is not None:
            most = max(1, item.uses)
            uses = spin_box(f"Uses of {item.name}", item.uses_left, 0, most, lambda n: self._spend(item, most - n))
            uses.setSuffix(f" of {most} left")
            grid.addWidget(uses, line, 2 + item.broken, 1, 2 - item.broken)
        elif item.is_weapon:
            empty = check_box("Unloaded", item.unloaded, lambda on: self._change(item, "unloaded" if on else "loaded"))
            empty.setAccessibleName(f"{item.name} is unloaded")
            grid.addWidget(empty, line, 3)

    def _change(self, item: ItemView, change: GearChange) -> None:
        self.desk.do(ChangeGear(self._who, item.key, change))

    def _spend(self, item: ItemView, spent: int) -> None:
        creature = self.desk.game.scene.creature(self._who)
        counts = {key: n for key, n in (creature.spent | {item.key: spent}).items() if n}
        self.desk.do(EditCreature(creature.but(spent=counts)))
