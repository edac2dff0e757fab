import msgspec
import pytest

from tests.fights import Fight, arms

BOW = arms(("Bow", "2d4", {"range": 20}))


def gloom(grid="Ab", **tokens):
    """In the characters' first turn."""
    fight = Fight(grid, "gloom", **tokens)
    fight("start " + " ".join(f"{c.key}=1" for c in fight.game.scene.creatures if c.side == "party"), "next")
    return fight


def test_three_rounds_against_a_ghoul():
    fight = Fight(
        "Ag. B..",
        "gloom",
        A={"hp": 8, "dr": 1, "quick": 2, "wounds": 2, "attacks": arms(("Axe", "1d8", {"bonus": "2"}))},
        B={"hp": 6, "parry": 3},
        g={"hp": 20, "dr": 2, "threat": 3, "attacks": arms(("Claw", "1d12"))},
    )
    fight("start dice 8 9")  # A passes Quick with 8 + 2, and B fails
    assert (fight.when, fight.ready, fight.pools("B")["ap"]) == ((1, "surprise"), ["A"], 0)
    fight("attack A g as topple dice 8 5")
    assert (fight.hp("g"), fight.at("g"), fight.conditions("g")) == (17, (2, 0), {"prone"})

    fight("next", "do g stand", "move g 1,0", "attack g A dice 10", "answer dodge dice 7")
    assert fight.hp("A") == 4 and fight.conditions("A") == {"prone"}  # 7 - 1 - 2 still gets through
    assert fight.pools("g")["threat"] == 0 and fight.pools("A")["ap"] == 0
    fight("next", "do A stand", "attack A g dice 20 6 5")  # a second die, and no armour
    assert fight.hp("g") == 6

    fight("next", "attack g A dice 15 12 4")  # 11 is 4 for a Wound, and 7 carried over
    assert (fight.when, fight.hp("A"), fight("show A")["wounds"]) == ((2, "threat"), 1, 1)
    fight("attack g B dice 15", "answer parry dice 3")
    assert fight.hp("B") == 6 and fight.conditions("B") == set()
    fight("next", "next", "attack g B dice 2")

    fight("next", "attack A g as pinpoint dice 8 6")
    assert fight.when[0] == 3 and fight.conditions("g") == {"dead"}


def test_monsters_gain_threat_then_npcs_act_then_characters():
    fight = Fight("A.N.b", "gloom", N={"side": "npc"})
    fight("start A=1")
    seen = []
    for _ in range(4):
        seen.append((*fight.when, fight.ready))
        fight("next")
    assert seen == [(1, "threat", ["b"]), (1, "npcs", ["N"]), (1, "characters", ["A"]), (2, "threat", ["b"])]


def test_monsters_spend_threat_only_after_an_action_or_a_pass():
    fight = gloom("Ab.B")
    fight.refuses("attack b A", "isn't b's turn")
    fight("do A interact", "attack b A dice 2")
    fight("undo", "undo", "next A", "next B")
    assert fight.ready == ["B", "b"]
    fight("attack b A dice 2", "attack b A dice 2")
    assert fight.ready == ["B"]


def test_ranged_attacks_past_range_and_beside_an_enemy():
    fight = Fight("A...b..c.d", "gloom", A={"attacks": BOW})
    assert (fight.modifiers("A b"), fight.modifiers("A c")) == (set(), {"past_range"})
    fight.refuses("attack A d", "carries 12 m")
    assert Fight("cA.b", "gloom", A={"attacks": BOW}).modifiers("A b") == {"crowded"}


def test_a_1_on_a_damage_die_marks_ammunition():
    fight = Fight("A.b", "gloom", A={"attacks": BOW, "ammunition": 1}, b={"hp": 30})
    fight("attack A b dice 15 2 2", "attack A b dice 15 1 1")
    fight.refuses("attack A b", "out of ammunition")


def test_a_firearm_takes_two_ap_to_reload():
    fight = gloom("A.b", A={"attacks": arms(("Pistol", "1d8", {"range": 30, "tags": ["firearm"]}))})
    fight("attack A b dice 2")
    fight.refuses("attack A b", "isn't loaded")
    fight.refuses("do A reload", "needs 2")


@pytest.mark.parametrize(
    ("gambit", "dice", "hp", "gains"),
    [
        ("brutal", "2 12 1 5", 5, ""),
        ("disarm", "12", 10, "disarmed"),
        ("entangle", "12", 10, "vulnerable"),
        ("smash", "12", 10, "broken gear"),
        ("vicious", "12 3", 7, "bleeding"),
    ],
)
def test_a_gambit_is_part_of_the_attacks_one_ap(gambit, dice, hp, gains):
    fight = gloom()
    fight(f"attack A b as {gambit} dice {dice}")
    assert (fight.hp("b"), fight.conditions("b"), fight.pools("A")["ap"]) == (hp, {gains} - {""}, 1)


def test_entangling_or_toppling_a_larger_foe_has_disadvantage():
    fight = Fight("Abb .bb", "gloom")
    assert [fight(f"odds A b as {gambit}")["roll"] for gambit in ("entangle", "topple", "smash")] == [
        "2d20kl1",
        "2d20kl1",
        "1d20",
    ]


def test_a_sweep_hits_friend_and_foe_and_the_friend_may_defend():
    fight = gloom("BAb .c.", B={"parry": 2})
    fight("next B", "next A", "attack A b as sweep dice 12", "answer parry dice 3 3 3")
    assert [fight.hp(who) for who in "bBc"] == [7, 9, 7] and fight.conditions("B") == {"broken gear"}


