import json

import pytest

from tests.importers.files import ends, foundry, picture, said, written
from vtt.console.lines import run_line
from vtt.errors import FileProblem, Refusal
from vtt.importers.summary import summary
from vtt.projection.players.view import player_view
from vtt.session.session import Session

WALL = {"c": [100, 100, 300, 100]}
OLD = {"grid": 100, "gridType": 1, "gridDistance": 5}


def test_padding_is_rounded_up_to_whole_squares(load):
    scene = foundry({"c": [525, 375, 600, 450]}, width=2000, height=1500, grid=75)
    del scene["padding"]
    assert ends(load(scene).game.scene) == [(0, 0, 1, 1)]


@pytest.mark.parametrize(
    "layout",
    [
        OLD | {"img": "worlds/w/My%20Map.webp", "shiftX": 30},
        {"background": {"src": "https://example.invalid/My%20Map.webp?v=2", "offsetX": 30}},
        {"levels": [{"_id": "a", "background": {"src": "maps/my map.webm"}}], "shiftX": 30},
    ],
    ids=["to v9", "v10 to v13", "v14"],
)
def test_the_picture_is_found_stretched_and_shifted_in_every_layout(load, tmp_path, layout):
    written(tmp_path, picture(500, 400, "webp"), "My Map.webp")
    opened = load(foundry(WALL, **layout))
    scene, facts = opened.game.scene, summary(opened)
    assert (facts["pixels_per_square"], facts["grid_offset"]) == (50, [15, 0])
    # Foundry moves the picture left under the grid, so canvas x 100 is scene pixel 130, or pixel 65 of this picture.
    assert scene.backdrop.offset[0] + scene.walls[0].a[0] * 50 == 65


def test_dungeon_alchemists_export_takes_the_picture_of_its_own_name(load, tmp_path):
    written(tmp_path, picture(100, 80, "jpeg"), "Inn-_00.jpg")
    scene = load(foundry(WALL | {"sense": 1, "move": 1}, grid=100, img=None), "Inn-_00.json").game.scene
    assert scene.backdrop.square == (10, 10) and scene.walls[0].kind == "wall"


def test_a_missing_picture_is_named_and_can_be_supplied(load, tmp_path):
    scene = foundry(WALL, img="a/b/Lost%20Keep.png", thumb="data:image/png;base64,AAAA")
    assert load(scene).missing_picture == "Lost Keep.png"
    supplied = load(scene, picture=written(tmp_path, picture(100, 80), "other.png"))
    assert supplied.missing_picture is None and supplied.game.scene.backdrop


@pytest.mark.parametrize(
    ("codes", "kind", "outline"),
    [
        ({"sense": 1, "move": 1}, "wall", False),
        ({"sense": 2, "move": 1}, "wall", True),
        ({"sense": 0, "move": 1}, "railing", False),
        ({"sight": 20, "move": 0}, "curtain", False),
        ({"sight": 10, "move": 20}, "wall", True),
        ({"sight": 30, "move": 20}, "window", False),
        ({"sight": 40, "move": 20}, "wall", False),
        ({"door": 1}, "door", False),
        ({"door": 2}, "secret", False),
        ({"door": 1, "sight": 0}, "bars", False),
        ({"door": 1, "sight": 30}, "window", False),
    ],
)
def test_wall_codes_old_and_new_give_the_nearest_kind(load, codes, kind, outline):
    (wall,) = load(foundry(WALL | codes)).game.scene.walls
    assert (wall.kind, wall.outline, wall.opens) == (kind, outline, "door" in codes)


def test_doors_keep_their_state_when_other_walls_are_left_out(load):
    dropped = [{"c": [5, 5, 5, 5]}, WALL | {"sight": 0, "move": 0}]
    doors = [{"c": [0, y * 100, 100, y * 100], "door": 1, "ds": state} for y, state in ((2, 2), (3, 1))]
    opened = load(foundry(*dropped, *doors))
    locked, ajar = opened.game.scene.walls
    assert locked.locked and opened.game.scene.opened == {ajar.id}
    assert "no length" in said(opened) and "neither sight nor movement" in said(opened)


def test_what_has_no_counterpart_is_reported(load):
    text = said(load(foundry(WALL | {"dir": 1}, tiles=[{}, {}], sounds=[{}], foreground="roof.png", grid={"type": 0})))
    assert all(part in text for part in ("1 one-way wall", "2 tiles", "1 sound", "foreground", "gridless"))


@pytest.mark.parametrize(
    "light", [{"dim": 6, "bright": 0, "tintColor": "#AA8800"}, {"config": {"dim": 6, "color": "#aa8800", "angle": 0}}]
)
def test_light_radii_are_in_the_scenes_own_units(load, light):
    opened = load(foundry(lights=[{"x": 250, "y": 250} | light], grid=100, gridDistance=1, gridUnits="Schritt"))
    (lamp,) = opened.game.scene.lights
    assert (lamp.at, lamp.bright, lamp.dim, lamp.colour, lamp.on) == ((2.5, 2.5), 0, 30, "#aa8800", True)
    assert "1 Schritt" in said(opened)


