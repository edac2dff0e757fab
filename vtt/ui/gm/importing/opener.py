"""Opening files in the background, and putting what they hold on the desk."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData

from vtt.engine.scenes import AddScenes
from vtt.errors import FileProblem
from vtt.geometry.squares import Square
from vtt.importers.common.opened import CHARACTER, PICTURE, SAVED_GAME, SKETCH, Contents, Opened, Parts, everything
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.projection.gm.view import gm_view
from vtt.rules.ruleset import Ruleset
from vtt.rulesets.loading import load_ruleset
from vtt.session.seeds import freshly_seeded
from vtt.storage.saving import fingerprint
from vtt.tactics.knowledge.map import known_walls
from vtt.ui.gm.files import recent
from vtt.ui.gm.files.usual_rolls import with_usual_rolls
from vtt.ui.gm.importing.grid_tool import GridTool
from vtt.ui.gm.importing.map_picture import MapPictures
from vtt.ui.gm.importing.report import Reports
from vtt.ui.gm.importing.sources import Pasted, Source, sources_in
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.toasts import Choice
from vtt.ui.gm.shell.tool import Pointer
from vtt.ui.jobs import Job, Progress
from vtt.view.board import BoardView

Result = tuple[Source, Opened | FileProblem]


class Opener:
    def __init__(self, desk: Desk) -> None:
        self.reports = Reports(desk)
        self.pictures = MapPictures(desk)
        self._desk = desk
        self._job: Job | None = None
        self._waiting: list[Source] = []
        self._chosen: dict[Path, Parts] = {}
        desk.opened.connect(self._abandon)

    def take_drop(self, mime: QMimeData, pointer: Pointer | None) -> bool:
        at = (pointer.point if pointer else self._desk.canvas.camera.centre) if self._desk.playing else None
        if sources := sources_in(mime, at):
            self.open(sources, at=pointer.square if pointer else None)
        elif any(url.scheme() in ("http", "https") for url in mime.urls()):
            self._desk.toasts.show("That is a link, and Fivefoot stays offline. Save the file, or copy the picture.")
        else:
            return False
        return True

    def open(
        self, sources: Sequence[Source], *, joining: bool = False, parts: Parts | None = None, at: Square | None = None
    ) -> None:
        """A saved game replaces the open one unless it is `joining`. Any other map joins a game in play as a scene.

        `parts` is the GM's answer about the one module among the sources, and `at` is where they were dropped.
        """
        chosen = {source: parts for source in sources if parts and isinstance(source, Path)}
        if self._job and not self._job.cancelled:
            chosen = self._chosen | chosen
            sources = [source for source in self._waiting if source not in sources] + list(sources)
        self._waiting, self._chosen = list(sources), chosen
        title = f"Opening {sources[0].name}" if len(sources) == 1 else f"Opening {len(sources)} files"
        rules = self._desk.game.rules if self._desk.playing else None
        work = partial(_read, self._waiting, chosen, rules, self._desk.canvas.preparer(), self._desk.has_players())
        self._job = self._desk.jobs.run(title, work, partial(self._arrived, joining, at), key="open")

    def _abandon(self) -> None:
        """What was asked for under another game would come as a surprise in this one."""
        if self._job:
            self._desk.jobs.cancel(self._job)

    def _arrived(self, joining: bool, at: Square | None, results: list[Result]) -> None:
        self._job = None
        heroes: list[tuple[Creature, str]] = []
        scene = self._desk.game.scene
        for index, (source, opened) in enumerate(results):
            if isinstance(opened, FileProblem):
                self._desk.report(opened)
            elif opened.offer:
                self._ask(source, opened.offer, joining)
            elif opened.kind == CHARACTER:
                self._desk.session.inputs.update(opened.inputs)
                heroes += _cast(opened)
                self.reports.show(source.name, opened, "Read", first=not index)
            elif opened.game is None and isinstance(source, Pasted) and source.at is not None:
                self._desk.paste_creatures(opened.creatures, source.at)
                self.reports.show(source.name, opened, "Read", first=not index)
            elif opened.game is None:
                self._desk.session.inputs.update(opened.inputs)
                if self._take_creatures(opened):
                    self.reports.show(source.name, _with_strangers(self._desk, opened), "Read", first=not index)
            else:
                self._place(source, opened, opened.game, joining, first=not index)
        if heroes:  # last, so that they join a map that came with them
            self._desk.take_heroes(heroes, at if self._desk.game.scene is scene else None)

    def _ask(self, source: Source, offer: Contents, joining: bool) -> None:
        from vtt.ui.gm.importing.module_dialog import ModuleDialog

        ModuleDialog(self._desk.window, offer, lambda parts: self.open([source], joining=joining, parts=parts)).open()

    def _place(self, source: Source, opened: Opened, game: Game, joining: bool, *, first: bool) -> None:
        desk = self._desk
        joins = desk.playing and (joining or (opened.kind != SAVED_GAME and not _is_blank(desk)))
        if joins:  # before the step, as its entry in the journal says where its pictures can be found
            desk.session.inputs.update(opened.inputs)
        if not (self._join(opened, game) if joins else self._replace(source, opened, game)):
            return
        desk.session.inputs.update(opened.inputs)
        if isinstance(source, Path):
            recent.remember(source.absolute())
        choices: list[Choice] = []
        if joins:
            desk.tools.use()  # or the first click on the new map would draw on it
            opened = opened.but(warnings=(*_lost_in_joining(desk.game, game), *opened.warnings))
        if opened.missing_picture is not None and isinstance(source, Path):
            self.pictures.expect(source)
            choices.append(("Find the picture…", partial(self.pictures.choose, desk.game.current)))
        elif opened.kind == PICTURE and game.scene.backdrop and game.scene.backdrop.fitted:
            choices += [("Looks right", lambda: None), ("Adjust the grid", lambda: GridTool.start(desk))]
            choices.append(("Trace the walls", desk.trace_walls))
        elif opened.kind == PICTURE:
            GridTool.start(desk)
            opened = _with_fitting_advice(opened)
        elif joins and not joining:
            choices.append(("Open it alone", partial(self._reopen, source, opened, game, desk.game)))
        if joins or opened.kind not in (SAVED_GAME, SKETCH) or opened.warnings:
            self.reports.show(source.name, opened, "Added as a scene:" if joins else "Opened", *choices, first=first)

    def _take_creatures(self, opened: Opened) -> bool:
        if opened.systems:
            return self._desk.take_cast(_cast(opened), None)
        return bool(self._desk.take_creatures(opened.creatures))

    def _join(self, opened: Opened, game: Game) -> bool:
        step = AddScenes(game)
        return self._desk.take_cast(_cast(opened), step) if opened.creatures else self._desk.do(step)

    def _replace(self, source: Source, opened: Opened, game: Game) -> bool:
        if not self._desk.may_discard():
            return False
        own_file = source.absolute() if opened.kind == SAVED_GAME and isinstance(source, Path) else None
        if own_file and fingerprint(own_file) != opened.fingerprint:  # as when the answer was to save to that file
            self.open([source])
            return False
        game = game if opened.kind == SAVED_GAME else with_usual_rolls(self._desk, game)
        self._desk.open(freshly_seeded(game), own_file)
        if opened.creatures:
            self._take_creatures(opened)
        return True

    def _reopen(self, source: Source, opened: Opened, game: Game, joined: Game) -> None:
        """In place of the game that it has just joined."""
        session = self._desk.session
        untouched = session.game is joined
        if untouched:
            session.undo()
        if self._replace(source, opened, game):
            session.inputs.update(opened.inputs)
        elif untouched:
            session.redo()


def _read(
    sources: list[Source],
    chosen: dict[Path, Parts],
    rules: Ruleset | None,
    prepare: Callable[[BoardView], None],
    watched: bool,
    progress: Progress,
) -> list[Result]:
    from vtt.importers.opening import open_bytes, open_file

    results: list[Result] = []
    for done, source in enumerate(sources):

        def part(fraction: float, text: str, done: int = done) -> None:
            progress((done + fraction) / len(sources), text)

        try:
            if isinstance(source, Path):
                before = fingerprint(source) if source.is_file() else ""
                choose = partial(_choice, chosen.get(source))
                results.append((source, open_file(source, part, rules, None, choose).but(fingerprint=before)))
            else:
                results.append((source, open_bytes(source.data(), source.name, part, rules)))
        except FileProblem as problem:
            results.append((source, problem))
    # A scene that is dropped together with its picture has already taken it.
    maps = [each.game for _, each in results if isinstance(each, Opened) and each.game and each.kind != PICTURE]
    for game in maps[-1:]:
        progress(1 - 0.04 / len(sources), "Lighting the map")
        prepare(gm_view(game))  # every light would otherwise hold the window; the results are remembered
        if watched:  # and so would the party's own map, as it is first shown
            known_walls(game.at(game.shown))
    taken = {key for game in maps for key in game.pictures}
    return [
        (source, each)
        for source, each in results
        if not (isinstance(each, Opened) and each.kind == PICTURE and each.game and taken >= each.game.pictures.keys())
    ]


def _cast(opened: Opened) -> list[tuple[Creature, str]]:
    return list(zip(opened.creatures, opened.systems, strict=True))


def _choice(answer: Parts | None, offer: Contents) -> Parts | None:
    """The GM is asked only where there are scenes to choose between."""
    return answer or (everything(offer) if len(offer.scenes) < 2 else None)


def _with_fitting_advice(opened: Opened) -> Opened:
    """The importer points to the menu, but the tool is already in hand."""
    advice = "No grid was found, so this one is a stand-in. Type how many squares wide the picture is, then Enter."
    return opened.but(warnings=tuple(advice if GridTool.name in each else each for each in opened.warnings))


def _with_strangers(desk: Desk, opened: Opened) -> Opened:
    from vtt.storage.bestiary import nearest_bundled

    rules = desk.game.rules
    others = sorted(set(opened.systems) - {nearest_bundled(rules)}) if desk.playing else []
    ours = rules.title or rules.name
    told = (f"It was made for {load_ruleset(each).title}, and this game is played under {ours}." for each in others)
    return opened.but(warnings=(*told, *opened.warnings))


def _is_blank(desk: Desk) -> bool:
    """A new game with nothing in it yet is not worth adding a scene to."""
    session, scene = desk.session, desk.game.scene
    bare = not (scene.backdrop or scene.walls or scene.creatures) and len(set("".join(scene.terrain))) == 1
    return bare and len(session.history) == len(desk.game.scenes) == 1 and session.path is None


def _lost_in_joining(joined: Game, newcomer: Game) -> list[str]:
    lost = [entry.text for entry in joined.log[-len(newcomer.scenes) :] if "left out" in entry.text]
    if newcomer.rules.name != joined.rules.name:
        own, ours = (rules.title or rules.name for rules in (newcomer.rules, joined.rules))
        lost.append(f"It was made for {own} and is played here under {ours}.")
    return lost
