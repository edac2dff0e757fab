"""What stands on a Foundry scene: walls, lights and notes."""

from collections import Counter

from vtt.geometry.walls import GATES, SIGHT, STOPS, Wall, WallKind
from vtt.importers.common import layout
from vtt.importers.common.opened import Import
from vtt.importers.common.values import Value
from vtt.importers.foundry.measures import Measures
from vtt.model.features import Light, Note

_NONE, _LIMITED, _NORMAL, _PROXIMITY, _DISTANCE = 0, 10, 20, 30, 40
_OLD_SIGHT = {1: _NORMAL, 2: _LIMITED}
_SECRET, _OPEN, _LOCKED = 2, 1, 2


def read_walls(records: list[Value], measures: Measures, job: Import) -> tuple[list[Wall], list[int]]:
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
        light, moves = record["light"].whole(sight), record["move"].whole(_NORMAL) == _NONE
        kind = _kind(door, sight, stops_movement=not moves)
        if kind is None:
            fate = "Left out {} blocking neither sight nor movement."
            changed[
                "wall", "Left out {} that only hid things from afar or blocked light." if light or sight else fate
            ] += 1
            continue
        for thing, fate, holds in (
            ("one-way wall", "Made {} block both ways.", record["dir"].whole(0) != 0),
            ("terrain wall", "Took {} for outlines, which hide only what lies beyond.", sight == _LIMITED and not door),
            ("proximity wall", "Made {} see-through at any distance.", sight == _PROXIMITY and kind != "secret"),
            ("reverse proximity wall", "Made {} block sight at any distance.", sight == _DISTANCE),
            ("invisible wall", "Took {} for railing, which can be shot over. Retype any glass.", kind == "railing"),
            ("see-through door", "Took {} for bars that lift. Retype any glass.", kind == "bars"),
            ("secret door", "Made {} block sight.", kind == "secret" and sight in (_NONE, _PROXIMITY)),
            ("door", "Made {} block movement while shut.", bool(door) and moves),
            ("wall", "Made {} block light as well as sight.", light == _NONE and bool(STOPS[kind] & SIGHT)),
            ("wall", "Made {} let light through as well as sight.", light == _NORMAL and not STOPS[kind] & SIGHT),
        ):
            changed[thing, fate] += holds
        if state == _OPEN:
            opened.append(len(walls))
        a, b = measures.place(*ends[:2]), measures.place(*ends[2:])
        locked, outline = bool(door) and state == _LOCKED, not door and sight == _LIMITED
        walls.append(Wall(0, a, b, kind, locked=locked, gate=bool(door) and kind in GATES, outline=outline))
    for (thing, fate), number in changed.items():
        job.tell(number, thing, fate)
    return walls, opened


def _kind(door: int, sight: int, *, stops_movement: bool) -> WallKind | None:
    if door:
        return (
            "secret" if door == _SECRET else "bars" if sight == _NONE else "window" if sight == _PROXIMITY else "door"
        )
    if sight in (_NONE, _PROXIMITY):
        return None if not stops_movement else "railing" if sight == _NONE else "window"
    return "wall" if stops_movement else "curtain"


def read_lights(records: list[Value], measures: Measures, job: Import) -> list[Light]:
    lights, beams, unwalled, revealing, animated = [], 0, 0, 0, 0
    for record in records:
        config = record["config"] if isinstance(record["config"].raw, dict) else record
        bright, dim = (config[key].number(0) * measures.feet_per_unit for key in ("bright", "dim"))
        if min(bright, dim) < 0 or config["negative"].flag() or config["luminosity"].number(0) < 0:
            continue
        beams += 0 < config["angle"].number(0) < 360
        unwalled += not record["walls"].flag(True) or record["t"].raw == "u"
        revealing += record["vision"].flag() or record["t"].raw in ("g", "u")
        animated += bool(config["animation"]["type"].otherwise(record["lightAnimation"]["type"]).words())
        lit_from = config["darkness"]["min"].otherwise(record["darknessThreshold"]).number(0)
        on = lit_from <= measures.darkness <= config["darkness"]["max"].number(1) and not record["hidden"].flag()
        colour = config["color"].otherwise(record["tintColor"]).colour()
        lights.append(layout.lamp(measures.place(*record.point()), bright, dim, colour, on=on))
    job.tell(len(records) - len(lights), "darkness source", "Left out {}.")
    job.tell(beams, "directional light", "Made {} shine all round.")
    job.tell(unwalled, "light", "Walls now stop {} that shone through them.")
    job.tell(revealing, "light", "The players now need a line of sight to see by {} that gave them vision.")
    job.tell(animated, "animated light", "Made {} steady.")
    job.tell(sum(not light.on for light in lights), "light", "Switched off {}: hidden, or lit at another time of day.")
    return lights


def read_notes(records: list[Value], measures: Measures, job: Import) -> list[Note]:
    linked = sum(record["entryId"].given for record in records)
    job.tell(linked, "map note", "The journal pages behind {} are not in the file.")
    return [Note(0, measures.place(*record.point()), record["text"].words("A journal entry")) for record in records]
