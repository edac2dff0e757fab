import pytest

from tests.fights import Fight, arms, duel
from tests.sketches import table

BOW = arms(("Bow", "1d8", {"range": 60}))


def test_three_rounds_against_an_ogre():
    fight = Fight(
        "A..oo.. ...oo.. B......",
        A={"hp": 20, "strength": 3, "reflex": 2, "dr": 2, "dodge": 1, "attacks": arms(("Axe", "1d8", {"bonus": "2"}))},
        B={"hp": 12, "precision": 2, "attacks": BOW},
        o={"hp": 40, "dr": 1, "strength": 4, "attacks": arms(("Club", "2d6"))},
    )
    fight("start dice 13 9 4")  # A 13 + 2, o 9, B 4
    assert fight("turn")["order"] == ["A", "o", "B"]
    fight("move A 2,0", "attack A o dice 3 6")  # 3 + 3 + 2 just reaches a Large creature's AC of 8
    fight("answer no")
    assert fight.hp("o") == 32  # 6 + 3, less DR 1
    assert fight.pools("A") == {"action": 0, "swift": 1, "move": 0, "reaction": 1, "movement": 20}
    fight("next", "attack o A dice 10", "answer dodge dice 13 4 5")  # 13 + 1 ties with 10 + 4, and a tie is no win
    assert fight.hp("A") == 9  # 4 + 5 + 4, less DR 2
    fight("next", "attack B o dice 1 5")  # a natural 1 with A beside the target
    assert fight.hp("A") == 4  # 5 + 2, less DR 2

    fight("next", "move A 0,0")
    assert fight.at("A") == (2, 0) and fight.options == ["opportunity_attack:0", "decline"]
    fight("answer yes dice 15", "answer no dice 1 1")  # 2 + 4, less DR 2
    assert fight.at("A") == (2, 0) and fight.conditions("A") == {"dying", "incapacitated", "prone"}
    fight("next", "next", "move B 1,1", "do B medicine A dice 6")
    assert fight.hp("A") == 1 and fight.conditions("A") == {"prone"}

    fight("next")
    assert fight.when[0] == 3
    fight("do A stand", "answer no", "attack A o dice 20 8")
    assert fight.pools("A")["movement"] == 15
    assert fight.options is None  # no d20 of the ogre's beats 25
    assert fight.hp("o") == 11  # (8 + 3) doubled, less DR 1


def test_surprise_gives_disadvantage_on_initiative():
    fight = Fight("Ab")
    fight("start surprised b dice 10 18 3")
    assert [slot.initiative for slot in fight.game.scene.fight.order] == [10, 3]


def test_movement_is_split_freely_and_the_diagonal_count_runs_through_the_turn():
    fight = duel("A...... ....... ....... ....... ......b")
    fight("move A 1,1", "move A 2,1", "move A 3,2")
    assert fight.pools("A")["movement"] == 10
    fight.refuses("move A 6,2", "15 ft, and A has 10 ft")
    fight("next", "next", "move A 2,1")
    assert fight.pools("A")["movement"] == 25


def test_a_turn_action_takes_the_action_and_the_move():
    fight = duel("A...b")
    fight("do A turn_action pick the lock")
    fight.refuses("move A 1,0", "0 ft of movement")
    fight("undo", "move A 1,0")
    fight.refuses("do A turn_action pick the lock", "no Move left")


def test_the_one_reaction_comes_back_on_the_own_turn():
    fight = duel()
    fight("attack A b dice 15", "answer dodge dice 19", "force attack A b dice 15 3")
    assert fight.hp("b") == 37 and fight.pools("b")["reaction"] == 0
    fight("next")
    assert fight.pools("b")["reaction"] == 1


def test_a_slow_action_lands_as_the_third_turn_ends_and_blocks_everything_meanwhile():
    fight = duel("Ab.C.d", A={"conditions": ["slow"]})
    fight("attack A b dice 3")
    fight.refuses("do A potion", "busy")
    fight("next", "next")
    assert fight.hp("b") == 40
    fight("next dice 15 4", "answer no")
    assert fight.hp("b") == 36 and fight.ready == ["d"]


