"""What holds whichever ruleset is in play."""

import pytest
from msgspec.structs import replace

from tests.fights import Fight
from vtt.engine.play.actions import TakeOffer
from vtt.projection.turn.view import forecast
from vtt.rulesets.loading import bundled_names


@pytest.mark.parametrize("rules", ["skirmish", "frames", "dnd5e", "pf2e", "scribe"])
def test_resistance_halves_vulnerability_doubles_and_immunity_cancels(rules):
    fight = Fight("abc", rules, a={"resist": ["fire"]}, b={"vulnerable": ["Fire"]}, c={"immune": ["fire"]})
    fight("damage a b c 3 fire")
    assert [fight.hp(who) for who in "abc"] == [9, 4, 10]


@pytest.mark.parametrize("rules", bundled_names())
def test_a_move_is_free_out_of_a_fight_and_can_be_overruled_in_one(rules):
    fight = Fight("A" + "." * 30 + "b#.", rules)
    fight("move A 29,0", "start")
    fight.refuses("move A 0,0", ".")
    fight("force move A 0,0", "force move A 33,0")
    assert fight.at("A") == (33, 0) and min(fight.pools("A").values()) >= 0


@pytest.mark.parametrize("rules", bundled_names())
def test_a_game_changes_ruleset_without_losing_creatures_or_fields(rules):
    fight = Fight("Ab", "gloom", A={"wounds": 2, "quick": 3})
    fight("start", "damage b 3", f"rules {rules}")
    assert fight.game.rules.name == rules and fight.hp("b") == 7
    assert [fight("rules gloom", "show A")[key] for key in ("wounds", "quick")] == [2, 3]


@pytest.mark.parametrize("rules", bundled_names())
@pytest.mark.parametrize("condition", ["incapacitated", "unconscious"])
def test_the_incapacitated_and_the_unconscious_cannot_attack_under_any_rules(rules, condition):
    Fight("Ab", rules, A={"conditions": [condition]}).refuses("attack A b", "can't act")


@pytest.mark.parametrize("rules", ["crawler", "frames", "gloom"])
def test_switching_flanking_on_changes_the_roll(rules):
    game = Fight("AbC", rules).game
    flanking = game.but(rules=replace(game.rules, grid=replace(game.rules.grid, flanking=True)))
    attack = TakeOffer(game.who("A").id, "attack", game.who("b").id)
    assert forecast(flanking, attack).chance > forecast(game, attack).chance
