"""The whole game."""

import hashlib

from vtt.errors import Refusal
from vtt.geometry.terrain import filled
from vtt.model.creature import Creature
from vtt.model.fight import TableRolls
from vtt.model.log import LogEntry, LogPage, paged
from vtt.model.record import Record, find, next_id, put
from vtt.model.scene import Scene
from vtt.model.table import TableSettings
from vtt.rules.ruleset import Ruleset


class Game(Record, frozen=True):
    rules: Ruleset
    scenes: tuple[Scene, ...]
    current: int  # the scene that the GM is on; commands and rulings are about this one
    shown: int  # the scene on the table's screen
    seed: int = 0
    dice_rolled: int = 0  # with the seed, this settles the next die
    rolls: TableRolls = TableRolls()
    table: TableSettings = TableSettings()
    log: tuple[LogEntry, ...] = ()  # the latest entries
    log_pages: tuple[LogPage, ...] = ()  # all the entries before those
    pictures: dict[str, bytes] = {}  # encoded files, by `picture_key`

    @property
    def scene(self) -> Scene:
        return self.scene_by_id(self.current)

    def scene_by_id(self, id: int) -> Scene:
        scene = find(self.scenes, id)
        if scene is None:
            raise Refusal("That scene is not in this game.")
        return scene

    def with_scene(self, scene: Scene) -> "Game":
        return self.but(scenes=put(self.scenes, scene))

    def with_creature(self, creature: Creature) -> "Game":
        scene = self.scene
        return self.with_scene(scene.but(creatures=put(scene.creatures, creature)))

    def with_logged(self, entries: tuple[LogEntry, ...]) -> "Game":
        if not entries:
            return self
        pages, latest = paged(self.log + entries)
        return self.but(log=latest, log_pages=self.log_pages + pages)

    def pictures_in_use(self) -> set[str]:
        """`pictures` also holds those of whatever has been deleted since the game was opened."""
        keys = {handout.picture for handout in self.table.handouts}
        keys |= {scene.backdrop.picture for scene in self.scenes if scene.backdrop}
        forms = [creature for scene in self.scenes for creature in scene.creatures]
        while forms:
            keys |= {form.picture for form in forms}
            forms = [inner for form in forms for inner in (form.true_form, *form.forms.values()) if inner]
        return keys & self.pictures.keys()

    def next_creature_id(self) -> int:
        return next_id(creature for scene in self.scenes for creature in scene.creatures)

    def who(self, text: str) -> Creature:
        """The creature with this sketch letter or name. The start of a name will do if it fits only one."""
        folded = text.casefold()
        for matches in (
            lambda c: c.key == text,
            lambda c: c.name == text,
            lambda c: c.name.casefold() == folded,
            lambda c: len(text) > 1 and c.name.casefold().startswith(folded),
        ):
            found = list(filter(matches, self.scene.creatures))
            if len(found) == 1:
                return found[0]
            if found:
                raise Refusal(f"{text} could be {' or '.join(c.name for c in found[:4])}.")
        raise Refusal(f"No creature here is called {text}.")


def new_game(rules: Ruleset, scene: Scene | None = None, pictures: dict[str, bytes] | None = None) -> Game:
    scene = scene or Scene(1, "Map", filled(30, 20))
    return Game(rules, (scene,), current=scene.id, shown=scene.id, pictures=pictures or {})


def picture_key(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
