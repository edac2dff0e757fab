"""A whole map from a seed, in colour or in pen and ink, with the answers."""

from typing import NamedTuple

import numpy as np
import shapely
from scipy import ndimage
from shapely import affinity
from shapely.geometry.base import BaseGeometry as Shape

from training.maps.canvas import FINE, SIDE, Canvas, Field, mask, parts
from training.maps.chance import BLACK, WHITE, Chance, Colour
from training.maps.masonry import Mason, gloom, pieces, rock_face
from training.maps.plans import Plan, any_plan, blob
from training.maps.textures import LAID, hatching, noise, texture
from training.maps.things import Furnisher
from vtt.pictures.tracing.network import PIXELS_IN, PIXELS_OUT, Pixels

_ALL = shapely.box(0, 0, SIDE, SIDE)
_RIDGE = 0.14  # squares: the spread of the answer on each side of a wall


class Sample(NamedTuple):
    pixels: Pixels
    answers: Field  # in the order of the network's outputs
    walls: Shape  # with the doors and pillars
    doors: Shape
    kind: str


def sample(seed: int) -> Sample:
    chance, canvas = Chance(seed), Canvas()
    plan = any_plan(chance)
    pillars, inked = _pillars(chance, plan), chance.odds(0.3 if plan.kind == "dungeon" else 0.13)
    walls = (_in_ink if inked else _in_colour)(canvas, chance, plan, pillars)
    picture = canvas.finished()
    step = FINE // PIXELS_IN
    picture = np.mean([picture[y::step, x::step] for y in range(step) for x in range(step)], axis=0)
    picture = _worn(chance, picture if inked else _lit(chance, picture, plan))
    doors = shapely.union_all(plan.doors)
    walls = shapely.union_all([walls, doors, *plan.windows])
    answers = [_ridge(walls), _ridge(doors), mask(shapely.union_all(pillars), PIXELS_OUT), mask(plan.floor, PIXELS_OUT)]
    pixels = (np.clip(picture, 0, 1) * 255).round().astype(np.uint8)
    walls = shapely.union_all([walls, *(pillar.boundary for pillar in pillars)])
    return Sample(pixels, np.stack(answers, -1), walls, doors, "pen and ink" if inked else plan.kind)


def _ridge(lines: Shape) -> Field:
    thin = mask(lines, PIXELS_OUT * 2, 1 / PIXELS_OUT)
    soft = ndimage.gaussian_filter(thin, _RIDGE * PIXELS_OUT * 2 * 0.92)
    soft = soft.reshape(SIDE * PIXELS_OUT, 2, -1, 2).mean((1, 3))
    return np.asarray(np.minimum(soft * 3.1, 1), np.float32)


def _pillars(chance: Chance, plan: Plan) -> list[Shape]:
    found: list[Shape] = []
    radius, step, square = chance.uniform(0.28, 0.52), chance.choice([2, 2, 3]), chance.odds(0.4)
    for room in plan.rooms:
        if plan.kind == "cave" or room.area < 24 or chance.odds(0.7):
            continue
        left, top, right, bottom = (round(edge) for edge in room.bounds)
        inset, inner = chance.choice([1, 1.5, 1.5, 2]), room.buffer(-0.95)
        spots = [
            shapely.Point(x, y) for x in np.arange(left + inset, right, step) for y in (top + inset, bottom - inset)
        ]
        spots = spots if chance.odds(0.75) else chance.sample(spots, min(1, len(spots)))
        found += [
            spot.buffer(radius, 4, cap_style="square" if square else "round") for spot in spots if inner.contains(spot)
        ]
    return found


def _opened(lines: Shape, plan: Plan, reach: float = 0.1) -> Shape:
    openings = [line.buffer(reach, cap_style="flat") for line in plan.doors + plan.gaps + plan.windows]
    return shapely.line_merge(shapely.union_all(parts(lines - shapely.union_all(openings))))


def _anywhere(chance: Chance) -> tuple[float, float]:
    return chance.uniform(0, SIDE), chance.uniform(0, SIDE)


def _grid(canvas: Canvas, chance: Chance, colour: Colour, alpha: float) -> None:
    lines = [line for n in range(SIDE + 1) for line in ([(n, 0), (n, SIDE)], [(0, n), (SIDE, n)])]
    dashes = chance.choice([(), (), (), (0.1, 0.1), (0.06, 0.14)])
    width = chance.uniform(0.015, 0.06)
    uneven, drift = chance.choice([0, 0.3, 0.6]), chance.choice([0, 0, 0.02, 0.05])  # as rescaling leaves them
    for line in lines:
        ruled = affinity.translate(shapely.LineString(line), *[chance.uniform(-drift, drift)] * 2)
        canvas.stroke(ruled, colour, width * chance.uniform(1 - uneven, 1 + uneven), alpha, dashes)


