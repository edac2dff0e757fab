from tests.fights import Fight, arms

MAUL = arms(("Maul", "2d6", {"cost": 5}))


def frames(grid="Ab", start="start A=15 b=10", **tokens):
    fight = Fight(grid, "frames", **tokens)
    fight(start)
    return fight


def test_three_rounds_with_a_slow_maul():
    fight = frames("A..b", A={"hp": 20, "turn_length": 4, "attacks": MAUL}, b={"hp": 20})
    fight("move A 2,0", "attack A b")  # one frame to move, and three of the maul's five
    assert fight.pools("A")["frames"] == 0 and fight.conditions("A") == {"preoccupied"}
    fight("next", "attack b A dice 12 3")  # no Defend is offered to the preoccupied
    assert fight.hp("A") == 17 and fight.options == ["break", "hold"]
    fight("answer hold", "next dice 14", "answer defend dice 14 4 5")

    assert (fight.when[0], fight.hp("b"), fight.pools("A")["frames"], fight.pools("b")["reaction"]) == (2, 11, 2, 0)
    fight("attack A b", "next", "attack b A dice 12 2", "answer break")
    assert fight.conditions("A") == set()

    fight("next")
    assert (fight.when[0], fight.hp("b"), fight.pools("A")["frames"]) == (3, 11, 4)


def test_an_action_can_run_through_a_whole_turn():
    fight = frames(A={"turn_length": 2})
    fight("do A other 5 pick the lock", "next", "next")
    assert fight.pools("A")["frames"] == 0 and "Other action (pick" not in fight.log
    fight("next", "next")
    assert fight.pools("A")["frames"] == 1 and "Other action (pick" in fight.log


def test_nothing_starts_with_no_frames_left():
    fight = frames()
    fight("do A other 3")
    fight.refuses("do A other 1", "no Frames left")


def test_a_long_action_takes_ten_rounds_a_minute_whatever_the_turn_length():
    fight = frames(A={"turn_length": 9})
    fight("do A long 1 the ritual", *["next"] * 19)
    assert "Long action (the ritual)" not in fight.log and fight.conditions("A") == set()
    fight("next")
    assert fight.when[0] == 11 and "Long action (the ritual)" in fight.log


def test_reacting_abandons_a_long_action():
    fight = frames()
    fight("do A long 5", "next", "attack b A dice 12", "answer defend dice 20")
    assert fight.game.scene.fight.underway == () and "the action fails" in fight.log


def test_the_one_reaction_frame_starts_nothing_that_would_run_on():
    fight = frames("Ab.")
    fight.refuses("attack b A", "1 Reaction left and needs 2")
    fight("do b guard")
    fight.refuses("do b interact", "no Reaction left")
    fight.refuses("move b 2,0", "no Reaction left")
    assert fight("next", "show b")["pools"]["reaction"] == 1


def test_a_readied_action_is_paid_in_advance_and_leaves_the_reaction_frame():
    fight = frames()
    fight("do A ready 2")
    assert fight.pools("A")["frames"] == 1
    fight("next", "attack A b dice 5")
    assert fight.pools("A")["reaction"] == 1 and fight.conditions("A") == set()


def test_a_critical_miss_pauses_the_turn_for_an_opportunity_against_the_attacker():
    fight = frames()
    fight("attack A b dice 1")
    fight.refuses("do A guard", "Answer this first")
    fight("answer seize dice 15", "answer no dice 4")
    assert (fight.hp("A"), fight.pools("b")["reaction"], fight.ready) == (6, 1, ["A"])


def test_the_surprised_lose_their_first_turn_only():
    fight = frames(start="start A=15 b=10 surprised A")
    assert (fight.when[0], fight.ready) == (1, ["b"])
    fight("next")
    assert (fight.when[0], fight.ready) == (2, ["A"])


def test_the_distance_of_a_frame_is_a_field():
    fight = frames("A.........b", A={"frame_distance": 15})
    fight("move A 4,0")
    assert fight.pools("A")["frames"] == 1


def test_an_opportunity_frame_on_its_own_turn_is_an_extra_one():
    fight = frames()
    fight("do b give_opportunity A", "answer use_opportunity", "attack A b dice 5")
    assert (fight.pools("A")["frames"], fight.conditions("A")) == (3, set())


def test_a_fallen_enemy_can_be_stepped_over_but_not_stood_on():
    fight = frames("Ab.c", "start A=15 b=10 c=5")
    fight.refuses("move A 2,0", "Enemies are in the way")
    fight("damage b 10")
    fight.refuses("move A 1,0", "b is in that space")
    assert fight("route A 2,0")["feet"] == 15


def test_an_opportunity_frame_that_is_won_on_the_way_stops_the_move():
    fight = frames("b.A..... ........")
    fight("do A ready 2 as reach", "next", "move b 6,1", "answer readied_attack:0 dice 1", "answer use_opportunity")
    assert fight.at("b")[0] == 1
    fight("attack b A dice 5", "move b 0,0")
    assert fight.at("b") == (0, 0)


def test_one_who_was_standing_still_moves_freely_after_an_opportunity_frame():
    fight = frames("Ab ..")
    fight("do b give_opportunity A", "answer use_opportunity", "attack A b dice 5", "move A 0,1")
    assert fight.at("A") == (0, 1)


def test_a_step_by_reaction_leaves_a_readied_attack_whole():
    fight = frames("Ab.. ....")
    fight("do A ready 2", "next", "move A 0,1", "attack A b dice 5")
    assert (fight.pools("A")["reaction"], fight.conditions("A")) == (0, set())
