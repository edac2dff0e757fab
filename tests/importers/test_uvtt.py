import base64
import json
import math
import random

import pytest
import shapely

from tests.importers.files import ends, picture, points, said, uvtt, written
from tests.sketches import sketch
from vtt.cli import main
from vtt.errors import Cancelled, FileProblem
from vtt.geometry.walls import Wall
from vtt.importers.opening import open_file
from vtt.importers.uvtt import embedded_picture as embedded
from vtt.importers.uvtt.writing import to_uvtt
from vtt.model.features import Backdrop, Light, Prop
from vtt.pictures.decoding import picture_size


def test_the_origin_is_taken_off_walls_doors_and_lights_but_not_off_the_size(load):
    door, light = (
        {"bounds": points((43, 22), (44, 22))},
        {"position": {"x": 45, "y": 25}, "range": 4, "color": "FFecCD8b"},
    )
    scene = load(uvtt([(41, 21), (42, 21)], origin=(40, 20), portals=[door], lights=[light])).game.scene
    assert (scene.columns, scene.rows) == (10, 8)
    assert ends(scene) == [(1, 1, 2, 1), (3, 2, 4, 2)]
    assert scene.lights == (Light(1, (5, 5), 10, 20, "#eccd8b"),)


def test_a_polyline_gets_no_closing_edge_and_loses_its_empty_segments(load):
    opened = load(uvtt([(1, 1), (4, 1), (4, 1), (4, 4)]))
    assert ends(opened.game.scene) == [(1, 1, 4, 1), (4, 1, 4, 4)]
    assert "1 wall of no length" in said(opened)


def test_a_crop_is_cut_at_its_edge_and_the_rest_is_reported(load):
    far = {"portals": [{"bounds": points((30, 1), (31, 1))}], "lights": [{"position": {"x": -9, "y": 1}, "range": 2}]}
    opened = load(uvtt([(-4, 0), (4, 4)], [(0, 8), (12, 8)], [(20, 0), (20, 5)], **far))
    assert ends(opened.game.scene) == [(0, 2, 4, 4), (0, 8, 10, 8)]
    assert all(f"1 {thing} beyond" in said(opened) for thing in ("wall segment", "door", "light"))


@pytest.mark.parametrize(("maker", "kind", "is_open"), [("", "window", False), ("Arkenforge Toolkit", "door", True)])
def test_an_unclosed_portal_is_a_window_except_from_arkenforge(load, maker, kind, is_open):
    scene = load(uvtt(portals=[{"bounds": points((1, 1), (2, 1)), "closed": False}], software=maker)).game.scene
    assert (scene.walls[0].kind, bool(scene.opened)) == (kind, is_open)


def test_a_portal_without_bounds_is_placed_by_its_middle_and_turn(load):
    scene = load(uvtt(portals=[{"position": {"x": 2, "y": 2.5}, "rotation": math.pi / 2}])).game.scene
    assert ends(scene) == [(2, 2, 2, 3)]


def test_object_outlines_come_in_marked_as_such(load):
    scene = load(uvtt([(0, 0), (1, 0)], objects_line_of_sight=[points((2, 2), (3, 2), (3, 3))])).game.scene
    assert [wall.outline for wall in scene.walls] == [False, True, True]


def test_walls_off_the_grid_and_thousands_of_tiny_ones_are_kept_exactly(load):
    cave = [(round(1.03 + i / 800, 6), round(4 + math.sin(i / 9) / 50, 6)) for i in range(6001)]
    scene = load(uvtt(cave)).game.scene
    assert [wall.a for wall in scene.walls] == cave[:-1]


def test_the_scale_comes_from_the_picture_and_stays_fractional(load):
    backdrop = load(uvtt(size=(7.5, 6), pixels=(125, 100))).game.scene.backdrop
    assert backdrop.square == pytest.approx((50 / 3, 50 / 3))


