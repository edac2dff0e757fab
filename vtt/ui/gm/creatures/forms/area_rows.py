"""An ability's area, and what it does if it stays on the map."""

from typing import Any, get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QFormLayout

from vtt.rules.abilities import Shape, Template, Zone
from vtt.rules.looks import Look
from vtt.ui.gm.creatures.forms.condition_form import ConditionForm
from vtt.ui.gm.creatures.forms.effect_list import EffectList
from vtt.ui.gm.creatures.forms.form import Row
from vtt.ui.gm.creatures.forms.pieces import Kit, indented, kept
from vtt.ui.widgets import column, frame, label, row

_FIRST_AREA = Template("blast", 15)
_FIRST_ZONE = Zone(("appears", "enter", "turn_start"))
_MOMENTS = {
    "appears": "As it appears",
    "enter": "On entering",
    "reached": "When it moves onto one",
    "turn_start": "At a turn's start",
    "turn_end": "At a turn's end",
    "step": "At each step",
    "own_turn_start": "As its owner's turn starts",
    "own_turn_end": "As its owner's turn ends",
}
_TRAITS = {"difficult": "Difficult ground", "obscures": "Blocks sight", "dark": "Magical darkness"}


class AreaRows:
    def __init__(self, kit: Kit) -> None:
        area = self._area = kit.ability.area or _FIRST_AREA
        zone = self._zone = kit.ability.stays or _FIRST_ZONE
        form, self._staying, self._moments = kit.form(), kit.form(), kit.form()
        self._form, self._ownerless = form, kit.ownerless
        shape = form.choice("shape", "Shape", [(shape, shape.title()) for shape in get_args(Shape)], area.shape)
        self._wide = frame(row(label("Wide"), form.length("width", "Width of the line", area.width)))
        size, splash = (
            form.length("feet", "Size of the area", area.feet),
            form.length("splash", "Splash", area.splash, "none"),
        )
        more = form.length("more_feet", "Growth of the area", area.more_feet, "nothing")
        self._growth = frame(row(label(f"Each higher {kit.rules.tier_name} adds"), more))
        line = row(shape, size, self._wide, label("Splash"), splash, None)
        self._look = kit.form()
        looks = [(look, look.title() or "Its damage") for look in get_args(Look)]
        look = self._look.choice("look", "Look of the area", looks, kit.ability.look)
        extras = row(label("Looks like"), look, self._growth, None)
        self._shaping = column(line, extras, *kept(area, form.values), spacing=2)
        self._stays = self._staying.flag("stays", "It stays on the map", kit.ability.stays is not None)
        moments = [self._moments.flag(key, text, key in zone.on) for key, text in _MOMENTS.items()]
        traits = [self._staying.flag(key, text, getattr(zone, key)) for key, text in _TRAITS.items()]
        self._inside = self._staying.formula("inside", "Name of the condition inside", zone.inside, "a condition", 150)
        rule = None if zone.inside in kit.shown else kit.ability.conditions.get(zone.inside)
        kit.shown.add(zone.inside)
        self._condition = indented(ConditionForm(kit, EffectList, rule, self._condition_name))
        self._details = frame(
            column(
                row(*traits, None, spacing=10),
                label("It acts on a creature, with the roll, damage and effects below:", "small"),
                row(*moments[:3], None, spacing=10),
                row(*moments[3:6], None, spacing=10),
                row(*moments[6:], None, spacing=10),
                row(label("Those in it are"), self._inside, None),
                self._condition,
                *kept(zone, ("on", "inside", *_TRAITS)),
                spacing=4,
            )
        )
        self._lingering = column(self._stays, self._details, spacing=4)
        self.rows: list[Row] = [("Area", self._shaping), ("Stays", self._lingering)]

    def changes(self, new: bool) -> dict[str, Any]:
        """Of the ability. It may be `new` to having an area."""
        changes: dict[str, Any] = dict(self._look.changes)
        if new or self._form.changes:
            changes["area"] = replace(self._area, **self._form.changes)
        if new or self._staying.changes or self._moments.changes:
            own = {key: value for key, value in self._staying.changes.items() if key in _TRAITS}
            own |= {"inside": self._condition_name()} if "inside" in self._staying.changes else {}
            ticked = dict.fromkeys(self._zone.on, True) | self._moments.changes
            zone = replace(self._zone, on=tuple(key for key, on in ticked.items() if on), **own)
            changes["stays"] = zone if self._stays.isChecked() else None
        return changes

    def arrange(self, rows: QFormLayout, shown: bool, tiered: bool) -> None:
        rows.setRowVisible(self._shaping, shown)
        rows.setRowVisible(self._lingering, shown and not self._ownerless)
        self._wide.setVisible(shown and self._form.values["shape"] == "line")
        self._growth.setVisible(shown and tiered)
        self._condition.setVisible(bool(self._condition_name()))
        self._details.setVisible(shown and self._stays.isChecked())

    def _condition_name(self) -> str:
        return self._inside.text().strip().lower() if self._stays.isChecked() else ""
