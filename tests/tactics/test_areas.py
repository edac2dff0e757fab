import pytest
from msgspec.structs import replace

from tests.sketches import sketch
from tests.strategies import with_grid
from vtt.model.area import Area
from vtt.model.features import Backdrop
from vtt.tactics.areas.best_placement import placements
from vtt.tactics.areas.catch import area_ruling

FIELD = " ".join(["." * 31] * 15 + ["." * 15 + "A" + "." * 15] + ["." * 31] * 15)
CORNER = (15, 15)


def counting(game, rule):
    return with_grid(game, areas=replace(game.rules.grid.areas, squares=rule))


def squares(game, *args, **options):
    return sorted(area_ruling(game, Area(*args, **options)).squares)


def names(game, ids):
    return "".join(sorted(game.scene.creature(id).name for id in ids))


def caught(game, *args, **options):
    return names(game, area_ruling(game, Area(*args, **options)).caught)


@pytest.mark.parametrize(
    ("rules", "shape", "options", "counts"),
    [
        ("pf2e", "blast", {"at": CORNER}, {5: 4, 10: 12, 15: 24, 20: 44, 30: 96, 60: 384}),
        ("dnd5e", "blast", {"at": CORNER}, {5: 4, 10: 12, 15: 32, 20: 52, 30: 112}),
        ("pf2e", "burst", {"caster": 1}, {5: 8, 10: 20, 15: 36, 20: 60, 30: 120}),
        ("pf2e", "cone", {"at": CORNER, "toward": (20, 20)}, {15: 6, 30: 24, 60: 96}),
        ("pf2e", "cone", {"caster": 1, "toward": (10.5, 20.5)}, {15: 6, 30: 24, 60: 96}),
        ("pf2e", "cone", {"at": CORNER, "toward": (20, 15)}, {30: 28, 60: 104}),
        ("pf2e", "cone", {"caster": 1, "toward": (15.5, 0)}, {15: 7}),
        ("pf2e", "line", {"caster": 1, "toward": (20.5, 20.5)}, {30: 4, 60: 8}),
        ("skirmish", "blast", {"at": (15.5, 15.5)}, {5: 5, 10: 13, 25: 81}),
        ("skirmish", "blast", {"at": CORNER}, {15: 32}),
        ("skirmish", "burst", {"caster": 1}, {5: 8, 10: 20}),
        ("dnd5e", "cone", {"caster": 1, "toward": (30, 15.5)}, {5: 1, 15: 5}),
    ],
)
def test_the_check_figures_on_open_floor(rules, shape, options, counts):
    game = sketch(FIELD, rules)
    assert {feet: len(squares(game, shape, feet, **options)) for feet in counts} == counts


def test_touch_takes_any_square_that_the_shape_overlaps():
    game = counting(sketch(FIELD), "touch")
    assert [len(squares(game, "blast", feet, CORNER)) for feet in (5, 10, 15)] == [4, 16, 36]


@pytest.mark.parametrize("rule", ["centre", "half", "touch", "grid"])
def test_a_line_along_a_grid_line_takes_one_row_on_the_casters_or_the_pointers_side(rule):
    game, line = counting(sketch(FIELD), rule), {"at": (16, 16), "toward": (20, 16)}
    assert squares(game, "line", 15, **line, caster=1) == [(16, 15), (17, 15), (18, 15)]
    assert squares(game, "line", 15, **line, pointer=(20, 16.2)) == [(16, 16), (17, 16), (18, 16)]
    assert len(squares(game, "line", 15, **line)) == 3


def test_a_line_along_a_wall_or_the_maps_edge_takes_the_open_row():
    assert squares(sketch("A.. ###"), "line", 10, (1, 1), toward=(3, 1)) == [(1, 0), (2, 0)]
    assert squares(sketch("A.."), "line", 10, (1, 1), toward=(3, 1)) == [(1, 0), (2, 0)]
    game = sketch("A.. ...", walls=[((0, 1), (3, 1))])
    assert squares(game, "line", 10, (1, 1), toward=(3, 1), caster=1) == [(1, 0), (2, 0)]


@pytest.mark.parametrize("rule", ["centre", "half", "touch", "grid"])
def test_a_cube_is_locked_to_the_grid(rule):
    game = counting(sketch(FIELD), rule)
    assert squares(game, "cube", 10, (5.2, 4.9)) == [(4, 4), (4, 5), (5, 4), (5, 5)]
    assert squares(game, "cube", 15, caster=1, toward=(30, 15.5)) == [
        (x, y) for x in (16, 17, 18) for y in (14, 15, 16)
    ]
    assert squares(game, "cube", 10, (5, 5), toward=(0, 0)) == [(3, 3), (3, 4), (4, 3), (4, 4)]


def test_a_cone_or_line_starts_at_the_casters_edge_and_spares_it_even_from_the_splash():
    game = sketch("CAAb.. .AA...")
    ruling = area_ruling(game, Area("cone", 10, caster=game.who("A").id, toward=(6, 0.5), splash=15))
    assert ruling.origin == pytest.approx((3, 0.875))
    assert (names(game, ruling.caught), names(game, ruling.splashed)) == ("b", "C")
    assert not (ruling.squares | ruling.splash) & set(game.who("A").squares)


