"""Floor plans: buildings, dungeons and caves."""

import math
from dataclasses import dataclass, field
from itertools import pairwise

import shapely
from shapely import LineString, Point, affinity, box
from shapely.geometry.base import BaseGeometry as Shape

from training.maps.canvas import SIDE, parts
from training.maps.chance import Chance


@dataclass
class Plan:
    kind: str
    floor: Shape
    rooms: list[Shape]
    partitions: list[Shape] = field(default_factory=list)
    doors: list[Shape] = field(default_factory=list)
    gaps: list[Shape] = field(default_factory=list)  # doorways with no door
    windows: list[Shape] = field(default_factory=list)


def blob(chance: Chance, x: float, y: float, radius: float, rough: float = 0.25) -> Shape:
    waves = [(n, chance.uniform(0, rough) / n**0.7, chance.uniform(0, 7)) for n in (2, 3, 4, 6, 9)]
    angles = [step * math.tau / 28 for step in range(28)]
    reach = [radius * (1 + sum(size * math.sin(n * a + phase) for n, size, phase in waves)) for a in angles]
    return shapely.Polygon([(x + r * math.cos(a), y + r * math.sin(a)) for a, r in zip(angles, reach, strict=True)])


def _room(chance: Chance, least: int, most: int, margin: int = 2) -> Shape:
    width, height = chance.randint(least, most), chance.randint(least, most)
    x, y = chance.randint(-margin, SIDE + margin - width), chance.randint(-margin, SIDE + margin - height)
    room, cut = box(x, y, x + width, y + height), min(chance.choice([1, 1, 2]), min(width, height) / 2 - 0.5)
    if chance.odds(0.1):
        return Point(x + width // 2, y + height // 2).buffer(min(width, height, 11) / 2)
    if chance.odds(0.16):
        return room.buffer(-cut).buffer(cut, quad_segs=chance.choice([1, 1, 6]))
    return room


def _divide(chance: Chance, area: Shape, largest: float, plan: Plan) -> None:
    left, top, right, bottom = area.bounds
    upright = (right - left) * chance.uniform(0.7, 1.4) > bottom - top
    low, high = (left, right) if upright else (top, bottom)
    if area.area < largest * chance.uniform(0.5, 1.6) or high - low < 4:
        plan.rooms.append(area)
        return
    margin = chance.choice([1, 2, 2])
    at = chance.randint(round(low) + margin, round(high) - margin) + 0.5 * chance.odds(0.12)
    half = box(-99, -99, at, 99) if upright else box(-99, -99, 99, at)
    if chance.odds(0.85):  # else only the floor changes
        lines = parts(half.boundary.intersection(area.buffer(-0.001)))
        plan.partitions += lines
        for line in lines:
            _pierce(chance, line, plan, chance.choice([0, 1, 1, 2]), 0.7)
    for piece in parts(area.intersection(half)) + parts(area.difference(half)):
        if piece.area > 0.1:
            _divide(chance, piece, largest, plan)


def _pierce(chance: Chance, wall: Shape, plan: Plan, count: int, doors: float, windows: float = 0) -> None:
    for _ in range(count):
        width = chance.choice([1, 1, 1, 1, 0.85, 0.85, 2, 1.6])
        if wall.length < width + 0.5:
            continue
        middle = chance.randrange(int(wall.length)) + (0.5 if width <= 1 and chance.odds(0.8) else 1)
        ends = [wall.interpolate(max(0, middle + side * width / 2)) for side in (-1, 1)]
        opening, roll = LineString(ends), chance.random()
        clear = all(opening.distance(other) > 0.3 for other in plan.doors + plan.gaps + plan.windows)
        if clear and opening.length > width * 0.97:
            (plan.doors if roll < doors else plan.windows if roll < doors + windows else plan.gaps).append(opening)


def building(chance: Chance) -> Plan:
    most = chance.choice([7, 10, 13, 17])
    floor = shapely.union_all([_room(chance, most // 2, most) for _ in range(chance.randint(1, 3))])
    plan, largest = Plan("building", floor, []), chance.choice([14, 22, 35, 60, 120])
    for house in parts(floor):
        _divide(chance, house, largest, plan)
    for ring in parts(floor.boundary):
        _pierce(chance, ring, plan, chance.randint(1, 9), 0.35, 0.55)
    return plan


def dungeon(chance: Chance) -> Plan:
    rooms: list[Shape] = []
    apart, widths = chance.choice([0, 1, 1]), chance.choice([[1], [1, 1, 2, 2, 3], [1, 2, 2, 3]])
    for _ in range(chance.randint(3, 16)):
        room = _room(chance, 3, chance.choice([5, 7, 11]))
        if all(room.distance(other) >= apart and room.intersection(other).area == 0 for other in rooms):
            rooms.append(room)
    halls, chambers = [], shapely.union_all(rooms)
    ends = [(round(room.centroid.x), round(room.centroid.y)) for room in rooms]
    ends += [(chance.randint(-4, SIDE + 4), chance.choice([-3, SIDE + 3])) for _ in range(chance.randint(1, 2))]
    for (x, y), (to_x, to_y) in pairwise(ends):
        width = chance.choice(widths)
        way = LineString([(x, y), (x, to_y), (to_x, to_y)] if chance.odds(0.92) else [(x, y), (to_x, to_y)])
        shift = width % 2 / 2
        halls.append(affinity.translate(way, shift, shift).buffer(width / 2, cap_style="square", join_style="mitre"))
    for _ in range(chance.choice([0, 0, 6, 14])):  # alcoves
        spot = chance.choice(rooms).boundary.interpolate(chance.random(), normalized=True)
        x, y = round(spot.x) - chance.randrange(2), round(spot.y) - chance.randrange(2)
        halls.append(box(x, y, x + 1, y + 1))
    passages = shapely.union_all(halls).difference(chambers)
    floor = shapely.union_all([chambers, *halls])
    plan, inner = Plan("dungeon", floor, [*rooms, passages]), floor.buffer(-0.01)
    outlines = shapely.union_all([room.boundary for room in rooms])
    for mouth in parts(shapely.line_merge(outlines.intersection(inner))):
        straight = mouth.length < math.dist(mouth.coords[0], mouth.coords[-1]) + 0.05
        if straight and 0.8 < mouth.length < 2.1 and chance.odds(0.55):
            plan.doors.append(LineString([mouth.coords[0], mouth.coords[-1]]))
        elif mouth.length > 1.9 and chance.odds(0.6):
            plan.partitions.append(mouth)
            _pierce(chance, mouth, plan, 1, 0.7)
    return plan


def cave(chance: Chance) -> Plan:
    spots = [(chance.uniform(-1, SIDE + 1), chance.uniform(-1, SIDE + 1)) for _ in range(chance.randint(2, 6))]
    scale = chance.uniform(2.2, 5)
    hollows = [blob(chance, x, y, chance.uniform(1.3, scale)) for x, y in spots]
    for (x, y), (to_x, to_y) in pairwise(spots):
        bow, width, steps = chance.uniform(-2, 2), chance.uniform(0.6, 1.5), int(math.dist((x, y), (to_x, to_y))) + 1
        for step in range(steps):
            t, aside = step / steps, bow * math.sin(step / steps * math.tau)
            hollows.append(blob(chance, x + (to_x - x) * t + aside, y + (to_y - y) * t - aside, width + 0.1))
    floor = shapely.union_all(hollows)
    for _ in range(chance.randint(0, 3)):
        floor -= blob(chance, chance.uniform(0, SIDE), chance.uniform(0, SIDE), chance.uniform(0.7, 2))
    smooth = chance.choice([0.15, 0.3, 0.5])
    floor = floor.buffer(smooth, 3).buffer(-smooth - 0.2, 3).buffer(0.2, 3).simplify(chance.choice([0.02, 0.06, 0.15]))
    return Plan("cave", floor, [floor])


def any_plan(chance: Chance) -> Plan:
    """Most lie on the grid; some are shifted off it or turned."""
    draw, middle = chance.choices([building, dungeon, cave], [44, 34, 22])[0], box(1, 1, SIDE - 1, SIDE - 1)
    plan, least = draw(chance), chance.choice([0, 22, 30, 36])
    while shapely.union_all([plan.floor.boundary, *plan.partitions]).intersection(middle).length < least:
        plan = draw(chance)
    if chance.odds(0.85):
        return plan
    degrees, x, y = chance.choice([0, 45, chance.uniform(0, 90)]), chance.random(), chance.random()

    def moved(shape: Shape) -> Shape:
        return affinity.translate(affinity.rotate(shape, degrees, (SIDE / 2, SIDE / 2)), x, y).simplify(0.001)

    lists = (plan.rooms, plan.partitions, plan.doors, plan.gaps, plan.windows)
    return Plan(plan.kind, moved(plan.floor), *([moved(shape) for shape in shapes] for shapes in lists))
