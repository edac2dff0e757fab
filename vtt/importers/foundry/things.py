"""What stands on a Foundry scene: walls, lights, notes and tokens."""

import math
from collections import Counter
from dataclasses import dataclass

from vtt.geometry.squares import Point
from vtt.geometry.walls import Wall, WallKind
from vtt.importers.common import layout
from vtt.importers.common.opened import Import
from vtt.importers.common.values import Value
from vtt.model.creature import Creature, Side
from vtt.model.features import Light, Note
from vtt.model.scene import Scene
from vtt.rules.grid import Size

_NONE, _LIMITED, _NORMAL, _PROXIMITY, _DISTANCE = 0, 10, 20, 30, 40
_OLD_SIGHT = {1: _NORMAL, 2: _LIMITED}
_SECRET, _OPEN, _LOCKED = 2, 1, 2
_SIZES: dict[int, Size] = {1: "medium", 2: "large", 3: "huge"}
_SIDES: dict[int, Side] = {1: "party", 0: "npc"}


@dataclass(frozen=True)
class Frame:
    """From Foundry's padded canvas to our squares and feet."""

    corner: Point
    square: float
    feet_per_unit: float
    darkness: float

    def place(self, x: float, y: float) -> Point:
        return (x - self.corner[0]) / self.square, (y - self.corner[1]) / self.square


def read_walls(records: list[Value], frame: Frame, job: Import) -> tuple[list[Wall], list[int]]:
    """The walls, and the indices of those that stand open."""
    walls: list[Wall] = []
    opened: list[int] = []
    changed: Counter[tuple[str, str]] = Counter()
    for record in records:
        ends = [number.number() for number in record["c"].items()]
        if len(ends) != 4:
            raise record["c"].wrong("four numbers")
        sight = record["sight"].otherwise(record["sense"]).whole(_NORMAL)
        sight = _OLD_SIGHT.get(sight, sight)
        door, state = record["door"].whole(0), record["ds"].whole(0)
        kind = _kind(door, sight, stops_movement=record["move"].whole(_NORMAL) != _NONE)
        if kind is None:
            changed["wall", "Left out {} blocking neither sight nor movement."] += 1
            continue
        changed["one-way wall", "Made {} block both ways."] += record["dir"].whole(0) != 0
        if not door:
            changed["terrain wall", "Took {} for outlines, which hide only what lies beyond."] += sight == _LIMITED
            changed["proximity wall", "Made {} see-through at any distance."] += sight == _PROXIMITY
            changed["reverse proximity wall", "Made {} block sight at any distance."] += sight == _DISTANCE
        if state == _OPEN:
            opened.append(len(walls))
        a, b = frame.place(*ends[:2]), frame.place(*ends[2:])
        locked, outline = bool(door) and state == _LOCKED, not door and sight == _LIMITED
        walls.append(Wall(0, a, b, kind, locked=locked, gate=kind == "bars", outline=outline))
    for (thing, fate), number in changed.items():
        job.tell(number, thing, fate)
    return walls, opened


def _kind(door: int, sight: int, *, stops_movement: bool) -> WallKind | None:
    if door:
        return "secret" if door == _SECRET else "bars" if sight == _NONE else "door"
    if sight in (_NONE, _PROXIMITY):
        return "window" if stops_movement else None
    return "wall" if stops_movement else "curtain"


def read_lights(records: list[Value], frame: Frame, job: Import) -> list[Light]:
    lights, beams = [], 0
    for record in records:
        config = record["config"] if isinstance(record["config"].raw, dict) else record
        bright, dim = (config[key].number(0) * frame.feet_per_unit for key in ("bright", "dim"))
        if min(bright, dim) < 0 or config["negative"].flag() or config["luminosity"].number(0) < 0:
            continue
        beams += 0 < config["angle"].number(0) < 360
        lit_from = config["darkness"]["min"].otherwise(record["darknessThreshold"]).number(0)
        on = lit_from <= frame.darkness <= config["darkness"]["max"].number(1) and not record["hidden"].flag()
        colour = config["color"].otherwise(record["tintColor"]).colour()
        lights.append(layout.lamp(frame.place(*record.point()), bright, dim, colour, on=on))
    job.tell(len(records) - len(lights), "darkness source", "Left out {}.")
    job.tell(beams, "directional light", "Made {} shine all round.")
    job.tell(sum(not light.on for light in lights), "light", "Switched off {}: hidden, or lit at another time of day.")
    return lights


def read_notes(records: list[Value], frame: Frame, job: Import) -> list[Note]:
    linked = sum(record["entryId"].given for record in records)
    job.tell(linked, "map note", "The journal pages behind {} are not in the file.")
    return [Note(0, frame.place(*record.point()), record["text"].words("A journal entry")) for record in records]


def read_tokens(records: list[Value], frame: Frame, scene: Scene, job: Import) -> tuple[Creature, ...]:
    creatures, torches = [], 0
    for record in records:
        x, y = (math.floor(part + 0.5) for part in frame.place(*record.point()))
        span = min(max(record["width"].whole(1), 1), 4)
        if scene.holds((x, y), span):
            side = _SIDES.get(record["disposition"].whole(-1), "foe")
            creature = Creature(0, record["name"].words("Token"), (x, y), side, _SIZES.get(span, "gargantuan"))
            creatures.append(creature.but(hidden=record["hidden"].flag()))
            radii = record["light"]["dim"], record["light"]["bright"], record["dimLight"], record["brightLight"]
            torches += any(radius.flag() for radius in radii)
    job.tell(torches, "token", "Left out the light carried by {}.")
    job.tell(len(records) - len(creatures), "token", "Left out {} beyond the map's edge.")
    job.tell(len(creatures), "token", "Placed {} without stat blocks, which a scene file doesn't hold.")
    return tuple(creatures)