def test_a_readied_action_ends_the_turn_is_taken_once_and_otherwise_lapses():
    fight = duel()
    fight("do A ready when it moves")
    assert fight.ready == ["b"]
    fight("attack A b dice 2")
    fight.refuses("attack A b", "isn't A's turn")
    assert fight.pools("A")["reaction"] == 1
    fight("undo", "next")
    assert fight.conditions("A") == set()


@pytest.mark.parametrize(("size", "ac"), [("tiny", 14), ("small", 12), ("medium", 10), ("large", 8), ("huge", 6)])
def test_armour_class_comes_from_size(size, ac):
    span = {"large": 2, "huge": 3}.get(size, 1)
    grid = " ".join(("A" if row == 0 else ".") + "b" * span for row in range(span))
    assert Fight(grid, b={"size": size})("odds A b")["defence"] == f"AC {ac}"


def test_a_natural_20_is_not_doubled_against_an_ooze():
    fight = Fight("Ab", A={"attacks": arms(("Club", "1d6"))}, b={"hp": 20, "crit_immune": True})
    fight("attack A b dice 20 5")
    assert fight.hp("b") == 15


@pytest.mark.parametrize("hindered", [{"conditions": ["restrained"]}, {"conditions": ["prone"]}])
def test_there_is_no_dodge_while_movement_is_halved(hindered):
    fight = duel(b=hindered)
    fight("attack A b dice 15 15")
    assert fight.options == ["parry", "decline"]


def test_there_is_no_dodge_on_difficult_ground():
    fight = duel("A~b")
    fight("next", "move b 1,0", "next", "attack A b dice 15")
    assert fight.options == ["parry", "decline"]


def test_a_shield_and_cover_add_to_a_block():
    fight = duel("A=b", A={"attacks": BOW}, b={"shield": 2})
    fight("attack A b dice 15", "answer block dice 10")
    assert "16 against 15, success" in fight.log and fight.hp("b") == 40


@pytest.mark.parametrize(("tags", "face", "breaks"), [(["heavy"], 5, True), ([], 5, False), ([], 1, True)])
def test_a_parrying_weapon_breaks_on_a_heavy_blow_or_a_natural_1(tags, face, breaks):
    fight = duel(A={"attacks": arms(("Maul", "1", {"tags": tags}))})
    fight("attack A b dice 15", f"answer parry dice {face}")
    assert ("broken weapon" in fight.conditions("b")) == breaks


def test_shooting_beside_an_enemy_provokes_before_the_shot():
    fight = duel(A={"attacks": BOW})
    fight("attack A b")
    assert fight.options == ["opportunity_attack:0", "decline"] and "Bow at" not in fight.log


def test_an_enemy_without_a_melee_attack_is_not_provoked():
    fight = duel(".Ab", b={"attacks": BOW})
    fight("move A 0,0")
    assert fight.at("A") == (0, 0)


def test_passing_an_enemy_takes_acrobatics_and_failing_costs_two_squares_and_provokes():
    fight = duel()
    fight("move A 1,0 2,0 dice 9")
    assert fight.at("A") == (0, 0) and fight.pools("A")["movement"] == 20
    assert fight.options == ["opportunity_attack:0", "decline"]
    fight("undo", "do A pass b dice 10")
    assert fight.at("A") == (2, 0) and fight.pools("A")["movement"] == 15


@pytest.mark.parametrize(("face", "strays"), [(1, True), (3, True), (4, False)])
def test_each_ally_beside_the_target_makes_one_more_face_a_stray_shot(face, strays):
    fight = Fight("....B A..b. ...CD", A={"attacks": BOW})
    fight(f"attack A b dice {face} 2 4")
    assert fight.hp("C") == (6 if strays else 10) and fight.hp("b") == 10


def test_a_throw_loses_1_for_each_square_past_20_ft():
    fight = Fight("A......b", A={"attacks": arms(("Rock", "1d4", {"range": 20, "tags": ["thrown"]}))})
    assert fight("odds A b")["roll"] == "1d20-3"


@pytest.mark.parametrize(("tags", "lost"), [([], 0), (["light"], 7)])
def test_two_weapons_each_roll_and_lose_2_unless_one_is_light(tags, lost):
    fight = Fight("Ab", A={"attacks": arms(("Sword", "4"), ("Knife", "3", {"tags": tags}))})
    fight("attack A b as two_weapons dice 11 11")
    assert fight.hp("b") == 10 - lost and "Knife" in fight.log


