"""Conditions remember who caused them, and each cause keeps its own time."""

import pytest

from tests.interactions import TO_ACT, armed, crawler, gloom, skirmish

FROST = armed("Frost", "2d8", damage_type="cold")


def test_two_chills_add_up_and_wear_off_one_at_a_time():
    fight = skirmish("AbC", A=FROST, C=FROST)
    fight("attack A b dice 12 12 8 8", "next", "next", "attack C b dice 12 12 8 3")
    assert fight("show b")["speed"] == 30 - 10 - 5
    assert fight("next", "next", "show b")["speed"] == 30 - 5
    assert fight("next", "next", "show b")["speed"] == 30


def test_a_creature_afraid_of_two_approaches_neither():
    fight = skirmish("A . . c . . B")
    fight("do A demoralize c dice 13 6", "next", "do B demoralize c dice 13 6", "next")
    fight.refuses("move c 0,2", "can't go closer")
    fight.refuses("move c 0,4", "can't go closer")


def test_a_lasting_fear_survives_the_end_of_a_brief_one():
    fight = skirmish("b..A")
    fight("condition b feared for 4 from A", "do A demoralize b dice 13 6", "next", "next", "next")
    fight.refuses("move b 1,0", "can't go closer")


def test_a_taunt_binds_the_next_attack_to_whoever_made_it():
    fight = skirmish("AC b.", b=armed("Mace", "6"))
    fight("do A taunt b dice 13 6", "next")
    fight.refuses("attack b C", "must go for the taunter")
    fight("attack b A dice 12", "answer no")
    assert fight.hp("A") == 44


@pytest.mark.parametrize(("charmer", "flanked"), [("A", False), ("D", True)])
def test_a_charm_spares_only_the_charmer_from_being_flanked(charmer, flanked):
    fight = skirmish("b.. A.. c.D")
    fight(f"condition c charmed from {charmer}")
    assert fight("check b A")["flanking"] == flanked


def test_the_charmed_let_their_charmer_through_without_a_check():
    fight = skirmish("..bA")
    fight("condition b charmed from A")
    assert fight("route A 0,0")["feet"] == 20  # an ally's square counts twice
    fight("move A 0,0")
    assert (fight.at("A"), fight.pools("A")["movement"], fight.game.dice_rolled) == ((0, 0), 10, 0)


@pytest.mark.parametrize("line", ["attack a B", "do a trip B", "do a grapple B"])
def test_the_charmed_do_nothing_hostile_to_their_charmer(line):
    fight = skirmish("aB")
    fight("condition a charmed from B")
    fight.refuses(line, "takes B for an ally")


def test_rage_picks_the_closest_enemy_among_those_that_can_be_attacked():
    raging = {**armed("Pike", "7", reach=10), "conditions": ["enraged"]}
    skirmish("bA.c", A=raging).refuses("attack A c", "closest enemy")
    fight = skirmish("bA.c", A=raging, walls=[((1, 0), (1, 1))])
    fight("attack A c dice 12")
    assert fight.hp("c") == 43


@pytest.mark.parametrize(("level", "held"), [(5, False), (6, True)])
def test_the_last_level_of_exhaustion_loses_a_contest_whatever_the_dice(level, held):
    fight = skirmish("bA")
    fight(f"condition b exhausted {level}", "do A grapple b dice 3 19 19")  # 19 - 6 would still beat 3
    assert ("grappled" in fight.conditions("b")) == held


def test_healing_leaves_an_incapacity_that_no_wound_caused():
    fight = skirmish("A.b")
    fight("condition b incapacitated for 5", "damage b 20", "heal b 20")
    assert (fight.hp("b"), fight.conditions("b")) == (50, {"incapacitated"})


@pytest.mark.parametrize(("conditions", "at"), [([], (4, 0)), (["restrained"], (3, 0))])
def test_confusion_moves_only_a_creature_that_has_a_speed(conditions, at):
    fight = skirmish("A..b.", b={"conditions": ["confused", *conditions]})
    fight("next dice 3")  # east
    assert fight.at("b") == at


def test_bleeding_waits_while_its_victim_is_stone():
    fight = skirmish("A.b")
    fight("condition b bleeding 4", "condition b petrified", "next")
    assert fight.hp("b") == 50


def test_sharing_a_square_hampers_both_who_are_in_it():
    fight = skirmish("A. Bc")
    assert fight("odds B c")["roll"] == "1d20"
    fight("force move A 0,1")
    assert [fight(f"odds {who} c")["roll"] for who in "AB"] == ["2d20kl1", "2d20kl1"]


@pytest.mark.parametrize("condition", ["restrained", "incapacitated"])
def test_an_enemy_is_fed_a_potion_only_when_it_cannot_resist(condition):
    fight = skirmish("bA")
    fight.refuses("do A feed_potion b", "only when the target is an ally")
    fight(f"condition b {condition}", "do A feed_potion b")
    assert fight.pools("A")["action"] == 0


def test_poison_meets_damage_reduction_on_the_hit_and_never_as_it_lingers():
    fight = skirmish("bA", A=armed("Fang", "3d4", damage_type="poison"), b={"dr": 5})
    fight("attack A b dice 12 4 4 4")
    assert fight.hp("b") == 43  # 12 - 5
    fight("next dice 1 4 2")
    assert (fight.hp("b"), fight.level("b", "poisoned")) == (36, 1)
    fight("next", "next dice 3")
    assert (fight.hp("b"), fight.conditions("b")) == (33, set())


def test_armour_dissolved_below_nothing_adds_to_later_damage():
    fight = skirmish("bA", A=armed("Spit", "3d6", damage_type="acid"), b={"dr": 1})
    fight("attack A b dice 12 6 6 6", "damage b 4")
    assert fight.hp("b") == 50 - (18 - 1) - (4 + 2)


def test_fine_evades_open_each_mob_separately():
    fight = crawler("Ab cd")
    fight("attack b A", "attack c A", "attack d A", "next", "do A evade", "next dice 20 12 20", "next")
    assert [fight.modifiers(f"A {mob}") for mob in "bcd"] == [{"opening"}, set(), {"opening"}]


@pytest.mark.parametrize(("immune", "hp", "gains"), [("fire", 50, set()), ("ice", 41, {"stunned"})])
def test_immunity_to_an_areas_damage_also_stops_what_it_inflicts(immune, hp, gains):
    flare = armed("Flare", "9", range=40, shape="blast", feet=5, damage_type="fire", inflicts="stunned")
    fight = crawler("b...A", A=flare, b={"immune": [immune]})
    fight(*TO_ACT, "attack A b dice 13")
    assert (fight.hp("b"), fight.conditions("b")) == (hp, gains)


def test_surprise_leaves_a_character_vulnerable_through_the_turns_of_others():
    fight = gloom("Bc.A")
    fight("end", "start A=1 surprised B", "next A", "do A interact")
    assert fight("odds c B")["roll"] == "2d20kh1"
    assert fight("next B", "odds c B")["roll"] == "1d20"
