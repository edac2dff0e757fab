"""What the players' screen says: the story, the question, the party and who is next."""

import pytest

from tests.fights import Fight, arms
from vtt.dice.notation import parse
from vtt.projection.gm.view import gm_beats
from vtt.projection.players.extent import explored_part
from vtt.projection.players.questions import dice_in_words
from vtt.projection.players.story import public_beats
from vtt.projection.players.view import player_view
from vtt.projection.previews import Checking, Outlook
from vtt.storage.vttmap import load, save

TAM = {"name": "Tam", "hp": 30, "ac": 12, "attacks": arms(("Sword", "1d8+3", {"bonus": 7}))}
TROLL = {"name": "Troll", "hp": 50, "ac": 12, "attacks": arms(("Rending claw", "2d6+2"))}
BLAST = {"range": 30, "shape": "blast", "feet": 5}
GOBLINS = {key: {"name": f"Goblin {n}", "hp": 5} for n, key in enumerate("cdefg", 1)}


def duel(rules="dnd5e", grid="Ab....", start="start A=20 b=10", **tokens):
    fight = Fight(grid, rules, **{**tokens, "A": TAM | tokens.get("A", {}), "b": TROLL | tokens.get("b", {})})
    if start:
        fight(start)
    return fight


def story(fight, *lines):
    return fight(*lines, "story")["lines"]


def turn(fight):
    return player_view(fight.game).turn


def tags(fight):
    return [(tag.text, *tag.marks) if tag.marks[1] else tag.text for tag in turn(fight).party[0].tags]


def test_a_critical_that_drops_a_foe_is_told_and_the_foe_leaves_the_order():
    fight = duel(b={"hp": 9})
    assert story(fight, "attack A b dice 20 4 5") == ["Critical!", "Tam hits Troll: 12", "Troll falls"]
    assert [slot.name for slot in turn(fight).slots] == ["Tam"]


def test_the_story_and_its_rolls_clear_with_the_turn_and_come_back_with_undo_and_load(tmp_path):
    fight = duel()
    assert story(fight, "attack A b dice 2") == ["Tam misses Troll"]
    assert turn(fight).rolls
    assert (story(fight, "next"), turn(fight).rolls) == ([], ())
    assert story(fight, "undo") == ["Tam misses Troll"]
    save(fight.game, tmp_path / "game.vttmap")
    assert player_view(load(tmp_path / "game.vttmap").game).turn == turn(fight)


def test_what_the_passing_of_a_turn_sets_off_is_kept():
    fight = duel()
    fight("attack A b dice 2", "linger cube 5 at 1.5,0.5 damage 4 fire")
    assert story(fight, "next") == ["Troll takes 4"]


def test_those_who_fare_alike_share_a_line_once_there_are_too_many():
    fight = duel(grid="Ab....cdefg", start="", **GOBLINS)
    assert story(fight, "damage c d 9") == ["Goblin 1 takes 9", "Goblin 1 falls", "Goblin 2 takes 9", "Goblin 2 falls"]
    assert story(fight, "undo", "damage c d e f g 9") == [
        "Goblin 1, Goblin 2, Goblin 3 and 2 others take 9",
        "Goblin 1, Goblin 2, Goblin 3 and 2 others fall",
    ]


def test_out_of_a_fight_rolls_are_shown_until_the_next_deed():
    fight = duel(start="")
    fight("roll 1d20 for A")
    assert turn(fight).rolls[0].startswith("Tam, Roll: 1d20")
    assert (story(fight, "damage A 3"), turn(fight).rolls) == (["Tam takes 3"], ())
    assert story(fight, "heal A 2") == ["Tam heals 2"]


def test_a_hit_is_told_while_its_target_is_asked_about_it():
    fight = duel("gloom", start="start A=20")
    while fight.when[1] != "threat":
        fight("next")
    assert story(fight, "attack b A dice 15") == ["Troll hits Tam"]
    assert turn(fight).waiting.startswith("Tam: ") and turn(fight).waiting.endswith("parry, or take the hit?")


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("2d20kl1+5", "two d20 and keep the lower, +5"),
        ("1d20+1d4-1", "a d20, plus a d4, -1"),
        ("4d6kh3", "four d6 and keep the highest three"),
        ("12d6", "12 d6"),
    ],
)
def test_dice_are_asked_for_in_words(dice, words):
    assert dice_in_words(parse(dice)) == words


def test_a_typed_sum_shows_no_faces_and_a_typed_total_is_no_critical():
    fight = duel(A={"attacks": arms(("Maul", "4d6+4", {"bonus": 7}))})
    fight("condition A blessed", "rolls players on", "attack A b", "answer =27")
    assert story(fight, "answer 19") == ["Tam is blessed", "Tam hits Troll: 23"]
    assert turn(fight).rolls[-1] == "Tam, Maul damage: 4d6+4 = 23"


