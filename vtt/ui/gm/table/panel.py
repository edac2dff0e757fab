"""The Table panel: what the players see, live, and the controls for it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QSizePolicy, QToolButton

from vtt.engine.play.table import SetTable
from vtt.errors import VttError
from vtt.ui.gm.shell.panels import Panel
from vtt.ui.gm.table.framing import Framing
from vtt.ui.gm.table.handouts import HandoutList, choose_handouts
from vtt.ui.gm.table.measuring import diagonal_text, with_diagonal
from vtt.ui.gm.table.presenter import Presenter
from vtt.ui.gm.table.setup import length_field, open_setup
from vtt.ui.gm.table.steering import MODES, SWITCHES, Steering
from vtt.ui.player.mount import display_name
from vtt.ui.player.table_canvas import TableCanvas
from vtt.ui.widgets import ElidedLabel, Segments, button, check_box, column, describe, frame, label, row, scrolling

_MARGIN = 10
_PREVIEW_HEIGHT = 0.62  # of its width, at most


class TablePanel(Panel):
    def __init__(self, presenter: Presenter, steering: Steering) -> None:
        super().__init__()
        self._presenter, self._steering = presenter, steering
        desk = presenter.desk
        self._preview = presenter.preview = TableCanvas()
        describe(self._preview, "Preview of the players' screen")
        presenter.guard(self._preview)
        self._veil = label("Blacked out: only you see this", "strong")
        self._veil.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._where = ElidedLabel(look="muted")
        self._where.setAccessibleName("Display")
        self._open = button("Open", presenter.displays.toggle, tip="Open or close the players' screen (Ctrl+T)")
        self._modes = Segments([(mode, name, "") for mode, name, _ in MODES], "fit", steering.set_mode)
        self._overview = button("Overview", lambda: presenter.set_overview(not presenter.overview))
        describe(self._overview, "Overview", "Show the whole map, then go back to the same spot (U)")
        self._overview.setCheckable(True)
        self.diagonal = length_field("Screen diagonal", "43, or 109 cm", self._measured)
        self.diagonal.returnPressed.connect(desk.canvas.setFocus)
        self._scale = label(look="muted", wrap=True)
        self._minis = check_box("Miniatures", False, steering.set_miniatures, "Draw tokens as rings round real minis")
        self._outlines = check_box(
            "Mini outlines", False, lambda _: presenter.minis.toggle_outlines(), "Mark where each mini belongs"
        )
        self._switches = {setting: self._switch(setting, name) for setting, name in SWITCHES.items()}
        self._handouts = HandoutList(desk)
        self._lay_out()
        presenter.presented.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._presenter.desk.redraw()
        super().showEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        presenter, displays = self._presenter, self._presenter.displays
        table, stage, framing = presenter.desk.game.table, displays.stage, self._steering.framing
        width = self.width() - 2 * _MARGIN
        small = stage.in_miniature(width, round(width * _PREVIEW_HEIGHT))
        self._preview.setFixedSize(small.width, small.height)
        self._preview.set_stage(small)
        self._veil.setVisible(presenter.blackout)
        place = display_name(displays.screen) if displays.screen in displays.others else "this display"
        state = "Showing" if displays.is_open else "Closed. Opens"
        self._where.setText("Unplugged" if displays.unplugged else f"{state} on {place}")
        self._open.setText("Close" if displays.is_open else "Open")
        self._open.setAccessibleName(f"{self._open.text()} the players' screen")
        self._modes.set_value(framing.mode)
        self._overview.setChecked(presenter.overview)
        if not self.diagonal.isModified() and self.diagonal.text() != diagonal_text(stage.mount):
            self.diagonal.setText(diagonal_text(stage.mount))
        self._scale.setText(_scale_words(framing))
        self._minis.setChecked(table.miniatures)
        self._outlines.setChecked(presenter.minis.outlines)
        for setting, box in self._switches.items():
            box.setChecked(getattr(table, setting))
        self._handouts.refresh()

    def _lay_out(self) -> None:
        desk = self._presenter.desk
        action = desk.actions.named("Bring the action on screen")
        for segment in self._modes.findChildren(QToolButton):
            segment.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        switches = QGridLayout()
        for index, box in enumerate((self._minis, self._outlines, *self._switches.values())):
            switches.addWidget(box, *divmod(index, 2))
        add = button("Add…", lambda: choose_handouts(desk))
        describe(add, "Add a handout", "Keep a picture ready to show in place of the map")
        controls = column(
            row(self._where, self._open),
            label("Frame", "heading"),
            self._modes,
            row(button("To the action", action.trigger, tip="Bring the action on screen (Z)"), self._overview),
            label("True scale", "heading"),
            row(label("Diagonal"), self.diagonal, button("Set up…", lambda: open_setup(self._presenter))),
            self._scale,
            switches,
            row(label("Handouts", "heading"), None, add),
            self._handouts,
            None,
            margin=_MARGIN,
        )
        top = column(row(None, self._preview, None, spacing=0), self._veil)
        top.setContentsMargins(0, _MARGIN, 0, 0)
        self.setLayout(column(top, scrolling(frame(controls)), spacing=0))

    def _switch(self, setting: str, name: str) -> QCheckBox:
        do = self._presenter.desk.do
        return check_box(name, False, lambda on: do(SetTable().but(**{setting: on})), f"{name} on the players' screen")

    def _measured(self, text: str) -> None:
        displays = self._presenter.displays
        try:
            displays.mount(with_diagonal(displays.stage.mount, text))
        except VttError as error:
            self._presenter.desk.report(error)
        else:
            if displays.stage.mount.diagonal is not None:
                self._steering.true_scale()


def _scale_words(framing: Framing) -> str:
    mount = framing.stage.mount
    square = "25 mm" if mount.metric else "one inch"
    if mount.diagonal is None:
        return f"Type it once, and a square is {square}."
    if framing.mode == "fit":
        return "Not to scale while the whole map fits."
    return f"A square is {square}." if framing.scene.frame.across is None else "Zoomed, so not to scale."
