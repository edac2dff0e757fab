"""Walls, rock faces, doors and pillars, in the manners that map makers draw them."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry as Shape

from training.maps.canvas import SIDE, Canvas, parts
from training.maps.chance import BLACK, WHITE, Chance, Colour
from training.maps.textures import texture
from training.maps.things import Furnisher

_IN_VIEW = shapely.box(-1, -1, SIDE + 1, SIDE + 1)


def pieces(lines: Shape, length: float) -> Iterator[tuple[float, float, float, float]]:
    """The middle, heading and length of each block of a wall."""
    for line in parts(shapely.segmentize(lines.intersection(_IN_VIEW), length)):
        points = shapely.get_coordinates(line).tolist()
        for (x, y), (to_x, to_y) in pairwise(points):
            heading = math.degrees(math.atan2(to_y - y, to_x - x))
            yield (x + to_x) / 2, (y + to_y) / 2, heading, math.dist((x, y), (to_x, to_y))


class Mason:
    """Builds in one manner."""

    def __init__(self, canvas: Canvas, chance: Chance, floor: Colour) -> None:
        self.canvas, self.chance = canvas, chance
        self.manner = chance.choice(
            ["blocks", "blocks", "blocks", "band", "band", "timber", "timber", "rubble", "line", "tall"]
        )
        self.width = chance.choice(
            [chance.uniform(0.14, 0.3)] * 3 + [chance.uniform(0.25, 0.45), chance.uniform(0.3, 0.7)]
        )
        self.colour = chance.colour(
            "wood wood earth sand" if self.manner == "timber" else "stone stone stone sand earth pale"
        )
        if chance.odds(0.3):
            self.colour = floor * chance.uniform(0.6, 1.1)
        elif chance.odds(0.15):  # another stuff, but no lighter or darker
            self.colour = self.colour * floor.mean() / self.colour.mean() * chance.uniform(0.7, 1)
        if self.manner == "line":
            self.width, self.colour = chance.uniform(0.1, 0.35), chance.colour("dark")
        self.paint = texture(chance, self.colour, "plain plain bond cobbles", chance.choice([0.25, 0.5]))

    def build(self, lines: Shape) -> None:
        canvas, chance, width = self.canvas, self.chance, self.width
        body = lines.buffer(width / 2, cap_style="flat", join_style="mitre", mitre_limit=2)
        if self.manner == "tall":  # seen in perspective, so that its faces show
            eye, lean = (chance.uniform(-4, SIDE + 4), chance.uniform(-4, SIDE + 4)), chance.uniform(0.01, 0.035)
            face = self.colour * chance.choice([0.5, 0.7, 1.5])
            for depth in (1, 0.66, 0.33):
                canvas.fill(affinity.scale(body, 1 - lean * depth, 1 - lean * depth, origin=eye), chance.near(face))
        canvas.fill(body, self.paint)
        if self.manner == "blocks":
            ragged, spread = chance.choice([0, 0.1, 0.3]), chance.uniform(0.03, 0.22)
            for x, y, heading, length in pieces(lines, chance.uniform(0.3, 0.9)):
                with canvas.placed(x, y, heading):
                    thick = width * chance.uniform(1 - ragged / 2, 1 + ragged)
                    canvas.box(0, 0, length, thick, chance.near(self.colour, spread), ragged / 4)
        elif self.manner == "rubble":
            stones = Furnisher(canvas, chance)
            for x, y, _, _ in pieces(lines, max(0.25, width * 0.8)):
                stones.stone(chance.gauss(x, 0.03), chance.gauss(y, 0.03), width * 0.65, self.colour)
        elif self.manner != "line":
            if chance.odds(0.6):
                canvas.stroke(lines, self.colour * chance.uniform(0.4, 1.5), width * chance.uniform(0.1, 0.55))
            if canvas.nib:
                canvas.stroke(body, canvas.ink, canvas.nib * chance.uniform(0.8, 1.7))
            if chance.odds(0.45):
                post = width * chance.uniform(1, 1.6)
                for x, y, heading, length in pieces(lines, chance.choice([1, 2, 4])):
                    with canvas.placed(x, y, heading):
                        if length > 0.7:
                            canvas.box(length / 2, 0, post * 0.8, post, self.colour * 0.85)

    def doors(self, doors: list[Shape]) -> None:
        canvas, chance = self.canvas, self.chance
        colour, thick = chance.colour("wood wood wood wood earth earth stone dark cloth"), chance.uniform(0.08, 0.26)
        posts, handles, sill = chance.odds(0.5), chance.odds(0.6), chance.odds(0.25)
        for door in doors:
            for x, y, heading, length in pieces(door, 9):
                with canvas.placed(x, y, heading):
                    if sill:
                        canvas.box(0, 0, length, self.width, self.colour * 0.8)
                    leaves = [0.0] if length < 1.3 else [-length / 4, length / 4]
                    for middle in leaves:
                        if handles:
                            canvas.box(middle + 0.25 * (1 if middle <= 0 else -1), 0, 0.08, thick + 0.14, colour * 0.5)
                        canvas.box(middle, 0, length / len(leaves), thick, chance.near(colour))
                        for band in (-0.25, 0.2) if handles else ():
                            canvas.line(middle + band, -thick / 2, middle + band, thick / 2, BLACK, 0.05, 0.4)
                    for side in (-1, 1) if posts else ():
                        canvas.box(side * length / 2, 0, 0.16, self.width * 1.25, self.colour * 0.85)

    def windows(self, windows: list[Shape]) -> None:
        glass, frame = self.chance.colour("pale water") * 1.2, self.chance.near(self.colour, 0.3)
        for window in windows:
            for x, y, heading, length in pieces(window, 9):
                with self.canvas.placed(x, y, heading):
                    self.canvas.box(0, 0, length, self.width * 0.8, frame)
                    self.canvas.box(0, 0, length * 0.85, min(0.12, self.width * 0.5), glass)

    def pillars(self, pillars: list[Shape]) -> None:
        capped = self.chance.odds(0.5)
        for pillar in pillars:
            self.canvas.fill(pillar, self.paint)
            self.canvas.stroke(pillar, self.canvas.ink, self.canvas.nib + 0.02)
            if capped:
                self.canvas.fill(pillar.buffer(-0.1), WHITE, 0.12)


def gloom(canvas: Canvas, chance: Chance, foot: Shape) -> None:
    """The shadow at the foot of a drop."""
    reach, depth = chance.uniform(0.1, 0.4), chance.uniform(0.1, 0.45)
    for step in range(1, 5):
        canvas.fill(foot.buffer(reach * step / 2, 2), BLACK, depth)


def rock_face(canvas: Canvas, chance: Chance, floor: Shape, ground: Colour) -> None:
    """A cave's side. The wall runs near the top of the face, so that the players see the rock."""
    manner = chance.choice(["strata", "strata", "strata", "boulders", "boulders", "rim", "bare"])
    colour = chance.colour("stone earth earth") if chance.odds(0.6) else chance.near(ground, 0.35)
    width = chance.uniform(0.5, 1.5) if manner == "strata" else chance.uniform(0.2, 0.65)
    top = floor.buffer(min(width / 2, 0.2) if manner != "strata" else 0.05, 3)
    face = top - top.buffer(-width, 3)
    if manner != "bare" and chance.odds(0.6):
        with canvas.within(floor):
            gloom(canvas, chance, top.buffer(-width, 3).boundary)
    if manner == "strata":
        darkening = chance.uniform(0, 0.08)
        canvas.fill(face, texture(chance, colour, "plain plain strata", 1, turned=True))
        jitter = np.random.default_rng(chance.getrandbits(32))
        with canvas.within(face):
            for layer in range(7):
                ledge = top.buffer(-width * layer / 6.5, 2).boundary.intersection(_IN_VIEW).segmentize(0.4)
                ledge = shapely.transform(ledge, lambda xy: xy + jitter.normal(0, 0.045, xy.shape))
                canvas.stroke(ledge, BLACK, width / 5, darkening * layer)
                canvas.stroke(ledge, canvas.ink, chance.uniform(0.03, 0.06), 0.8, [chance.uniform(0.5, 2), 0.3])
        canvas.stroke(face, canvas.ink, chance.uniform(0.03, 0.09))
    elif manner == "boulders":
        stones = Furnisher(canvas, chance)
        canvas.fill(face, colour * 0.5)
        for row in (floor.buffer(0.3 * width), floor)[chance.randrange(2) :]:
            for x, y, _, _ in pieces(row.boundary.simplify(0.1), width + 0.1):
                stones.stone(chance.gauss(x, 0.05), chance.gauss(y, 0.05), width * chance.uniform(0.45, 0.85), colour)
    elif manner == "rim":
        canvas.fill(face, texture(chance, colour, "plain cobbles cobbles", 0.5))
        canvas.stroke(face, canvas.ink, chance.uniform(0.03, 0.09))
    else:
        canvas.stroke(floor, canvas.ink, chance.uniform(0.04, 0.2))
