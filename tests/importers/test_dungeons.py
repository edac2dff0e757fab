"""Watabou's and donjon's generated dungeons."""

import math

import numpy as np
import pytest

from tests.importers.files import points, said, watabou
from vtt.geometry.walls import MOVEMENT, SIGHT
from vtt.tactics.barriers import barriers


def stopped(scene, start, end, what=MOVEMENT):
    return bool(barriers(scene).blocked(np.array([(*start, *end)], float), what)[0])


def two_rooms(type):
    door = {"x": -2, "y": -4, "dir": {"x": 1, "y": 0}, "type": type}
    return watabou((-5, -5, 3, 3), (-2, -4, 1, 1), (-1, -5, 3, 3), doors=[door])


@pytest.mark.parametrize(
    ("type", "kind"),
    [(0, None), (1, "door"), (2, None), (4, "bars"), (5, "door"), (6, "secret"), (7, "door"), (9, None), (42, None)],
)
def test_a_watabou_doorway_is_barred_only_by_its_door(load, type, kind):
    scene = load(two_rooms(type)).game.scene
    assert scene.terrain == ("...#...", ".......", "...#...")
    assert [wall.kind for wall in scene.walls if wall.opens] == [kind] * bool(kind)
    assert stopped(scene, (1.5, 1.5), (5.5, 1.5)) == bool(kind)
    assert stopped(scene, (1.5, 1.5), (5.5, 1.5), SIGHT) == (kind not in (None, "bars"))
    assert not stopped(
        scene.but(opened=frozenset(wall.id for wall in scene.walls if wall.opens)), (1.5, 1.5), (5.5, 1.5)
    )


def test_a_secret_door_is_flush_with_its_room_and_steps_are_stairs(load):
    assert load(two_rooms(6)).game.scene.walls[-1].a == (3, 1)
    assert [(prop.kind, prop.at) for prop in load(two_rooms(9)).game.scene.props] == [("stairs", (3, 1))]
    assert "unknown type" in said(load(two_rooms(42)))


@pytest.mark.parametrize("row", [3, 1])
def test_a_rotunda_is_round_and_open_to_its_doorway_wherever_that_is(load, row):
    scene = load(watabou((0, 0, 7, 7, True), (7, row, 3, 1))).game.scene
    west = [wall.a for wall in scene.walls if wall.a[0] < 3]
    assert len(west) > 8 and all(math.dist(point, (3.5, 3.5)) == pytest.approx(3.54, abs=0.01) for point in west)
    assert not stopped(scene, (3.5, row + 0.5), (9.5, row + 0.5))
    assert stopped(scene, (3.5, 3.5), (0.5, 0.5))


def test_pillars_water_notes_and_the_story_come_in(load):
    note = {"text": "A <b>chest</b>", "ref": "1", "pos": {"x": -0.5, "y": 1}}
    extras = {"columns": points((0, 2)), "water": points((-2, 0), (9, 9)), "notes": [note], "story": "Long ago."}
    opened = load(watabou((-2, 0, 4, 4), **extras))
    scene = opened.game.scene
    assert scene.terrain[0] == "%..." and "1 water square" in said(opened)
    assert stopped(scene, (0.5, 2), (3.5, 2), SIGHT) and not stopped(scene, (0.5, 1.5), (3.5, 1.5), SIGHT)
    assert [(each.at, each.text) for each in scene.notes] == [((1.5, 1), "A <b>chest</b>"), ((0.5, 0.5), "Long ago.")]


BITS = {
    "room": 1,
    "corridor": 2,
    "secret": 4,
    "locked": 8,
    "arch": 16,
    "portcullis": 32,
    "stair_up": 64,
    "trapped": 128,
}


def donjon(door, **rest):
    room, passage = 1 | 0xFF000000 | 7 << 8, 2
    middle = [0, 0, room, room, passage | BITS[door], passage, passage | 64, 0, 0]
    cells = [[0] * 9] * 2 + [middle, [0, 0, room, room] + [0] * 5] + [[0] * 9] * 2
    return {"cell_bit": BITS, "cells": cells, "settings": {"bleed": 1, "map_cols": "99"}, "rooms": [None]} | rest


@pytest.mark.parametrize(
    ("door", "kind"),
    [("secret", "secret"), ("locked", "door"), ("trapped", "door"), ("portcullis", "bars"), ("arch", None)],
)
def test_donjons_bits_are_read_from_the_file_and_masked(load, door, kind):
    scene = load(donjon(door)).game.scene
    assert scene.terrain[2:4] == ("##.....##", "##..#####")
    assert [(wall.kind, wall.locked) for wall in scene.walls if wall.opens] == [(kind, door == "locked")] * bool(kind)
    assert stopped(scene, (2.5, 2.5), (6.5, 2.5)) == bool(kind)
    assert [prop.at for prop in scene.props] == [(6, 2)]


@pytest.mark.parametrize("mark", [{"row": 2, "col": 5}, {"row": 1, "col": 4}], ids=["with the bleed", "without"])
def test_donjons_key_lands_in_the_right_places_despite_the_bleed(load, mark):
    door = {"row": 1, "col": 3, "desc": "Trapped and Locked Door", "trap": "Needle"}
    room = {"id": "1", "west": 1, "east": 2, "north": 1, "south": 2, "doors": {"east": [door]}}
    room["contents"] = {"detail": {"monster": ["Rat", "--"]}}
    features = {"a": {"detail": "Bones", "marks": [mark]}}
    scene = load(donjon("trapped", rooms=[None, room], corridor_features=features)).game.scene
    assert [(note.at, note.text) for note in scene.notes] == [
        ((3, 3), "Monster: Rat\nDoor to the east: Trapped and Locked Door. Needle"),
        ((5.5, 2.5), "Bones"),
    ]
    assert scene.walls[-1].locked


@pytest.mark.parametrize("separator", ["\t", ";", ","])
def test_donjons_table_keeps_its_empty_fields_whatever_parts_them(load, separator):
    rows = ["     ", " F DSL F SU SUU", " DPT    ", " F DR F", "     "]
    scene = load("\r\n".join(row.replace(" ", separator) for row in rows) + "\r\n", "dungeon.txt").game.scene
    assert scene.terrain == ("######", "#.....", "#.####", "#...##", "######")
    assert [wall.kind for wall in scene.walls if wall.opens] == ["secret", "bars", "door"]
    assert stopped(scene, (1.5, 1.5), (1.5, 3.5)) and stopped(scene, (1.5, 3.5), (3.5, 3.5))
    assert len(scene.props) == 2


def test_a_title_above_donjons_table_is_not_floor(load):
    opened = load("My dungeon\t\t\n\t\t\nF\tF\tF\nF\tF\tF\n")
    assert opened.game.scene.terrain == ("###", "...", "...") and "1 row of text" in said(opened)