def test_a_burst_spares_its_caster_and_a_blast_round_a_target_does_not():
    game = sketch("BAc.d")
    assert caught(game, "burst", 5, caster=game.who("A").id) == "Bc"
    assert caught(game, "blast", 5, caster=game.who("A").id) == "ABc"


def test_one_square_catches_a_creature_and_the_full_area_wins_over_the_splash():
    game = sketch("A.bb.cd ..bb...")
    ruling = area_ruling(game, Area("blast", 10, (0.5, 0.5), splash=15))
    assert (names(game, ruling.caught), names(game, ruling.splashed)) == ("Ab", "c")
    assert not ruling.squares & ruling.splash


@pytest.mark.parametrize(
    ("kind", "passes"), [("wall", False), ("window", False), ("bars", True), ("curtain", True), ("railing", True)]
)
def test_what_blocks_effects_cuts_off_the_area_and_its_splash(kind, passes):
    ruling = area_ruling(sketch("A.bc", walls=[((2, 0), (2, 1), kind)]), Area("blast", 10, (0.5, 0.5), splash=5))
    assert ((2, 0) in ruling.squares, (3, 0) in ruling.splash) == (passes, passes)
    assert ("b is sheltered" in " ".join(ruling.why)) != passes


@pytest.mark.parametrize("wall", [((2, 0), (2, 2)), ((1.5, 0), (2.5, 2))])
def test_an_origin_on_a_wall_belongs_to_one_side(wall):
    game = sketch("A... ...b", walls=[wall])
    assert caught(game, "blast", 20, (2, 1)) in ("A", "b")
    assert caught(game, "blast", 20, (2, 1), caster=game.who("A").id) == "A"
    assert caught(game, "blast", 20, (2, 1), caster=game.who("b").id, pointer=(0, 0)) == "b"
    assert caught(game, "blast", 20, (2, 1), pointer=(1.9, 1)) == "A"


def test_an_origin_where_four_rooms_meet_belongs_to_one():
    game = sketch("Ab cd", walls=[((1, 0), (1, 2)), ((0, 1), (2, 1))])
    assert len(caught(game, "blast", 10, (1, 1))) == 1
    assert caught(game, "blast", 10, (1, 1), pointer=(1, 0)) in ("A", "b")


def test_an_origin_on_the_face_of_solid_ground_is_on_the_open_side():
    assert caught(sketch("A#b"), "blast", 20, (1, 0.5)) == "A"
    assert caught(sketch("A#b"), "blast", 20, (1.5, 0.5)) == ""


def test_a_cone_does_not_start_beyond_the_wall_that_its_caster_faces():
    assert squares(sketch("A..", walls=[((1, 0), (1, 1))]), "cone", 15, caster=1, toward=(3, 0.5)) == []


@pytest.mark.parametrize("rules", ["skirmish", "dnd5e", "pf2e"])
def test_blasts_and_bursts_are_spheres(rules):
    game = sketch("Ab.cd.", rules, b={"elevation": 15}, c={"elevation": 20}, d={"elevation": 0})
    assert caught(game, "blast", 20, (1, 0.5)) == "Abd"
    assert caught(game, "burst", 20, caster=1) == "bd"
    assert caught(game, "blast", 10, (4.5, 0.5), elevation=20) == "c"


def test_a_template_does_not_depend_on_the_pictures_pixels():
    game = sketch(FIELD, "dnd5e")
    pictured = [game.with_scene(game.scene.but(backdrop=Backdrop("", (999, 999), (n, n)))) for n in (33.3, 256)]
    assert len({tuple(squares(each, "cone", 30, caster=1, toward=(3, 4))) for each in (game, *pictured)}) == 1


def best(game, *args):
    return [names(game, area_ruling(game, area).caught) for area in placements(game, game.who("A"), *args)]


def test_the_best_blast_catches_most_foes_and_no_ally():
    assert best(sketch("A....bc..dB.ef.g"), "blast", 10)[:2] == ["bcd", "efg"]
    assert best(sketch("A....bc..dB.ef.g"), "blast", 10, 20)[0] == "bc"


def test_the_caster_counts_as_an_ally_and_needs_a_line_to_the_point():
    assert best(sketch("Ab"), "blast", 20) == []
    assert best(sketch("A...b", walls=[((2, 0), (2, 1), "window")]), "blast", 10) == []


def test_a_line_is_aimed_past_an_ally():
    assert best(sketch("A.B.bcd ....... ..e.... ...f..."), "line", 40)[0] == "ef"


@pytest.mark.parametrize("grid", ["#A bc", "A# bc", "Ab #c", "Ab c#"])
def test_an_origin_on_a_pillars_corner_reaches_all_round_it(grid):
    assert caught(sketch(grid), "blast", 5, (1, 1)) == "Abc"