@pytest.mark.parametrize(("shield", "options"), [(False, ["dodge", "decline"]), (True, ["dodge", "parry", "decline"])])
def test_only_a_shield_parries_missiles(shield, options):
    fight = gloom("A.b", A={"shield": shield, "quick": 1}, b={"attacks": BOW})
    fight("next", "attack b A dice 15")
    assert fight.options == options


def test_too_little_grit_gives_disadvantage_forbids_parrying_and_encumbers():
    fight = gloom(A={"grit": 1, "quick": 1, "armour_grit": 2, "attacks": arms(("Maul", "1d10", {"requires": 2}))})
    assert fight.modifiers("A b") == {"too_heavy"} and fight.conditions("A") == {"encumbered"}
    fight("next", "attack b A dice 15")
    assert fight.options == ["dodge", "decline"]


def test_vulnerable_and_resistant_change_both_rolls_and_never_the_amount():
    torch = {"attacks": arms(("Torch", "1d6", {"damage_type": "fire"}))}
    fight = Fight("bAc", "gloom", A=torch, b={"vulnerable": ["fire"]}, c={"resist": ["fire"]})
    assert [(fight(f"odds A {who}")["roll"], fight(f"odds A {who}")["damage"]) for who in "bc"] == [
        ("2d20kh1", "2d6kh1 fire"),
        ("2d20kl1", "2d6kl1 fire"),
    ]
    fight("damage b c 4 fire")
    assert fight.hp("b") == fight.hp("c") == 6


@pytest.mark.parametrize(
    ("damage", "hp", "wounds"), [(9, 1, 3), (10, 10, 2), (13, 7, 2), (25, 5, 1), (30, 0, 0), (99, 0, 0)]
)
def test_a_wound_refills_hit_points_and_carries_the_excess(damage, hp, wounds):
    shown = Fight("A", "gloom")(f"damage A {damage}", "show A")
    assert (shown["hp"], shown["wounds"], "dying" in shown["conditions"]) == (hp, wounds, not wounds)


def test_the_log_says_why_damage_leaves_a_hero_at_full_hit_points():
    fight = Fight("A", "gloom")
    fight("damage A 10")
    assert "A takes 10 damage, and loses 1 wound: 10 of 10 HP." in fight.log


def test_monsters_and_npcs_die_at_0():
    fight = Fight("Nb", "gloom", N={"side": "npc"})
    fight("damage N b 10")
    assert fight.conditions("N") == fight.conditions("b") == {"dead"}


def test_nothing_in_the_game_holds_the_death_die_before_it_is_revealed():
    def dying(seed):
        fight = gloom(A={"wounds": 1})
        fight.session.open(fight.game.but(seed=seed))
        fight("damage A 10 dice 1", *["next"] * 9)
        return msgspec.json.encode(fight.game.but(seed=0))

    assert len({dying(seed) for seed in range(4)}) == 1


@pytest.mark.parametrize(("face", "fate"), [(2, "stable"), (1, "dead")])
def test_medicine_sets_the_death_die_against_the_rounds_that_have_passed(face, fate):
    fight = gloom("AB.b", A={"wounds": 1})
    fight("damage A 10", *["next"] * 4, f"do B medicine A dice 10 {face}")
    assert fight.conditions("A") - {"unconscious"} == {fate}


@pytest.mark.parametrize(("face", "fate"), [(6, "stable"), (5, "dead")])
def test_the_sixth_round_reveals_the_death_die(face, fate):
    fight = gloom(A={"wounds": 1})
    fight("damage A 10", *["next"] * 10)
    assert "dying" in fight.conditions("A")
    fight(f"next dice {face}")
    assert fight.conditions("A") - {"unconscious"} == {fate}


@pytest.mark.parametrize(("face", "dead"), [(4, False), (3, True)])
def test_damage_while_dying_calls_for_an_injury_and_a_fortune_roll(face, dead):
    fight = Fight("A", "gloom", A={"wounds": 1})
    fight("damage A 10", f"damage A 1 dice 5 {face}")
    assert ("dead" in fight.conditions("A")) == dead and "cracked ribs" in fight.log


def test_a_usage_die_deals_what_it_shows_and_shrinks_on_a_low_face():
    fight = gloom(b={"hp": 30, "dr": 1, "conditions": ["burning"]})
    fight("next dice 5", "next", "next dice 2")
    assert (fight.hp("b"), fight.level("b", "burning")) == (25, 4)
    fight("next", "next dice 1")
    assert fight.conditions("b") == set()


def test_the_three_kinds_of_rest():
    fight = Fight("A", "gloom", A={"conditions": ["exhausted"]})
    fight("damage A 14", "do A rest")
    assert [fight("show A")[key] for key in ("hp", "wounds", "speed")] == [10, 2, 15]
    assert [fight("do A sleep", "show A")[key] for key in ("wounds", "speed")] == [2, 30]
    assert fight("do A recover", "do A recover", "show A")["wounds"] == 3


@pytest.mark.parametrize(("quick", "may_defend"), [(1, False), (20, True)])
def test_who_fails_quick_has_no_defence_before_a_first_turn(quick, may_defend):
    fight = Fight("A.Cb", "gloom")
    fight(f"start A=20 C={quick}", "next", "next A", "move A 1,0", "attack b C dice 15")
    assert bool(fight.options) == may_defend


def test_the_disarmed_attack_only_once_they_draw_again():
    fight = gloom(A={"attacks": arms(("Axe", "1d8")), "conditions": ["disarmed"]})
    fight.refuses("attack A b with Axe", "Axe is on the ground")
    fight("do A draw", "attack A b dice 15 3")
    assert fight.hp("b") == 7
