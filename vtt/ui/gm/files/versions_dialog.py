"""The browser of autosaves, previous saves and discarded games."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHeaderView, QTreeWidget, QTreeWidgetItem

from vtt.storage.versions import Version
from vtt.ui.gm.files.games import Games
from vtt.ui.gm.files.thumbnails import Thumbnail, ThumbnailView, thumbnail_of
from vtt.ui.gm.files.wording import when
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.widgets import button, column, label, row

_JOB = "version preview"
_NOTHING_YET = "There are no earlier versions yet. One is kept every five minutes of play, and at each save."


class VersionsDialog(QDialog):
    def __init__(self, desk: Desk, games: Games) -> None:
        super().__init__(desk.window)
        self.setWindowTitle("Earlier versions")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._desk, self._games = desk, games
        self._versions = sorted(games.versions.all(), key=lambda version: not games.is_of_open_game(version))

        self._list = QTreeWidget()
        self._list.setRootIsDecorated(False)
        self._list.setAccessibleName("Versions")
        self._list.setHeaderLabels(["Game", "When", "Kept as", "Where play stood"])
        self._list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        for version in self._versions:
            about = version.about
            QTreeWidgetItem(self._list, [about.title[:40], when(about.time), version.kind.capitalize(), about.state])
        self._picture = ThumbnailView()
        self._picture.setFixedSize(260, 170)
        self._facts = label(look="muted", wrap=True)
        self._facts.setFixedWidth(260)
        self._effect = label("" if self._versions else _NOTHING_YET, "muted", wrap=True)
        restore = button("Restore", self._restore, look="primary")
        restore.setEnabled(bool(self._versions))
        restore.setDefault(True)
        foot = row(self._effect, button("Close", self.reject), restore)
        foot.setStretch(0, 1)
        self.setLayout(column(row(self._list, column(self._picture, self._facts, None), spacing=16), foot, margin=16))
        self.resize(900, 440)

        self._list.currentItemChanged.connect(self._show_chosen)
        self._list.itemDoubleClicked.connect(self._restore)
        self.finished.connect(lambda: desk.jobs.cancel_key(_JOB))
        if first := self._list.topLevelItem(0):
            self._list.setCurrentItem(first)

    @property
    def _chosen(self) -> Version:
        return self._versions[self._list.currentIndex().row()]

    def _show_chosen(self) -> None:
        version, versions = self._chosen, self._games.versions
        own = self._games.is_of_open_game(version)
        self._effect.setText(
            "Restoring it is one step that Undo takes back." if own else "It opens as an unsaved copy."
        )
        self._picture.show_image(None)
        self._facts.clear()

        def show(thumbnail: Thumbnail) -> None:
            last = version.about.last_action and f"Last action: {version.about.last_action}"
            self._picture.show_image(thumbnail.image)
            self._facts.setText("\n".join(filter(None, (thumbnail.name, thumbnail.facts, last))))

        self._desk.jobs.run(
            "",
            lambda _: thumbnail_of(versions.load(version).game),
            show,
            failed=lambda error: self._facts.setText(str(error)),
            key=_JOB,
        )

    def _restore(self) -> None:
        self._games.restore(self._chosen)
        self.accept()
