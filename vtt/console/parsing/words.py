"""Reading a typed line word by word."""

import math
import re
from collections.abc import Callable, Iterable

from vtt import limits
from vtt.errors import BadLine, Refusal
from vtt.geometry.squares import Point, Square, centre, parse_label
from vtt.model.creature import Creature
from vtt.model.floors import other_floors
from vtt.model.game import Game, ways_to_be_called
from vtt.model.scene import Scene
from vtt.storage.inputs import Inputs

_WORD = re.compile(r'(?:"[^"]*"|\S)+')
_NUMBER = r"[-+]?[0-9]{1,9}(?:\.[0-9]{1,9})?"
_LONGEST_NAME = 8

Library = Callable[[str], tuple[Creature, bytes | None] | None]  # the GM's own creature of a name, and its picture


class Elsewhere(Refusal):
    """With a `scene`, nothing before that creature has tied the line to this floor, so it can be read on that one."""

    def __init__(self, text: str, scene: int | None) -> None:
        super().__init__(text)
        self.scene = scene


class Words:
    """What follows the verb. Each method takes what it reads, or raises `BadLine` saying what was expected."""

    def __init__(self, text: str, game: Game, library: Library | None = None) -> None:
        self.game = game
        self.library = library
        self._placed = False  # a creature or a place has been named, and so the floor that the line is about
        self._timely = False
        self.inputs = Inputs()  # the files that the line names
        self.left = [re.sub(r'"([^"]*)"', r"\1", word) for word in _WORD.findall(text)]

    def __bool__(self) -> bool:
        return bool(self.left)

    def word(self, what: str) -> str:
        if not self.left:
            raise BadLine(f"Expected {what}.")
        return self.left.pop(0)

    def peek(self) -> str:
        """The next word in lower case, without taking it. Empty at the end of the line."""
        return self.left[0].lower() if self.left else ""

    def take(self, keyword: str) -> bool:
        """Take the next word if it is this one."""
        found = bool(self.left) and self.left[0].lower() == keyword
        if found:
            self.left.pop(0)
        return found

    def one_of(self, choices: Iterable[str]) -> str:
        allowed = list(choices)
        word = self.word(f"one of {', '.join(allowed)}")
        if word.lower() not in allowed:
            raise BadLine(f"Expected one of {', '.join(allowed)}, not {word}.")
        return word.lower()

    def rest(self) -> str:
        text, self.left = " ".join(self.left), []
        return text

    def end(self) -> None:
        if self.left:
            raise BadLine(f"Didn't expect {' '.join(self.left)}.")

    def who(self) -> Creature:
        """A sketch letter or a name."""
        creature, scene = self._found(other_floors(self.game))
        if scene.id != self.game.current and not self._timely:
            raise Elsewhere(
                f"{creature.name} is on another floor, in {scene.name}.", None if self._placed else scene.id
            )
        self._placed = True
        return creature

    def about_time(self) -> "Words":
        """From here on, creatures may be on any floor."""
        self._timely = True
        return self

    def anyone(self) -> Creature:
        """In any scene, for what doesn't depend on where it is."""
        return self._found([scene for scene in self.game.scenes if scene.id != self.game.current])[0]

    def _found(self, others: list[Scene]) -> tuple[Creature, Scene]:
        """A whole name of several words needs no quotes."""
        scenes = (self.game.scene, *others)
        text = self._name({creature.name.casefold() for scene in scenes for creature in scene.creatures})
        for matches in ways_to_be_called(text) if others else ():
            for scene in scenes:
                if any(map(matches, scene.creatures)):
                    return self.game.but(current=scene.id).who(text), scene
        return self.game.who(text), scenes[0]

    def _name(self, names: set[str]) -> str:
        for count in range(min(len(self.left), _LONGEST_NAME), 1, -1):
            name = " ".join(self.left[:count])
            if name.casefold() in names:
                del self.left[:count]
                return name
        return self.word("a creature")

    def number(self, what: str = "a number", least: int = 0, most: int = 1_000_000) -> int:
        word = self.word(what)
        if not re.fullmatch(r"[-+]?[0-9]{1,9}", word) or not least <= int(word) <= most:
            raise BadLine(f"Expected {what} from {least} to {most}, not {word}.")
        return int(word)

    def feet(self) -> int:
        return self.number("a distance in feet", most=limits.FEET)

    def point(self) -> Point:
        """`X,Y`, or a label such as `C7` for that square's centre."""
        word, self._placed = self.word("a place such as 3,4 or C7"), True
        if square := parse_label(word):
            return centre(square)
        match = re.fullmatch(f"({_NUMBER}),({_NUMBER})", word)
        if match is None:
            raise BadLine(f"Expected a place such as 3,4 or C7, not {word}.")
        return float(match[1]), float(match[2])

    def square(self) -> Square:
        word = self.left[0] if self.left else ""
        x, y = self.point()
        if "." in word:
            raise BadLine(f"A square has whole numbers, not {word}.")
        square = math.floor(x), math.floor(y)
        if not self.game.scene.holds(square):
            raise Refusal(f"{word} is off the map.")
        return square

    def waypoints(self) -> tuple[Square, ...]:
        """One square or more, up to the word `safest`."""
        squares = [self.square()]
        while self.left and self.peek() != "safest":
            squares.append(self.square())
        return tuple(squares)
