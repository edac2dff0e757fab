from msgspec.structs import replace

from tests.drawn import blank
from tests.ui.driver import RIGHT, SHIFT
from vtt.engine.scenes import NewScene
from vtt.projection.players.view import player_view
from vtt.view.marks import Caption


def enter(gm, name, text):
    box = gm.find(name)
    box.setFocus()
    box.selectAll()
    gm.type(f"{text}\n")


def test_a_light_is_placed_changed_moved_and_erased(gm):
    gm.open(blank(light="dark"))
    gm.key("L")
    gm.click((3, 3))
    gm.click((3, 3))
    enter(gm, "Bright light", 50)
    gm.push("Blue")
    gm.drag((3, 3), (7, 5))
    (light,) = gm.game.scene.lights
    assert (light.at, light.bright, light.dim, light.colour) == ((7.5, 5.5), 50, 50, "#7fd6ff")
    assert gm.desk.session.cursor == 4
    gm.key("Del")
    assert gm.game.scene.lights == ()


def test_choosing_the_next_light_leaves_the_last_one_alone(gm):
    gm.open(blank())
    gm.key("L")
    gm.click((3, 3))
    enter(gm, "Dim light", 10)
    gm.click((8, 3))
    assert [(light.bright, light.dim) for light in gm.game.scene.lights] == [(20, 40), (10, 10)]


def test_radii_are_typed_in_metres_where_the_table_uses_them(gm):
    game = blank()
    gm.open(game.but(rules=replace(game.rules, grid=replace(game.rules.grid, units="metres"))))
    gm.key("L")
    enter(gm, "Bright light", 3)
    gm.click((3, 3))
    assert gm.game.scene.lights[0].bright == 10


def test_a_prop_is_dragged_out_and_turned_and_gives_cover(gm):
    gm.open(blank())
    gm.line("add Ansa at 1,3", "add Orc at 9,3")
    gm.key("P")
    gm.push("Table")
    gm.drag((5, 2), (7, 2))
    assert gm.line("check Ansa Orc")["cover"] == "none"
    gm.click((6, 2))
    gm.push("Turn it")
    assert [(prop.kind, prop.at, prop.size) for prop in gm.game.scene.props] == [("table", (5, 2), (1, 3))]
    assert gm.line("check Ansa Orc")["cover"] == "cover"


def test_a_secret_drawing_stays_off_the_players_map(gm):
    gm.open(blank())
    gm.key("Y")
    gm.drag((1.0, 1.0), (3.0, 4.0), (6.0, 2.0))
    gm.push("Secret")
    gm.drag((8.0, 1.0), (9.0, 4.0), (12.0, 2.0), modifiers=SHIFT)
    assert [len(stroke.points) for stroke in gm.game.scene.strokes] == [3, 2]
    assert len(player_view(gm.game).board.map.strokes) == 1


def test_a_label_is_typed_in_place_and_erased_by_emptying_it(gm):
    gm.open(blank())
    gm.key("Shift+T")
    gm.click((5.0, 5.0))
    gm.type("<b>Wolf map</b> 竜\n")
    assert [label.text for label in gm.game.scene.labels] == ["<b>Wolf map</b> 竜"]
    gm.click((5.0, 5.0))
    gm.type("oops")
    gm.key("Esc")
    assert gm.desk.session.cursor == 1
    gm.click((5.0, 5.0))
    gm.key("Backspace", "Return")
    assert gm.game.scene.labels == ()


def test_a_note_is_kept_by_a_click_elsewhere_and_read_by_pointing(gm):
    gm.open(blank())
    gm.key("Shift+N")
    gm.click((5.0, 5.0))
    gm.type("A pit trap.\nDC 14")
    gm.click((12.0, 1.0))
    gm.key("V")
    gm.point((5.1, 5.0))
    assert Caption((5, 5), ("Note", "A pit trap.", "DC 14")) in gm.desk.marks
    gm.point((9.0, 9.0))
    assert not any(isinstance(mark, Caption) for mark in gm.desk.marks)


def test_a_note_being_typed_stays_in_its_scene_when_the_gm_leaves(gm):
    gm.open(blank())
    gm.click((5.0, 5.0), button=RIGHT)
    gm.choose("Pin a note here")
    gm.type("Half a thought")
    gm.desk.do(NewScene("Elsewhere"))
    assert [[note.text for note in scene.notes] for scene in gm.game.scenes] == [["Half a thought"], []]
    assert gm.game.scene.name == "Elsewhere"


def test_a_note_being_typed_does_not_leak_into_the_next_game(gm):
    gm.open(blank())
    gm.key("Shift+N")
    gm.click((5.0, 5.0))
    gm.type("Old game")
    gm.open(blank())
    assert gm.game.scene.notes == ()


def test_the_light_tool_darkens_the_map_and_follows_an_undo(gm):
    gm.open(blank())
    gm.key("L")
    gm.find("Ambient light").setFocus()
    gm.key("End")
    assert gm.game.scene.ambient == "dark"
    gm.choose("Undo")
    assert (gm.find("Ambient light").currentText(), gm.game.scene.ambient) == ("Bright light", "bright")