def test_a_padded_picture_keeps_the_stated_scale(load):
    opened = load(uvtt(pixels=(200, 200)))
    assert (opened.game.scene.backdrop.square, opened.game.scene.rows) == ((20, 20), 10)
    assert "doesn't match" in said(opened)


@pytest.mark.parametrize("format", ["png", "jpeg", "webp"])
def test_the_pictures_type_is_told_by_its_bytes(load, format):
    image = "data:image/png;base64," + base64.encodebytes(picture(100, 80, format)).decode()
    assert load(uvtt(image=image)).game.scene.backdrop.pixels == (100, 80)


@pytest.mark.parametrize("image", ["", None, "C:\\maps\\gone.png", "AAAA" * 300, "é" * 2000])
def test_a_missing_or_broken_picture_costs_only_itself(load, image):
    opened = load(uvtt([(1, 1), (2, 1)], image=image))
    assert opened.game.scene.backdrop is None and len(opened.game.scene.walls) == 1
    assert opened.missing_picture is not None and "picture" in said(opened)


def test_a_path_in_place_of_the_picture_is_looked_for_only_beside_the_file(load, tmp_path):
    (tmp_path / "maps").mkdir()
    written(tmp_path, picture(50, 40), "outside.png")
    assert load(uvtt(image=str(tmp_path / "outside.png")), "maps/a.uvtt").game.scene.backdrop is None
    assert load(uvtt(image="../outside.png"), "maps/a.uvtt").game.scene.backdrop is None
    assert load(uvtt(image="elsewhere/outside.png")).game.scene.backdrop.pixels == (50, 40)


def test_a_dark_map_with_no_lights_opens_lit(load):
    opened = load(uvtt([(1, 1), (2, 1)], environment={"ambient_light": "ff000000", "baked_lighting": True}))
    assert opened.game.scene.ambient == "bright" and opened.game.scene.backdrop.lit
    assert "opens lit" in said(opened)


@pytest.mark.parametrize("number", [math.nan, math.inf, 1e300, "left", [1]])
def test_a_bad_number_is_refused_by_its_place(load, number):
    with pytest.raises(FileProblem, match=r"line_of_sight\[1\]\[0\]\.y"):
        load(uvtt([(0, 0), (1, 1)], [(1, number), (2, 2)]))


@pytest.mark.parametrize(("size", "cause"), [((-3, 4), "above zero"), ((5000, 4), "limit is 1000")])
def test_an_impossible_size_is_refused(load, size, cause):
    with pytest.raises(FileProblem, match=cause):
        load(uvtt(size=size))


def furnished():
    kinds = ("wall", "door", "secret", "window", "bars", "curtain", "railing")
    walls = [((x + 1.04, 0), (x + 1, 1.97), kind) for x, kind in enumerate(kinds)] + [((0, 2), (1, 2), "door", True)]
    game = sketch("........ ...~.... ...##..%", walls=walls, light="dark")
    lights = (Light(1, (0.5, 0.5), 15, 45, "#ff8800"), Light(2, (7.25, 1), 0, 10, on=False))
    return game.with_scene(game.scene.but(lights=lights))


def test_an_export_read_again_keeps_walls_doors_lights_and_ground(load):
    before = furnished().scene
    after = load(to_uvtt(furnished())).game.scene
    for part in ("walls", "opened", "lights", "terrain", "ambient"):
        assert getattr(after, part) == getattr(before, part)


def test_other_tools_get_rock_as_walls_and_no_wall_twice(load):
    document = json.loads(to_uvtt(sketch(".... .#.. ....", walls=[((1, 1), (2, 1))])))
    del document["fivefoot"]
    assert sum(math.dist(wall.a, wall.b) for wall in load(document).game.scene.walls) == 4


def test_a_picture_with_an_offset_is_redrawn_to_cover_the_map_exactly():
    game = sketch("... ...")
    backdrop = Backdrop("key", (55, 35), (20.2, 19.9), (-4, -3))
    document = json.loads(
        to_uvtt(game.with_scene(game.scene.but(backdrop=backdrop)).but(pictures={"key": picture(55, 35)}))
    )
    assert picture_size(base64.b64decode(document["image"])) == (60, 40)
    assert document["resolution"]["pixels_per_grid"] == 20


