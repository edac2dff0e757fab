"""What an importer is given, and what it hands back."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, field

from vtt.model.creature import Creature
from vtt.model.game import Game, new_game, picture_key
from vtt.model.record import Record
from vtt.model.scene import Scene
from vtt.pictures.formats import is_cut_short
from vtt.rules.ruleset import Ruleset
from vtt.storage.inputs import Inputs
from vtt.tactics.wording import counted

Progress = Callable[[float, str], None]

SAVED_GAME, SKETCH, PICTURE, CREATURES = "Fivefoot map", "sketch", "picture", "creature list"
CHARACTER = "character sheet"
MODULE = "Foundry module"


class Contents(NamedTuple):
    """What a module has to choose from."""

    title: str
    scenes: tuple[str, ...]
    actors: int


class Parts(NamedTuple):
    scenes: frozenset[int]  # places in `Contents.scenes`
    actors: bool


Choosing = Callable[[Contents], Parts | None]  # None stops there, so that the user can be asked


def everything(contents: Contents) -> Parts:
    return Parts(frozenset(range(len(contents.scenes))), actors=True)


class Opened(Record, frozen=True):
    game: Game | None  # None for a creature list
    kind: str
    creatures: tuple[Creature, ...] = ()
    came_in: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()  # what was left out, changed or guessed
    missing_picture: str | None = None  # set where the map's picture was not found: its name, or "" if it has none
    fingerprint: str = ""  # of its file before it was read, where the window opened it
    offer: Contents | None = None  # of a module, where nothing has been chosen yet
    inputs: Inputs = field(default_factory=Inputs)  # the file, and those that it refers to
    systems: tuple[str, ...] = ()  # the bundled ruleset that each creature was made for, where the file says


class Import(Struct):
    """One file on its way in."""

    name: str
    rules: Ruleset
    progress: Progress
    path: Path | None = None  # None for what is pasted
    chosen_picture: Path | None = None  # the user's answer when a map's picture is missing
    choose: Choosing = everything
    missing_picture: str | None = None
    pictures: dict[str, bytes] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    inputs: Inputs = field(default_factory=Inputs)

    def warn(self, text: str) -> None:
        if text not in self.warnings:
            self.warnings.append(text)

    def tell(self, number: int, thing: str, fate: str) -> None:
        """Report what became of some things, if there were any. `fate` has a place for them: "Left out {}." """
        if number:
            self.warn(fate.format(counted(number, thing)))

    def keep_picture(self, data: bytes) -> str:
        if is_cut_short(data):
            self.warn("The picture is cut short, so part of it is missing. Download it again.")
        key = picture_key(data)
        self.pictures[key] = data
        return key

    def game(self, *scenes: Scene) -> Game:
        numbered = tuple(scene.but(id=id) for id, scene in enumerate(scenes, 1))
        return new_game(self.rules, numbered[0], self.pictures).but(scenes=numbered)
