"""Props, and the cover that they give."""

from PySide6.QtWidgets import QWidget

from vtt.engine.map.features import USUAL_COVER
from vtt.model.features import Prop, PropCover, PropKind
from vtt.ui.gm.draw.base import box_mark
from vtt.ui.gm.draw.controls import bar, divider, named, palette
from vtt.ui.gm.draw.feature_tool import PlacingTool
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer
from vtt.ui.widgets import combo_box, icon_button
from vtt.view.marks import Badge, Mark, Role

_ICONS: dict[PropKind, str] = {
    "crate": "mdi6.package-variant-closed",
    "barrel": "mdi6.barrel",
    "chest": "mdi6.treasure-chest",
    "table": "mdi6.table-furniture",
    "pillar": "mdi6.pillar",
    "statue": "mdi6.chess-knight",
    "stairs": "mdi6.stairs",
    "boulder": "mdi6.octagon",
    "bush": "mdi6.grass",
    "tree": "mdi6.tree",
}


class PropTool(PlacingTool[Prop]):
    name = "Prop"
    icon = "mdi6.barrel"
    key = "P"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, Prop(0, (0, 0)))

    def hint(self) -> str:
        return (
            self.picked_hint()
            if self.picked
            else "Click to place it, or drag out a bigger one. Click one to change it."
        )

    def options(self) -> QWidget:
        prop, grades = self.subject, self.desk.game.rules.grid.cover
        covers: list[tuple[PropCover, str]] = [("none", "None"), ("lower", grades.lower.capitalize())]
        if grades.higher:
            covers.append(("higher", grades.higher.capitalize()))
        covers.append(("total", "Total (solid)"))
        cover = "lower" if prop.cover == "higher" and not grades.higher else prop.cover
        return bar(
            palette([(kind, kind.capitalize(), icon) for kind, icon in _ICONS.items()], prop.kind, self._set_kind),
            divider(),
            named("Cover", combo_box("Cover that it gives", covers, cover, lambda grade: self.change(cover=grade))),
            icon_button("mdi6.rotate-right", "Turn it", self._turn, tip="A quarter turn to the right", text="Turn"),
        )

    def placed(self, pointer: Pointer) -> Prop:
        corners = self.square_on_map(self.pressed or pointer), self.square_on_map(pointer)
        (left, right), (top, bottom) = (sorted(axis) for axis in zip(*corners, strict=True))
        return self.template.but(at=(left, top), size=(right - left + 1, bottom - top + 1))

    def moved(self, feature: Prop, pointer: Pointer) -> Prop:
        start, scene = (self.pressed or pointer).square, self.scene
        x, y = (feature.at[axis] + pointer.square[axis] - start[axis] for axis in (0, 1))
        return feature.but(
            at=(max(0, min(x, scene.columns - feature.size[0])), max(0, min(y, scene.rows - feature.size[1])))
        )

    def marks_for(self, feature: Prop, role: Role) -> list[Mark]:
        (x, y), (width, depth) = feature.at, feature.size
        box = box_mark((x, y), (x + width, y + depth), role, filled=role == "edit")
        return (
            [box]
            if feature == self.picked
            else [box, Badge((x + width / 2, y + depth / 2), role, _ICONS[feature.kind])]
        )

    def _set_kind(self, kind: PropKind) -> None:
        self.change(kind=kind, cover=USUAL_COVER[kind])
        self.refresh_options()

    def _turn(self) -> None:
        self.change(turns=(self.subject.turns + 1) % 4, size=self.subject.size[::-1])
