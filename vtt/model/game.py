"""The whole game."""

import hashlib
from collections.abc import Callable

from vtt.errors import Refusal
from vtt.geometry.terrain import filled
from vtt.model.creature import Creature
from vtt.model.fight import TableRolls
from vtt.model.links import Link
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
    links: tuple[Link, ...] = ()

    @property
    def scene(self) -> Scene:
        first = self.scenes[0]  # most games have no other, and this is asked thousands of times a step
        return first if first.id == self.current else self.scene_by_id(self.current)

    def scene_by_id(self, id: int) -> Scene:
        scene = find(self.scenes, id)
        if scene is None:
            raise Refusal("That scene is not in this game.")
        return scene

    def at(self, id: int) -> "Game":
        """With the GM on that scene. A fight that has spread to it comes along."""
        host = self.host_of(id)
        if host is None or host.id == id:
            return self if id == self.current else self.but(current=id)
        scenes = put(put(self.scenes, host.but(fight=None)), self.scene_by_id(id).but(fight=host.fight))
        return self.but(current=id, scenes=scenes)

    def host_of(self, id: int) -> Scene | None:
        """The scene that holds the record of the fight in that one."""
        return next((s for s in self.scenes if s.fight and (s.id == id or id in s.fight.floors)), None)

    def home_of(self, id: int | None) -> Scene | None:
        """The scene that this creature is in."""
        if id is None or find(self.scene.creatures, id):
            return None if id is None else self.scene
        return next((scene for scene in self.scenes if find(scene.creatures, id)), None)

    def anyone(self, id: int) -> Creature:
        """On whatever floor: for what is about time, and never for what is about space."""
        return find(self.scene.creatures, id) or (self.home_of(id) or self.scene).creature(id)

    def with_scene(self, scene: Scene) -> "Game":
        alone = len(self.scenes) == 1 and self.scenes[0].id == scene.id
        return self.but(scenes=(scene,) if alone else put(self.scenes, scene))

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
        for matches in ways_to_be_called(text):
            found = list(filter(matches, self.scene.creatures))
            if len(found) == 1:
                return found[0]
            if found:
                raise Refusal(f"{text} could be {' or '.join(c.name for c in found[:4])}.")
        raise Refusal(f"No creature here is called {text}.")


def ways_to_be_called(text: str) -> tuple[Callable[[Creature], bool], ...]:
    """The closest first."""
    folded = text.casefold()
    return (
        lambda c: c.key == text,
        lambda c: c.name == text,
        lambda c: c.name.casefold() == folded,
        lambda c: len(text) > 1 and c.name.casefold().startswith(folded),
    )


def new_game(rules: Ruleset, scene: Scene | None = None, pictures: dict[str, bytes] | None = None) -> Game:
    scene = scene or Scene(1, "Map", filled(30, 20))
    return Game(rules, (scene,), current=scene.id, shown=scene.id, pictures=pictures or {})


def picture_key(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