def test_an_unseen_attacker_is_something_and_has_no_place():
    fight = duel(start="start A=10 b=20", light="dark", fog="sight")
    assert story(fight, "attack b A dice 18 3 4") == ["Something hits Tam: 9"]
    assert {(beat.who, beat.source) for beat in player_view(fight.game).board.beats} == {(None, None)}


def test_what_a_hidden_creature_does_and_suffers_changes_nothing():
    fight = duel(grid="Ab...c", start="start A=20 c=15 b=10", c={"name": "Spy", "hp": 9, "hidden": True})
    fight("attack A b dice 15 4")
    before = player_view(fight.game)
    for line in ("damage c 3", "next", "do c dash", "condition c prone", "heal c 1"):
        fight(line)
        assert player_view(fight.game) == before, line


def test_nothing_of_a_foes_stat_block_is_told():
    views = []
    for secret in ({"hp": 900}, {"hp": 800, "ac": 3, "resist": ["fire"], "attacks": arms(("Venom kiss", "2d6+2"))}):
        fight = duel(b=secret)
        fight("damage b 10 fire", "heal b 50", "attack A b dice 15 4")
        views.append([player_view(fight.game)])
        fight("next", "attack b A dice 15 3 4")
        views[-1].append(player_view(fight.game))
    assert views[0] == views[1]
    assert [line.text for line in views[0][0].turn.story] == ["Troll takes 10", "Troll heals", "Tam hits Troll: 7"]


def test_what_befalls_a_known_foe_out_of_sight_stays_untold_when_it_is_seen_again():
    fight = duel(grid="A.b..", fog="sight", walls=[((2, 0), (2, 1), "door", True)])
    assert story(fight, "door 2,0.5 shut", "damage b 5", "door 2,0.5 open") == []


def test_a_command_brings_only_its_own_beats_and_undo_brings_none():
    fight, heard = duel(), []
    fight.session.listeners.append(lambda events: heard.append((fight.game, events)))
    fight("attack A b dice 15 4", "damage A 2", "undo")
    attack, hurt, undone = ([(b.kind, b.source, b.at, b.amount) for b in public_beats(*each)] for each in heard)
    assert attack == [("attack", (0.5, 0.5), (1.5, 0.5), 0), ("damage", (0.5, 0.5), (1.5, 0.5), 7)]
    assert (hurt, undone) == ([("damage", None, (0.5, 0.5), 2)], [])
    assert gm_beats(*heard[0])[0].target == fight.game.who("b").id


def test_a_dying_hero_keeps_a_place_and_has_the_count_of_these_rules():
    fight = duel()
    fight("damage A 30", "damage A 1")
    assert tags(fight)[:3] == ["Dying", ("Death saves made", 0, 3), ("Death saves failed", 1, 3)]
    assert [slot.name for slot in turn(fight).slots] == ["Tam", "Troll"]
    for rules, count in (("pf2e", "Dying: 1 of 4"), ("skirmish", "Dying: 1 round to go")):
        fight = duel(rules, grid="Ab..C", start="start C=30 A=20 b=10")
        fight("damage A 30")
        assert tags(fight)[0] == count


def test_a_casters_card_has_the_slots_left_of_each_level():
    fight = duel(start="", A={"spells": ["Magic Missile"], "spell_slots": [4, 2]})
    assert story(fight, 'use A "Magic Missile" b')[0] == "Tam uses Magic Missile on Troll"
    assert [(meter.name, meter.text) for meter in turn(fight).party[0].meters] == [("Slots", "3·2")]


def test_a_crawler_sees_whose_attack_it_faces_and_its_slots():
    fight = duel("crawler", start="start")
    assert story(fight, "attack b A") == ["Troll goes for Tam"]
    assert tags(fight) == ["Faces Troll"]
    assert (turn(fight).party[0].slots, turn(fight).next, turn(fight).waiting) == (10, "React (party)", "")
    fight("rolls players on", "next")
    assert turn(fight).waiting == "Tam: react to Troll's melee attack?"
    fight("rolls open on")
    assert turn(fight).waiting == "Tam: react to Troll's Rending claw?"
    fight("do A evade", "next")
    assert "against Troll's Rending claw: roll a d20" in turn(fight).waiting


def test_an_action_under_way_shows_its_area_and_the_frames_to_go():
    pot = ("Fire pot", "2d6", {"range": 30, "shape": "blast", "feet": 5, "cost": 7})
    fight = duel("frames", grid="A...b.", A={"attacks": arms(pot)})
    fight("attack A at 4,1")
    assert tags(fight)[0].startswith("Fire pot, ") and tags(fight)[0].endswith(" frames to go")
    assert player_view(fight.game).board.areas


