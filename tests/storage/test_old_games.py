"""Games that the first release saved, at every kind of question and in states that have changed their meaning."""

import json
import lzma
import random
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.fights import Fight
from tests.fuzz.mutation import mutated
from tests.saves.answering import played_on
from tests.storage.tampering import members, opened, rezipped
from vtt.errors import FileProblem
from vtt.rulesets import loading
from vtt.rulesets.loading import load_ruleset
from vtt.storage.journal import read_snapshot

SAVES = Path(__file__).parents[1] / "saves"
PAUSED = {each["name"]: each for each in json.loads(lzma.decompress((SAVES / "paused-version-1.json.xz").read_bytes()))}

# These go otherwise now even under the rules that they were saved with, as play itself was put right.
CORRECTED = {
    "gloom Perform sweep roll": "a dodge that adds no armour is no longer offered",
    "crawler Perform way roll": "a miss scatters from the middle of its area",
    "crawler Perform far roll way": "a miss scatters from the middle of its area",
    "scribe React react": "a foe may intercept each time that it is left behind",
    "scribe Walk roll": "a foe may intercept each time that it is left behind",
    "scribe Walk roll opposed roll": "a foe may intercept each time that it is left behind",
}


@cache
def states():
    return json.loads(lzma.decompress((SAVES / "states-version-1.json.xz").read_bytes()))


def playing(game):
    fight = Fight("A")
    fight.session.open(game)
    return fight


def resumed(name):
    return playing(opened(rezipped(states()[name])).game)


@pytest.mark.parametrize("name", PAUSED)
def test_a_paused_game_opens_under_the_corrected_rules_saves_again_and_plays_on(name):
    game = opened(rezipped(PAUSED[name]["members"])).game
    assert game.rules is load_ruleset(name.split()[0])
    assert opened(rezipped(members(game))).game == game
    assert played_on(game, True).keys() == played_on(game, False).keys() == PAUSED[name]["accepting"].keys()


@pytest.mark.parametrize("name", PAUSED)
def test_under_the_rules_it_was_saved_with_a_paused_game_asks_the_same_and_ends_the_same(name, monkeypatch):
    monkeypatch.setattr(loading, "made_from", lambda saved: "")
    sample = PAUSED[name]
    game, asked = opened(rezipped(sample["members"])).game, json.loads(sample["members"]["game.json"])
    asked, prompt = asked["scenes"][0]["pending"]["prompt"], game.scene.pending.prompt
    if name != "scribe Apply damage":  # a fall now passes through the area on its way, which is rolled first
        assert prompt.dice == asked["dice"]
        assert prompt.who == asked["who"] or prompt.passing  # allies are now asked all at once
    assert played_on(game, False) == sample["declining"] or name in CORRECTED
    assert played_on(game, True) == sample["accepting"] or name in CORRECTED


def test_a_roll_that_was_typed_is_kept_when_a_correction_changes_its_bonus():
    sample = PAUSED["skirmish Perform roll opposed roll"]["members"]
    document = json.loads(sample["game.json"])
    replies = document["scenes"][0]["pending"]["stack"][-1]["replies"]
    (key,) = replies
    replies[f"{key.partition('+')[0]}+9"] = replies.pop(key)
    game = opened(rezipped(sample | {"game.json": json.dumps(document)})).game
    assert game.scene.pending.prompt == opened(rezipped(sample)).game.scene.pending.prompt


def test_two_weapons_go_on_from_the_blow_that_was_reached():
    first, second = resumed("first of two weapons"), resumed("second of two weapons")
    first("answer 18", "answer 8", "answer 18", "answer 4")
    second("answer 18", "answer 4")
    damage = resumed("second weapon's damage")
    assert damage("turn")["waiting"]["dice"] == "1d4"
    damage("answer 4")
    assert [(fight.hp("b"), fight.game.scene.pending) for fight in (first, second, damage)] == [
        (28, None),
        (36, None),
        (36, None),
    ]


def test_dice_typed_ahead_are_still_there_after_the_defence():
    fight = resumed("typed dice")
    fight("answer no")
    assert fight.hp("b") == 33


def test_an_effect_keeps_the_level_of_the_condition_that_it_removes():
    fight = resumed("poison")
    fight("answer 2 3")
    assert (fight.hp("b"), fight.conditions("b")) == (35, set())


def test_a_broken_weapon_is_the_one_that_parried_and_can_be_mended():
    fight = resumed("broken weapon")
    fight.refuses("attack A b with Sword", "Sword is broken")
    fight("condition A broken weapon off")
    assert (fight.game.who("A").gear, fight.conditions("A")) == ({}, set())


def test_gloom_conditions_become_states_of_gear_and_follow_them():
    fight = resumed("gloom gear")
    assert fight.game.who("A").gear["shield"].broken and fight.game.who("A").gear["pistol"].unloaded
    assert fight.game.who("B").gear["sword"].at == (1, 0)
    fight("do A reload", "do B draw")
    assert (fight.conditions("A"), fight.conditions("B")) == ({"broken gear"}, set())


