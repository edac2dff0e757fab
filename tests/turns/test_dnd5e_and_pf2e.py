import pytest

from tests.fights import Fight, arms


def begin(rules, grid="Ab.......", **tokens):
    fight = Fight(grid, rules, **tokens)
    fight("start A=15 b=10")
    return fight


def test_fifth_edition_extra_attack_is_one_action_and_a_critical_doubles_the_dice():
    fight = begin(
        "dnd5e", A={"attacks_per_action": 2, "attacks": arms(("Axe", "1d8+3", {"bonus": "5"}))}, b={"hp": 30, "ac": 15}
    )
    fight("attack A b dice 10 4", "attack A b dice 20 4 4")
    assert fight.hp("b") == 12
    fight.refuses("attack A b", "no Action left")


def test_fifth_edition_dash_adds_a_move_and_disengage_avoids_the_attack():
    fight = begin("dnd5e", "bA............")
    fight("move A 3,0")
    assert fight.options == ["opportunity_attack:0", "opportunity_grapple", "opportunity_knock_down", "decline"]
    fight("undo", "do A disengage", "move A 7,0")
    fight.refuses("move A 8,0", "0 ft")
    fight("next", "next", "do A dash", "move A 13,0 7,0")
    assert fight.pools("A")["movement"] == 0


@pytest.mark.parametrize(("faces", "left"), [([10, 9, 15, 12], {"stable"}), ([9, 1], {"dead"}), ([9, 20], set())])
def test_fifth_edition_death_saves(faces, left):
    fight = begin("dnd5e")
    fight("next", "damage A 10", *(f"next dice {face}" for face in faces))
    assert fight.conditions("A") - {"prone", "unconscious"} == left


def test_fifth_edition_a_hit_from_beside_the_dying_is_critical_and_two_failures():
    fight = begin("dnd5e")
    fight("next", "damage A 10", "attack b A dice 12 3 1 1")
    assert fight.level("A", "death saves failed") == 2


def test_fifth_edition_cover_helps_a_dex_save_against_an_area():
    fight = Fight("A.=b", "dnd5e")
    fight("resolve line 20 from A toward 3.5,0.5 damage 8 fire save dex 12 dice 10")
    assert fight.hp("b") == 6


def test_pathfinder_attacks_take_a_growing_penalty_and_ten_over_is_critical():
    fight = begin(
        "pf2e",
        A={"attacks": arms(("Sword", "1d8+1", {"bonus": "9"}), ("Knife", "1d4", {"bonus": "9", "tags": ["agile"]}))},
        b={"hp": 30, "ac": 15},
    )
    fight("attack A b dice 16 4")
    assert fight.hp("b") == 20
    assert [fight(f"odds A b with {name}")["roll"] for name in ("Sword", "Knife")] == ["1d20+4", "1d20+5"]
    fight("do A trip b dice 15")
    assert fight("odds A b")["roll"] == "1d20-1" and fight("odds A b")["defence"] == "AC 13"


@pytest.mark.parametrize(("ac", "face", "lost"), [(25, 20, 4), (35, 20, 0), (1, 1, 0)])
def test_pathfinder_natural_faces_move_the_result_one_degree(ac, face, lost):
    fight = Fight("Ab", "pf2e", A={"attacks": arms(("Fist", "4"))}, b={"ac": ac})
    fight(f"attack A b dice {face}")
    assert fight.hp("b") == 10 - lost


def test_pathfinder_penalties_of_one_kind_do_not_stack():
    fight = Fight("AbB", "pf2e", b={"conditions": ["prone", "sickened"]})
    assert fight("condition b frightened 2", "odds A b")["defence"] == "AC 6"


@pytest.mark.parametrize("reacts", [True, False])
def test_pathfinder_only_a_creature_with_the_reaction_is_provoked_and_never_by_a_step(reacts):
    fight = begin("pf2e", "bA..", b={"reactive_strike": reacts})
    assert bool(fight("move A 2,0", "turn")["waiting"]) == reacts
    fight("undo", "do A step", "move A 2,0")
    assert fight.at("A") == (2, 0) and fight.pools("A")["actions"] == 2


@pytest.mark.parametrize(("face", "lost"), [(20, 0), (12, 4), (11, 9), (2, 18)])
def test_pathfinder_basic_saves(face, lost):
    fight = Fight("b.", "pf2e", b={"hp": 20})
    fight(f"resolve blast 5 at 1,1 damage 9 save reflex 12 dice {face}")
    assert fight.hp("b") == 20 - lost


def test_pathfinder_weaknesses_and_resistances_have_values():
    fight = Fight("b", "pf2e", b={"hp": 20, "vulnerable": ["fire 5"], "resist": ["physical 3"]})
    assert fight("damage b 2 fire", "damage b 4 slashing", "show b")["hp"] == 12


def test_pathfinder_dying_again_starts_from_wounded():
    fight = begin("pf2e")
    fight("next", "damage A 10", "heal A 3", "damage A 3")
    assert fight("show A")["levels"] == {"wounded": 1, "dying": 2}
    fight("next dice 2")
    assert "dead" in fight.conditions("A")


def test_pathfinder_slowed_takes_actions_and_frightened_fades():
    fight = begin("pf2e", b={"conditions": ["slowed", "frightened"]})
    assert fight("next", "show b")["pools"]["actions"] == 2
    assert fight("next", "show b")["conditions"] == ["slowed"]
