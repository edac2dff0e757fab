"""What the players are told of a roll or a ruling counts only what they know of."""

import pytest
from msgspec.structs import replace

from tests.sketches import sketch, table
from vtt.combat.rolls.telling import told, with_secrets
from vtt.dice.notation import parse
from vtt.dice.rolling import from_faces, from_total, roll
from vtt.engine.play.actions import TakeOffer
from vtt.geometry.walls import Wall
from vtt.model.area import Area
from vtt.model.features import Stroke
from vtt.projection.players.copy import player_safe
from vtt.projection.players.view import player_view
from vtt.projection.previews import Aiming, Checking
from vtt.projection.turn.view import turn_view
from vtt.rulesets.loading import bundled_names
from vtt.view.marks import Squares

ARCHER = {
    "name": "Ansa",
    "attacks": [{"name": "Bow", "bonus": "5", "damage": "1d8", "damage_type": "piercing", "range": 80}],
}
ORC = {"name": "Orc", "hp": 90}


def ambush(rules, *, hidden):
    say = table("sA...o", rules, A=ARCHER, o=ORC, s={"name": "Spy", "hidden": hidden})
    say("start A=20 o=5 s=1")
    return say


def turn(say):
    return player_view(say.session.game).turn


@pytest.mark.parametrize(("hidden", "card"), [(True, "1d20+5 [4] = 9"), (False, "2d20kl1+5 [4 kept] = 9")])
def test_an_enemy_beside_an_archer_shows_in_the_roll_only_if_it_is_seen(hidden, card):
    say = ambush("dnd5e", hidden=hidden)
    say("attack A o with Bow dice 17 4")
    assert turn(say).rolls[-1] == f"Ansa, Bow: {card}"
    assert "2d20kl1+5 [(17), 4] = 9" in " ".join(say.session.game.log[-1].why)


def test_the_table_is_asked_for_the_dice_that_it_expects_and_the_gm_for_the_true_ones():
    say = ambush("dnd5e", hidden=True)
    say("rolls players on", "attack A o with Bow")
    assert (turn(say).waiting, say.session.game.scene.pending.prompt.dice) == (
        "Ansa, attack: roll a d20, +5",
        "2d20kl1+5",
    )


@pytest.mark.parametrize(("answer", "faces", "card"), [("20", " [(20), {}]", " [20]"), ("=25", "", "")])
def test_the_app_rolls_the_die_that_a_secret_adds_to_the_players_own(answer, faces, card):
    say = ambush("dnd5e", hidden=True)
    say.session.open(say.session.game.but(seed=1, dice_rolled=0))
    say("rolls players on", "attack A o with Bow")
    assert "asked for 1d20+5" in say.session.game.scene.pending.prompt.why[0]
    say(f"answer {answer}")
    second = roll(parse("2d20"), 1).faces[1]
    assert second < 20
    assert f"2d20kl1+5{faces.format(second)} = {second + 5}" in " ".join(say.session.game.log[-1].why)
    assert turn(say).rolls[0] == f"Ansa, Bow: 1d20+5{card} = 25"


def test_the_players_two_dice_are_taken_when_a_secret_cancels_their_advantage():
    say = ambush("dnd5e", hidden=True)
    say("condition o restrained", "rolls players on", "attack A o with Bow")
    assert (turn(say).waiting, say.session.game.scene.pending.prompt.dice) == (
        "Ansa, attack: roll two d20 and keep the higher, +5",
        "1d20+5",
    )
    assert turn_view(say.session.game).prompt.dice == "2d20kh1+5"
    say("answer 17 4")
    assert "1d20+5 [17] = 22" in " ".join(say.session.game.log[-1].why)


@pytest.mark.parametrize("darkvision", [0, 60])
def test_the_party_never_counts_on_a_foe_being_blind_in_the_dark(darkvision):
    say = table("A...o", "dnd5e", light="dark", A=ARCHER | {"darkvision": 60}, o=ORC | {"darkvision": darkvision})
    say("start A=20 o=5", "rolls players on", "attack A o with Bow")
    assert turn(say).waiting == "Ansa, attack: roll a d20, +5"
    assert say.session.game.scene.pending.prompt.dice == ("1d20+5" if darkvision else "2d20kh1+5")


@pytest.mark.parametrize("rules", ["dnd5e", "pf2e", "skirmish", "frames"])
@pytest.mark.parametrize(("spy", "turns"), [(15, 1), (1, 2), (30, 3)])
def test_the_last_turn_seems_to_go_on_while_a_stranger_has_its_own(rules, spy, turns):
    def shown():
        view = player_view(say.session.game)
        return view.turn.round, view.turn.slots[0], [s.ready for s in view.turn.slots], view.board.tokens

    say = table("A.o.s", rules, o=ORC, s={"name": "Spy", "hidden": True})
    say(f"start A=20 o=10 s={spy}")
    if spy < 20:
        say("move A 1,0")
    for _ in range(turns):
        before = shown()
        say("next")
    assert say.session.game.scene.fight.acting == (say.session.game.who("Spy").id,)
    assert shown() == before


@pytest.mark.parametrize("rules", ["dnd5e", "pf2e", "skirmish", "frames"])
def test_a_fight_that_a_stranger_opens_looks_like_one_that_the_party_does(rules):
    one, other = (table("A.o.s", rules, s={"hidden": True}) for _ in range(2))
    one("start A=20 o=10 s=30")
    other("start A=20 o=10 s=1")
    assert turn(one) == turn(other)