def test_hidden_and_night_lamps_are_off_and_darkness_is_no_lamp(load):
    kinds = [{"hidden": True}, {"config": {"darkness": {"min": 0.6}}}, {"config": {"negative": True}}, {"dim": -20}]
    opened = load(foundry(lights=[{"x": 1, "y": 1} | kind for kind in kinds]))
    assert [light.on for light in opened.game.scene.lights] == [False, False]
    assert "2 darkness sources" in said(opened)


def test_tokens_keep_their_place_size_side_and_secrecy(load):
    tokens = [{"name": "Ogre", "x": 200, "y": 300, "width": 2, "hidden": True}, {"x": 0, "y": 0, "disposition": 1}]
    ogre, friend = load(foundry(tokens=tokens)).game.scene.creatures
    assert (ogre.at, ogre.size, ogre.side, ogre.hidden, friend.side) == ((2, 3), "large", "foe", True, "npc")


@pytest.mark.parametrize("grid", [{"grid": 100, "gridType": 2}, {"grid": {"type": 5, "size": 100}}])
def test_a_hex_scene_is_refused_with_the_reason(load, grid):
    with pytest.raises(FileProblem, match=r"hex grid.*squares"):
        load(foundry(WALL, **grid))


def test_a_compendium_gives_a_scene_a_line_with_the_last_word_standing(load):
    lines = [
        foundry(_id="a", name="Draft"),
        foundry(_id="b", name="Hexes", grid={"type": 2}),
        foundry(_id="c", name="Gone"),
        foundry(_id="d", name="Cellar"),
        foundry(WALL, _id="a", name="Hall"),
        {"_id": "c", "$$deleted": True},
    ]
    opened = load("\n".join(map(json.dumps, lines)), "maps.db")
    assert [scene.name for scene in opened.game.scenes] == ["Hall", "Cellar"]
    assert "Hexes" in said(opened)


def room(x, **extra):
    return [{"c": [x, y, x + 100, y]} | extra for y in (100, 200, 300)]


@pytest.mark.parametrize(
    "scene",
    [
        foundry(
            WALL,
            *room(500, levels=["up"]),
            *room(700, levels=["down"]),
            levels=[{"_id": "up"}, {"_id": "down"}],
            initialLevel="down",
        ),
        foundry(
            WALL,
            *room(500, flags={"wall-height": {"bottom": 10, "top": "Infinity"}}),
            *room(700, flags={"wallHeight": {"wallHeightBottom": None, "wallHeightTop": 9}}),
        ),
    ],
    ids=["v14 levels", "wall heights"],
)
def test_stacked_floors_become_scenes_that_share_only_their_common_walls(load, scene):
    floors = load(scene).game.scenes
    assert [{wall.a[0] for wall in floor.walls} for floor in floors] == [{1, 7}, {1, 5}]


def test_compendium_parts_and_alchemists_other_json_are_explained(load):
    with pytest.raises(FileProblem, match="Export Data"):
        load(foundry("wallid1"))
    for walls in ([], [{"wallSection": "0 0 70 0", "wall3D": {}, "type": 0}]):
        with pytest.raises(FileProblem, match="Dungeon Alchemist"):
            load({"walls": walls, "lights": [], "pixelsPerTile": 70, "grid": {"x": 5, "y": 4}})


@pytest.mark.parametrize(
    "fault", [{"width": 500_000}, {"grid": 0}, {"walls": [{"c": [0, None, 1, 1]}]}, {"lights": [{"dim": 5}]}]
)
def test_a_faulty_scene_in_a_compendium_costs_only_itself(load, fault):
    lines = [foundry(name="World", tiles=[{}]) | fault, foundry(name="#[CF_tempEntity]"), foundry(WALL, name="Hall")]
    opened = load("\n".join(map(json.dumps, lines)), "maps.db")
    assert [scene.name for scene in opened.game.scenes] == ["Hall"]
    assert "Left out “World”" in said(opened) and "tile" not in said(opened)


@pytest.mark.parametrize("torch", [{"light": {"dim": 40, "bright": 20}}, {"dimLight": 40}])
def test_a_tokens_light_is_not_dropped_silently(load, torch):
    tokens = [{"x": 0, "y": 0} | torch, {"x": 100, "y": 0, "light": {"dim": 0}}]
    assert "light carried by 1 token." in said(load(foundry(tokens=tokens)))


@pytest.mark.parametrize(
    "data", [b"\0\1" + bytes.fromhex("57fb808b247547db"), b"\7\0\0\0\1!scenes!" + b"a" * 16 + b"{}"]
)
def test_a_file_from_a_leveldb_compendium_is_explained(load, data):
    with pytest.raises(FileProblem, match=r"LevelDB.*Export Data"):
        load(data, "000005.ldb")