def _stain(canvas: Canvas, chance: Chance, colour: Colour, strength: float) -> None:
    canvas.wash(colour, np.clip(noise(chance, 1.7) * chance.uniform(0.3, 2.5) - chance.uniform(0, 1), 0, 1) * strength)


def _ground(canvas: Canvas, chance: Chance, plan: Plan) -> None:
    """Whatever is outside the walls, with many edges that are not walls."""
    outdoors = chance.odds(0.75 if plan.kind == "building" else 0.15)
    if not outdoors:
        colour = chance.colour("dark dark dark dark stone earth sand water")
        if plan.kind == "cave" and chance.odds(0.4):
            colour = chance.colour("stone stone earth") * chance.uniform(0.3, 0.8)
        flat = chance.odds(0.4)
        canvas.fill(
            _ALL, colour * chance.randrange(2) if flat else texture(chance, colour, "plain plain plain cobbles")
        )
        return
    canvas.fill(
        _ALL,
        texture(chance, chance.colour("grass grass grass earth sand water stone pale"), "plain " * 5 + "cobbles bond"),
    )
    for _ in range(chance.randint(0, 2)):
        _stain(canvas, chance, chance.colour("grass earth sand"), 0.9)
    for _ in range(chance.randint(0, 2)):
        x, y = _anywhere(chance)
        if chance.odds(0.5):  # a yard, a road or a deck
            patch: Shape = shapely.box(
                round(x), round(y), round(x) + chance.randint(2, 14), round(y) + chance.randint(2, 5)
            )
            canvas.fill(patch, texture(chance, chance.colour("stone wood sand"), LAID))
        else:
            patch = blob(chance, x, y, chance.uniform(1.5, 6), 0.35)
            canvas.fill(patch, texture(chance, chance.colour("water water earth sand")))
        canvas.stroke(patch, canvas.ink if chance.odds(0.7) else WHITE, 0.04, chance.random())
    things = Furnisher(canvas, chance)
    for _ in range(chance.randint(0, 4)):
        things.litter(*_anywhere(chance), "stone grass", chance.choice([0.15, 0.3, 0.8]))
    things.furnish(_ALL, chance.choice([0, 0, 0.03]))
    things.trees(chance.choice([0, 4, 12, 30]), plan.floor)
    if chance.odds(0.2):  # the land ends short of the picture's edge
        land = shapely.box(*plan.floor.buffer(chance.randint(1, 3), join_style="mitre").bounds)
        canvas.fill(_ALL - land, chance.colour("dark dark sand pale"))


def _floors(canvas: Canvas, chance: Chance, plan: Plan) -> Colour:
    natural = plan.kind == "cave"
    stuffs = "earth stone sand" if natural else "stone stone stone wood wood sand earth cloth"
    colour = chance.colour(stuffs)
    canvas.fill(plan.floor, texture(chance, colour, "plain plain plain cobbles" if natural else LAID))
    varied = 0 if natural else chance.choice([0, 0, 0.3, 0.8])
    for room in plan.rooms:
        if chance.odds(varied):
            canvas.fill(room, texture(chance, chance.colour(stuffs), LAID))
        if not natural and chance.odds(0.14):  # an inlay or a dais
            inlay = room.buffer(-chance.choice([1, 1, 2]), join_style="mitre")
            canvas.stroke(inlay, BLACK, chance.uniform(0.05, 0.3), chance.uniform(0, 0.4))
            canvas.fill(inlay, texture(chance, chance.colour(stuffs + " water"), LAID))
    with canvas.within(plan.floor):
        for _ in range(chance.randint(0, 2)):
            _stain(canvas, chance, chance.colour("earth dark grass sand"), chance.uniform(0.2, 0.8 if natural else 0.5))
        for _ in range(chance.randint(0, 3) if natural else chance.odds(0.15)):
            ledge = blob(chance, *_anywhere(chance), chance.uniform(1.5, 5), 0.3)
            if chance.odds(0.5):
                with canvas.within(plan.floor & ledge if chance.odds(0.5) else plan.floor - ledge):
                    gloom(canvas, chance, ledge.boundary)
                continue
            pool = blob(chance, *_anywhere(chance), chance.uniform(0.7, 2.6), 0.35)
            canvas.stroke(pool, BLACK, chance.uniform(0.05, 0.3), chance.uniform(0.1, 0.6))
            canvas.fill(
                pool, texture(chance, chance.colour("water water cloth earth") if chance.odds(0.7) else colour * 1.1)
            )
    return colour


