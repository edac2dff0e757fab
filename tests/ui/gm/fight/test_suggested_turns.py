"""A monster's suggested turn: its ghost on the GM's map, and the keys that play it."""

import threading

import pytest
from PySide6.QtCore import QTimer

from tests.sketches import sketch
from tests.ui.gm.table.fields import open_screen
from vtt.importers.opening import open_file
from vtt.projection.marks import suggested
from vtt.resources import MAPS
from vtt.ui.gm.fight import suggester
from vtt.ui.gm.table.presenter import Presenter
from vtt.view.marks import Ghost, Path, Ring, Squares

# It always hits, and nobody falls.
FIGHTER = {"hp": 90, "attacks": [{"name": "Sword", "bonus": "30", "damage": "3"}]}
BOMB = {"name": "Bomb", "damage": "4d6", "range": 60, "shape": "blast", "feet": 5, "save": "dex", "dc": 15}


@pytest.fixture(autouse=True)
def no_pause(gm, monkeypatch):
    monkeypatch.setattr(suggester, "PAUSE_MS", 0)


def begin(gm, grid, rules="dnd5e", *lines, **tokens):
    """The foes come first, in the order of their letters."""
    keys = sorted({key for key in grid if key.isalpha()}, key=lambda key: (key.isupper(), key))
    gm.open(sketch(grid, rules, **dict.fromkeys(keys, FIGHTER) | tokens))
    totals = " ".join(f"{key}={(30 if key.islower() else 9) - place}" for place, key in enumerate(keys))
    gm.line("start" if rules == "scribe" else f"start {totals}", *lines)
    gm.canvas.setFocus()
    return thought(gm)


def thought(gm):
    gm.qtbot.waitUntil(
        lambda: not any(t.isActive() for t in gm.desk.findChild(suggester.Suggester).findChildren(QTimer))
    )
    gm.wait()
    return gm


def press(gm, *keys):
    for key in keys:
        gm.key(key)
        gm.wait()


def ghost(gm, kind):
    return [m for m in gm.canvas.view.marks if isinstance(m, kind) and getattr(m, "role", "suggested") == "suggested"]


def up(gm):
    return gm.line("turn")["ready"]


def test_the_ghost_shows_the_turn_that_one_key_plays_and_one_undo_takes_back(gm):
    begin(gm, "a....B")
    before = gm.game
    ((route,), (stand,), (target,)) = ghost(gm, Path), ghost(gm, Ghost), ghost(gm, Ring)
    assert (route.points[0], route.points[-1], stand.at, target.at) == ((0.5, 0.5), (4.5, 0.5), (4, 0), (5.5, 0.5))
    assert "sword at b; 95% to hit" in gm.captions and gm.find("Why it is suggested").text().startswith("a: Sword at B")
    options = gm.desk.tools.options_bar
    assert options.width() >= options.sizeHint().width()
    press(gm, ".")
    assert gm.who("a").at == (4, 0) and gm.who("B").hp < 90 and up(gm) == ["B"]
    assert not ghost(thought(gm), Path | Ghost | Ring) and not gm.shows("Suggested turn")
    gm.key("Ctrl+Z")
    assert gm.game is before and ghost(thought(gm), Ghost) == [stand]


def test_the_next_best_is_the_one_played(gm):
    begin(gm, "B..a..C", C=FIGHTER | {"ac": 45})
    assert "at b" in gm.captions
    press(gm, ",")
    assert "at c" in gm.captions and gm.find("Why it is suggested").text().startswith("a, choice 2: ")
    gm.push("Play the suggestion")
    gm.wait()
    assert gm.who("a").at == (5, 0) and gm.who("B").hp == 90


def test_an_area_is_drawn_over_those_it_would_catch_and_then_the_window_rests(gm):
    begin(gm, "a......BC", a={"attacks": [BOMB]})
    (area,) = ghost(gm, Squares)
    assert {(7, 0), (8, 0)} <= area.squares and "bomb catches b and c" in gm.captions
    again = []
    gm.desk.settled.connect(lambda: again.append("drawn"))
    gm.desk.jobs.started.connect(again.append)
    assert ghost(thought(gm), Squares) and not again


def test_it_gives_way_to_a_drag_and_comes_back_for_what_is_left_of_the_turn(gm):
    begin(gm, "a....B ......")
    gm.press("a")
    gm.point((2, 1))
    assert not ghost(gm, Path | Ring) and "sword at" not in gm.captions
    gm.release((2, 1))
    assert gm.who("a").at == (2, 1) and ghost(thought(gm), Path)[0].points[0] == (2.5, 1.5)
    gm.push("Door tool")
    press(gm, ".")
    assert gm.who("a").at == (2, 1) and not ghost(gm, Ghost)


@pytest.mark.parametrize(("rules", "lines", "attack"), [("skirmish", (), {}), ("dnd5e", ("rolls players on",), BOMB)])
def test_it_stops_for_a_players_reaction_or_dice_and_never_answers_for_them(gm, rules, lines, attack):
    sword = {"name": "Sword", "bonus": "5", "damage": "3"}
    begin(gm, "a..B", rules, *lines, a=FIGHTER | {"attacks": [attack or sword]}, B=FIGHTER | {"ac": 1})
    press(gm, ".")
    asked = gm.game
    assert asked.scene.pending.prompt.who == gm.who("B").id and gm.who("B").hp == 90
    press(gm, ".")
    assert gm.game is asked and "Answer this first" in gm.toasts
    press(gm, "Space", ".")
    assert gm.who("B").hp < 90 and up(gm) == ["B"]


