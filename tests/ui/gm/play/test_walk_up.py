"""Dropping a token, or a group, on an enemy."""

import pytest

from tests.sketches import sketch
from tests.ui.driver import SHIFT
from vtt.projection.players.view import player_view
from vtt.storage import vttmap

MAUL = {"attacks": [{"name": "Maul", "bonus": "40", "damage": "6"}]}
DUMMY = {"hp": 60, "critical_immunity": True}
FIELD = "....... ....... A...b.. ....... ......."


def fight(gm, grid, start="A=20 b=10", rules="skirmish", **tokens):
    gm.open(sketch(grid, rules, **{"A": MAUL, "b": DUMMY} | tokens)).line(f"start {start}")
    return gm


def attackers(gm):
    return [entry.text.partition(",")[0] for entry in gm.game.log if "Maul at" in entry.text]


def test_it_is_shown_before_the_drop_and_one_undo_takes_all_of_it_back(gm):
    before = fight(gm, FIELD).game
    gm.press("A")
    gm.point("b")
    assert "walk 15 ft, then maul" in gm.captions and "1d20+40 against ac 10" in gm.captions
    gm.release("b")
    assert gm.who("A").at == (3, 2) and attackers(gm) == ["A"]
    gm.key("Ctrl+Z")
    assert gm.game is before


def test_a_hero_dropped_on_a_hidden_foe_only_walks_into_it(gm):
    fight(gm, FIELD, b=DUMMY | {"hidden": True}).drag("A", "b")
    assert gm.who("A").at == (3, 2) and not attackers(gm)


def test_the_players_see_nothing_of_a_drop_that_is_only_being_weighed(gm):
    fight(gm, FIELD, "b=20 A=10").press("b")
    gm.point("A")
    assert "then" in gm.captions and player_view(gm.game, gm.desk.previews) == player_view(gm.game)


def test_a_group_walks_up_and_its_attacks_wait_through_each_question_and_a_save(gm, tmp_path):
    fight(gm, "b.... c...A d....", "b=20 c=15 d=12 A=1", A={"hp": 90, "dodge": 60}, b=MAUL, c=MAUL, d=MAUL)
    gm.click("c", SHIFT)
    gm.click("d", SHIFT)
    gm.drag("b", "A")
    assert "share b's" in gm.toasts and not attackers(gm)
    gm.key("!")
    assert len({gm.who(name).at for name in "bcd"}) == 3 and len(attackers(gm)) == 1
    vttmap.save(gm.game, tmp_path / "pack.vttmap")
    gm.open(vttmap.load(tmp_path / "pack.vttmap").game)
    while gm.game.scene.pending:
        gm.push("Take the hit")
    assert sorted(attackers(gm)) == ["b", "c", "d"]


@pytest.mark.parametrize("how", ["drag", "key"])
def test_a_group_that_is_in_place_attacks_together(gm, how):
    fight(gm, "AbB", "", "scribe", B=MAUL).choose("Ask whether monsters defend themselves")
    gm.click("A")
    gm.click("B", SHIFT)
    if how == "key":
        gm.key("1")
        gm.click("b")
    else:
        gm.drag("A", "b")
    assert attackers(gm) == ["A", "B"]
