"""The game while one command is changing it."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

from vtt.errors import AgainstRules
from vtt.geometry.squares import Square
from vtt.model.census import Census
from vtt.model.creature import Creature
from vtt.model.events import Happened
from vtt.model.game import Game, picture_key
from vtt.model.log import LogEntry
from vtt.model.record import Record, put
from vtt.model.scene import Scene
from vtt.model.story import OpenRoll, Told
from vtt.rules.ruleset import Ruleset


class Walked(Record, frozen=True):
    """A creature went along `path`, which starts at the square that it left."""

    who: int
    path: tuple[Square, ...]


class Rewound(Record, frozen=True):
    """The game was swapped for another state of itself: by undo, by redo or for an earlier version."""


class TrapNews(Record, frozen=True):
    """For the GM alone: a trap has gone off, or has come into a hero's sight."""

    id: int
    text: str
    kind: Literal["sprung", "noticed", "missed"]


Event = TrapNews | LogEntry | Walked | Rewound | Happened | OpenRoll | Told


class Draft:
    """Thrown away if the command is refused, so a handler may raise at any point."""

    def __init__(self, game: Game, *, forced: bool = False, watched: bool = True) -> None:
        self.game = game
        self.forced, self.watched = forced, watched
        self.events: list[Event] = []
        self.in_sight: frozenset[int] | None = None  # whom the party saw as the latest use of an ability landed
        self._census = Census(())
        self._moments: dict[int, tuple[Happened, Game]] = {}  # by identity, as two events may be equal

    @property
    def scene(self) -> Scene:
        return self.game.scene

    @property
    def rules(self) -> Ruleset:
        return self.game.rules

    @property
    def census(self) -> Census:
        if self._census.creatures is not (creatures := self.game.scene.creatures):
            self._census = Census(creatures)
        return self._census

    def creature(self, id: int) -> Creature:
        return self.game.scene.creature(id)

    def change_game(self, **changes: Any) -> None:
        self.game = self.game.but(**changes)

    def go_to(self, scene: int) -> None:
        self.game = self.game.at(scene)

    def each_floor(self, others: tuple[int, ...] | None = None) -> Iterable[None]:
        """A loop's body runs here, and then on these scenes: by default, the other floors of the fight."""
        if others is None and len(self.game.scenes) > 1:
            fight = self.scene.fight
            others = fight.floors if fight else ()
        return self._tour(others) if others else (None,)

    def _tour(self, others: tuple[int, ...]) -> Iterator[None]:
        home = self.game.current
        for id in dict.fromkeys((home, *others)):
            self.go_to(id)
            yield
        self.go_to(home)

    def change_scene(self, **changes: Any) -> None:
        self.game = self.game.with_scene(self.scene.but(**changes))

    def change_creature(self, id: int, /, **changes: Any) -> Creature:
        scene = self.game.scene
        old = scene.creature(id)
        creatures = put(scene.creatures, creature := old.but(**changes))
        self.game = self.game.with_scene(scene.but(creatures=creatures))
        if self._census.creatures is scene.creatures:
            self._census.replace(old, creature, creatures)
        return creature

    def keep_picture(self, data: bytes) -> str:
        key = picture_key(data)
        if key not in self.game.pictures:
            self.change_game(pictures={**self.game.pictures, key: data})
        return key

    def record(self, event: Happened) -> None:
        self.events.append(event)
        self._moments[id(event)] = event, self.game

    def as_it_was(self, event: Happened) -> Game:
        return self._moments.get(id(event), (event, self.game))[1]

    def say(self, text: str, why: tuple[str, ...] = (), *, secret: bool = False) -> None:
        """It joins the log when the command is over."""
        fight = self.scene.fight
        self.events.append(LogEntry(text, why, fight.round if fight else 0, secret))

    def against_rules(self, reason: str) -> None:
        """Refuse, unless the GM has overruled: then the log says so and the command goes on."""
        if not self.forced:
            raise AgainstRules(reason)
        self.say(f"Overruled by the GM: {reason}")
