"""Actions as records. The menus, the command box and the sheet of shortcuts are all drawn from them."""

from bisect import bisect
from collections.abc import Callable
from operator import itemgetter

from msgspec import Struct
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QMainWindow, QMenu

from vtt.errors import VttError
from vtt.ui.theme import icon
from vtt.ui.widgets import no_mnemonic

MENUS = ("&File", "&Edit", "&View", "&Map", "&Creature", "Fi&ght", "&Table", "T&ools", "&Help")


class Action(Struct, frozen=True):
    menu: str  # "File", or "File/Share" for a submenu
    text: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    icon: str = ""
    group: int = 50  # a menu is in the order of its groups, with a line between them
    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None
    wording: Callable[[], str] | None = None  # for text that changes, such as "Undo move"
    needs_game: bool = True  # False for what also works on the start page


class Actions:
    def __init__(self, window: QMainWindow, refused: Callable[[VttError], object]) -> None:
        self.playing = False
        self.all: dict[Action, QAction] = {}
        self._window = window
        self._refused = refused
        self._states: dict[QAction, tuple[bool, str | None]] = {}
        self._menus = {title.replace("&", ""): window.menuBar().addMenu(title) for title in MENUS}
        self._entries: dict[QMenu, list[tuple[int, QAction]]] = {}  # in order, each with its group
        for menu in self._menus.values():
            menu.aboutToShow.connect(self.refresh)
            menu.aboutToShow.connect(self.draw_icons)

    def add(self, *actions: Action) -> None:
        for action in actions:
            item = QAction(no_mnemonic(action.text), self._window)
            if action.keys:
                item.setShortcuts([QKeySequence(key) for key in action.keys])
            item.setCheckable(action.checked is not None)
            item.triggered.connect(lambda _=False, action=action: self.run(action))
            self._insert(self.menu(action.menu, action.group), item, action.group)
            # On the window too, so that keys work while the menu bar is hidden or native.
            self._window.addAction(item)
            self.all[action] = item

    def add_key(self, key: str, run: Callable[[], object]) -> None:
        """A key of play that stands in no menu."""
        action = Action("", key, run)
        QShortcut(QKeySequence(key), self._window).activated.connect(lambda: self.run(action))

    def menu(self, path: str, group: int = 50) -> QMenu:
        if path not in self._menus:
            parent, _, title = path.rpartition("/")
            self._menus[path] = QMenu(title, self._window)
            self._insert(self.menu(parent, group), self._menus[path].menuAction(), group)
        return self._menus[path]

    def named(self, text: str) -> QAction:
        return next(item for action, item in self.all.items() if action.text == text)

    def trigger(self, text: str) -> None:
        """Run the action with this text, if it is available now."""
        self.refresh()
        self.named(text).trigger()

    def available(self, action: Action) -> bool:
        return (self.playing or not action.needs_game) and (action.enabled is None or action.enabled())

    def run(self, action: Action) -> None:
        try:
            if self.available(action):
                action.run()
        except VttError as error:
            self._refused(error)
        self.refresh()

    def refresh(self) -> None:
        for action, item in self.all.items():
            # Most stay as they were, and telling Qt so takes longer than finding it out.
            state = self.available(action), action.wording() if action.wording else None
            if state != self._states.get(item):
                self._states[item] = state
                item.setEnabled(state[0])
                if state[1] is not None:
                    item.setText(no_mnemonic(state[1]))
            if action.checked:
                item.setChecked(action.checked())

    def draw_icons(self) -> None:
        """Left until a menu first opens, as a hundred icons would slow the start."""
        for action, item in self.all.items():
            if action.icon and not action.checked and not item.property("themed_icon"):
                item.setProperty("themed_icon", f"{action.icon} text")
                item.setIcon(icon(action.icon))

    def _insert(self, menu: QMenu, item: QAction, group: int) -> None:
        # Each group opens with a line; Qt hides the one at the top of a menu.
        entries = self._entries.setdefault(menu, [])
        place = bisect(entries, group, key=itemgetter(0))
        items = [item]
        if not place or entries[place - 1][0] != group:
            items.insert(0, QAction(menu))
            items[0].setSeparator(True)
        if place == len(entries):
            menu.addActions(items)
        else:
            menu.insertActions(entries[place][1], items)
        entries[place:place] = [(group, each) for each in items]
