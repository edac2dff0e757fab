"""Creatures that carry, command or hold one another."""

from tests.interactions import armed, scribe, skirmish


def mounted(grid="cHHA .HH."):
    return scribe(grid, "do A ride H", H=armed("Kick", "4"))


def test_a_second_command_gives_a_mount_no_fresh_points():
    fight = mounted()
    fight("do A command H dice 13", "attack H c dice 13", "do H defend", "do A command H dice 13")
    assert fight.pools("H")["ap"] == 1


def test_a_second_command_gives_a_summon_no_fresh_points():
    fight = scribe("c.SA", "summon S A", S={"starting_ap": 2})
    fight("do A command S", "do S defend", "do A command S", "do S defend", "do A command S")
    fight.refuses("do S defend", "no AP left")


def test_a_mount_has_misfortune_after_its_first_attack():
    fight = mounted()
    assert fight("do A command H dice 13", "odds H c")["roll"] == "1d20"
    assert fight("attack H c dice 13", "odds H c")["roll"] == "2d20kl1"


def test_a_lingering_area_catches_both_mount_and_rider():
    fight = mounted("......HHA ......HH. c........")
    fight("linger blast 10 at 2,1 damage 7 fire", "do A command H dice 13", "move H 2,0")
    assert (fight.hp("H"), fight.hp("A")) == (43, 43)


def test_an_order_must_be_heard():
    scribe("B..A..c", B={"conditions": ["deafened"]}).refuses("do A command B", "deafened")


def test_an_order_does_not_pass_a_wall():
    scribe("B..A..c", walls=[((1, 0), (1, 1))]).refuses("do A command B", "total cover")


def test_bars_keep_a_captive_out_of_its_grapplers_space():
    fight = scribe("b A", walls=[((0, 1), (1, 1), "bars")])
    fight("do A grapple b dice 14 6")
    assert fight.at("b") == (0, 0)


def test_two_captives_leave_no_hand_for_another():
    fight = scribe("Ab cd")
    fight("do A grapple d dice 14 6", "do A grapple c dice 14 6")
    fight.refuses("do A grapple b", "a hand free")


def test_a_staggered_grappler_loses_its_hold():
    fight = scribe(".bA ...")
    fight("do A grapple b dice 14 6")
    assert fight.conditions("b") == {"grappled"}
    fight("damage A 50")
    assert fight.conditions("b") == set()


def test_a_hold_breaks_when_the_grappler_is_put_out_of_reach():
    fight = skirmish("....Ab")
    fight("do A grapple b dice 14 6", "place A 0,0")
    assert (fight.at("b"), fight.conditions("b")) == ((5, 0), set())


def test_a_captive_halves_the_height_that_a_flier_gains():
    fight = skirmish("bA", A={"speeds": {"fly": 40}})
    fight("do A grapple b dice 14 6")
    fight.refuses("elevate A 25", "takes 50 ft")
    assert fight("elevate A 20", "show A")["elevation"] == 20


def test_a_sensor_stays_where_it_was_made():
    scribe("c..S.A", S={"conditions": ["sensor"]}).refuses("move S 2,0", "can't be moved")
