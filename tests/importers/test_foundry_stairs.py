import json

import pytest

from tests.importers.files import foundry
from vtt.importers.opening import open_file

LEVELS = [{"_id": id, "name": id, "elevation": {"bottom": feet}} for id, feet in (("a", 0), ("b", 10), ("c", 20))]
STOREYS = {"levels": {"sceneLevels": [[0, 9, "Ground"], [10, 19, "Loft"]]}}
BOX = [{"type": "rectangle", "x": 200, "y": 300, "width": 100, "height": 100}]


@pytest.fixture
def links(tmp_path):
    def read(*scenes):
        (tmp_path / "keep.json").write_text(json.dumps(list(scenes)))
        read.opened = open_file(tmp_path / "keep.json")
        found = read.opened.game.links
        return [(k.start.scene, k.start.at, k.end.scene, k.end.at, "one way" if k.one_way else "both") for k in found]

    return read


def teleport(id, to, shapes=BOX, **more):
    return {"_id": id, "shapes": shapes, "behaviors": [{"type": "teleportToken", "system": {"destination": to}}]} | more


def test_regions_that_teleport_to_each_other_are_one_link_and_one_that_leads_out_of_the_file_is_reported(links):
    triangle = [{"type": "polygon", "points": [500, 100, 600, 100, 500, 200]}]
    assert links(
        foundry(_id="s1", regions=[teleport("r1", "Scene.s2.Region.r2", name="Ladder up")]),
        foundry(
            _id="s2", regions=[teleport("r2", "Scene.s1.Region.r1", triangle), teleport("r3", "Scene.s9.Region.r9")]
        ),
    ) == [(1, (2, 3), 2, (5, 1), "both")]
    (link,) = links.opened.game.links
    assert (link.kind, link.down) == ("ladder", False)
    assert [w for w in links.opened.warnings if "region" in w or "way" in w] == [
        "Left out 1 way to a place that is not in this file. The Stairs tool can link it."
    ]


def test_a_teleport_with_no_way_back_goes_one_way_and_padding_is_allowed_for(links):
    landing = {"_id": "r2", "shapes": [{"type": "ellipse", "x": 850, "y": 450, "radiusX": 50, "radiusY": 50}]}
    scene = foundry(padding=0.1, regions=[teleport("r1", "..r2"), landing])
    assert links(scene) == [(1, (1, 2), 1, (7, 3), "one way")]


def test_a_region_that_changes_level_joins_each_of_its_levels_to_the_next(links):
    well = {"shapes": BOX, "levels": ["a", "b", "c"], "behaviors": [{"type": "changeLevel"}]}
    assert links(foundry(levels=LEVELS, regions=[well])) == [
        (2, (2, 3), 1, (2, 3), "both"),
        (3, (2, 3), 2, (3, 3), "both"),
    ]
    assert all(link.down for link in links.opened.game.links)


def test_the_levels_modules_stairs_as_a_drawing_and_as_a_script(links):
    drawing = {"x": 600, "y": 100, "shape": {"width": 100, "height": 100}}
    drawing["flags"] = {"levels": {"drawingMode": 2, "rangeBottom": 0, "rangeTop": 9}}
    script = {
        "type": "executeScript",
        "system": {"source": "CONFIG.Levels.handlers.RegionHandler.stairUp(region,event);"},
    }
    region = {"shapes": BOX, "elevation": {"bottom": 0, "top": 10}, "behaviors": [script]}
    assert links(foundry(flags=STOREYS, drawings=[drawing], regions=[region])) == [
        (1, (2, 3), 2, (2, 3), "one way"),
        (2, (6, 1), 1, (6, 1), "both"),
    ]


def test_stairways_pair_by_name_and_a_hidden_one_is_secret(links):
    one = foundry(_id="s1", flags={"stairways": [{"name": "sw", "scene": "s2", "x": 150, "y": 150, "hidden": True}]})
    other = foundry(_id="s2", flags={"stairways": {"data": [{"name": "sw", "scene": "s1", "x": 450, "y": 250}]}})
    assert links(one, other) == [(1, (1, 1), 2, (4, 2), "both")]
    assert links.opened.game.links[0].secret


@pytest.mark.parametrize("shapes", [[], [{"x": "far"}], [{"points": [-900] * 6}], [{"x": 9e9, "y": 0}], 7])
def test_a_damaged_region_costs_only_its_link(links, shapes):
    assert links(foundry(regions=[teleport("r1", "..r2", shapes), {"_id": "r2", "shapes": BOX}])) == []
    assert links.opened.game.scene.columns == 10
