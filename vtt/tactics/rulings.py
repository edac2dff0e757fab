"""What the tactics functions answer. The map, the log and the command box all explain from these records."""

from vtt.geometry.squares import Point, Square
from vtt.model.record import Record


class Step(Record, frozen=True):
    to: Square
    cost: float  # feet
    total: float  # feet since the start of the route
    diagonal: bool = False
    why: tuple[str, ...] = ()  # what made it cost more than one square
    provokes: tuple[int, ...] = ()  # who may react before this step is taken
    forces: int | None = None  # the enemy whose square it enters by force
    squeezing: bool = False


class Route(Record, frozen=True):
    start: Square
    steps: tuple[Step, ...]
    why: tuple[str, ...] = ()
    forfeits: bool = False  # the mover's free move, which can't take it there

    @property
    def feet(self) -> float:
        return self.steps[-1].total if self.steps else 0

    @property
    def path(self) -> tuple[Square, ...]:
        return (self.start, *(step.to for step in self.steps))

    @property
    def provokes(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(id for step in self.steps for id in step.provokes))


class Line(Record, frozen=True):
    a: Point
    b: Point
    blocked_by: str = ""
    blocked_at: Point | None = None


class Flank(Record, frozen=True):
    ally: int
    line: Line


class Cover(Record, frozen=True):
    grade: str  # "none", one of the ruleset's grades, or "total"
    lines: tuple[Line, ...] = ()
    why: tuple[str, ...] = ()
    from_light: bool = False  # it is the light, not an obstacle, that gives this grade


class Check(Record, frozen=True):
    feet: float
    in_reach: bool
    flank: Flank | None
    cover: Cover
    why: tuple[str, ...]


class AreaRuling(Record, frozen=True):
    origin: Point
    outline: tuple[Point, ...]  # the exact shape, before walls cut it
    squares: frozenset[Square]
    splash: frozenset[Square]
    caught: tuple[int, ...]
    splashed: tuple[int, ...]
    why: tuple[str, ...] = ()
