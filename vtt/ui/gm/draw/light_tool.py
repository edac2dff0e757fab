"""Lights."""

from PySide6.QtWidgets import QWidget

from vtt.engine.knowledge.fog import SetAmbient
from vtt.engine.map.features import LIGHT_PRESETS
from vtt.model.features import Light
from vtt.model.scene import LightLevel
from vtt.ui.gm.draw.base import unsnapped
from vtt.ui.gm.draw.controls import bar, divider, length_box, named, swatches
from vtt.ui.gm.draw.feature_tool import PlacingTool
from vtt.ui.gm.draw.outlines import feature_mark, light_marks
from vtt.ui.gm.fog.choices import LIGHT_LEVELS, choose
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer
from vtt.ui.widgets import check_box, combo_box
from vtt.view.marks import Mark, Role

_COLOURS = {"White": "", "Flame": "#ffb45e", "Red": "#ff6a55", "Green": "#8be38b", "Blue": "#7fd6ff"}
_RADII = (0, 1000)


class LightTool(PlacingTool[Light]):
    name = "Light"
    icon = "mdi6.torch"
    key = "L"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, LIGHT_PRESETS["torch"])
        self._ambient_shown: LightLevel | None = None

    def hint(self) -> str:
        if self.picked:
            return self.picked_hint()
        lit = " Lights count once the map is dim or dark." if self.scene.ambient == "bright" else ""
        return f"Click to place a light. Click one to change it, or drag it.{lit}"

    def options(self) -> QWidget:
        light = self.subject
        preset = next((n for n, p in LIGHT_PRESETS.items() if (p.bright, p.dim) == (light.bright, light.dim)), "")
        presets = [*((name, name.capitalize()) for name in LIGHT_PRESETS), ("", "Custom")]
        kinds = combo_box("Kind of light", presets, preset, self._use_preset)
        bright = length_box(self.desk, "Bright light out to", light.bright, _RADII, self._set_bright)
        dim = length_box(self.desk, "Dim light out to", light.dim, _RADII, self._set_dim)
        for box in (bright, dim):
            box.valueChanged.connect(lambda: kinds.setCurrentIndex(len(LIGHT_PRESETS)))
        bright.valueChanged.connect(lambda value: dim.setValue(max(value, dim.value())))
        dim.valueChanged.connect(lambda value: bright.setValue(min(value, bright.value())))
        ambient = combo_box("Ambient light", list(LIGHT_LEVELS.items()), self.scene.ambient, self._set_ambient)
        self._ambient_shown = self.scene.ambient
        return bar(
            kinds,
            named("Bright", bright),
            named("Dim", dim),
            divider(),
            swatches(_COLOURS, light.colour, self._set_colour),
            check_box("Lit", light.on, lambda on: self.change(on=on)),
            divider(),
            named("Map", ambient),
        )

    def game_changed(self) -> None:
        super().game_changed()
        if self.scene.ambient != self._ambient_shown:
            self.refresh_options()

    def placed(self, pointer: Pointer) -> Light:
        return self.moved(self.template, pointer)

    def moved(self, feature: Light, pointer: Pointer) -> Light:
        """To the middle of a square, so that it is plain which side of a wall it lights."""
        x, y = self.square_on_map(pointer)
        return feature.but(at=self.to_grid(pointer, 0) if unsnapped(pointer) else (x + 0.5, y + 0.5))

    def marks_for(self, feature: Light, role: Role) -> list[Mark]:
        return [feature_mark(feature, role), *light_marks(feature, role)]

    def _set_ambient(self, level: LightLevel) -> None:
        choose(self.desk, SetAmbient(level))

    def _use_preset(self, name: str) -> None:
        if preset := LIGHT_PRESETS.get(name):
            self.change(bright=preset.bright, dim=preset.dim, colour=preset.colour)
            self.refresh_options()

    def _set_bright(self, feet: float) -> None:
        self.change(bright=feet, dim=max(feet, self.subject.dim))

    def _set_dim(self, feet: float) -> None:
        self.change(dim=feet, bright=min(feet, self.subject.bright))

    def _set_colour(self, colour: str) -> None:
        self.change(colour=colour)
        self.refresh_options()