def test_demoralize_fears_until_the_targets_next_turn_ends():
    fight = duel("A..b.")
    fight("do A demoralize b dice 12 11", "next")
    fight.refuses("move b 2,0", "can't go closer")
    assert fight.modifiers("b A") == {"feared"}
    assert fight("next", "show b")["conditions"] == []


def test_feign_and_taunt_are_swift_and_the_feint_lasts_the_turn():
    fight = duel()
    fight("do A feign b dice 10")
    assert fight.modifiers("A b") == {"feint"} and fight.pools("A")["action"] == 1
    fight.refuses("do A taunt b", "no Swift left")
    fight("next")
    assert fight.modifiers("A b") == set()


@pytest.mark.parametrize(
    ("manoeuvre", "shows"),
    [("trip", "b is prone"), ("disarm", "b's Axe falls to the ground"), ("steal", "A takes an item")],
)
def test_manoeuvres_against_armour_class_deal_no_damage(manoeuvre, shows):
    fight = Fight("Ab", b={"attacks": arms(("Axe", "1d8"))})
    fight(f"do A {manoeuvre} b dice 10")
    assert shows in fight.log and fight.hp("b") == 10


def test_disengaging_avoids_the_opportunity_attack():
    fight = duel("..Ab")
    fight("do A disengage b dice 12 3", "move A 0,0")
    assert fight.at("A") == (0, 0)


def test_a_grappler_drags_at_half_speed_and_lets_go_when_it_drops():
    fight = duel("....Ab")
    fight("do A grapple b dice 12 3", "pool b reaction -1")
    fight.refuses("move A 0,0", "40 ft")
    fight("pool b reaction 1", "move A 1,0")
    assert fight.at("b") == (2, 0) and fight("show b")["speed"] == 0
    fight("damage A 40")
    assert fight.conditions("b") == set()


def test_a_coup_de_grace_takes_two_turns_and_deals_four_times_the_damage():
    fight = duel(b={"conditions": ["incapacitated"]})
    fight.refuses("do A coup_de_grace b", "poised")
    fight("do A prepare_coup b", "next", "do A coup_de_grace b dice 5")
    assert fight.hp("b") == 20


def test_a_coup_de_grace_kills_the_dying():
    fight = duel(b={"conditions": ["incapacitated"]})
    fight("do A prepare_coup b", "next", "damage b 40", "do A coup_de_grace b")
    assert "dead" in fight.conditions("b")


def test_light_flanking_and_lying_down_all_reach_the_roll():
    assert Fight("AbB").modifiers("A b") == {"flanking"}
    assert Fight("AbB", B={"conditions": ["incapacitated"]}).modifiers("A b") == set()
    assert Fight("Ab", light="dim")("odds A b")["defence"] == "AC 14"
    assert Fight("A.b", A={"attacks": BOW}, b={"conditions": ["prone"]})("odds A b")["roll"] == "2d20kl1"
    Fight("Ab", light="dark").refuses("attack A b", "total cover")
    Fight("Ab", A={"conditions": ["blinded"]}).refuses("attack A b", "can't see")


def test_a_throw_at_a_square_is_against_6():
    fight = Fight("A......")
    fight("do A throw 6,0 dice 7")
    assert "5 against 6, failure" in fight.log


def test_the_gm_can_stop_being_asked_whether_monsters_defend():
    fight = duel()
    fight("defences off", "attack A b dice 15 3", "next", "attack b A dice 15")
    assert fight.hp("b") == 37 and fight.options == ["dodge", "parry", "decline"]


@pytest.mark.parametrize("ground", ["%", "^"])
def test_a_speed_of_nothing_is_the_same_as_no_such_speed(ground):
    def offers(**token):
        say = table(f"A{ground}b", "skirmish", A=token)
        say("move A 1,0", "start b=20 A=10")
        return say("attack b A dice 19")

    assert offers(speeds={"swim": 0, "climb": 0}) == offers() != offers(speeds={"swim": 30, "climb": 30})


def test_a_dodge_is_a_check_against_a_restrained_attacker():
    fight = Fight("Ab", "skirmish", b={"conditions": ["restrained"]})
    fight("start b=20 A=10", "attack b A dice 12 12", "answer dodge dice 3 19")
    assert fight.hp("A") == 10
