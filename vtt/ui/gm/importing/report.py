"""What an import brought in and left out: a few lines over the map, and all of it on request."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit

from vtt.importers.common.opened import Opened
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.toasts import Choice
from vtt.ui.widgets import button, column, describe, row

KEY = "import"

_WARNINGS_SHOWN = 4


class Reports:
    def __init__(self, desk: Desk) -> None:
        self.texts: list[str] = []  # one for each file of the last import
        self._desk = desk
        self._warned = False
        desk.opened.connect(lambda: desk.toasts.dismiss(KEY))

    def show(self, name: str, opened: Opened, verb: str, *choices: Choice, first: bool) -> None:
        """`first` is False for the further files of one drop, whose reports are kept together."""
        if first:
            self.texts, self._warned = [], False
        heading = f"{verb} {name} ({opened.kind})"
        bullets = [f"• {warning}" for warning in opened.warnings]
        self.texts.append("\n".join((heading, *opened.came_in, *bullets)))
        self._warned |= bool(bullets)
        lines = [heading, " · ".join(opened.came_in), *bullets[:_WARNINGS_SHOWN]]
        if len(bullets) > _WARNINGS_SHOWN:
            lines.append(f"and {len(bullets) - _WARNINGS_SHOWN} more in the full report")
        if len(self.texts) > 1:
            lines.append(f"The full report has all {len(self.texts)} files.")
        if len(bullets) > _WARNINGS_SHOWN or len(self.texts) > 1:
            choices += (("Full report", self.show_all),)
        self._desk.toasts.show("\n".join(lines), *choices, stay=self._warned or bool(choices), key=KEY)

    def show_all(self) -> None:
        dialog = QDialog(self._desk.window)
        dialog.setWindowTitle("Import report")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        text = QPlainTextEdit(readOnly=True)
        text.setPlainText("\n\n".join(self.texts))
        describe(text, "Import report")
        dialog.setLayout(column(text, row(None, button("Close", dialog.close, look="primary")), margin=12))
        dialog.resize(640, 380)
        dialog.show()
