"""Blank maps, and what is drawn on them in a form that reads well in a test."""

import math

import shapely

from tests.sketches import sketch
from vtt.engine.apply import apply
from vtt.tactics.knowledge.map import known_squares


def blank(columns=16, rows=12, ground=".", **options):
    return sketch(" ".join([ground * columns] * rows), **options)


def segments(game, kind=None):
    """Each wall as its two ends in order, so that the way it was drawn doesn't matter."""
    return {tuple(sorted((wall.a, wall.b))) for wall in game.scene.walls if kind in (None, wall.kind)}


def wall_length(game, kind=None):
    return round(sum(math.dist(wall.a, wall.b) for wall in game.scene.walls if kind in (None, wall.kind)), 6)


def doubled_length(game):
    """How much wall lies on top of other wall."""
    merged = shapely.unary_union([shapely.LineString((wall.a, wall.b)) for wall in game.scene.walls])
    return round(abs(wall_length(game) - merged.length), 4)


def squares_of(game, kind):
    return {(x, y) for y, row in enumerate(game.scene.terrain) for x, each in enumerate(row) if each == kind}


def after(game, *commands):
    for command in commands:
        game = apply(game, command).game
    return game


def chart(game):
    """`o` where the players have the square on their map."""
    return " ".join("".join("o" if known else "." for known in row) for row in known_squares(game))
