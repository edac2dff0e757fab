"""What stands on a map and is not a wall: furniture, stairs, rubble, plants and lettering."""

import math
from collections.abc import Callable

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from training.maps.canvas import SIDE, Canvas
from training.maps.chance import BLACK, Chance, Colour
from training.maps.textures import texture


class Furnisher:
    """Each piece is drawn about the origin, with its back to the top. With `paper`, all are that colour."""

    def __init__(self, canvas: Canvas, chance: Chance, paper: Colour | None = None) -> None:
        self.canvas, self.chance, self.paper = canvas, chance, paper
        self.shadow = chance.choice([0, 0.2, 0.4]) if paper is None else 0
        self.wood = self.colour("wood")

    def colour(self, stuffs: str) -> Colour:
        return self.chance.colour(stuffs) if self.paper is None else self.paper

    def furnish(self, room: Shape, density: float) -> None:
        chance = self.chance
        free = [self.table, self.table, self.round_table, self.pews, self.stairs, self.stores, self.tomb, self.basin]
        backed = [self.bed, self.shelf, self.shelf, self.stores, self.tomb, self.stairs, self.table, self.statue]
        if room.area < 2:
            return
        with self.canvas.within(room):
            if chance.odds(0.4):
                with self.canvas.placed(*self._spot(room), self._angle()):
                    self.rug()
            for _ in range(round(min(room.area, 110) * density * chance.uniform(0.3, 1.5))):
                if chance.odds(0.5):
                    self._against_wall(room, chance.choice(backed))
                else:
                    with self.canvas.placed(*self._spot(room), self._angle()):
                        chance.choice(free)()
            for _ in range(chance.choice([0, 0, 1, 3])):
                self.litter(*self._spot(room), "cloth pale wood stone", 0.16)

    def _angle(self) -> float:
        return self.chance.choice([0, 90, 180, 270]) if self.chance.odds(0.8) else self.chance.uniform(0, 360)

    def _spot(self, room: Shape) -> tuple[float, float]:
        left, top, right, bottom = room.bounds
        x, y = self.chance.uniform(left + 0.7, right - 0.7), self.chance.uniform(top + 0.7, bottom - 0.7)
        return (round(x * 2) / 2, round(y * 2) / 2) if self.chance.odds(0.5) else (x, y)

    def _against_wall(self, room: Shape, piece: Callable[[], None]) -> None:
        edge = shapely.orient_polygons(room).boundary
        along = self.chance.uniform(0, edge.length)
        a, b = edge.interpolate(along), edge.interpolate(along + 0.05)
        inset = {self.bed: 1.15, self.tomb: 1.15, self.shelf: 0.42}.get(piece, 0.65)
        facing = math.degrees(math.atan2(b.y - a.y, b.x - a.x))
        with self.canvas.placed(a.x, a.y, facing), self.canvas.placed(0, inset):
            piece()

    def _slab(self, width: float, height: float, colour: Colour, y: float = 0) -> None:
        if self.shadow:
            for spread in (0.08, 0.2):
                self.canvas.line(-(width + spread) / 2, y, (width + spread) / 2, y, BLACK, height + spread, self.shadow)
        self.canvas.box(0, y, width, height, colour, self.chance.choice([0, 0, 0.08]))

    def _boards(self, width: float, height: float, y: float = 0) -> None:
        self._slab(width, height, self.chance.near(self.wood, 0.2) if self.paper is None else self.paper, y)
        boards = round(height / self.chance.uniform(0.18, 0.6))
        for board in range(1, boards):
            at = y + height * (board / boards - 0.5)
            self.canvas.line(-width / 2, at, width / 2, at, self.canvas.ink, 0.025, 0.5)

    def rug(self) -> None:
        chance, colour = self.chance, self.colour("cloth")
        width, height = chance.choice(
            [(chance.uniform(1.5, 5), chance.uniform(1.5, 3.5)), (chance.uniform(4, 12), 1.4)]
        )
        corner, border = chance.choice([0, 0, 0, 9]), chance.uniform(0.15, 0.6)
        self.canvas.box(0, 0, width, height, self.colour("cloth sand") if chance.odds(0.6) else colour, corner)
        nib, self.canvas.nib = self.canvas.nib, 0
        self.canvas.box(0, 0, width - border, height - border, colour, corner)
        self.canvas.nib = nib
        if chance.odds(0.5):
            self.canvas.polygon([(-width / 3, 0), (0, height / 3), (width / 3, 0), (0, -height / 3)], colour * 1.3)

    def table(self) -> None:
        chance = self.chance
        width, height, seats = chance.uniform(1, 4.5), chance.uniform(0.6, 1.4), chance.random()
        for side in (-1, 1):
            if seats < 0.25:
                self._boards(width * 0.9, 0.3, side * (height / 2 + 0.28))
            elif seats < 0.7:
                for seat in range(int(width)):
                    x, y = seat - int(width) / 2 + 0.5, side * (height / 2 + 0.25)
                    self.canvas.box(x, y, 0.48, 0.48, self.wood, 0.3 * (seats < 0.45))
        self._boards(width, height)
        for _ in range(chance.choice([0, 2, 6])):
            x, y = chance.uniform(-0.4, 0.4) * width, chance.uniform(-0.3, 0.3) * height
            self.canvas.disc(x, y, chance.uniform(0.06, 0.15), self.colour("pale cloth"))

    def round_table(self) -> None:
        radius = self.chance.uniform(0.4, 0.95)
        for seat in range(self.chance.randint(0, 5)):
            with self.canvas.placed(0, 0, seat * 72):
                self.canvas.box(radius + 0.25, 0, 0.42, 0.42, self.wood, 0.15)
        self.canvas.disc(0, 0, radius, self.wood)

    def pews(self) -> None:
        width, height, step = (
            self.chance.uniform(1.6, 4),
            self.chance.uniform(0.3, 0.6),
            self.chance.choice([1, 1, 1.5]),
        )
        for row in range(self.chance.randint(1, 5)):
            y = (row - 2) * step
            self._boards(width, height, y)
            self.canvas.box(0, y - height / 2, width, 0.1, self.wood * 0.75)

    def bed(self) -> None:
        width = self.chance.choice([0.9, 1, 1.5])
        self._boards(width, 2)
        self.canvas.box(0, 0, width - 0.14, 1.8, self.colour("pale"), 0.08)
        self.canvas.box(0, -0.66, width * 0.6, 0.3, self.colour("pale"), 0.1)
        self.canvas.box(0, 0.28, width - 0.04, 1.3, self.colour("cloth"), 0.06)

    def shelf(self) -> None:
        width = self.chance.uniform(1, 3.5)
        self._boards(width, self.chance.uniform(0.4, 0.65))
        for book in range(int(width / 0.17) - 1 if self.chance.odds(0.6) else 0):
            self.canvas.box(
                (book + 1) * 0.17 - width / 2, 0.03, 0.14, self.chance.uniform(0.1, 0.35), self.colour("cloth")
            )

    def stores(self) -> None:
        for _ in range(self.chance.randint(1, 5)):
            size, x, y = self.chance.uniform(0.5, 0.95), self.chance.uniform(-1, 1), self.chance.uniform(0, 0.9)
            with self.canvas.placed(x, y, self._angle()):
                if self.chance.odds(0.5):
                    self._boards(size, size)
                    self.canvas.box(0, 0, size * 0.75, size * 0.75, None)
                    self.canvas.line(-size / 3, -size / 3, size / 3, size / 3, self.wood * 0.6, 0.09)
                else:
                    self.canvas.disc(0, 0, size / 2, self.wood * 0.8)
                    self.canvas.disc(0, 0, size * 0.38, self.colour("wood"))

    def tomb(self) -> None:
        colour = self.colour("stone sand")
        self._slab(self.chance.uniform(0.85, 1.2), self.chance.uniform(1.7, 2.2), colour)
        self.canvas.box(0, 0, 0.66, 1.5, colour * 1.15, 0.1)
        self.canvas.box(0, 0.15, 0.35, 0.9, colour, 0.2)
        self.canvas.disc(0, -0.45, 0.14, colour)

    def statue(self) -> None:
        colour = self.colour("stone pale grass")
        self.canvas.box(0, 0, 0.85, 0.85, colour * 0.8, self.chance.choice([0, 1]))
        for _ in range(5):
            self.stone(self.chance.gauss(0, 0.17), self.chance.gauss(0, 0.17), 0.2, colour)

    def basin(self) -> None:
        size, corner = self.chance.uniform(0.7, 2.2), self.chance.choice([0, 9, 9])
        self.canvas.box(0, 0, size, size, self.colour("stone"), corner)
        self.canvas.box(0, 0, size - 0.3, size - 0.3, self.colour("water water dark cloth"), corner)

    def stairs(self) -> None:
        chance, colour = self.chance, self.colour("wood stone stone")
        width, steps, tread = (
            chance.choice([1, 1, 2, 2, 3, 5]),
            chance.randint(4, 11),
            chance.choice([0.2, 0.25, 1 / 3, 0.5]),
        )
        fade, taper = (chance.uniform(0, 0.8), 0.0) if self.paper is None else (0.0, chance.choice([0, 0.7]))
        for step in range(steps):
            x, down = (step - steps // 2) * tread, step / steps
            self.canvas.box(x, 0, tread, width * (1 - taper * down), colour * (1 - fade * down))
            self.canvas.line(x + tread * 0.3, -width / 2, x + tread * 0.3, width / 2, BLACK, tread * 0.4, self.shadow)

    def stone(self, x: float, y: float, radius: float, colour: Colour) -> None:
        turn, corners = self.chance.random(), self.chance.randint(5, 8)
        spokes = [((n + turn) * math.tau / corners, radius * self.chance.uniform(0.7, 1.2)) for n in range(corners)]
        points = [(x + reach * math.cos(angle), y + reach * math.sin(angle)) for angle, reach in spokes]
        self.canvas.polygon(points, self.chance.near(colour, 0.18) if self.paper is None else self.paper)

    def litter(self, x: float, y: float, stuffs: str, largest: float) -> None:
        chance, colour, spread = self.chance, self.colour(stuffs), self.chance.uniform(0.3, 1.3)
        for _ in range(chance.randint(2, 20 if largest < 0.4 else 4)):
            self.stone(chance.gauss(x, spread), chance.gauss(y, spread), chance.uniform(0.25, 1) * largest, colour)

    def trees(self, count: int, clear_of: Shape) -> None:
        chance, green = self.chance, self.chance.colour("grass")
        leaves = [texture(chance, green * tone, "cobbles", 0.25, turned=True) for tone in (0.7, 1, 1.25)]
        for _ in range(count):
            x, y, radius = chance.uniform(0, SIDE), chance.uniform(0, SIDE), chance.uniform(0.4, 2.2)
            if clear_of.distance(shapely.Point(x, y)) < radius * 0.8:
                continue
            for size, paint in zip((1, 0.75, 0.4), leaves[chance.randrange(2) :], strict=False):
                spokes = [(n * math.tau / 30, radius * size * chance.uniform(0.72, 1.1)) for n in range(30)]
                self.canvas.polygon([(x + r * math.cos(a), y + r * math.sin(a)) for a, r in spokes], paint)

    def lettering(self, x: float, y: float, letters: int, colour: Colour) -> None:
        """Scrawls, as fonts differ from one machine to the next."""
        size = self.chance.uniform(0.3, 0.8)
        for letter in range(letters):
            points = [(x + (letter * 0.8 + self.chance.choice([0, 0.5])) * size, y + size * n / 2) for n in range(3)]
            points.insert(self.chance.randrange(4), (x + (letter * 0.8 + 0.25) * size, y + size * self.chance.random()))
            self.canvas.stroke(shapely.LineString(points), colour, size * 0.14)