def test_who_is_next_passes_over_the_fallen_and_the_unknown_and_comes_round():
    fight = duel(grid="Ab.cd", start="start A=20 c=15 d=12 b=10", c={"hidden": True}, d={"hp": 1})
    assert turn(fight).next == "d"
    fight("damage d 5")
    assert turn(fight).next == "Troll"
    fight("next", "next")
    assert (fight.ready, turn(fight).next) == (["Troll"], "Tam")


def test_heroes_have_a_colour_each_and_a_hidden_one_takes_none():
    view = player_view(Fight("ABC", A={"hidden": True}).game)
    assert [token.hero for token in view.board.tokens] == [card.token.hero for card in view.turn.party] == [0, 1]


def test_the_pointer_resting_on_a_creature_draws_nothing_until_the_gm_explains():
    game = duel(grid="A...b").game
    assert player_view(game, [Checking(1, 2)]) == player_view(game)
    assert player_view(game, [Outlook(1, target=2)]) == player_view(game, [Outlook(1)])
    assert player_view(game, [Checking(1, 2)], explain=True).board.marks


def test_the_explored_part_is_the_room_and_its_walls():
    rows = ["#" * 60] * 10 + ["#" * 22 + row + "#" * 32 for row in ("A.....", *["......"] * 3)] + ["#" * 60] * 26
    game = Fight(" ".join(rows), fog="sight").game
    assert explored_part(game, game.scene) == (21, 9, 29, 15)


def test_an_area_can_be_a_critical():
    fight = duel("skirmish", grid="A...b.", A={"attacks": arms(("Flask", "1d6", {**BLAST, "bonus": 5}))})
    assert story(fight, "attack A at 4,1 dice 20 3")[:2] == ["Critical!", "Tam uses Flask"]


def test_a_flask_that_scatters_and_a_shot_that_strays_are_told_so():
    fight = duel("crawler", "A...b.", "", A={"attacks": arms(("Flask", "1", {**BLAST, "tags": ["scatters"]}))})
    assert story(fight, "attack A at 4,1 dice 1")[:2] == ["Tam misses Troll", "Tam's Flask goes wide"]
    fight = duel("skirmish", "A...bC", "", A={"attacks": arms(("Bow", "3", {"range": 60}))}, C={"name": "Isolde"})
    assert story(fight, "attack A b dice 1") == ["Tam's shot strays and hits Isolde: 3"]


@pytest.mark.parametrize("asked", ["off", "on"])
@pytest.mark.parametrize(("face", "ending"), [(20, "Troll refuses to fall"), (1, "Troll falls")])
def test_a_save_to_stay_up_is_told_only_by_what_comes_of_it(face, ending, asked):
    fight = duel(b={"hp": 4, "features": ["Undead Fortitude"]})
    lines = ["attack A b dice 15 1", f"answer {face}"] if asked == "on" else [f"attack A b dice 15 1 {face}"]
    assert story(fight, f"rolls gm {asked}", *lines) == ["Tam hits Troll: 4", ending]


@pytest.mark.parametrize(("face", "verb"), [(20, "keeps"), (1, "loses")])
def test_a_save_to_concentrate_says_what_it_was_for(face, verb):
    fight = duel()
    fight("condition A concentrating", "next")
    assert story(fight, f"attack b A dice 15 1 1 {face}") == ["Troll hits Tam: 4", f"Tam {verb} concentration"]


def test_the_rolls_for_initiative_go_at_the_first_deed():
    fight = duel(start="start b=-5")
    assert [roll.partition(":")[0] for roll in turn(fight).rolls] == ["Tam, Initiative"]
    fight("attack A b dice 2")
    assert [roll.partition(":")[0] for roll in turn(fight).rolls] == ["Tam, Sword"]


def test_several_targets_are_listed():
    fight = duel("crawler", "ACD...b", "start", b={"attacks": arms(("Spores", "1d6", {**BLAST, "feet": 10}))})
    assert story(fight, "attack b at 1,1") == ["Troll goes for Tam, C and D"]


def test_a_hidden_caster_is_revealed_by_a_spell_that_asks_only_a_save_but_not_by_laying_a_trap():
    caster = {"hidden": True, "spells": ["Sacred Flame", "Web"], "spell_slots": [2, 2], "spell_dc": 30}
    fight = duel(grid="A.........b", start="", b=caster)
    assert story(fight, "use b Web at 6,1") == [] and fight.game.who("b").hidden
    assert story(fight, 'use b "Sacred Flame" A')[0] == "Troll attacks Tam"
    assert not fight.game.who("b").hidden


def test_a_bar_is_not_green_once_a_wound_is_lost():
    fight = duel("gloom", start="")
    for wellness in (1, 0.5, 0.25):
        view = player_view(fight.game)
        (token,) = (token for token in view.board.tokens if token.name == "Tam")
        assert (token.health, token.wellness, view.turn.party[0].wellness) == (1, wellness, wellness)
        fight("damage A 30")
