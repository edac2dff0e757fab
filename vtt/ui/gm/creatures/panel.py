"""The Creatures panel."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QSplitter

from vtt.errors import VttError
from vtt.model.creature import Creature, Side
from vtt.storage import bestiary
from vtt.tactics.wording import counted
from vtt.ui.gm.creatures.editing.editors import Editors
from vtt.ui.gm.creatures.entry_list import EntryList, SearchBox
from vtt.ui.gm.creatures.place_tool import Placement, PlaceTool
from vtt.ui.gm.creatures.shelf import Shelf
from vtt.ui.gm.creatures.stat_block import StatBlock
from vtt.ui.gm.files.pickers import ask_to_import
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.panels import Panel
from vtt.ui.gm.shell.tool import Pointer
from vtt.ui.settings import settings
from vtt.ui.widgets import (
    ElidedLabel,
    Segments,
    button,
    check_box,
    column,
    context_menu,
    frame,
    icon_button,
    label,
    row,
)

_FILTERS: tuple[tuple[Side | None, str, str], ...] = (
    (None, "All", ""),
    ("foe", "Foes", ""),
    ("party", "Party", ""),
    ("npc", "NPCs", ""),
)
_ROLLED = "creatures/rolled"


class CreaturesPanel(Panel):
    def __init__(self, desk: Desk, shelf: Shelf, editors: Editors, place_party: Callable[[], object]) -> None:
        super().__init__()
        self._desk, self._shelf, self._editors = desk, shelf, editors
        self._manner = Placement(rolled=settings().value(_ROLLED) == "yes")
        self._all: tuple[bestiary.Listing, ...] | None = None
        self._list = EntryList(shelf)
        self._list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._block = StatBlock(desk)
        both = QSplitter(Qt.Orientation.Vertical)
        both.addWidget(self._list)
        both.addWidget(self._block)
        both.setCollapsible(0, False)
        both.setSizes([1000, 1200])
        self.search = SearchBox(self._list, "Search the library")
        self._filter = Segments(_FILTERS, None, lambda _: self._list_matches())
        self._count = label(look="small")
        self._advice = label(look="small", wrap=True)
        self._problem = label(wrap=True)
        self._problem.setMinimumWidth(1)
        afresh = button("Set it aside and start a new one", lambda: self._guarded(shelf.start_afresh))
        self._notice = frame(column(self._problem, afresh, margin=8), "notice")
        self._party = ElidedLabel(look="small")
        self._on_current = (
            icon_button("mdi6.pencil-outline", "Edit the library's creature", lambda: self._with_current(self._edit)),
            icon_button(
                "mdi6.content-duplicate", "Copy the library's creature", lambda: self._with_current(self._copy)
            ),
            icon_button("mdi6.delete-outline", "Delete from the library", lambda: self._with_current(self._delete)),
        )
        new = icon_button("mdi6.plus", "New creature", self.new_creature, text="New")
        tip = "5e-bits, Open5e or Improved Initiative JSON, or a spreadsheet saved as CSV"
        load = icon_button("mdi6.import", "Import creatures", lambda: ask_to_import(desk), tip=tip, text="Import")
        rolled = check_box("Roll hit points", self._manner.rolled, self._set_rolled, "Otherwise each has the average.")
        hidden = check_box("Place hidden", False, partial(setattr, self._manner, "hidden"), "Unseen by the players.")
        gather = button("Place the party", place_party, icon="mdi6.account-group")
        self.setLayout(
            layout := column(
                self._notice,
                self.search,
                row(self._filter, None, self._count),
                both,
                self._advice,
                row(rolled, hidden, None, spacing=12),
                row(new, load, None, *self._on_current, spacing=2),
                row(gather, self._party, spacing=8),
                margin=8,
            )
        )
        layout.setStretchFactor(both, 1)
        self._list.moved.connect(lambda: self._block.show_creature(self._list.current))
        self.search.textChanged.connect(lambda _: self._list_matches())
        self._list.chosen.connect(lambda entry: self._guarded(partial(self._arm, entry)))
        self._list.opened.connect(lambda _: self._with_current(self._edit))
        self._list.dragged.connect(lambda entry, spot: self._guarded(partial(self._drag, entry, spot)))
        self._list.dropped.connect(self._drop)
        self._list.customContextMenuRequested.connect(self._context_menu)
        shelf.changed.connect(self._library_changed)
        shelf.grown.connect(self._grown)

    def refresh(self) -> None:
        entries = self._shelf.everything()
        self._problem.setText(f"{self._shelf.problem} It is left as it is, and nothing can be added to it.")
        self._notice.setVisible(bool(self._shelf.problem))
        if entries is not self._all:
            self._all, nobody = entries, "" if self._shelf.reading else "Nobody yet"
            self._party.setText(", ".join(hero.name for hero in bestiary.party(entries)[:12]) or nobody)
            self._list_matches(self._list.current.kind if self._list.current else "")
        self._block.show_creature(self._list.current)

    def _grown(self) -> None:
        """The closest match is the current one again, unless the GM has picked another."""
        picked = self._list.currentIndex().row() > 0 or isinstance(self._desk.tools.active, PlaceTool)
        self.refresh()
        if not picked:
            self._list.go_to(0)

    def new_creature(self) -> None:
        """What was searched for in vain is likely to be its name."""
        name = "" if self._list.current else self.search.text().strip()
        side = self._filter.value or "foe"
        self._editors.new_entry(Creature(0, name or "New creature", side=side))

    def _list_matches(self, key: str = "") -> None:
        side, everything = self._filter.value, self._all or ()
        found = bestiary.search([e for e in everything if side in (None, e.creature.side)], self.search.text())
        self._list.show_entries(found, key)
        self._list.setMaximumHeight(self._list.height_of_rows)  # a short list leaves its room to the stat block
        self._count.setText(f"{len(found):,}" + (f" of {len(everything):,}" if len(found) < len(everything) else ""))
        advice = "Drag one out, or pick it and click the map." if found else "Nothing fits. New makes one."
        self._advice.setText("Reading the bundled creatures…" if self._shelf.reading else advice)
        self._block.show_creature(self._list.current)
        for control in self._on_current:
            control.setEnabled(bool(found))

    def _library_changed(self, keys: Sequence[str]) -> None:
        if isinstance(self._desk.tools.active, PlaceTool):
            self._desk.tools.use()
        row_before = self._list.currentIndex().row()
        self.refresh()
        if keys and any(entry.creature.kind == keys[0] for entry in self._all or ()):
            if all(creature.kind != keys[0] for creature in self._list.creatures):
                self.search.clear()
                self._filter.set_value(None)
            self._list_matches(keys[0])
        else:
            self._list.go_to(row_before)

    def _guarded(self, deed: Callable[[], object]) -> None:
        try:
            deed()
        except VttError as error:
            self._desk.report(error)

    def _with_current(self, deed: Callable[[Creature], object]) -> None:
        if entry := self._list.current:
            self._guarded(partial(deed, entry))

    def _edit(self, entry: Creature) -> None:
        self._desk.tools.use()
        self._editors.edit_entry(entry)

    def _copy(self, entry: Creature) -> None:
        self._editors.new_entry(entry.but(name=f"{entry.name} (copy)"))

    def _delete(self, entry: Creature) -> None:
        self._shelf.delete([entry])

    def _set_rolled(self, rolled: bool) -> None:
        self._manner.rolled = rolled
        settings().setValue(_ROLLED, "yes" if rolled else "no")

    def _arm(self, entry: Creature) -> None:
        self._desk.tools.use(PlaceTool(self._desk, self._shelf.take(entry), self._manner))

    def _on_map(self, spot: QPoint) -> Pointer | None:
        canvas = self._desk.canvas
        pixel = canvas.mapFromGlobal(spot)
        return canvas.pointer_at(QPointF(pixel)) if canvas.rect().contains(pixel) else None

    def _drag(self, entry: Creature, spot: QPoint) -> None:
        tools = self._desk.tools
        if not (isinstance(tools.active, PlaceTool) and tools.active.creature.kind == entry.kind):
            self._arm(entry)
        if pointer := self._on_map(spot):
            tools.active.hover(pointer)
        else:
            tools.active.pointer_left()

    def _drop(self, spot: QPoint) -> None:
        tools = self._desk.tools
        if isinstance(tools.active, PlaceTool):
            if pointer := self._on_map(spot):
                tools.active.release(pointer)
            tools.use()

    def _context_menu(self, spot: QPoint) -> None:
        menu = context_menu(self)
        if self._list.indexAt(spot).isValid():
            for text, deed in (("Edit…", self._edit), ("Make a copy…", self._copy), ("Delete", self._delete)):
                menu.addAction(text, partial(self._with_current, deed))
            menu.addSeparator()
        if len(listed := self._list.creatures) > 1:
            text = f"Delete the {counted(len(listed), 'creature')} listed"
            menu.addAction(text, partial(self._guarded, partial(self._shelf.delete, listed)))
        menu.addAction("Restore deleted starter creatures", partial(self._guarded, self._shelf.restore_starters))
        menu.popup(self._list.viewport().mapToGlobal(spot))
