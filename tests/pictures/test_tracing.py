import numpy as np
import pytest
import shapely

from tests.importers.files import picture, written
from tests.pictures.tracings import DOOR, ROOMS, agreement, inn, lines_of
from training.maps.painting import sample
from vtt.api import Encounter, VttError
from vtt.model.features import Backdrop
from vtt.pictures.decoding import picture_size
from vtt.pictures.tracing import finding
from vtt.pictures.tracing.finding import find_walls, walls_in

KNOWN = shapely.MultiLineString([*ROOMS, DOOR])


def ridges(walls, doors=(), faint=(), pillars=()):
    """What a perfect network would give, on 12 by 9 squares."""
    y, x = (np.mgrid[:72, :96] + 0.5) / 8
    spots = shapely.points(x, y)

    def ridge(lines):
        return np.exp(-(shapely.distance(spots, shapely.MultiLineString(lines)) ** 2) / 0.04) if lines else 0 * x

    posts = sum((np.hypot(x - at[0], y - at[1]) < 0.4 for at in pillars), 0 * x)
    wall = np.maximum(ridge([*walls, *doors]), 0.22 * ridge(faint))
    return np.stack([wall, ridge(doors), posts, 0 * x], -1).astype(np.float32)


def ends(walls, kind="wall"):
    return {frozenset((wall.a, wall.b)) for wall in walls if wall.kind == kind}


def test_rooms_on_the_grid_come_out_as_the_few_walls_that_one_would_draw():
    found = walls_in(ridges(ROOMS, [DOOR]))
    assert ends(found, "door") == {frozenset(DOOR)}
    assert lines_of(found).equals(KNOWN) and len(found) == 9


def test_a_wall_off_the_grid_or_aslant_stays_where_it_is():
    lines = [((2.4, 1), (2.4, 7)), ((4, 2), (10, 6))]
    found = walls_in(ridges(lines))
    assert len(found) == 2 and lines_of(found).hausdorff_distance(shapely.MultiLineString(lines)) < 0.2


@pytest.mark.parametrize(("faint", "length"), [((), 11), ([((5, 4), (6, 4))], 12)])
def test_an_archway_stays_open_but_a_faint_stretch_is_closed(faint, length):
    found = walls_in(ridges([((0, 4), (5, 4)), ((6, 4), (12, 4))], faint=faint))
    assert lines_of(found).length == pytest.approx(length, abs=0.25)


def test_a_scrap_is_dropped_and_a_pillar_is_an_outline():
    found = walls_in(ridges([((2, 2), (3, 2))], pillars=[(7, 5)]))
    assert all(wall.outline for wall in found)
    (pillar,) = shapely.polygonize([shapely.LineString((wall.a, wall.b)) for wall in found]).geoms
    assert pillar.hausdorff_distance(shapely.Point(7, 5).buffer(0.4)) < 0.1


@pytest.mark.parametrize("inked", [False, True])
def test_the_shipped_weights_find_walls_and_a_door_and_pass_over_a_table(inked):
    data = inn(inked=inked)
    found = find_walls(data, Backdrop("", picture_size(data), (40, 40)), (12, 9))
    assert agreement(lines_of(found), KNOWN).f1 > 0.98
    assert ends(found, "door") == {frozenset(DOOR)}


def test_walls_follow_an_oblong_grid_on_a_grown_map_that_is_traced_in_parts(monkeypatch):
    monkeypatch.setattr(finding, "_TILE", 8)
    data = inn((50, 37), margin=(21, 9))
    found = find_walls(data, Backdrop("", picture_size(data), (50, 37), (21 - 3 * 50, 9 - 2 * 37)), (30, 20))
    assert agreement(lines_of(found), shapely.transform(KNOWN, lambda xy: np.add(xy, (3, 2)))).f1 > 0.98


def test_a_grid_far_too_fine_is_refused_with_the_cause():
    with pytest.raises(VttError, match=r"480 × 360 squares.*Check its grid"):
        find_walls(inn(), Backdrop("", (480, 360), (1, 1)), (480, 360))


def test_the_line_adds_the_walls_once_and_undoes(tmp_path):
    game = Encounter.open(written(tmp_path, inn(), "inn.png"))
    answer = game.run("trace")
    assert agreement(shapely.MultiLineString(np.reshape(answer["walls"], (-1, 2, 2)).tolist()), KNOWN).f1 > 0.98
    assert game.run("trace")["log"] == ["No more walls were found in the picture."]
    assert "opens" in game.run("door 6,4.5")["log"][0]
    for _ in range(3):
        game.run("undo")
    with pytest.raises(VttError, match="no door"):
        game.run("door 6,4.5")


def test_the_line_says_when_there_is_nothing_to_trace(tmp_path):
    answer = Encounter.open(written(tmp_path, picture(300, 40), "field.png")).run("trace")
    assert answer["walls"] == [] and "No walls" in answer["log"][0] and "stand-in" in answer["log"][1]
    with pytest.raises(VttError, match="no picture"):
        Encounter.sketch('grid = "A."').run("trace")


def test_a_training_map_depends_on_its_seed_alone():
    first, other, again = sample(5), sample(6), sample(5)
    assert np.array_equal(first.pixels, again.pixels) and np.array_equal(first.answers, again.answers)
    assert not np.array_equal(first.pixels, other.pixels)
