"""The library as the window uses it: read when first wanted, and every change undoable from a toast."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from vtt.errors import FileProblem, VttError
from vtt.model.creature import Creature
from vtt.rules.ruleset import Ruleset
from vtt.rulesets import compendium
from vtt.storage import bestiary
from vtt.storage.home import home
from vtt.storage.importing_again import importing
from vtt.storage.library import Entries, Library, LibraryEdit
from vtt.storage.values import check_values
from vtt.tactics.wording import counted
from vtt.ui.gm.creatures.catalogue import Listed, read_catalogue
from vtt.ui.gm.creatures.library_steps import LibrarySteps
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.jobs import Progress

_NOTHING: Entries = {}


class Shelf(QObject):
    changed = Signal(object)  # the keys that were written
    grown = Signal()  # the bundled creatures, or the bundled abilities, have been read

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.library = Library(home() / "library")
        self.steps = LibrarySteps(desk, self.library, self.changed.emit)
        self.problem = ""  # why the file can't be read
        self._desk = desk
        self._read: dict[str, bool] = {}  # by ruleset: whether its compendium is in, or else still being read
        self._catalogues: dict[str, list[Listed] | None] = {}

    @property
    def ruleset(self) -> str:
        return bestiary.nearest_bundled(self._desk.game.rules)

    @property
    def reading(self) -> bool:
        return self._read.get(self.ruleset) is False

    @property
    def _is_whole(self) -> bool:
        """Without a compendium, the starters are read in a moment."""
        return self._read.get(self.ruleset) or not compendium.names(self.ruleset, "creatures")

    def with_party(self, then: Callable[[list[Creature]], object]) -> None:
        """At once, unless the starter heroes have their spells to be read first."""
        if (party := bestiary.party(self.entries())) or self._is_whole:
            then(party)
        else:
            own, ruleset = _NOTHING if self.problem else self.library.read(), self.ruleset
            self._desk.jobs.run("", lambda _: bestiary.starter_heroes(own, ruleset), then, key="party")

    def everything(self) -> tuple[bestiary.Listing, ...]:
        """For a list. The first call starts to read the compendium, and `grown` says when to ask again."""
        ruleset = self.ruleset

        def done(_: object) -> None:
            self._read[ruleset] = True
            self.grown.emit()

        if not self._is_whole and ruleset not in self._read:
            self._read[ruleset] = False
            self._desk.jobs.run("", partial(_read_bundled, ruleset), done)
        return self.entries()

    def catalogue(self) -> list[Listed] | None:
        """The bundled abilities. None while they are being read, until `grown`."""
        ruleset = self.ruleset

        def done(listed: list[Listed]) -> None:
            self._catalogues[ruleset] = listed
            self.grown.emit()

        if ruleset not in self._catalogues:
            self._catalogues[ruleset] = None
            self._desk.jobs.run("", partial(read_catalogue, ruleset), done)
        return self._catalogues[ruleset]

    def entries(self) -> tuple[bestiary.Listing, ...]:
        """What is to hand. Only the starter creatures while the file can't be read."""
        try:
            own, self.problem = self.library.read(), ""
        except FileProblem as error:
            own, self.problem = _NOTHING, str(error)
        return bestiary.listing(own, self.ruleset, self._is_whole)

    def take(self, entry: Creature) -> tuple[Creature, bytes | None]:
        """An entry that is fit to join a game, and its picture."""
        try:
            check_values(entry)
        except FileProblem as error:
            raise FileProblem(f"{entry.name} is damaged in the library: {error}") from error
        picture = self.library.picture(entry.picture)
        entry = _defended(entry, self._desk.game.rules)
        return entry.but(id=0, picture=entry.picture if picture else "", true_form=None), picture

    def named(self, name: str) -> tuple[Creature, bytes | None] | None:
        """The GM's own creature of this name, as `take` gives it."""
        own = (entry.creature for entry in self.entries() if entry.own)
        return next((self.take(entry) for entry in own if entry.name.casefold() == name.casefold()), None)

    def change(self, change: LibraryEdit, news: str, pictures: Mapping[str, bytes] | None = None) -> None:
        undoing = self.library.change(change, pictures)
        self.changed.emit(tuple(change.put))
        self._desk.toasts.show(news, ("Undo", lambda: self.undo(undoing)))

    def keep(self, creatures: Sequence[Creature]) -> None:
        change = bestiary.keeping(self.entries(), creatures)
        blocks = [block for block in change.put.values() if block]
        pictures = self._desk.game.pictures
        theirs = {block.picture: pictures[block.picture] for block in blocks if block.picture in pictures}
        self.change(change, f"Kept in the library: {_named(blocks)}.", theirs)

    def delete(self, entries: Sequence[Creature]) -> None:
        change = bestiary.deleting([entry.kind for entry in entries], self.ruleset)
        self.change(change, f"Deleted from the library: {_named(entries)}.")

    def restore_starters(self) -> None:
        deleted = tuple(key for key, entry in self.library.read().items() if entry is None)
        if deleted:
            self.change(LibraryEdit(drop=deleted), f"Restored {counted(len(deleted), 'starter creature')}.")
        else:
            self._desk.toasts.show("No starter creature has been deleted.")

    def take_in(self, creatures: Sequence[Creature]) -> bool:
        """The creatures of an imported list. False if none was added, and the GM has been told why."""
        try:
            found = importing(self.library.read(), self.library.origins, creatures)
            if not (found.change.put or found.change.origins):
                self._desk.toasts.show("The library has all of these already.")
                return False
            undoing = self.steps.write(found.change)
            self._desk.toasts.show(found.news, ("Undo", lambda: self.undo(undoing)), stay=found.met_edits)
        except VttError as error:
            self._desk.toasts.show(f"The creatures were not added. {error}", error=True, stay=True)
            return False
        return True

    def start_afresh(self) -> None:
        aside = self.library.set_aside()
        self.changed.emit(())
        self._desk.toasts.show(f"The old library is kept as {aside}.", stay=True)

    def undo(self, undoing: LibraryEdit) -> None:
        if self.steps.came_with_last_step(undoing):
            self._desk.session.undo()
            return
        try:
            self.library.change(undoing)
        except VttError as error:
            self._desk.report(error)
        self.changed.emit(tuple(undoing.put))


def _read_bundled(ruleset: str, progress: Progress) -> None:
    """One by one, so that closing the window needn't wait for them all."""
    names = compendium.names(ruleset, "creatures")
    for count, name in enumerate(names):
        progress(count / len(names), "")
        compendium.creature(ruleset, name)
    bestiary.starters(ruleset)


def _defended(creature: Creature, rules: Ruleset) -> Creature:
    """An armour class stands in for the defence of rules that call theirs something else."""
    defence, fields = rules.attack.against, creature.fields
    if defence in rules.fields and defence not in fields and "ac" in fields and "ac" not in rules.fields:
        return creature.but(fields=fields | {defence: fields["ac"]})
    return creature


def _named(creatures: Sequence[Creature]) -> str:
    return ", ".join(c.name for c in creatures) if len(creatures) <= 6 else counted(len(creatures), "creature")