def test_a_known_foe_is_struck_off_only_once_it_is_seen_to_be_down():
    say = table("A.o..", "dnd5e", fog="sight", walls=[((2, 0), (2, 1), "door", True)], o=ORC)
    downs = []
    for line in ("start A=20 o=5", "door 2,0.5 shut", "damage Orc 99", "door 2,0.5 open", "door 2,0.5 shut"):
        say(line)
        downs.append("Orc" not in [slot.name for slot in turn(say).slots])
    assert downs == [False, False, False, True, True]


def test_an_area_in_a_remembered_room_shows_only_while_it_is_in_view():
    say = table("A....", fog="sight", walls=[((2, 0), (2, 1), "door", True)])
    say("door 2,0.5 shut", "linger cube 5 at 3.5,0.5 named Web", "light 4.5,0.5")
    copy = player_safe(say.session.game).scene
    assert (player_view(say.session.game).board.areas, copy.areas, copy.lights) == ((), (), ())
    say("door 2,0.5 open")
    assert player_view(say.session.game).board.areas


@pytest.mark.parametrize(
    ("rolled", "faces", "expected", "text"),
    [
        ("1d20+3", [12], "2d20kh1+3", "2d20kh1+3 [12 kept] = 15"),
        ("1d20+1", [12], "1d20+3", "1d20+3 [12] = 15"),
        ("1d20-1d4+3", [12, 2], "1d20+3", "1d20+3 [12] = 15"),
        ("3d6kh2+1", [2, 6, 5], "2d6+1", "2d6+1 [6, 5] = 12"),
        ("1d10", [10], "1d8", "1d8 [8] = 8"),
    ],
)
def test_a_roll_is_told_with_the_dice_that_were_expected(rolled, faces, expected, text):
    assert told(from_faces(parse(rolled), faces), parse(expected)) == text


def test_a_total_with_no_faces_is_told_without_the_secret_part():
    assert told(from_total(parse("1d20+1"), 40), parse("1d20+3")) == "1d20+3 = 42"


def test_open_rolls_of_a_stranger_leave_the_list_alone():
    say = table("A.#s", "dnd5e", fog="sight", A=ARCHER)
    say("start A=20 s=1", "rolls open on", "roll 1d20 for A", *["roll 1d20 for s"] * 12)
    assert len(turn(say).rolls) == 1


@pytest.mark.parametrize("side", ["foe", "party"])
def test_a_weakness_is_explained_only_if_it_is_the_partys_own(side):
    game = sketch("A...o", "gloom", A=ARCHER, o=ORC | {"vulnerable": ["piercing"], "side": side})
    ansa, orc = game.who("A").id, game.who("o").id
    lines = player_view(game, [Checking(ansa, orc, attempt=TakeOffer(ansa, "attack:0", orc))], True).explanation
    assert any("vulnerable" in line for line in lines) == (side == "party")


def test_an_area_is_not_cut_short_by_a_wall_in_unexplored_ground():
    say = table("A........ ......... .........", fog="hand")
    say("reveal box 0,0 2,2", "reveal box 6,0 8,2")
    game, blast = say.session.game, Aiming(Area("blast", 30, (2.5, 1.5)))
    walled = game.with_scene(game.scene.but(walls=(Wall(1, (4.5, 0), (4.5, 3)),)))
    marks = player_view(walled, [blast], True)
    assert marks == player_view(game, [blast], True)
    assert any((7, 1) in mark.squares for mark in marks.board.marks if isinstance(mark, Squares))


def shown(say):
    game = say.session.game
    return [token.name for token in player_view(game).board.tokens], [c.name for c in player_safe(game).scene.creatures]


@pytest.mark.parametrize("rules", bundled_names())
def test_an_invisible_creature_is_off_the_map_and_stays_off_under_any_other_rules(rules):
    say = table("A.o", rules, o=ORC)
    say("condition Orc invisible")
    for other in (rules, *bundled_names()):
        say(f"rules {other}")
        assert shown(say) == (["A"], ["A"]), other


def test_it_is_off_the_map_under_rules_that_have_no_such_condition():
    say = table("A.o", o=ORC)
    game = say.session.game
    conditions = {name: rule for name, rule in game.rules.conditions.items() if name != "invisible"}
    say.session.open(game.but(rules=replace(game.rules, conditions=conditions)))
    say("condition Orc Invisible")
    assert shown(say) == (["A"], ["A"])


@pytest.mark.parametrize(("condition", "tokens"), [("sensor", 1), ("hidden", 2)])
def test_a_condition_that_the_new_rules_lack_keeps_its_secret(condition, tokens):
    say = table("A.o", "scribe", o=ORC)
    say(f"condition Orc {condition}", "rules skirmish")
    assert [token.conditions for token in player_view(say.session.game).board.tokens] == [()] * tokens


def test_a_sensor_is_not_drawn_as_dead():
    say = table("A.B", "scribe")
    say("condition B sensor")
    assert not any(token.down for token in player_view(say.session.game).board.tokens)


@pytest.mark.parametrize("fog", ["off", "sight"])
def test_a_stroke_is_cut_to_the_map(fog):
    game = sketch("A... ....", fog=fog)
    zigzag = tuple((99_000.0 * (-1) ** n, 0.5 + n / 200) for n in range(200))
    game = game.with_scene(game.scene.but(strokes=(Stroke(1, zigzag),)))
    strokes = player_view(game).board.map.strokes
    assert len(strokes) == 199
    assert all(-0.1 < x < 4.1 for stroke in strokes for x, _ in stroke.points)


def test_a_secret_that_cancels_advantage_counts_against_a_typed_total():
    """Of the 33 pairs whose higher die is 17, 17 have it first."""
    asked, true = parse("2d20kh1+5"), parse("1d20+5")
    totals = [
        with_secrets(from_total(asked, 22), true, lambda dice, face=face: from_faces(dice, [face])).total
        for face in range(1, 34)
    ]
    assert sorted(totals) == [*range(6, 22), *[22] * 17]
