"""Where an area may be put, whom it catches, and what they can do about it."""

import pytest

from tests.interactions import TO_ACT, armed, crawler, frames, gloom, scribe, skirmish

WALL = [((2, 0), (2, 1))]


def blast(damage, **more):
    return armed("Flask", damage, **{"range": 40, "shape": "blast", "feet": 5, **more})


@pytest.mark.parametrize("line", ["do A throw 3,0", "attack A at 4.5,0.5"])
def test_nothing_is_aimed_at_the_far_side_of_a_wall(line):
    skirmish("A...b", A=blast("7"), walls=WALL).refuses(line, "no line to that place")


@pytest.mark.parametrize("line", ["attack A b", "do A demoralize b"])
def test_darkness_keeps_a_creature_from_being_named_as_a_target(line):
    skirmish("b..A", A=blast("7"), light="dark").refuses(line, "in darkness")


def test_a_blast_aimed_at_a_flier_bursts_at_its_height():
    fight = skirmish("A...bc", A=blast("7"), b={"elevation": 25, "speeds": {"fly": 40}})
    fight("attack A b dice 16")
    assert (fight.hp("b"), fight.hp("c")) == (43, 50)


@pytest.mark.parametrize(("face", "lost"), [(19, 7), (20, 14)])
def test_a_natural_20_doubles_an_area(face, lost):
    fight = skirmish("b...A", A=blast("7"))
    fight(f"attack A b dice {face}")
    assert fight.hp("b") == 50 - lost


@pytest.mark.parametrize(("rules", "defence"), [(skirmish, "dodge"), (frames, "defend")])
@pytest.mark.parametrize(("face", "lost"), [(14, 0), (12, 7)])
def test_a_reaction_contests_an_areas_attack_roll(rules, defence, face, lost):
    fight = rules("a...B", a=blast("7"))
    fight("attack a B dice 13", f"answer {defence} dice {face}")
    assert (fight.hp("B"), fight.pools("B")["reaction"]) == (50 - lost, 0)


def test_a_dodge_takes_quick_off_an_areas_damage():
    fight = gloom("c....A", A={"quick": 2}, c=blast("7"))
    fight("next", "attack c A dice 13", "answer dodge")
    assert (fight.hp("A"), fight.pools("A")["ap"]) == (45, 1)


@pytest.mark.parametrize(("conditions", "lost"), [([], 3), (["restrained"], 6)])
def test_a_dodge_save_fails_for_one_who_cannot_move(conditions, lost):
    fight = skirmish("b...A", b={"conditions": conditions})
    fight("resolve blast 5 at 0.5,0.5 damage 6 save dodge 8 dice 18 18")  # a save halves it
    assert fight.hp("b") == 50 - lost


def test_one_check_for_an_area_meets_each_defense_in_it():
    fight = scribe("bc...A", A={**blast("6", tags=["spell"]), "soul": 2}, b={"df": 22}, c={"df": 14})
    fight("attack A at 1,0.5 dice 12")  # 14 is a Failure against 22, and a Success against 14: 6 + 2
    assert (fight.hp("b"), fight.hp("c")) == (50, 42)


def test_a_lingering_area_spares_one_who_returns_to_it_in_the_turn_that_began_there():
    fight = scribe("A.....c.")
    fight("linger blast 3 at 6.5,0.5 damage 7 fire", "next c", "move c 4,0", "move c 6,0")
    assert fight.hp("c") == 43


def test_a_sweep_rolls_twice_for_damage_only_against_those_who_are_vulnerable():
    fight = gloom("c A d", A=armed("Axe", "1d10"), c={"conditions": ["prone"]})
    fight("attack A c as sweep dice 13 13 3 7 4 9")
    assert (fight.hp("c"), fight.hp("d")) == (43, 46)  # the better of 3 and 7, and the 4 alone


def test_an_area_spends_the_advantage_won_by_an_evade():
    fight = crawler("b...A", A=blast("7"), b=armed("Sling", "3", range=40))
    fight("attack b A", "next", "do A evade", "next dice 20", "next", "attack A at 0.5,0.5 dice 4 13")
    assert fight.hp("b") == 43 and fight.modifiers("A b") == set()


def test_a_taunt_moves_an_announced_area_onto_the_taunter():
    fight = crawler("B...c...A", c=blast("7"))
    fight("attack c A", "next", "do B taunt c dice 13", "next")
    assert (fight.hp("A"), fight.hp("B")) == (50, 43)


@pytest.mark.parametrize(("walls", "lost"), [([], 7), ([((6, 0), (6, 1))], 0)])
def test_a_wall_stops_a_scattering_miss(walls, lost):
    fight = crawler("A...b..c.", A=blast("7", tags=["scatters"]), walls=walls)
    fight(*TO_ACT, "attack A b dice 4 3 3")  # three squares east, which is where c stands
    assert fight.hp("c") == 50 - lost


@pytest.mark.parametrize(("inflicts", "lost"), [({}, 3 + 7), ({"inflicts": "stunned"}, 3 + 14)])
def test_an_evade_is_lost_to_a_stun_that_lands_before_the_area(inflicts, lost):
    fight = crawler("c....Ab", b=armed("Sting", "3", **inflicts), c=blast("14"))
    fight("attack b A", "attack c A", "next", "do A evade", "next dice 6 14")
    assert fight.hp("A") == 50 - lost


@pytest.mark.parametrize(("grid", "chance", "lost"), [("c...=A", 0.25, 7), ("c....A", 0.5, 14)])
def test_cover_gives_a_second_die_to_evade_an_area(grid, chance, lost):
    fight = crawler(grid, c=blast("14"))
    fight("attack c A", "next", "do A evade")
    assert fight("odds c A")["chance"] == pytest.approx(chance)  # a die fails 11 half of the time
    fight("next dice 6 14")
    assert fight.hp("A") == 50 - lost


def test_an_areas_range_is_measured_to_the_near_side_of_a_big_target():
    fight = crawler("bbb.... bbb...A bbb....", A=blast("7", range=20))
    fight(*TO_ACT, "attack A b dice 13")  # 20 ft to the nearest square, and 25 to the middle one
    assert fight.hp("b") == 43


def test_height_counts_against_an_areas_range():
    fight = crawler("b..A", A=blast("7"), b={"elevation": 60, "speeds": {"fly": 40}})
    fight(*TO_ACT)
    fight.refuses("attack A b", "60 ft away")


def test_an_ally_caught_in_a_crawlers_area_may_spend_an_action_to_halve_it():
    fight = crawler("Bc....A", A=blast("14"))
    fight(*TO_ACT, "attack A c dice 13", "answer yes dice 16")
    assert (fight.hp("c"), fight.hp("B"), fight.pools("B")["actions"]) == (36, 43, 1)


def test_what_a_hit_does_for_the_attacker_happens_once_however_many_are_hit():
    drain = {"label": "Drain", "attack": "ranged", "range": "30", "area": {"shape": "blast", "feet": 5}}
    drain |= {"damage": [{"dice": "4"}], "outcomes": {"success": [{"heal": "3"}]}}
    fight = skirmish("A..bc", A={"abilities": [drain]})
    fight("damage A 10", "use A Drain b dice 15")
    assert [fight.hp(who) for who in "Abc"] == [43, 46, 46]