def token(name, x=0, **rest):
    return {"name": name, "x": x * 100, "y": 0} | rest


HERO = {"disposition": 1, "actorLink": True, "sight": {"enabled": True}}


def test_a_railing_is_shot_over_and_not_walked_through(load):
    rail = {"c": [200, 0, 200, 100], "sight": 0, "light": 0}
    opened = load(foundry(rail, height=100, tokens=[token("Archer", **HERO), token("Thug", 4)]))
    session = Session(opened.game)
    assert run_line(session, "check Archer Thug").data["cover"] == "none" and "railing" in said(opened)
    with pytest.raises(Refusal):
        run_line(session, "move Archer 3,0")


def test_a_window_that_opens_is_seen_through_while_shut_and_passed_while_open(load):
    window = {"c": [200, 0, 200, 100], "door": 1, "sight": 30, "light": 30}
    session = Session(load(foundry(window, height=100, tokens=[token("Archer", **HERO), token("Thug", 4)])).game)
    run_line(session, "fog sight")
    board = player_view(session.game).board
    assert len(board.tokens) == 2 and [door.kind for door in board.doors] == ["window"]
    assert run_line(session, "check Archer Thug").data["cover"] == "total"
    run_line(session, "door 2,0.5 open")
    assert run_line(session, "check Archer Thug").data["cover"] == "none"


def test_the_players_get_neither_a_secret_tokens_name_nor_a_friends_eyes(load):
    tokens = [token("Ansa", **HERO), token("The count", 1, disposition=-2), token("Innkeeper", 8, disposition=1)]
    session = Session(load(foundry({"c": [500, 0, 500, 800]}, tokens=tokens)).game)
    run_line(session, "fog sight")
    seen = player_view(session.game).board.tokens
    assert [(each.name, each.side) for each in seen] == [("Ansa", "party"), ("Stranger", "npc")]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"width": 0.5, "height": 0.5, "x": 350, "elevation": 6}, {"size": "tiny", "at": (3, 0), "elevation": 20}),
        ({"width": 6, "height": 6}, {"size": "gargantuan", "span": 6}),
        ({"sight": {"range": 18, "visionMode": "darkvision"}}, {"darkvision": 60}),
        ({"dimSight": 9, "brightSight": 0}, {"darkvision": 30}),
        ({"sight": {"range": 9, "visionMode": "tremorsense"}}, {"darkvision": 0, "senses": {"tremorsense": 30}}),
        ({"detectionModes": [{"id": "blindsight", "range": 3}]}, {"senses": {"blindsight": 10}}),
        (
            {"detectionModes": {"seeAll": {"range": 3}, "blindsight": {"range": 3, "enabled": False}}},
            {"senses": {"truesight": 10}},
        ),
        ({"light": {"dim": 12, "bright": 6, "color": "#ffaa00"}}, {"light": (20, 40), "light_colour": "#ffaa00"}),
    ],
)
def test_a_token_keeps_its_size_height_senses_and_light_in_the_scenes_own_units(load, given, expected):
    (creature,) = load(
        foundry(grid={"distance": 1.5, "units": "m"}, tokens=[token("Imp") | given])
    ).game.scene.creatures
    assert {key: getattr(creature, key) for key in expected} == expected


def test_a_token_is_as_high_as_it_stands_above_its_own_floor_and_stays_there(load):
    levels = [{"_id": "up", "elevation": {"bottom": 20}}]
    session = Session(
        load(foundry(levels=levels, tokens=[token("Cook", elevation=20), token("Imp", 2, elevation=50)])).game
    )
    run_line(session, "move Cook 1,1")
    assert [(each.elevation, each.hp) for each in session.game.scene.creatures] == [(0, 10), (30, 10)]


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (foundry(WALL | {"sight": 20, "light": 0}), "1 wall block light"),
        (foundry(WALL | {"sight": 0, "light": 20}), "1 wall let light through"),
        (foundry(WALL | {"sight": 0, "light": 20, "move": 0}), "blocked light"),
        (foundry(WALL | {"door": 1, "move": 0}), "1 door block movement"),
        (foundry(WALL | {"door": 2, "sight": 0}), "1 secret door block sight"),
        (foundry(lights=[{"x": 1, "y": 1, "walls": False}]), "Walls now stop 1 light"),
        (foundry(lights=[{"x": 1, "y": 1, "vision": True}]), "gave them vision"),
        (foundry(tokens=[token("Mole", elevation=-5)]), "below the floor"),
    ],
)
def test_what_cannot_be_kept_is_reported(load, scene, words):
    assert words in said(load(scene))


def test_each_scene_of_a_compendium_has_its_own_losses_reported(load):
    lines = [foundry(name=name, sounds=[{}]) for name in ("Hall", "Cellar")]
    text = said(load("\n".join(map(json.dumps, lines)), "maps.db"))
    assert "Hall: Left out 1 sound." in text and "Cellar: Left out 1 sound." in text