def test_being_encumbered_follows_the_armour():
    fight = resumed("gloom armour")
    assert "encumbered" in fight.conditions("A")
    fight("set A armour_grit 0")
    assert "encumbered" not in fight.conditions("A")


def test_what_came_with_dropping_ends_with_healing_and_nothing_else_does():
    fight = resumed("dropped")
    fight("heal A C 5")
    assert (fight.conditions("A"), fight.conditions("C")) == ({"prone"}, {"incapacitated"})


def test_so_does_what_was_still_to_come_with_dropping():
    fight = resumed("gloom injury")
    fight("answer 1")
    assert [c.while_down for c in fight.game.who("A").conditions if c.name == "unconscious"] == [True]


def test_one_who_had_disengaged_is_safe_from_everyone():
    fight = resumed("disengaged")
    fight("move A 0,0")
    assert fight.game.scene.pending is None and fight.at("A") == (0, 0)


def test_a_turn_that_began_with_its_phase_does_not_begin_again():
    fight = resumed("gloom phase")
    pools = fight.pools("B")
    assert fight.game.scene.fight.acting == (fight.game.who("A").id,)
    fight("next B")
    assert (fight.game.scene.fight.acting, fight.pools("B")) == ((fight.game.who("B").id,), pools)
    fight("next")
    assert fight.when[0] == 2


def test_a_commanded_summon_has_what_the_command_had_left():
    fight = resumed("commanded")
    assert (fight.pools("B")["ap"], fight.level("B", "commanded")) == (2, 0)
    fight("do B drop_prone", "do B stand")
    fight.refuses("do B drop_prone", "no AP")


def test_a_declared_attack_lands_and_the_crawlers_keep_catcher():
    fight = resumed("declared")
    assert fight.game.rules == replace(load_ruleset("crawler"), numbers=fight.game.rules.numbers)
    assert fight.game.rules.numbers["floor"] == 3
    assert [c.fields.get("catcher") for c in fight.game.scene.creatures] == [None, True, True]
    fight("next", "next dice 4")
    assert fight.hp("A") < 10


def test_a_slow_action_takes_effect():
    fight = resumed("underway")
    fight("defences off", "next", "next dice 19 5")
    assert (fight.hp("b"), fight.game.scene.fight.underway) == (35, ())


def test_a_lingering_hazard_still_harms():
    fight = resumed("hazard")
    fight("move A 2,0")
    assert (fight.hp("A"), fight.conditions("A")) == (7, {"prone"})


def test_house_rules_are_kept_on_top_of_the_corrected_rules():
    rules, book = resumed("house rules").game.rules, load_ruleset("skirmish")
    assert (rules.name, rules.based_on, rules.grid.diagonals) == ("ours", "skirmish", "equal")
    assert rules.actions.keys() == book.actions.keys() - {"trip"}
    assert (rules.actions["drop"].timing, rules.actions["drop"].target) == ("reaction", "none")
    assert rules.conditions["burning"].on["turn_start"][0].damage == "2"
    assert not any("blind" in ban.when for ban in rules.bans.values())
    assert (rules.attack, rules.kinds, rules.actions["parry"]) == (book.attack, book.kinds, book.actions["parry"])


def test_rules_that_extended_nothing_stay_whole():
    fight = resumed("whole rules")
    assert (fight.game.rules.based_on, list(fight.game.rules.actions)) == ("", ["attack"])
    fight("damage A 10")
    assert fight.conditions("A") == {"out"}


def test_a_journal_whose_patches_touch_old_records_opens_with_every_step():
    snapshot, warnings = read_snapshot(SAVES / "journal-version-1")
    games = [game for _, game in snapshot.history]
    assert (warnings, games[0].rules, games[1].rules) == ((), load_ruleset("skirmish"), load_ruleset("crawler"))
    assert games[2].rules.numbers["floor"] == 2 and games[3].scene.areas[0].ability.damage[0].dice == "3"
    assert [use.action for use in games[5].scene.fight.declared] == ["attack"]
    assert games[2].rules is games[-1].rules and games[0].scene.terrain is games[-1].scene.terrain
    fight = playing(snapshot.game)
    fight("answer 20")
    assert (fight.hp("A"), fight.game.scene.pending) == (10, None)


def test_a_damaged_old_save_is_refused_or_opens():
    rng, samples = random.Random(1), [*states().values(), *(each["members"] for each in PAUSED.values())]
    for _ in range(150):
        parts = rng.choice(samples)
        document = json.loads(parts["game.json"])
        scene = document["scenes"][0]
        holder, key = rng.choice([(document, "rules"), *((scene, k) for k in ("pending", "fight", "creatures"))])
        holder |= mutated({key: holder[key]}, rng)
        with suppress(FileProblem):
            opened(rezipped(parts | {"game.json": json.dumps(document)}))