def _shadow(canvas: Canvas, chance: Chance, lines: Shape, width: float) -> None:
    shift = chance.choice([0, 0, 0.2])
    cast = mask(
        affinity.translate(lines, shift * chance.uniform(-1, 1), shift * chance.uniform(-1, 1)), 8, width + 0.15
    )
    soft = ndimage.gaussian_filter(cast, chance.uniform(0.6, 3.2))
    canvas.wash(BLACK, soft / max(float(soft.max()), 0.1) * chance.uniform(0.2, 1))


def _in_colour(canvas: Canvas, chance: Chance, plan: Plan, pillars: list[Shape]) -> Shape:
    canvas.ink = chance.colour("dark") * chance.uniform(0.3, 1.6)
    canvas.nib = chance.uniform(0.02, 0.05) * chance.odds(0.85)
    _ground(canvas, chance, plan)
    floor = _floors(canvas, chance, plan)
    natural, things, density = plan.kind == "cave", Furnisher(canvas, chance), chance.choice([0, 0.04, 0.1, 0.16, 0.24])
    for room in plan.rooms:
        things.furnish(room, density / (4 if natural else 1))
    for _ in range(chance.randint(0, 7 if natural else 2)):
        things.litter(*_anywhere(chance), "stone earth", chance.choice([0.15, 0.3, 0.7 if natural else 0.2]))
    grid = chance.choice(["none", "under", "over", "over"])
    lines = (BLACK if chance.odds(0.85) else WHITE, chance.uniform(0.1, 0.7))
    if grid == "under":
        _grid(canvas, chance, *lines)
    mason = Mason(canvas, chance, floor)
    inner = Mason(canvas, chance, floor) if chance.odds(0.25) else mason
    outside = (
        plan.floor.buffer(mason.width / 2, join_style="mitre")
        if plan.kind == "dungeon" and chance.odds(0.3)
        else plan.floor
    )
    shell, partitions = _opened(outside.boundary, plan), _opened(shapely.union_all(plan.partitions), plan)
    walls = shapely.union_all([shell, partitions])
    if chance.odds(0.65):
        cast = shapely.union_all([walls, *(pillar.buffer(-0.15).boundary for pillar in pillars)])
        _shadow(canvas, chance, cast, chance.uniform(0.2, 1.8) if natural else mason.width)
    if natural:
        rock_face(canvas, chance, plan.floor, floor)
    else:
        inner.build(partitions)
        mason.build(shell)
        mason.windows(plan.windows)
        mason.doors(plan.doors)
        mason.pillars(pillars)
    for x, y, _, _ in pieces(walls, 3) if chance.odds(0.35) else ():  # torches, moss and fallen stones
        if chance.odds(0.12):
            things.stone(
                chance.gauss(x, 0.2),
                chance.gauss(y, 0.2),
                chance.uniform(0.12, 0.4),
                chance.colour("cloth stone grass"),
            )
    if grid == "over":
        margined = shapely.box(chance.randint(0, 3), chance.randint(0, 3), SIDE, SIDE).buffer(0.03)
        with canvas.within(chance.choice([_ALL, _ALL, _ALL, margined, plan.floor])):
            _grid(canvas, chance, *lines)
    if chance.odds(0.25):  # a title or a maker's mark
        x, y = _anywhere(chance)
        if plan.floor.distance(shapely.Point(x + 1, y)) > 2:
            size = chance.uniform(1.2, 2.2)
            canvas.line(x - 1, y + 0.3, x + 4, y + 0.3, chance.colour("dark stone sand"), size, chance.choice([0, 0.6]))
            canvas.box(x - 1, y + 0.3, size, size, chance.colour("cloth cloth pale"))
            canvas.disc(x - 1, y + 0.3, size / 5, chance.colour("pale dark"))
        things.lettering(x, y, chance.randint(1, 7), chance.colour("pale cloth"))
    return walls


