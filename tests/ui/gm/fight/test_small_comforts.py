from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QLabel

from tests.sketches import sketch
from tests.ui.gm.fight.test_fight_panel import fight
from tests.ui.pixels import differing, on_screen, pixels


def test_the_dice_settings_carry_over_to_the_next_map(gm, monkeypatch, tmp_path):
    gm.open(sketch("Ab", "skirmish")).choose("Players roll their own dice")
    monkeypatch.setattr(gm.desk, "may_discard", lambda: True)
    gm.choose("New map")
    assert gm.game.rolls.players_roll
    gm.choose("Close")
    (path := tmp_path / "next.toml").write_text('grid = "Ab."')
    gm.desk.open_path(path)
    gm.wait()
    assert gm.game.scene.creatures and gm.game.rolls.players_roll and not gm.game.rolls.gm_rolls


def test_every_gambit_fits_its_box(gm):
    gm.open(sketch("Ab", "gloom", A={"attacks": [{"name": "Sword", "damage": "1d8"}]}))
    gm.click("A")
    gm.push("Sword")
    box = gm.find("Variant")
    assert box.count() == 9 and box.sizeHint().width() <= box.width()


def test_the_card_says_why_the_players_miss_a_foe(gm):
    fight(gm, "A...b.B").line("fog sight", "ambient dark")
    gm.click("b")
    shown = [each.text() for each in gm.find("Creature card").findChildren(QLabel) if each.isVisible()]
    assert any(text.startswith("The players don't see it.") and "dark" in text for text in shown)


def test_that_note_moves_no_button_and_leaves_no_trace(gm):
    gm.open(sketch("Ac.#.b", "skirmish", fog="sight")).line("start A=20 b=10 c=5")
    card, places = gm.find("Creature card"), set()
    for who in "cbc":
        gm.click(who)
        assert any("don't see" in each.text() for each in card.findChildren(QLabel) if each.isVisible()) == (who == "b")
        places.add(gm.find("Trip").mapTo(gm.window, QPoint()).y())
        box = QRect(card.mapTo(gm.window, QPoint()), card.size())
        assert not differing(on_screen(card), pixels(gm.window.grab(box).toImage())).any()
    assert len(places) == 1
