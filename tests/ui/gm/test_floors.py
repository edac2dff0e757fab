from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.floors import two_floors
from vtt.model.links import End

RIGHT = Qt.MouseButton.RightButton
ROOM = "...... ...... ......"


def scenes_of(gm):
    return {creature.name: scene.name for scene in gm.game.scenes for creature in scene.creatures}


def test_a_link_is_made_with_a_click_on_each_floor_and_then_changed_moved_and_removed(gm):
    gm.open(two_floors(ROOM, ROOM))
    gm.key("Shift+L")
    gm.push("Ladder")
    gm.click((3, 1))
    assert gm.game.scene.name == "Cellar"
    gm.click((4, 2))
    link = gm.game.links[1]
    assert (link.kind, link.start, link.end, gm.game.current) == ("ladder", End(1, (3, 1)), End(2, (4, 2)), 1)
    gm.drag((3, 1), (5, 1))
    gm.push("Secret")
    assert gm.game.links[1] == link.but(start=End(1, (5, 1)), secret=True)
    gm.desk.canvas.setFocus()
    gm.key("Delete")
    assert len(gm.game.links) == 1
    gm.key("Ctrl+Z")
    gm.click((2, 2))
    gm.key("Escape")
    assert (len(gm.game.links), gm.game.current) == (2, 1)


def test_a_double_click_takes_the_selected_or_else_the_party_and_the_menu_reveals(gm):
    gm.open(two_floors("...A.. ...B.. .....C", ROOM, fog="sight", link={"secret": True}))
    gm.click((0, 0), button=RIGHT)
    gm.choose("Reveal the stairs")
    assert not gm.game.links[0].secret and gm.desk.session.undo_label == "reveal link"
    gm.click("A")
    gm.double_click((0, 0))
    assert scenes_of(gm) == {"A": "Cellar", "B": "Hall", "C": "Hall"}
    gm.key("Shift+K")
    assert (scenes_of(gm)["A"], gm.game.shown) == ("Hall", 1)
    gm.drag("A", (2, 2))
    gm.key("Escape")
    gm.double_click((0, 0))
    assert set(scenes_of(gm).values()) == {"Cellar"} and gm.game.shown == gm.game.current == 2
    gm.key("Ctrl+Z")
    assert set(scenes_of(gm).values()) == {"Hall"}


def test_the_window_follows_a_fight_and_a_row_of_the_order_leads_to_its_floor(gm):
    gm.open(two_floors(".A.B.a", "...c"))
    gm.line("start A=20 B=10 a=5", "travel A", "join c 15")
    gm.key("Space", "Space")
    assert (gm.game.scene.name, [c.name for c in gm.desk.selected]) == ("Hall", ["B"])
    order = gm.find("Turn order")
    assert [slot.note for slot in order.slots] == ["Cellar", "Cellar", "", ""]
    QTest.mouseClick(order.viewport(), Qt.MouseButton.LeftButton, pos=order.visualItemRect(order.item(1)).center())
    gm.settle()
    assert (gm.game.scene.name, [c.name for c in gm.desk.selected], gm.game.shown) == ("Cellar", ["c"], 1)
    gm.key("Space")
    assert (gm.game.scene.name, [c.name for c in gm.desk.selected]) == ("Hall", ["a"])


def test_each_floor_keeps_its_own_view_as_the_turn_goes_to_and_fro(gm):
    gm.open(two_floors(".A" + "." * 28 + "b", "... ..."))
    gm.line("start A=20 b=10", "travel A")
    gm.wait()
    for _ in range(2):
        gm.line("next")
        gm.wait()
    assert gm.game.scene.name == "Cellar" and gm.canvas.camera.bounds.contains(2.5, 1.5)
    assert gm.canvas.camera.centre == (1.5, 1)