@pytest.mark.parametrize("piece", [7, 64, 1 << 20])
@pytest.mark.parametrize(
    "spelling", [{}, {"/": "\\/"}, {"+": "\\u002B", "=": "\\u003d"}, {"+": "-", "/": "_", "=": ""}, {"A": "A\\r\\n"}]
)
@pytest.mark.parametrize("prefix", ["", "data:image\\/png;base64,"])
def test_a_long_picture_comes_out_whole_however_it_is_spelled_and_cut(load, monkeypatch, piece, spelling, prefix):
    monkeypatch.setattr(embedded, "_PIECE", piece)
    data = picture(100, 80) + random.Random(1).randbytes(2000)
    image = prefix + base64.b64encode(data).decode().translate(str.maketrans(spelling))
    text = json.dumps(uvtt([(1, 1), (2, 1)], image="HERE")).replace("HERE", image)
    assert embedded.parse_around_picture(text.encode())
    apart, whole = (load(text.encode(encoding)).game for encoding in ("utf-8", "utf-16"))
    assert apart == whole and list(apart.pictures.values()) == [data]


def test_a_long_image_elsewhere_in_the_file_is_not_taken_for_the_maps(load):
    decoy = {"preview": {"image": base64.b64encode(picture(30, 30) + bytes(1000)).decode()}}
    real = base64.b64encode(picture(100, 80)).decode()
    assert load(decoy | uvtt(image=real)).game.scene.backdrop.pixels == (100, 80)


def test_damage_after_a_long_picture_is_placed_in_the_file_as_it_is(load):
    text = json.dumps(uvtt(image="A" * 5000))[:-1] + ", oops}"
    with pytest.raises(FileProblem, match=f"column {text.index('oops') + 1}"):
        load(text)


def test_reading_a_long_picture_can_be_cancelled_part_way(load, monkeypatch):
    def progress(fraction, text):
        if text == "Reading the picture" and fraction > 0.31:
            raise Cancelled("Cancelled.")

    monkeypatch.setattr(embedded, "_PIECE", 100)
    with pytest.raises(Cancelled):
        load(uvtt(image="A" * 5000), progress=progress)


def test_other_tools_get_each_object_as_one_closed_ring():
    game = sketch("...... ...... ......")
    corners = [((4, 1), (5, 1)), ((4, 2), (5, 2)), ((4, 1), (4, 2)), ((5, 2), (5, 1))]
    walls = tuple(Wall(id, a, b, outline=True) for id, (a, b) in enumerate(corners, 1))
    scene = game.scene.but(walls=walls, props=(Prop(1, (1, 1), "pillar", "total"),))
    lines = json.loads(to_uvtt(game.with_scene(scene)))["objects_line_of_sight"]
    rings = [shapely.LineString([(point["x"], point["y"]) for point in line]) for line in lines]
    assert [(ring.is_ring, ring.bounds) for ring in rings] == [(True, (4, 1, 5, 2)), (True, (1, 1, 2, 2))]


def test_other_tools_get_only_the_lights_that_are_on():
    assert [light["position"] for light in json.loads(to_uvtt(furnished()))["lights"]] == [{"x": 0.5, "y": 0.5}]


def test_an_export_says_what_other_tools_will_lose(qapp, tmp_path, capsys):
    walls = 'walls = [{from=[1,0],to=[1,1],kind="secret"}, {from=[2,0],to=[2,1],kind="window",gate=true}]'
    source = written(tmp_path, f'grid = "..."\n{walls}', "map.toml")
    assert main(["convert", str(source), str(tmp_path / "map.dd2vtt")]) == 0
    report = capsys.readouterr().err
    assert "show 1 secret door to the players" in report and "may drop 1 window" in report
    assert [wall.opens for wall in open_file(tmp_path / "map.dd2vtt").game.scene.walls] == [True, True]
