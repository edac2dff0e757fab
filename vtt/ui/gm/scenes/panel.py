"""The list of scenes."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QHideEvent

from vtt.engine.creatures.party import party_elsewhere
from vtt.engine.scenes import MoveScene, NewScene
from vtt.ui.gm.files.pickers import ask_to_import
from vtt.ui.gm.scenes import deeds
from vtt.ui.gm.scenes.card import SceneCard
from vtt.ui.gm.scenes.new_scene import NewSceneForm
from vtt.ui.gm.scenes.thumbnails import Thumbnails
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.panels import Panel
from vtt.ui.widgets import button, column, frame, row, scrolling

_GAP = 8


class ScenesPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.cards: dict[int, SceneCard] = {}
        self.thumbnails = Thumbnails(desk, self)
        self.thumbnails.arrived.connect(self._show_thumbnails)
        self.form = NewSceneForm(self._create)
        self._list = column(spacing=_GAP)
        self._list.setContentsMargins(0, _GAP // 2, 0, _GAP // 2)
        self._page = frame(column(self._list, None))
        self._scroll = scrolling(self._page)
        self._drop_line = frame(row(), "notice")
        self._drop_line.setParent(self._page)
        self._drop_line.hide()
        self._current: int | None = None
        self._party = button(
            deeds.ArrivalTool.name, lambda: desk.tools.use(deeds.ArrivalTool(desk)), icon="mdi6.account-group"
        )
        new = button("New scene", self.form.unfold, icon="mdi6.plus")
        tip = "Add a map, a picture or the scenes of another game"
        from_file = button("From a file…", lambda: ask_to_import(desk), icon="mdi6.file-import-outline", tip=tip)
        self.setLayout(column(row(new, from_file), self.form, self._scroll, self._party, margin=10))

    def refresh(self) -> None:
        game = self._desk.game
        ids = [scene.id for scene in game.scenes]
        if ids != list(self.cards):
            self._arrange(ids)
        for scene in game.scenes:
            self.cards[scene.id].fill(scene, current=scene.id == game.current, shown=scene.id == game.shown)
        if game.current != self._current:
            self._current = game.current
            self._page.adjustSize()
            self._scroll.ensureWidgetVisible(self.cards[game.current])
        self._party.setVisible(bool(party_elsewhere(game)))
        self.thumbnails.catch_up()
        self._show_thumbnails()

    def hideEvent(self, event: QHideEvent) -> None:
        self.thumbnails.stop()

    def _arrange(self, ids: list[int]) -> None:
        for id, card in self.cards.items():
            self._list.removeWidget(card)
            if id not in ids:
                card.hide()
                card.deleteLater()
        self.cards = {id: self.cards.get(id) or self._new_card(id) for id in ids}
        for card in self.cards.values():
            self._list.addWidget(card)
            card.show()

    def _new_card(self, id: int) -> SceneCard:
        card = SceneCard(self._desk, id)
        card.dragged.connect(self._show_drop_line)
        card.dropped.connect(partial(self._drop, id))
        return card

    def _show_thumbnails(self) -> None:
        for id, card in self.cards.items():
            card.picture.show_image(self.thumbnails.image(id))

    def _cards_above(self, place: QPoint) -> list[SceneCard]:
        y = self._page.mapFromGlobal(place).y()
        return [card for card in self.cards.values() if card.geometry().center().y() < y]

    def _show_drop_line(self, place: QPoint) -> None:
        above = self._cards_above(place)
        self._drop_line.setGeometry(0, above[-1].geometry().bottom() + _GAP // 2 if above else 0, self._page.width(), 2)
        self._drop_line.show()
        self._scroll.ensureVisible(0, self._page.mapFromGlobal(place).y(), 0, 20)

    def _drop(self, id: int, place: QPoint) -> None:
        self._drop_line.hide()
        self._desk.do(MoveScene(id, sum(card.id != id for card in self._cards_above(place))))

    def _create(self, command: NewScene) -> None:
        desk = self._desk
        if desk.do(command):
            self.form.hide()
            desk.tools.use(desk.tools.named("Room" if command.style == "dungeon" else "Ground"))
