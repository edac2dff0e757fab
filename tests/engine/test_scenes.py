import pytest

from tests.drawn import segments
from tests.sketches import sketch, table
from vtt.engine.apply import apply
from vtt.engine.map.resizing import ResizeMap
from vtt.engine.scenes import AddScenes
from vtt.errors import Refusal
from vtt.model.area import Area
from vtt.model.creature import Condition
from vtt.model.features import Backdrop, Stroke
from vtt.model.fight import Fight, PlacedArea
from vtt.model.tasks import Use
from vtt.storage.validation import validate


def test_the_list_is_changed_by_lines_and_the_table_keeps_its_scene():
    say = table("A.")
    say("scene new Old Mine 12x9 solid cave", "scene duplicate", "scene rename Depths", "scene move 1", "scene old")
    assert say("scene") == {"scenes": ["Depths", "Sketch", "Old Mine"], "current": "Old Mine", "shown": "Sketch"}
    assert (say.session.game.scene.terrain, say.session.game.scene.style) == (("#" * 12,) * 9, "cave")
    assert say("scene delete", "scene")["current"] == "Sketch"


def test_the_scene_on_the_table_is_not_deleted_from_under_the_players():
    say = table("A.")
    say("scene new Secret lair")
    with pytest.raises(Refusal, match="on the table"):
        say("scene delete Sketch")


def test_a_duplicate_is_unexplored_and_has_no_second_party():
    say = table("A.b", fog="sight")
    say("place A B1", "scene duplicate")
    first, second = say.session.game.scenes
    assert [creature.name for creature in second.creatures] == ["b"]
    assert (bool(first.fog.explored), bool(second.fog.explored), second.fog.mode) == (True, False, "sight")
    validate(say.session.game)


def test_scenes_from_another_game_keep_their_pictures_and_their_ties():
    other = sketch("c.d")
    c, d = other.scene.creatures
    other = other.with_creature(c.but(picture="face", conditions=(Condition("charmed", source=d.id),)))
    aura = PlacedArea(1, Area("burst", 5, caster=d.id))
    other = other.with_scene(other.scene.but(areas=(aura,))).but(pictures={"face": b"picture"})
    game = apply(sketch("A.b"), AddScenes(other)).game
    validate(game)
    assert game.who("c").conditions[0].source == game.scene.areas[0].area.caster == game.who("d").id != d.id


def test_the_party_travels_with_its_wounds_and_leaves_its_fight():
    say = table("AB.c", rules="dnd5e", A={"hp": 3, "max_hp": 20, "conditions": ["poisoned"]})
    say("start", "scene new Road", "party C3")
    left, here = say.session.game.scenes
    assert [creature.name for creature in here.creatures] == ["A", "B"]
    assert (here.creatures[0].hp, here.creatures[0].has("poisoned")) == (3, True)
    assert [slot.id for slot in left.fight.order] == [creature.id for creature in left.creatures]


def furnished():
    say = table("A..~.. ...... ..#..b", walls=[((1, 0), (1, 2), "door", True), ((0, 2), (6, 2))], fog="sight")
    say("light C1", "prop crate E1", "label C2 Hall", "note D2 Trap", "height 10 F1")
    game = say.session.game
    blast = Area("blast", 10, at=(3, 1))
    scene = game.scene.but(
        strokes=(Stroke(1, ((0.5, 0.5), (5.5, 0.5), (5.5, 1.5), (0.5, 1.5))),),
        backdrop=Backdrop("map", (600, 300), (100, 100)),
        areas=(PlacedArea(1, blast),),
        fight=Fight(declared=(Use(1, "attack", area=blast, square=(4, 1)),)),
    )
    return game.with_scene(scene).but(pictures={"map": b""})


def test_growing_a_map_shifts_everything_on_it():
    scene = apply(furnished(), ResizeMap(left=2, top=1)).game.scene
    assert scene.terrain == ("........", ".....~..", "........", "....#...")
    assert [creature.at for creature in scene.creatures] == [(2, 1), (7, 3)]
    assert (scene.lights[0].at, scene.props[0].at, scene.heights) == ((4.5, 1.5), (6, 1), ((7, 1, 10),))
    assert (scene.backdrop.offset, scene.areas[0].area.at) == ((-200, -100), (5, 2))
    assert (scene.fight.declared[0].area.at, scene.fight.declared[0].square) == ((5, 2), (6, 2))


def test_growing_and_cropping_again_gives_the_same_map_and_fog():
    game = furnished()
    game = game.with_scene(game.scene.but(fog=game.scene.fog.but(mode="hand")))
    assert game.scene.fog.explored
    grown = apply(game, ResizeMap(3, 2, 1, 4)).game
    assert apply(grown, ResizeMap(-3, -2, -1, -4)).game.scene == game.scene


def test_cropping_says_what_it_cut_off_and_loses_no_creature():
    applied = apply(furnished(), ResizeMap(right=-2))
    scene = applied.game.scene
    assert [event.text for event in applied.events] == [
        "b was moved in, to D3.",
        "The map is now 4 × 3 squares. Cut off: 1 prop.",
    ]
    assert ((0, 2), (4, 2)) in segments(applied.game)
    assert len(scene.strokes) == len(scene.creatures) == 2


def test_a_map_dug_out_of_rock_grows_more_rock():
    assert apply(sketch("### #.# ###"), ResizeMap(right=1)).game.scene.terrain == ("####", "#.##", "####")