def test_a_group_plays_with_one_key_and_undoes_with_one(gm):
    begin(gm, "a...... ....C.. b......", "dnd5e", "group a b", "next", "next", "next")
    before, stands = gm.game, {mark.token: mark.at for mark in ghost(gm, Ghost)}
    press(gm, ".")
    assert stands == {gm.who(key).id: gm.who(key).at for key in "ab"} and up(gm) == ["C"]
    gm.key("Ctrl+Z")
    assert gm.game is before


def test_foes_who_share_a_pool_show_only_the_moves_that_it_pays_for(gm):
    begin(gm, " ".join(f"{key}...............{hero}" for key, hero in zip("abcdef", "..YZ..", strict=True)), "gloom")
    before, shown = gm.game, {mark.token for mark in ghost(gm, Ghost)}
    press(gm, ".")
    assert shown == {c.id for c in gm.game.scene.creatures if c.at != before.scene.creature(c.id).at}
    assert 0 < len(shown) < 6


def test_in_a_free_order_it_is_for_the_selected_foe_and_begins_nobody_elses_turn(gm):
    begin(gm, "a...C...b", "scribe")
    gm.click("b")
    assert [mark.token for mark in ghost(thought(gm), Ghost)] == [gm.who("b").id]
    press(gm, ".")
    while gm.game.scene.pending:
        press(gm, "Space", ".")
    assert gm.who("b").at == (5, 0) and set(up(gm)) == {"a", "C"}


def test_a_hero_is_played_only_when_the_gm_asks_for_its_suggestion(gm):
    begin(gm, "a....B", "dnd5e", "next")
    before = gm.game
    press(gm, ".")
    assert gm.game is before and "No monster may act" in gm.toasts
    press(gm, "/", ".")
    assert gm.who("B").at == (1, 0) and up(gm) == ["a"]


def test_in_phases_it_declares_and_leaves_a_phase_that_others_share_open(gm):
    begin(gm, "a.B.....C", "crawler")
    press(gm, ".")
    assert gm.game.scene.fight.declared and gm.line("turn")["phase"] == "react" and gm.who("B").hp == 90
    gm.click("C")
    press(gm, "/", ".")
    assert gm.line("turn")["phase"] == "react" and "Others share this turn" in gm.toasts


def test_the_players_screen_is_the_same_with_and_without_it(gm):
    begin(gm, "B..a..C").choose("Suggest the monsters' turns")
    screen = open_screen(gm, gm.desk.findChild(Presenter))
    plain = screen.view
    assert not ghost(gm, Ghost) and len(plain.board.tokens) == 3
    gm.choose("Suggest the monsters' turns")
    assert ghost(thought(gm), Ghost) and screen.view == plain


def test_the_window_goes_on_while_it_thinks_and_a_late_answer_is_dropped(gm, monkeypatch):
    begin(gm, "a....B", "dnd5e", "next")
    go, real = threading.Event(), suggested.suggestions
    monkeypatch.setattr(suggested, "suggestions", lambda *asked: (go.wait(20), real(*asked))[1])
    gm.key("Space")
    gm.qtbot.waitUntil(lambda: gm.desk.jobs.busy)
    gm.key("Space")
    assert up(gm) == ["B"] and gm.desk.jobs.busy
    go.set()
    assert not ghost(thought(gm), Ghost)


def test_a_slow_turn_can_be_cancelled_and_played_again(gm, monkeypatch):
    before, go, real = begin(gm, "a....B").game, threading.Event(), gm.desk.session.attempt
    monkeypatch.setattr(gm.desk.session, "attempt", lambda *asked: (go.wait(20), real(*asked))[1])
    gm.key(".")
    gm.qtbot.waitUntil(lambda: gm.shows("Cancel"))
    gm.push("Cancel")
    go.set()
    assert thought(gm).game is before
    press(gm, ".")
    assert up(gm) == ["B"]


def test_a_temperament_is_guessed_and_can_be_changed_on_the_card_and_in_the_editor(gm, form):
    begin(gm, "...........a..B", a=FIGHTER | {"max_hp": 200})
    assert "Brute" in gm.find("Temperament").text() and ghost(gm, Ghost)[0].at == (13, 0)
    gm.push("Temperament")
    gm.choose("Coward: keeps off, and flees when hurt")
    assert "Coward" in gm.find("Temperament").text() and ghost(thought(gm), Ghost)[0].at[0] < 11
    gm.desk.edit_creature(gm.who("a"))
    gm.settle()
    form.pick("Temperament", "Guardian")
    gm.push("Save")
    assert gm.who("a").temperament == "guardian"


def test_each_of_a_group_goes_where_its_ghost_stood(gm):
    gm.open(open_file(MAPS / "glowcap-hollow.toml").game)
    gm.line("start")
    gm.canvas.setFocus()
    stands = {mark.token: mark.at for mark in ghost(thought(gm), Ghost)}
    press(gm, ".")
    assert len(stands) > 2 and stands == {id: gm.game.scene.creature(id).at for id in stands}
