"""Setting a display up, once: its scale, the way it lies, and its keystone. Every change shows at once."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QPushButton

from vtt.errors import VttError
from vtt.ui.gm.table.keystone import KeystonePad
from vtt.ui.gm.table.measuring import diagonal_text, with_bar_across, with_bar_down, with_diagonal
from vtt.ui.gm.table.presenter import Presenter
from vtt.ui.player.mount import SIDES, UNSKEWED, Mount, Side, display_name
from vtt.ui.player.staging import Pattern
from vtt.ui.widgets import Segments, button, check_box, column, describe, label, row

_TURNS = [(turns, f"{90 * turns}°", "") for turns in range(4)]
_SQUARES = [(False, "1 inch", ""), (True, "25 mm", "")]


def length_field(name: str, example: str, entered: Callable[[str], object]) -> QLineEdit:
    """Reports what was typed on Enter or on leaving, and only if something was."""
    field = QLineEdit(placeholderText=example)
    describe(field, name)

    def finished() -> None:
        if field.isModified():
            field.setModified(False)
            entered(field.text())

    field.editingFinished.connect(finished)
    return field


class SetupDialog(QDialog):
    def __init__(self, presenter: Presenter) -> None:
        super().__init__(presenter.desk.window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Set up the players' display")
        self._presenter = presenter
        displays = self._displays = presenter.displays
        self._title, self._problem = label(look="title"), label(look="danger", wrap=True)
        self._diagonal = self._length("Diagonal", "43, or 109 cm", lambda text: with_diagonal(self._mount, text))
        self._across = self._length("Bar across", "as measured", lambda text: with_bar_across(displays.stage, text))
        self._down = self._length("Bar down", "only if it is off", lambda text: with_bar_down(displays.stage, text))
        self._square = Segments(_SQUARES, False, lambda metric: self._change(metric=metric))
        self._turns = Segments(_TURNS, 0, lambda turns: self._change(turns=turns))
        self._mirrored = check_box("Mirrored, for rear projection", False, lambda on: self._change(mirrored=on))
        self._sides = {side: check_box(side.capitalize(), False, lambda _: self._face()) for side in SIDES}
        self._card = check_box("Show the test card", True, lambda _: self._show_card())
        self._pad = KeystonePad(displays)
        self._pad.corner_chosen.connect(self._show_card)
        self._lay_out()
        displays.changed.connect(self._refresh)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_card()
        self._diagonal.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        self._presenter.set_pattern(None)

    @property
    def _mount(self) -> Mount:
        return self._displays.stage.mount

    def _lay_out(self) -> None:
        scale = QFormLayout()
        scale.addRow(label("A square is"), row(self._square, None))
        scale.addRow(label("Diagonal"), self._diagonal)
        scale.addRow(label("Or lay a ruler on the test card, and type what its bars measure.", "muted", wrap=True))
        scale.addRow(label("Bar across"), self._across)
        scale.addRow(label("Bar down"), self._down)
        left = column(
            label("True scale", "heading"),
            scale,
            label("Turn the map", "heading"),
            row(self._turns, None),
            self._mirrored,
            label("Words face these edges", "heading"),
            row(*self._sides.values(), None),
            None,
            spacing=8,
        )
        right = column(
            label("Keystone", "heading"),
            self._pad,
            label("Drag the corners until the picture is square, then measure. Arrow keys nudge.", "muted", wrap=True),
            row(button("Reset the corners", lambda: self._change(corners=UNSKEWED)), None),
            None,
            spacing=8,
        )
        foot = row(self._card, None, button("Done", self.close, look="primary"))
        self.setLayout(column(self._title, row(left, right, spacing=28), self._problem, foot, spacing=10, margin=18))
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(False)

    def _length(self, name: str, example: str, mounted: Callable[[str], Mount]) -> QLineEdit:
        def entered(text: str) -> None:
            try:
                self._displays.mount(mounted(text))
            except VttError as error:
                self._problem.setText(str(error))
            else:
                self._problem.clear()
                self._across.clear()
                self._down.clear()

        return length_field(name, example, entered)

    def _change(self, **changes: object) -> None:
        self._displays.mount(self._mount.but(**changes))

    def _face(self) -> None:
        """The sides keep the order in which they were ticked, and the last one can't be unticked."""
        ticked: list[Side] = [side for side, box in self._sides.items() if box.isChecked()]
        facing = tuple(dict.fromkeys(side for side in (*self._mount.facing, *ticked) if side in ticked))
        self._change(facing=facing or self._mount.facing)

    def _show_card(self, corner: int | None = None) -> None:
        self._presenter.set_pattern(Pattern(corner) if self._card.isChecked() else None)

    def _refresh(self) -> None:
        if not self._displays.showing:
            self.close()
            return
        mount = self._mount
        self._title.setText(display_name(self._displays.screen))
        if not self._diagonal.isModified():
            self._diagonal.setText(diagonal_text(mount))
        self._square.set_value(mount.metric)
        self._turns.set_value(mount.turns)
        self._mirrored.setChecked(mount.mirrored)
        for side, box in self._sides.items():
            box.setChecked(side in mount.facing)


def open_setup(presenter: Presenter) -> None:
    presenter.displays.require_plugged_in()
    if not presenter.displays.is_open:
        presenter.displays.open()
    dialog = presenter.desk.window.findChild(SetupDialog) or SetupDialog(presenter)
    dialog.show()
    dialog.activateWindow()
