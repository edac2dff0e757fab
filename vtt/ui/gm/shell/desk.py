"""What the parts of the GM's window share: the open game, the selection and what is being previewed."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, QTimer, Signal
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from vtt.engine.apply import Applied
from vtt.engine.command import Command
from vtt.engine.floors.travel import GoToCreature
from vtt.errors import AgainstRules, VttError
from vtt.geometry.squares import Point, Square
from vtt.model.creature import Creature
from vtt.model.draft import Event
from vtt.model.game import Game, new_game
from vtt.model.record import find
from vtt.projection.previews import Preview
from vtt.rulesets.loading import load_ruleset
from vtt.session.session import Session
from vtt.tactics.knowledge.map import known_walls
from vtt.ui.gm.shell.actions import Actions
from vtt.ui.gm.shell.map_canvas import MapCanvas
from vtt.ui.gm.shell.panels import Panels
from vtt.ui.gm.shell.toasts import Toasts
from vtt.ui.gm.shell.tool import Pointer
from vtt.ui.gm.shell.tools import Tools
from vtt.ui.jobs import Jobs
from vtt.ui.widgets import column, row
from vtt.view.marks import Mark


class Desk(QObject):
    changed = Signal(object)  # the game changed; carries the events, of which there are none on opening
    opened = Signal()  # another game is on the desk
    page_changed = Signal()  # between the start page and the map
    selection_changed = Signal()
    settled = Signal()  # once after any run of changes to the game, the selection, previews or marks: time to draw
    faulted = Signal()  # an unexpected exception was reported
    closing = Signal()

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self.window = window
        self.session = Session(new_game(load_ruleset()))
        self.selection: tuple[int, ...] = ()
        self.previews: tuple[Preview, ...] = ()
        self.explaining = False

        self.jobs = Jobs(self)
        self.toasts = Toasts(self.jobs, window)
        self.actions = Actions(window, self.report)
        self.tools = Tools(self.actions)
        self.panels = Panels()
        self.canvas = MapCanvas(self.tools)
        self.header = row(spacing=4)
        self.top = row(self.tools.options_bar, self.header)
        self.footer = row(spacing=4)
        self.map_column = column(spacing=0)  # the map, and whatever is added under it

        # What features offer to each other.
        self.build_start_page: Callable[[], QWidget] = QWidget
        self.open_path: Callable[[Path], object] = lambda path: None
        self.import_path: Callable[[Path], object] = lambda path: None
        self.paste_creatures: Callable[[tuple[Creature, ...], Point], None] = lambda creatures, point: None
        self.take_creatures: Callable[[tuple[Creature, ...]], object] = lambda creatures: None
        self.take_cast: Callable[[list[tuple[Creature, str]], Command | None], bool] = lambda arrivals, scenes: False
        self.take_heroes: Callable[[list[tuple[Creature, str]], Square | None], None] = lambda arrivals, at: None
        self.find_in_library: Callable[[str], tuple[Creature, bytes | None] | None] = lambda name: None
        self.edit_creature: Callable[[Creature], object] = lambda creature: None
        self.trace_walls: Callable[[], object] = lambda: None
        self.trace_and_accept: Callable[[], object] = lambda: None
        self.has_players: Callable[[], bool] = lambda: False
        self.may_discard: Callable[[], bool] = lambda: True
        self.drop_handlers: list[Callable[[QMimeData, Pointer | None], bool]] = []
        self.menu_builders: list[Callable[[QMenu, Pointer], object]] = []

        self._marks: dict[str, tuple[Mark, ...]] = {}
        self._overrule: Callable[[], object] | None = None
        self._settle = QTimer(self, singleShot=True, interval=0)
        self._settle.timeout.connect(self.settled)
        self.session.listeners.append(self._game_changed)
        self.jobs.problem.connect(self.report)
        self.tools.switching.connect(self._forget_tool)

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def playing(self) -> bool:
        """False while the start page is up."""
        return self.actions.playing

    @property
    def selected(self) -> tuple[Creature, ...]:
        creatures = self.game.scene.creatures
        return tuple(creature for id in self.selection if (creature := find(creatures, id)))

    @property
    def marks(self) -> tuple[Mark, ...]:
        return tuple(mark for marks in self._marks.values() for mark in marks)

    @property
    def can_overrule(self) -> bool:
        return self._overrule is not None

    def open(self, game: Game, path: Path | None = None) -> None:
        """Put a game on the desk in place of the open one. Ask `may_discard` first."""
        self.selection = ()
        self.tools.use()
        self.session.open(game, path)
        self.show_page(playing=True)
        self.opened.emit()

    def show_page(self, *, playing: bool) -> None:
        self.actions.playing = playing
        self.page_changed.emit()
        self.redraw()

    def do(self, command: Command, *, force: bool = False) -> bool:
        """Apply a command. A refusal is shown, with a way to overrule it if it rests on a rule."""
        try:
            self.session.do(command, force=force)
        except VttError as error:
            self._refuse(error, lambda: self.do(command, force=True))
            return False
        return True

    def do_in_background(
        self, title: str, command: Command, *, force: bool = False, then: Callable[[], object] = lambda: None
    ) -> None:
        """For a command that would hold the window. It comes to nothing if the game changes before it is done."""
        game, watched = self.game, self.has_players()

        def work(_: object) -> Applied:
            applied = self.session.attempt(game, command, force=force)
            if watched:  # the party's map would otherwise hold the window next; it is remembered
                known_walls(applied.game.at(applied.game.shown))
            return applied

        def still_wanted() -> bool:
            if self.game is not game:
                self.toasts.show(f"{title} was dropped, as the game changed meanwhile.", key="refusal")
            return self.game is game

        def done(applied: Applied) -> None:
            if still_wanted():
                self.session.take(command.label, applied)
                then()

        def failed(error: VttError) -> None:
            if still_wanted():
                self._refuse(error, lambda: self.do_in_background(title, command, force=True, then=then))

        self.jobs.run(title, work, done, failed=failed)

    def overrule(self) -> None:
        if self._overrule is not None:
            self._overrule()

    def report(self, error: VttError) -> None:
        self.toasts.show(str(error), error=True)

    def select(self, ids: Iterable[int]) -> None:
        chosen = tuple(dict.fromkeys(ids))
        if chosen != self.selection:
            self.selection = chosen
            self.selection_changed.emit()
            self.redraw()

    def seek(self, id: int) -> None:
        """Select a creature and bring it into view, on whatever floor it is."""
        if find(self.game.scene.creatures, id) is None:
            self.do(GoToCreature(id))
        if creature := find(self.game.scene.creatures, id):
            self.select((id,))
            self.canvas.reveal(creature.centre)

    def preview(self, *previews: Preview) -> None:
        """Show what is about to happen, on both screens, each from what its audience knows."""
        if previews != self.previews:
            self.previews = previews
            self.redraw()

    def mark(self, *marks: Mark, owner: str = "tool") -> None:
        """Draw on the GM's map alone, in place of that owner's last marks. A tool's go when it is put down."""
        if marks != self._marks.get(owner, ()):
            self._marks[owner] = marks
            self.redraw()

    def redraw(self) -> None:
        self._settle.start()

    def _refuse(self, error: VttError, overrule: Callable[[], object]) -> None:
        if isinstance(error, AgainstRules):
            self._overrule = overrule
            self.toasts.show(str(error), ("Overrule (!)", self.overrule), key="refusal")
            self.actions.refresh()
        else:
            self.toasts.show(str(error), key="refusal")

    def _game_changed(self, events: tuple[Event, ...]) -> None:
        self._overrule = None
        self.toasts.dismiss("refusal")
        # A preview may name a creature that is now gone; the tool makes a new one.
        self.previews = ()
        self.select(creature.id for creature in self.selected)
        self.changed.emit(events)
        self.tools.active.game_changed()
        self.redraw()

    def _forget_tool(self) -> None:
        self.preview()
        self.mark()
