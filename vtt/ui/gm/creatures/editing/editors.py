"""Opening editors on creatures of the map and of the library, and saving what they change."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog

from vtt.engine.creatures.roster import EditCreature
from vtt.engine.scenes import InScene
from vtt.errors import Refusal
from vtt.model.creature import Creature
from vtt.model.record import find
from vtt.model.scene import Scene
from vtt.storage.bestiary import new_key
from vtt.storage.library import LibraryEdit
from vtt.ui.gm.creatures.shelf import Shelf
from vtt.ui.gm.shell.desk import Desk

if TYPE_CHECKING:
    from vtt.ui.gm.creatures.editing.editor import Edit, Editor, Save

_TOAST = "editor"


def _check_not_in_use(scene: Scene | None, before: Creature, after: Creature) -> None:
    fight = scene and scene.fight
    for use in (*fight.declared, *(under.use for under in fight.underway)) if fight else ():
        if use.who == before.id and use.action in before.abilities.keys() - after.abilities.keys():
            label = before.abilities[use.action].label
            raise Refusal(f"{before.name} is in the middle of {label}. Rename or remove it when that is over.")


class Editors:
    def __init__(self, desk: Desk, shelf: Shelf) -> None:
        self._desk, self._shelf = desk, shelf
        self._open: dict[int | str, Editor] = {}  # by a creature's id, or by a key of the library
        self._names: dict[int, str] = {}  # as last seen; an id is given out again once its creature is gone
        self._gone: set[int] = set()
        self._cancelled: int | str | None = None
        desk.changed.connect(lambda _: self._follow())
        desk.opened.connect(self._game_opened)

    def edit_token(self, creature: Creature) -> None:
        if creature.id in self._gone:
            self._discard(creature.id)
        self._names[creature.id] = creature.name
        picture = self._desk.game.pictures.get(creature.picture)
        self._show(creature.id, creature, picture, partial(self._save_token, creature.id))

    def edit_entry(self, entry: Creature) -> None:
        creature, picture = self._shelf.take(entry)
        self._show(entry.kind, creature, picture, partial(self._save_entry, creature))

    def new_entry(self, like: Creature) -> None:
        self.edit_entry(like.but(kind=new_key()))

    def _show(self, key: int | str, creature: Creature, picture: bytes | None, save: "Save") -> None:
        from vtt.ui.gm.creatures.editing.editor import Editor

        if key == self._cancelled:
            self._discard(key)
        if key not in self._open:
            editor = self._open[key] = Editor(self._desk, self._shelf, creature, picture, save)
            editor.finished.connect(partial(self._finished, key, creature.name))
        self._raise(key)

    def _raise(self, key: int | str) -> None:
        if key == self._cancelled:
            self._cancelled = None
        self._open[key].show()
        self._open[key].raise_()
        self._open[key].activateWindow()

    def _finished(self, key: int | str, name: str, result: int) -> None:
        """A slip of Escape must not cost a whole stat block, so the last one cancelled can be had back."""
        if result == QDialog.DialogCode.Rejected and self._open[key].touched:
            if self._cancelled is not None:
                self._discard(self._cancelled)
            self._cancelled = key
            self._desk.toasts.show(f"{name} is unchanged.", ("Back to my edits", lambda: self._raise(key)), key=_TOAST)
        else:
            self._discard(key)
        self._desk.window.activateWindow()

    def _discard(self, key: int | str) -> None:
        if key == self._cancelled:
            self._cancelled = None
            self._desk.toasts.dismiss(_TOAST)
        if isinstance(key, int):
            self._names.pop(key, None)
            self._gone.discard(key)
        if editor := self._open.pop(key, None):
            editor.hide()
            editor.deleteLater()

    def _game_opened(self) -> None:
        for key in [key for key in self._open if isinstance(key, int)]:
            self._discard(key)

    def _locate(self, id: int) -> tuple[int, Creature] | None:
        found = ((scene.id, find(scene.creatures, id)) for scene in self._desk.game.scenes)
        return next(((scene, creature) for scene, creature in found if creature), None)

    def _follow(self) -> None:
        for id in [key for key in self._open if isinstance(key, int)]:
            place = self._locate(id)
            if place and (id not in self._gone or place[1].name == self._names.get(id)):
                self._names[id] = place[1].name
                self._gone.discard(id)
            else:
                self._gone.add(id)

    def _save_token(self, id: int, edit: "Edit", picture: bytes | None) -> None:
        place = self._locate(id)
        if place is None or id in self._gone:
            raise Refusal("This creature is no longer in the game. Undo brings it back.")
        scene, creature = place
        _check_not_in_use(find(self._desk.game.scenes, scene), creature, edit(creature))
        if edit(creature) != creature:
            command = EditCreature(edit(creature), picture)
            self._desk.session.do(command if scene == self._desk.game.current else InScene(scene, command))

    def _save_entry(self, opened: Creature, edit: "Edit", picture: bytes | None) -> None:
        edited = edit(self._shelf.library.read().get(opened.kind) or opened)
        change = LibraryEdit({opened.kind: edited.but(kind="", hp=edited.max_hp)})
        self._shelf.change(
            change, f"{edited.name} is saved in the library.", {edited.picture: picture} if picture else {}
        )
