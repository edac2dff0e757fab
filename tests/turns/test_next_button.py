from tests.fights import Fight
from vtt.engine.play.fight import NextTurn
from vtt.projection.gm.view import gm_view
from vtt.projection.turn.view import turn_marks, turn_view


def press(fight, selected=None):
    view = turn_view(fight.game, selected and fight.game.who(selected).id)
    fight.session.do(NextTurn(view.next_pick, sparing=True))
    return view.next_label


def glowing(fight):
    return {token.name for token in gm_view(fight.game).tokens if token.acting}


def notes(fight):
    return {slot.name: slot.note for slot in turn_view(fight.game).slots if slot.note}


def characters_phase():
    fight = Fight("A.B.C.d", "gloom")
    fight("start A=1 B=1 C=1", "next")
    return fight


def test_in_a_sides_phase_each_press_ends_one_turn():
    fight = characters_phase()
    assert [press(fight) for _ in range(5)] == ["Begin with A", "End the turn", "Begin with B", "Next: C", "Next round"]
    assert fight.when == (2, "threat")


def test_one_who_acts_without_being_named_has_the_turn_that_the_button_ends():
    fight = characters_phase()
    assert glowing(fight) == {"A", "B", "C"}
    fight("do B interact")
    assert glowing(fight) == {"B"} and "d" in fight.ready
    assert press(fight, "C") == "Next: C"
    assert [slot.name for slot in turn_view(fight.game).slots if slot.done] == ["B"]
    assert [press(fight), press(fight)] == ["Next: A", "Next round"]
    assert fight.when[0] == 2


def test_the_button_skips_a_character_who_is_down():
    fight = characters_phase()
    fight("damage B 1000", "next A")
    assert press(fight) == "Next: C"


def test_in_a_free_order_the_button_follows_the_selection_and_passes_in_one_press():
    fight = Fight("A.B.c", "scribe")
    fight("start")
    assert (press(fight, "c"), fight.ready) == ("Begin with c", ["c"])
    fight("move c 3,0")
    assert (press(fight, "B"), fight.ready) == ("Next: B", ["B"])
    assert [press(fight, "B"), press(fight)] == ["Next: A", "Next round"]
    assert fight.when[0] == 2


def test_who_failed_quick_cannot_defend_while_another_acts_first():
    fight = Fight("A.Cb", "gloom")
    fight("start A=1 C=1", "next", "move A 1,0", "attack b C dice 15 1")
    assert not fight.options and fight.hp("C") == 9


def test_the_opening_says_who_passed():
    fight = Fight("A.B.c", "gloom")
    fight("start A=3 B=15")
    assert "Quick test passed by B." in fight.log


def test_the_list_shows_a_delay_and_a_trigger():
    fight = Fight("A.B.c", "scribe")
    fight("start", "do A delay c", "do B ready the door opens")
    assert notes(fight) == {"A": "After c", "B": "Readied: the door opens"}


def test_a_paused_move_shows_the_rest_of_its_route_to_those_who_see_the_mover():
    fight = Fight("bA...")
    fight("start A=20 b=1", "move A 4,0")
    (mark,) = turn_marks(fight.game, {fight.game.who("A").id})
    assert (mark.points[0], mark.points[-1]) == ((1.5, 0.5), (4.5, 0.5))
    assert not turn_marks(fight.game, {fight.game.who("b").id})