def _in_ink(canvas: Canvas, chance: Chance, plan: Plan, pillars: list[Shape]) -> Shape:
    paper = WHITE if chance.odds(0.6) else 0.6 + 0.4 * chance.colour("sand pale")
    canvas.ink = ink = chance.colour("dark") * 0.6 if chance.odds(0.8) else chance.colour("water")
    canvas.nib, width = chance.uniform(0.03, 0.06), chance.uniform(0.07, 0.26)
    rock = chance.choice(["hatched", "hatched", "hatched", "solid", "solid", "solid", "grey", "blank"])
    canvas.fill(_ALL, ink if rock == "solid" else paper * chance.choice([1, 1, 0.9]))
    rim = plan.floor.buffer(chance.uniform(0.35, 1), 2).segmentize(0.4)
    if rock == "grey" or (rock == "hatched" and chance.odds(0.4)):
        canvas.fill(rim, ink, chance.uniform(0.1, 0.5))
    if rock == "hatched":
        strokes = hatching(chance.randrange(12))
        canvas.fill(rim, strokes)
        canvas.stroke(rim, strokes, 0.35, dashes=[0.5, 0.4, 0.3, 0.6])
    canvas.fill(plan.floor, paper)
    with canvas.within(_ALL if chance.odds(0.2) else plan.floor):
        _grid(canvas, chance, ink, chance.uniform(0.2, 1))
    things, density = Furnisher(canvas, chance, paper), chance.choice([0, 0.02, 0.06])
    for room in plan.rooms:
        things.furnish(room, density)
        if not room.is_empty and chance.odds(0.6):
            things.lettering(room.centroid.x, room.centroid.y, chance.randint(1, 2), ink)
    for _ in range(chance.randint(0, 4)):
        things.litter(*_anywhere(chance), "stone", 0.15)
    inset = plan.kind == "dungeon" and chance.odds(0.85 if rock == "solid" else 0.5)
    width = 0.06 if rock == "solid" and inset and not plan.partitions else width
    walls = _opened(shapely.union_all([plan.floor.boundary, *plan.partitions]), plan)
    if inset:  # a door fills a square of its passage
        plan.doors = [_into_passage(door, plan) for door in plan.doors]
    if chance.odds(0.35):
        with canvas.within(plan.floor):
            canvas.stroke(affinity.translate(walls, 0.14, 0.14), ink, 0.25, 0.22)
    canvas.stroke(walls, ink, width)
    leaf, thick = chance.uniform(0.55, 0.9), chance.uniform(0.18, 0.4)
    if inset and chance.odds(0.65):  # a box between two jambs
        leaf, thick, width = chance.uniform(0.5, 0.7), chance.uniform(0.35, 0.65), chance.uniform(0.12, 0.28)
        canvas.nib = chance.uniform(0.05, 0.09)
    for opening in plan.doors + plan.windows:
        for x, y, heading, length in pieces(opening, 9):
            with canvas.placed(x, y, heading):
                canvas.line(-length / 2, 0, length / 2, 0, ink, width)
                door = opening in plan.doors
                canvas.box(0, 0, length * (leaf if door else 1), thick if door else 0.1, paper)
                if door and chance.odds(0.25):  # the sign of a lock or a trap
                    x, y = chance.choice([(length * leaf / 2, 0.0), (0.0, thick / 2)])
                    canvas.line(-x, -y, x, y, ink, canvas.nib)
    solid = chance.odds(0.6)
    for pillar in pillars:
        canvas.fill(pillar, ink if solid else paper)
        canvas.stroke(pillar, ink, max(width * 0.7, 0.08))
    return walls


def _into_passage(door: Shape, plan: Plan) -> Shape:
    passages = plan.rooms[-1].buffer(0.01)
    moved = (shapely.offset_curve(door, side) for side in (0.5, -0.5))
    between = (
        line
        for line in moved
        if passages.contains(line) and not any(door.distance(wall) < 0.01 for wall in plan.partitions)
    )
    return next(between, door)


def _lit(chance: Chance, picture: Field, plan: Plan) -> Field:
    if chance.odds(0.35):
        return picture
    light = np.empty_like(picture)
    light[:] = (0.65 + 0.35 * chance.colour("water stone stone") / 0.7) * chance.triangular(0.25, 1.1, 0.9)
    along = np.linspace(0, SIDE, len(picture), dtype=np.float32)
    for _ in range(chance.randint(0, 5)):
        (x, y), reach = _anywhere(chance), chance.uniform(1, 4.5)
        glow = np.outer(np.exp(-(((along - y) / reach) ** 2)), np.exp(-(((along - x) / reach) ** 2)))
        room = next((room for room in plan.rooms if room.contains(shapely.Point(x, y))), None)
        if room and chance.odds(0.5):
            glow *= mask(room, PIXELS_IN)
        light += (
            glow[..., None]
            * (0.3 + chance.colour("wood sand sand cloth")).astype(np.float32)
            * chance.uniform(0.3, 0.9)
        )
    return picture * np.minimum(light, 1.3)


def _worn(chance: Chance, picture: Field) -> Field:
    if chance.odds(0.3):
        soft = ndimage.gaussian_filter(picture, (0.7, 0.7, 0), truncate=2)
        picture = picture + (soft - picture) * chance.uniform(-0.7, 1)
    if chance.odds(0.3):
        grain = np.random.default_rng(chance.getrandbits(32)).standard_normal(picture.shape[:2], np.float32)
        picture = picture + grain[..., None] * chance.uniform(0, 0.012)
    return picture
