"""How many gestures each step of play takes, in each of the five systems. Pointing is free."""

import pytest

from tests.sketches import sketch
from vtt.projection.turn.view import offers
from vtt.view.marks import Path, Squares

FIELD = "A.~~......... ..~~......de. ............. ............. ............. BcC.........."
DOOR = [((6, 2), (6, 3), "door")]
SURE = {"attacks": [{"name": "Maul", "bonus": "40", "damage": "6"}]}


@pytest.fixture(params=["skirmish", "crawler", "scribe", "frames", "gloom"])
def camp(gm, request):
    return gm.open(sketch(FIELD, request.param, walls=DOOR, B=SURE, c={"hp": 30}))


def give_turn(gm, name):
    gm.key("F5")
    for _ in range(30):
        if (
            name in gm.line("turn")["ready"]
            and next(o for o in offers(gm.game, gm.who(name).id) if o.is_attack).enabled
        ):
            gm.click(name)
            gm.gestures = 0
            return gm
        gm.line("next")
    pytest.fail(f"{name} never got to act")


def test_starting_the_fight_takes_one_and_the_players_rolls(camp):
    rolls = [name for name in "ABC" if camp.shows(f"Roll of {name}")]
    camp.push(f"Roll of {rolls[0]}" if rolls else "Start the fight")
    for _ in rolls:
        camp.type("12\n")
    assert camp.game.scene.fight is not None
    assert camp.gestures == 1 + len(rolls)


def test_moving_round_the_mud_is_one_drag_with_the_reachable_squares_shown(camp):
    gm = give_turn(camp, "A")
    before = gm.line("show A")["pools"]
    gm.press("A")
    gm.point((3, 2))
    assert any(isinstance(mark, Squares) and (3, 2) in mark.squares for mark in gm.canvas.view.marks)
    gm.release((3, 2))
    assert gm.who("A").at == (3, 2) and gm.line("show A")["pools"] != before
    assert gm.gestures == 1


def test_flanking_and_cover_take_only_pointing(camp):
    gm = give_turn(camp, "B")
    gm.point("c")
    assert ("flank" in gm.captions) == gm.game.rules.grid.flanking
    gm.point("C")
    assert "cover" in gm.captions and "no cover" not in gm.captions
    assert any(isinstance(mark, Path) for mark in gm.canvas.view.marks)
    assert gm.gestures == 0


def test_an_attack_with_its_damage_takes_two(camp):
    gm = give_turn(camp, "B")
    gm.choose("Ask whether monsters defend themselves")  # or a monster that can react adds its own choice
    for _ in range(10):
        gm.gestures = 0
        gm.push("Maul")
        gm.click("c")
        if gm.who("c").hp < 30:
            break
        gm.key("Ctrl+Z")
        gm.line("roll d20")  # it was a natural 1
    assert gm.who("c").hp < 30 and gm.game.scene.pending is None
    assert gm.gestures == 2


def test_walking_up_and_attacking_is_one_drag(gm, camp):
    gm.open(sketch("A..b", camp.game.rules.name, A=SURE, b={"hp": 30}))
    give_turn(gm, "A").drag("A", "b")
    assert gm.who("A").at == (2, 0) and any("Maul at b" in entry.text for entry in gm.game.log)
    assert gm.gestures == 1


def test_a_bundled_spell_with_its_saves_its_condition_and_its_slot_takes_two(gm):
    mage = {"level": 5, "spell_dc": 40, "spell_slots": [4, 3, 2], "spells": ["Fireball", "Hold Person"]}
    gm.open(sketch("A........bc", "dnd5e", A=mage, b={"hp": 99}, c={"hp": 99}))
    for spell in ("Fireball", "Hold Person"):
        gm.line("start A=20 b=2 c=1")
        gm.gestures = 0
        gm.push(spell)
        gm.click("b")
        assert gm.gestures == 2 and gm.game.scene.pending is None
        assert gm.who("b").has("paralyzed") == (spell == "Hold Person")
        gm.line("end")
    assert gm.who("c").hp < 99 and gm.line("show A")["spell_slots"] == [4, 2, 1]


def test_everyone_makes_a_save_in_two_and_the_players_rolls(gm):
    gm.open(sketch("ABC.d", "dnd5e")).choose("Players roll their own dice")
    gm.gestures = 0
    gm.key("Shift+S")
    gm.type("dex 14\n")
    for face in (13, 14, 20):
        gm.type(f"{face}\n")
    assert "2 of 3 succeeded" in gm.toasts and gm.gestures == 2 + 3


@pytest.mark.parametrize("rules", ["dnd5e", "pf2e", "gloom"])
def test_a_long_rest_takes_two(gm, rules):
    gm.open(sketch("AB", rules, A={"hp": 9, "max_hp": 10}, B={"hp": 9, "max_hp": 10})).push("Party panel")
    gm.push(gm.game.rules.actions[gm.game.rules.rests["long"]].label)
    assert gm.who("A").hp == gm.who("B").hp == 10 and gm.gestures == 2


def test_a_fireball_on_all_who_are_caught_takes_at_most_four(camp):
    camp.key("A")
    camp.click((11.0, 1.0))
    camp.find("Difficulty").setValue(99)  # so that nobody saves; the fourth gesture
    camp.gestures += 1
    camp.type("8 fire\n")
    assert [name for name in "ABCde" if camp.who(name).hp < 10] == ["d", "e"]
    assert camp.gestures <= 4


@pytest.mark.parametrize(
    ("key", "typed", "holds"),
    [
        ("D", "6", lambda c: c.hp == 15),
        ("D", "+3", lambda c: c.hp == 24),
        ("K", "cursed for 2", lambda c: c.has("cursed") and c.conditions[-1].until is not None),
    ],
)
def test_damage_healing_or_a_timed_condition_takes_three(camp, key, typed, holds):
    gm = give_turn(camp, "A")
    gm.line("damage c 9")
    gm.click("c")
    gm.key(key)
    gm.type(f"{typed}\n")
    assert holds(gm.who("c"))
    assert gm.gestures == 3


def test_the_next_turn_and_a_door_take_one_each(camp):
    gm = give_turn(camp, "A")
    before = gm.line("turn")
    gm.key("Space")
    gm.click((6.0, 2.5))
    assert gm.line("turn") != before and gm.game.scene.opened
    assert gm.gestures == 2


def test_one_undo_takes_back_a_room_that_a_wrong_move_revealed(gm):
    gm.open(sketch("A..#.... ...#.... ........", fog="sight"))
    gm.drag("A", (1, 0))
    fog = gm.game.scene.fog
    gm.drag("A", (5, 2))
    assert gm.game.scene.fog != fog
    gm.key("Ctrl+Z")
    assert gm.game.scene.fog == fog


def test_a_whole_turn_is_played_from_the_keyboard(gm):
    gm.open(sketch("A...b", A=SURE, b={"hp": 30}))
    gm.line("start A=20 b=5")
    gm.key("Right", "Right", "Right", "1", "Return")
    while gm.game.scene.pending:
        gm.key("Space")
    gm.key("Space")
    assert gm.who("A").at == (3, 0) and gm.who("b").hp < 30
    assert gm.line("turn")["ready"] == ["b"] and gm.desk.selection == (gm.who("b").id,)
