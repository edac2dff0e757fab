"""What a GM would call a sensible turn, in positions where there is little doubt."""

import pytest

from tests.fights import Fight, arms
from vtt.engine.play.actions import TakeOffer
from vtt.projection.marks.suggested import propose
from vtt.projection.turn.cast import Cast
from vtt.projection.turn.view import turn_marks
from vtt.tactician.choosing import next_steps
from vtt.tactician.turns import PlayTurn, Suggestion, suggestions

SWORD = {"hp": 40, "ac": 12, "attacks": arms(("Sword", "1d8+2", {"bonus": 5}))}
BOW = {"hp": 20, "attacks": arms(("Bow", "1d8+2", {"bonus": 5, "range": 80}))}


def on_its_turn(grid, rules="skirmish", **tokens):
    """The turn is `a`'s."""
    keys = sorted({key for key in grid if key.isalpha()}, key=lambda key: (key != "a", key))
    fight = Fight(grid, rules, **dict.fromkeys(keys, SWORD) | tokens)
    fight("start " + " ".join(f"{key}={30 - place}" for place, key in enumerate(keys)))
    return fight


def played(fight, who="a"):
    lines = fight(f"suggest {who}")["lines"]
    for line in lines:
        fight(line)
        while fight.game.scene.pending:
            fight("answer")
    return lines


def at(fight, who="a"):
    return tuple(fight(f"show {who}")["at"])


def test_it_goes_round_to_flank():
    fight = on_its_turn("..... .cB.. ..... ....a")
    assert fight("suggest a")["why"][0].startswith("Flanks B with c")
    played(fight)
    assert at(fight) == (3, 1)


def test_it_strikes_the_one_beside_it_sooner_than_provoke_for_another():
    fight = on_its_turn("Ba...C", C=SWORD | {"hp": 30})
    assert played(fight) == ['do a attack B with "Sword"']


def test_it_leaves_the_fallen_for_one_who_still_stands():
    fight = on_its_turn("Ba..C")
    fight("damage B 40")
    assert any("attack C" in line for line in played(fight))


def test_an_archer_shoots_from_where_it_is_safe():
    fight = on_its_turn("a" + "." * 11 + "B", a=BOW)
    assert played(fight)[0] == 'do a attack B with "Bow"' and at(fight) == (0, 0)


def test_it_opens_a_door_that_is_in_its_way():
    fight = on_its_turn("a.#... ...... ..#.B.")
    fight("wall 2,1 2,2 door")
    played(fight)
    assert fight.game.scene.opened and "Sword at B" in fight.log


def test_it_walks_round_a_fire_and_does_not_stop_in_it():
    fight = on_its_turn("a...B ..... .....")
    fight("linger cube 5 at 3,0 damage 6d6 fire")
    played(fight)
    assert fight.hp("a") == 40 and "Sword at B" in fight.log


def test_a_breath_goes_where_it_catches_foes_and_no_ally():
    breath = {"name": "Breath", "like": "action", "recharge": 5, "area": {"shape": "cone", "feet": 15}}
    dragon = SWORD | {"abilities": [breath | {"save": "dex", "dc": 15, "damage": "6d6"}]}
    fight = on_its_turn("......B. Dc..a.C. ........", "dnd5e", a=dragon)
    played(fight)
    assert fight.hp("c") == 40 and max(fight.hp("B"), fight.hp("C")) < 40


def test_it_makes_every_attack_that_its_action_buys():
    fight = on_its_turn("aaB aa.", "dnd5e", a={"from": "Brown Bear"}, B={"hp": 200})
    assert sorted(line.split('"')[1] for line in played(fight)) == ["Bite", "Claw"]


def test_a_healer_gets_a_fallen_ally_up():
    priest = SWORD | {"side": "party", "spells": ["Healing Word"], "spell_slots": [2], "spell_mod": 3}
    fight = on_its_turn("Ba....c", "dnd5e", a=priest)
    fight("damage B 40")
    played(fight)
    assert fight.hp("B") > 0


def test_it_stands_up_before_it_strikes():
    fight = on_its_turn("aB", "dnd5e")
    fight("condition a prone")
    assert played(fight)[0] == "do a stand"


def test_a_coward_runs_once_it_is_badly_hurt():
    fight = on_its_turn("B.a.........")
    coward = fight.game.who("a").but(temperament="coward", hp=10)
    fight.session.open(fight.game.with_creature(coward))
    played(fight)
    assert at(fight) == (8, 0)


@pytest.mark.parametrize("secret", ["condition B invisible", "detect B undetected by a", "hide B"])
def test_a_hero_that_it_cannot_know_of_changes_nothing(secret):
    alone, watched = on_its_turn("a....C ......"), on_its_turn("a....C ..B...", B=SWORD | {"hp": 1})
    watched(secret)
    assert watched("suggest a") == alone("suggest a")


def test_the_dice_to_come_change_nothing():
    fight = on_its_turn("a..B ...C", "pf2e", B=SWORD | {"hp": 5})
    suggested = fight("suggest a")
    for seed in range(5):
        fight.session.open(fight.game.but(seed=seed))
        assert fight("suggest a") == suggested


def test_a_played_turn_is_one_step_of_undo_and_stops_for_a_heros_defence():
    sure = SWORD | {"attacks": arms(("Sword", "3", {"bonus": 12}))}
    fight = on_its_turn("a..B", a=sure, B=SWORD | {"ac": 0, "dodge": 20})
    before = fight.game
    fight("play a")
    assert fight.game.scene.pending.prompt.who == fight.game.who("B").id
    fight("undo")
    assert fight.game.scene == before.scene


def test_mobs_announce_and_crawlers_evade():
    fight = Fight("a.B", "crawler", a=SWORD, B=SWORD)
    fight("start")
    while fight.when[1] != "declare":
        fight("next")
    played(fight)
    assert "a announces Sword at B" in fight.log
    fight("next")
    assert played(fight, "B") == ["do B evade"]


def test_a_monster_leaves_threat_for_the_others():
    fight = Fight("aBc", "gloom", a=SWORD | {"threat": 3}, c=SWORD | {"threat": 3}, B=SWORD | {"hp": 200})
    fight("start B=30")
    while fight.when[1] != "threat":
        fight("next")
    assert len(played(fight)) == 3
    assert fight("turn")["pools"]["threat"] == 3


def test_a_strong_creature_finishes_a_feeble_one():
    giant = {"hp": 100, "attacks": arms(("Club", "50", {"bonus": 3}))}
    assert played(on_its_turn("aB", "dnd5e", a=giant, B={"hp": 1}))[0] == 'do a attack B with "Club"'


def test_a_monster_gives_no_first_aid():
    fight = on_its_turn("ca" + "." * 20 + "B")
    fight("damage c 40")
    played(fight)
    assert fight.hp("c") == 0 and at(fight)[0] > 1


def test_it_does_not_throw_a_stone_when_it_could_be_closing_in():
    assert not [line for line in played(on_its_turn("a" + "." * 9 + "B")) if "throw" in line]


def test_a_flask_is_kept_when_it_would_catch_only_the_fallen_or_an_ally_too():
    flask = arms(("Flask", "2d6", {"range": 30, "shape": "blast", "feet": 5}))
    for grid, fallen in (("a...BC" + "." * 30 + "D", "BC"), ("###d# a...B ###c#", "")):
        fight = on_its_turn(grid, a=SWORD | {"attacks": [*SWORD["attacks"], *flask]})
        for who in fallen:
            fight(f"damage {who} 40")
        played(fight)
        assert "Flask" not in fight.log if fallen else fight.hp("c") == fight.hp("d") == 40


def test_an_archer_that_has_shot_comes_no_nearer():
    fight = on_its_turn("a" + "." * 7 + "B", "pf2e", a=BOW)
    played(fight)
    assert at(fight) == (0, 0)


def test_it_takes_aim_before_the_shot():
    fight = on_its_turn("a" + "." * 15 + "B", "dnd5e", a=BOW | {"features": ["Steady Aim"]})
    first, second = played(fight)
    assert "steady" in first.lower() and "Bow" in second


def test_nobody_goes_after_one_who_is_not_in_the_fight():
    fight = Fight("C..a.........B", "skirmish", **dict.fromkeys("aBC", SWORD))
    fight("start a=20 B=10 C=5", "leave C")
    played(fight)
    assert at(fight)[0] > 3


def test_a_scratch_is_not_worth_an_action_of_healing():
    fight = Fight("a..B", "crawler", a=SWORD, B=SWORD)
    fight("start", "damage B 4")
    while fight.when[1] != "act":
        fight("next")
    assert all("attack" in line or "move" in line for line in played(fight, "B"))


def test_an_archer_shoots_another_and_then_steps_behind_a_pillar():
    fight = on_its_turn("............. ..#.......... ............. a...........B", "dnd5e", a=BOW, B=BOW)
    assert fight("suggest a")["why"][-1] == "Then, likely: Takes cover from B."
    assert played(fight)[0] == 'do a attack B with "Bow"' and fight("check B a")["cover"] != "none"


def test_it_goes_for_the_enemy_who_is_nearer_on_foot():
    fight = on_its_turn("B#a" + "." * 15 + "C .#" + "." * 17 + " .#" + "#" * 16 + ". " + "." * 19)
    assert fight("suggest a")["why"] == ["Closes in on C."]


def test_where_steps_cost_blows_it_leaves_the_last_step_to_its_enemy():
    fight = on_its_turn("a......B", "frames")  # three frames of 10 ft would bring it beside B with nothing left
    assert fight("suggest a")["why"][0].startswith("Stops short, so that B must come")
    assert "do a aim" not in played(fight) and at(fight) == (5, 0)


def test_beside_an_enemy_it_guards_sooner_than_begin_a_blow_that_would_run_on():
    fight = on_its_turn("aB", "frames")
    assert played(fight) == ['do a attack B with "Sword"', "do a guard"]


def test_an_area_never_takes_in_an_ally_however_many_foes_it_would_catch():
    flask = arms(("Flask", "3d6", {"range": 30, "shape": "blast", "feet": 5, "splash": 5}))
    fight = on_its_turn(".....BC a....cD .....EF", "crawler", a={"attacks": flask + BOW["attacks"]})
    assert not any("Flask" in why and "c" in why.split() for why in fight("suggest a")["why"])


def test_a_crawler_keeps_its_action_for_a_blow_sooner_than_heal_less_than_it_is_losing():
    maul = {"hp": 10, "attacks": arms(("Maul", "4d10", {}))}
    fight = Fight("aB", "crawler", a=maul, B=SWORD | {"hp": 100})
    fight("damage B 70", "start", "attack a B", "next")
    assert fight("suggest B")["lines"] == ["do B evade"]


def test_a_dying_hero_is_saved_before_any_blow_is_struck():
    knit = {
        "name": "Knit",
        "like": "spell",
        "target": "creature",
        "range": 30,
        "on_hit": [{"to": "target", "heal": "1d8"}],
    }
    burst = arms(("Burst", "2d12", {"range": 60, "shape": "blast", "feet": 10}))
    foes = dict.fromkeys("cde", SWORD | {"hp": 12})
    fight = Fight("B...A.....cde", "skirmish", A={"attacks": burst, "abilities": [knit]}, B=SWORD, **foes)
    fight("start A=20 B=15 c=3 d=2 e=1", "damage B 40")
    assert fight("suggest A")["why"][0].startswith("Knit on B")


def test_a_hero_at_deaths_door_throws_sooner_than_walk_up_to_a_fresh_enemy():
    knife = arms(("Knife", "1d4", {"range": 20}))
    fight = Fight("A...b", "scribe", A=SWORD | {"attacks": SWORD["attacks"] + knife}, b=SWORD)
    fight("damage A 38", "start", "next A")
    assert fight("suggest A")["why"][0].startswith("Knife at b")


def test_a_shooter_comes_no_nearer_than_its_range():
    fight = on_its_turn("a" + "." * 21 + "B", "dnd5e", a={"attacks": arms(("Sling", "1d8", {"range": 30}))})
    played(fight)
    fight("next", "next")
    assert played(fight)[:2] == ["move a 16,0", 'do a attack B with "Sling"']


def test_nobody_is_finished_off_once_the_last_enemy_is_down():
    fight = Fight("Ab", "scribe", A=SWORD, b=SWORD)
    fight("start", "next A", "damage b 40")
    assert fight("suggest A")["lines"] == []


def test_no_slow_blow_is_begun_on_one_whom_an_ally_is_about_to_drop():
    pot = arms(("Pot", "2d6", {"range": 30, "cost": 4}), ("Dart", "1d4", {"range": 30}))
    fight = on_its_turn("a...Bc", "frames", a={"attacks": pot})
    fight("damage B 35")
    assert not any("Pot" in line for line in fight("suggest a")["lines"])


def test_the_first_line_tells_the_steps_in_order_as_far_as_the_blow():
    fight = on_its_turn("a.#... ...... ..#.B.")
    fight("wall 2,1 2,2 door")
    (line,) = fight("suggest a")["why"]
    assert line.startswith("Opens the door. Then: Sword at B")


def test_one_whom_a_parting_blow_would_drop_stays_and_fights():
    fight = on_its_turn("Ba....C", C=SWORD | {"hp": 1})
    fight("damage a 39")
    assert played(fight) == ['do a attack B with "Sword"']


def test_it_keeps_out_of_a_blast_that_an_ally_has_begun():
    pot = arms(("Pot", "2d6", {"range": 60, "shape": "blast", "feet": 5, "cost": 4, "save": "agility"}))
    fight = on_its_turn("a........ ......... ....c..BD ......... .........", "frames", a={"attacks": pot})
    blast = {tuple(square) for square in fight("area blast 5 at 7,2")["squares"]}
    fight("attack a at 7,2", "next", "next", "next")
    played(fight, "c")
    assert "Sword at B" in fight.log and at(fight, "c") not in blast


def test_a_healer_does_not_run_on_ahead_of_a_tougher_ally():
    salve = {"name": "Salve", "target": "creature", "on_hit": [{"to": "target", "heal": "1d8"}]}
    fight = on_its_turn("a..c" + "." * 16 + "B", "dnd5e", a=SWORD | {"hp": 10, "abilities": [salve]})
    played(fight)
    assert at(fight)[0] <= 3


def test_it_says_when_the_way_to_its_target_provokes():
    fight = on_its_turn(
        "Ba...C", B=SWORD | {"ac": 30, "attacks": arms(("Twig", "1", {}))}, C=SWORD | {"hp": 2}, rules="dnd5e"
    )
    assert fight("suggest a")["why"][0] == "Sword at C; 70% to hit; the way there provokes B."


def test_a_crawler_heals_the_one_whom_the_attacks_are_announced_at():
    fight = Fight("aBC", "crawler", a={"attacks": arms(("Bite", "1d6", {}))}, B=SWORD, C=SWORD)
    fight("damage B 36", "damage C 38", "start", "attack a B", "next")
    assert not any("heal C" in line for line in fight("suggest B")["lines"])


def test_a_shooter_does_not_give_up_a_shot_to_walk_to_a_place_that_is_no_better():
    fight = Fight(
        "........... ........... ........... aB........c ........... ...........",
        "crawler",
        B=BOW,
        a=SWORD,
        c=SWORD | {"hp": 10},
    )
    fight("start", "next", "next", "next")
    assert sum("attack" in line for line in fight("suggest B")["lines"]) == 2


def test_it_says_when_the_shot_itself_provokes_and_how_often_it_strikes():
    cornered = on_its_turn("aB", a={"attacks": arms(("Bow", "8d6", {"bonus": 5, "range": 80})), "hp": 40})
    assert "it provokes B" in cornered("suggest a")["why"][0]
    twice = SWORD | {"abilities": [{"name": "Multiattack", "like": "action", "multiattack": [["Sword", "Sword"]]}]}
    assert on_its_turn("aB", "dnd5e", a=twice)("suggest a")["why"] == ["Sword at B; 70% to hit; likely twice."]


def test_the_dying_get_medicine_where_hit_points_would_not_bring_them_round():
    tincture = {"name": "Tincture", "cost": {"ap": 1}, "target": "creature", "effects": [{"to": "target", "heal": "6"}]}
    fight = Fight("AB.........c", "gloom", A=SWORD | {"abilities": [tincture]}, B=SWORD | {"wounds": 1}, c=SWORD)
    fight("start A=20 B=15", "damage B 40")
    assert "dying" in fight.conditions("B")
    assert fight("suggest A")["why"][0].startswith("Medicine on B")


def test_a_dying_crawler_is_healed_late_in_a_long_fight():
    fight = Fight("AB#c", "crawler", A=SWORD, B=SWORD, c=SWORD)
    fight("start")
    for _ in range(100):
        if fight.when != (12, "act"):
            fight("next")
    fight("damage B 80")
    assert fight.when[0] == 12 and fight("suggest A")["why"][0] == "Heal on B."


def test_a_monster_far_off_does_not_run_through_the_threat_of_one_in_the_fray():
    far = SWORD | {"threat": 2, "speed": 30}
    fight = Fight("a" + "." * 17 + "Bc", "gloom", a=far, c=far, B=SWORD | {"hp": 200})
    fight("start B=30")
    while fight.when[1] != "threat":
        fight("next")
    played(fight)
    assert fight("turn")["pools"]["threat"] == 2


@pytest.mark.parametrize(("spent", "hp", "blows"), [(False, 200, 2), (True, 200, 3), (False, 1, 3)])
def test_it_keeps_a_point_to_react_with_unless_nobody_can_strike_or_a_blow_could_end_it(spent, hp, blows):
    fight = on_its_turn("aB", "scribe", a=SWORD | {"temperament": "guardian"}, B=SWORD | {"hp": hp})
    if spent:
        fight.session.open(fight.game.with_creature(fight.game.who("B").but(pools={"ap": 0})))
    said = fight("suggest a")
    assert sum("attack" in line for line in said["lines"]) == blows
    assert ("May keep 1 AP to react with." in said["why"]) == (blows == 2)


def test_a_slow_blast_is_not_aimed_at_those_who_will_have_walked_on():
    pot = arms(("Pot", "4d6", {"range": 60, "shape": "blast", "feet": 5, "cost": 4, "save": "agility"}))
    fight = on_its_turn("a........B .........C", "frames", a={"attacks": pot + BOW["attacks"]})
    assert not any("Pot" in line for line in fight("suggest a")["lines"])
    fight("condition B restrained", "condition C restrained")
    assert "Pot" in fight("suggest a")["lines"][0]


def test_a_monster_that_has_had_a_go_leaves_threat_for_one_that_has_not():
    fight = Fight("aB..c", "gloom", a=SWORD | {"threat": 2}, c=SWORD | {"threat": 2}, B=SWORD | {"hp": 200})
    fight("start B=30")
    while fight.when[1] != "threat":
        fight("next")
    played(fight)
    assert not fight("suggest a")["lines"] and len(played(fight, "c")) == 2


def test_a_second_step_is_planned_on_the_healing_of_the_first():
    fight = Fight("AB.c", "crawler", A=BOW | {"healing": "20"}, B=SWORD | {"hp": 20}, c=SWORD)
    fight("start", "next", "next", "next", "damage B 40")
    first, second = fight("suggest A")["why"][:2]
    assert first == "Heal on B." and second.startswith("Then, likely: Bow at c")


def test_a_gun_that_must_be_reloaded_is_not_promised_twice():
    fight = Fight(
        "A.....b", "gloom", A={"attacks": arms(("Pistol", "2d6", {"range": 60, "tags": ["firearm"]}))}, b=SWORD
    )
    fight("start A=20")
    assert sum("Pistol" in line for line in fight("suggest A")["lines"]) == 1


def test_a_blast_goes_to_a_further_enemy_when_the_nearest_is_among_friends():
    flask = arms(("Flask", "3d6", {"range": 60, "shape": "blast", "feet": 10}))
    fight = on_its_turn("##d########### a.cBe......C.. ##f###########", a={"attacks": flask})
    assert fight("suggest a")["why"][0].startswith("Flask catches C")


def test_a_healer_comes_up_behind_an_ally_who_fights_however_far_back_a_tougher_one_is():
    knit = {"name": "Knit", "like": "spell", "target": "creature", "on_hit": [{"to": "target", "heal": "1d8"}]}
    healer = SWORD | {"hp": 20, "abilities": [knit]}
    fight = on_its_turn("d...a...........cB", a=healer, c=SWORD | {"hp": 10})
    played(fight)
    assert at(fight)[0] > 8


def test_a_shooter_in_range_of_nothing_but_a_flask_that_it_cannot_use_comes_nearer():
    flask = arms(("Flask", "3d6", {"range": 60, "shape": "blast", "feet": 10}), ("Dart", "1d4", {"range": 20}))
    fight = on_its_turn("a..........cB", a={"attacks": flask})
    played(fight)
    assert at(fight)[0] >= 3


def test_it_goes_for_a_further_enemy_when_its_friends_fill_the_way_to_the_nearest():
    fight = on_its_turn("Bcda...........C")
    played(fight)
    assert at(fight)[0] > 3


def test_a_mob_leaves_one_who_is_as_good_as_down_to_the_attacks_announced():
    maul = {"hp": 10, "attacks": arms(("Maul", "4d10", {}))}
    fight = Fight("cBa ..D", "crawler", a=SWORD, c=maul, B=SWORD | {"hp": 10}, D=SWORD | {"hp": 20})
    fight("start", "attack c B")
    assert fight("suggest a")["why"][0].startswith("Sword at D")


def test_it_stays_for_the_aid_that_an_ally_has_begun():
    salts = {"name": "Salts", "cost": {"frames": 4}, "target": "creature", "effects": [{"to": "target", "heal": "6"}]}
    fight = on_its_turn("ac....D", "frames", a=SWORD | {"abilities": [salts]})
    fight("damage c 30", "use a Salts c", "next")
    assert propose(fight.game, Cast((fight.game.who("c").id,))).why == ("Stays for a's Salts.",)
    assert [mark.role for mark in turn_marks(fight.game, {1, 2, 3})] == ["good"]
    played(fight, "c")
    assert at(fight, "c") == (1, 0)


def test_a_shot_is_not_loosed_into_a_crowd_of_friends_when_another_is_clear():
    fight = on_its_turn(".......c. a......Bd .......e. ......... ....C....", a=BOW, B=SWORD | {"hp": 25})
    assert "at C" in fight("suggest a")["why"][0]


def test_a_shooter_comes_within_range_of_its_everyday_weapon():
    kit = arms(("Flask", "1d4", {"range": 30, "shape": "blast", "feet": 10}), ("Dart", "2d6", {"range": 30}))
    fight = on_its_turn("a" + "." * 16 + "B", a={"attacks": kit, "speed": 60})
    played(fight)
    assert at(fight)[0] >= 11


def test_it_stands_up_sooner_than_crawl_to_its_target():
    fight = on_its_turn("a..B")
    fight("condition a prone")
    assert played(fight)[0] == "do a stand" and "Sword at B" in fight.log


def test_a_shooter_reloads_sooner_than_stab_at_armour_that_turns_the_blade():
    kit = arms(("Pistol", "3d6", {"range": 60, "tags": ["firearm"]}), ("Pin", "1d4", {}))
    fight = Fight("Ab", "gloom", A={"attacks": kit, "hp": 99}, b=SWORD | {"dr": 3})
    fight("start A=20", "condition A unloaded")
    assert fight("suggest A")["why"][0] == "Reloads the Pistol."


def test_a_hero_at_deaths_door_keeps_a_point_to_defend_against_threat():
    fight = Fight("Ab", "gloom", A=SWORD | {"hp": 3}, b=SWORD | {"hp": 99})
    fight("start A=20")
    assert fight("suggest A")["why"][-1] == "May keep 1 AP to react with."


def test_it_says_when_the_only_way_is_through_a_harmful_area():
    fight = on_its_turn("a...B")
    fight("linger cube 5 at 2,0 damage 1 fire")
    assert "through a harmful area" in fight("suggest a")["why"][0]


@pytest.mark.parametrize("rules", ["skirmish", "crawler", "scribe", "frames", "gloom", "dnd5e", "pf2e"])
def test_it_goes_round_a_fire_to_strike(rules):
    fight = Fight("...... a....B ...... ......", rules, a=SWORD | {"speed": 90}, B=SWORD)
    fight("linger cube 15 at 2,1 damage 9 fire", "start a=30 B=1")
    played(fight)
    assert at(fight)[0] >= 4 and fight("show a")["hp"] == 40


def test_it_goes_round_a_fire_on_a_long_way_too():
    fight = on_its_turn("a" + "." * 24 + "B " + " ".join(["." * 26] * 3))
    fight("linger cube 10 at 4,1 damage 9 fire")
    played(fight)
    assert at(fight)[0] >= 5 and fight("show a")["hp"] == 40


def test_it_takes_no_blow_for_slightly_better_odds():
    maul, pin = ({"hp": 40, "attacks": arms((name, dice, {}))} for name, dice in (("Sword", "4d10"), ("Pin", "1")))
    fight = on_its_turn("..... .cB.. ..a.. ..D..", a=maul, B=SWORD | {"hp": 20, "ac": 8}, D=pin | {"ac": 30})
    assert played(fight)[0] == 'do a attack B with "Sword"'


def test_a_hero_fells_the_last_foe_before_tending_the_dying():
    fight = Fight("cAB", "skirmish", A=SWORD, B=SWORD, c=SWORD | {"hp": 3})
    fight("start A=30 B=20 c=10", "damage B 40")
    assert fight("suggest A")["why"][0].startswith("Sword at c")
    fight("set c max_hp 40", "heal c 37")
    assert fight("suggest A")["why"][0].startswith("Medicine on B")


def test_it_shoots_with_its_last_point_sooner_than_arrive_with_none():
    kit = arms(("Sabre", "2d8", {"bonus": 5}), ("Sling", "1d4", {"range": 60}))
    fight = Fight("a" + "." * 16 + "B", "scribe", a=SWORD | {"attacks": kit, "speed": 30}, B=BOW)
    fight("start a=30 B=1")
    played(fight)
    assert "Sling at B" in fight.log and 10 <= at(fight)[0] <= 12


def test_it_comes_right_up_to_an_enemy_who_is_busy_with_its_friend():
    fight = on_its_turn("a......Bc", "frames")
    played(fight)
    assert at(fight) == (6, 0)


def test_it_guards_with_what_is_left_when_an_enemy_could_walk_up():
    fight = on_its_turn("a....B", "frames", a=SWORD | {"speed": 0}, B=SWORD | {"speed": 20})
    assert played(fight) == ["do a guard"]


def test_one_whose_blade_is_broken_keeps_its_distance_to_shoot():
    kit = arms(("Sickle", "1d8", {}), ("Sling", "1d4", {"range": 40}))
    fight = on_its_turn("......a...B", a={"attacks": kit})
    fight('condition a "broken weapon"')
    played(fight)
    assert "Sling at B" in fight.log and at(fight)[0] < 6


def test_a_hero_who_would_bleed_out_binds_the_wound():
    fight = Fight("Ab", "gloom", A=SWORD, b=SWORD)
    fight("start A=20", "condition A bleeding")
    assert "Douse or bind" not in fight("suggest A")["why"][0]
    fight("damage A 38")
    played(fight, "A")
    assert not fight.game.who("A").has("bleeding")


def test_it_finds_the_one_who_burns_among_allies_who_are_worse_hurt():
    fight = Fight("ABCD" + "." * 30 + "e", "gloom", **dict.fromkeys("ABCDe", SWORD))
    fight("start A=20", "damage C 9", "damage D 9", "condition B burning")
    assert fight("suggest A")["why"][0] == "Douse or bind on B."


def test_of_two_who_are_hurt_the_worse_off_heals_itself():
    salve = {"name": "Salve", "cost": {"action": 1}, "target": "creature", "effects": [{"to": "target", "heal": "12"}]}
    maul = SWORD | {"attacks": arms(("Maul", "2d10", {}))}
    fight = Fight("BA" + "." * 20 + "c", "skirmish", A=SWORD | {"abilities": [salve]}, B=maul, c=maul)
    fight("start A=30 B=20 c=10", "damage A 37", "damage B 28")
    assert fight("suggest A")["why"][0] == "Salve on A."


def test_the_last_threat_is_not_spent_on_a_walk_while_another_could_strike_with_it():
    fight = Fight("a" + "." * 12 + "Bc", "gloom", a=SWORD, B=SWORD | {"hp": 99}, c=SWORD)
    fight("start B=1")
    scene = fight.game.scene
    acted = scene.creatures[-1].but(so_far=scene.creatures[-1].so_far.but(acted=True))
    game = fight.game.with_scene(scene.but(fight=scene.fight.but(shared={"threat": 1}))).with_creature(acted)
    assert not list(suggestions(game, game.who("a").id))
    assert list(suggestions(game.with_creature(acted.but(hp=0)), game.who("a").id))


def test_it_begins_a_slow_shot_at_the_last_enemy_however_soon_that_may_fall():
    slow = {"attacks": arms(("Crossbow", "1d10", {"range": 80, "cost": 4}))}
    fight = on_its_turn("a.......Bc", "frames", a=slow, B=SWORD | {"hp": 2})
    assert fight("suggest a")["why"][0].endswith("it lands next turn.")


def test_a_mobs_second_attack_is_foreseen_to_go_to_another_once_the_first_should_fell():
    maul = {"attacks": arms(("Maul", "4d10", {}))}
    fight = Fight("BaC", "crawler", a=maul, B=SWORD | {"hp": 5}, C=SWORD | {"hp": 10})
    fight("start")
    assert sorted(fight("suggest a")["lines"]) == ['do a attack B with "Maul"', 'do a attack C with "Maul"']


def test_one_on_its_last_hit_point_draws_no_blow_to_cast():
    kit = arms(("Burst", "6d6", {"range": 60, "shape": "blast", "feet": 5}), ("Staff", "1d6", {}))
    fight = on_its_turn("Ba......CD", a={"attacks": kit, "hp": 20, "temperament": "archer"})
    assert "provokes B" in fight("suggest a")["why"][0]
    fight("damage a 19")
    assert "provokes" not in " ".join(fight("suggest a")["why"])


def test_a_thrower_does_not_back_off_out_of_its_own_range():
    dart = {"attacks": arms(("Dart", "1d4", {"range": 20})), "hp": 5}
    fight = on_its_turn("........a...B", a=dart, B=SWORD | {"speed": 20})
    played(fight)
    assert at(fight) == (8, 0)


def test_it_bites_sooner_than_guard_and_have_too_little_left():
    bite = {"hp": 14, "attacks": arms(("Bite", "1d6+1", {"cost": 2}))}
    fight = on_its_turn("a.BC", "frames", a=bite, B=SWORD | {"hp": 99})
    played(fight)
    assert "Bite at B" in fight.log


def test_the_reason_warns_of_a_stray_shot_and_says_whom_an_areas_odds_are_for():
    fight = on_its_turn("a......Bc", a=BOW)
    assert fight("suggest a")["why"][0].endswith("; a miss may hit a friend.")
    bomb = {"attacks": arms(("Bomb", "2d6", {"bonus": 1, "range": 60, "shape": "blast", "feet": 10}))}
    fight = on_its_turn("a......BC", a=bomb, C=SWORD | {"ac": 20})
    assert fight("suggest a")["why"][0] == "Bomb catches B and C; 50% to hit B."


@pytest.mark.parametrize("afraid", [False, True])
def test_a_flier_rises_to_strike_unless_fear_forbids_it(afraid):
    flier = SWORD | {"speeds": {"fly": 40}}
    fight = on_its_turn("aB", "dnd5e", a=flier, B=flier | {"elevation": 20})
    if afraid:
        fight("condition a frightened from B")
    steps = [step.why for step in next_steps(fight.game, fight.game.who("a").id, {})]
    played(fight)
    assert ("Flies up to B" in steps) == ("Sword at B" in fight.log) == (not afraid)


def test_it_goes_round_the_fallen_to_a_free_place_sooner_than_stand_on_guard():
    fight = on_its_turn("..... .cBg. .def. ..a..", "frames")
    fight(*(f"damage {who} 40" for who in "cdefg"))
    played(fight)
    assert at(fight)[1] == 0


def test_it_takes_no_blow_on_the_way_to_a_target_that_is_only_a_little_better():
    dangerous = SWORD | {"hp": 1, "attacks": arms(("Axe", "2d12+2", {"bonus": 5}))}
    fight = on_its_turn("Ba...C", B=SWORD | {"hp": 1}, C=dangerous)
    assert played(fight) == ['do a attack B with "Sword"']


def test_one_whom_any_blow_would_drop_does_not_provoke_to_help_another():
    salve = {"name": "Salve", "like": "spell", "target": "creature", "on_hit": [{"to": "target", "heal": "1d8"}]}
    fight = on_its_turn("bA....C", A=SWORD | {"abilities": [salve]}, C=SWORD | {"hp": 12})
    fight("damage A 38", "damage C 12")
    assert "provokes" not in fight("suggest A")["why"][0]


def test_one_who_is_cornered_shoots_sooner_than_do_nothing():
    fight = on_its_turn("aB.C", a=BOW | {"hp": 2}, B=SWORD | {"dr": 20})
    assert played(fight) == ['do a attack C with "Bow"']


def test_a_crawler_whom_a_little_healing_left_dying_is_tended_in_a_long_fight():
    fight = Fight("A.B....c", "crawler", A={"hp": 100}, B={"hp": 100}, c={"hp": 100})
    fight("start")
    while fight.when[0] < 12:
        fight("next")
    fight("next", "next", "next", "damage B 100", "heal B 2")
    assert "dying" in fight.conditions("B") and "Heal on B" in fight("suggest A")["why"][0]


BOMBER = {"hp": 100, "attacks": arms(("Bomb", "2d8", {"bonus": 5, "range": 40, "shape": "blast", "feet": 5}))}


def test_a_crawler_uses_the_step_of_its_evade_to_get_clear_of_an_ally():
    fight = Fight("........ ..AB...c ........", "crawler", A={"hp": 100}, B={"hp": 100}, c=BOMBER)
    fight("start", "attack c A", "next")
    played(fight, "A")
    assert at(fight, "A")[0] == 0 and fight.pools("A")["actions"] == 1


def test_the_odds_of_a_blast_are_given_for_one_who_still_stands():
    fight = on_its_turn("a.....BC", a=BOMBER, C=SWORD | {"ac": 16})
    fight("damage B 40")
    assert fight("suggest a")["why"][0].endswith("% to hit C.")


def test_a_crawler_who_is_pinned_down_comes_nearer_with_the_step_of_its_evade():
    fight = Fight("A......c", "crawler", A=SWORD, c=BOMBER)
    fight("start", "attack c A", "next")
    played(fight, "A")
    assert at(fight, "A") == (2, 0) and fight.pools("A")["actions"] == 1


def test_a_crawler_who_has_stepped_clear_does_not_step_straight_back():
    sturdy = SWORD | {"hp": 100}
    fight = Fight("......... ..AdB...c .........", "crawler", A=sturdy, B=sturdy, c=BOMBER, d={"hp": 100})
    fight("start", "next", "next", "next")
    lines = played(fight, "A")
    assert lines[-1].startswith("move") and "attack" in lines[-2] and at(fight, "A")[0] == 1


def test_it_closes_in_through_no_blast_that_is_about_to_land():
    pot = BOMBER | {"attacks": arms(("Pot", "2d8", {"range": 60, "shape": "blast", "feet": 15, "cost": 5}))}
    fight = on_its_turn("...... ...... ...... ...... a....B ...... ...... ...... ......", "frames", B=pot)
    fight("next", "attack B a", "next", "do a other 2 wait")
    assert not any("Closes in" in why for why in fight("suggest a")["why"])


def test_it_doesnt_sweep_for_the_sake_of_one_who_has_fallen():
    fight = Fight("BaC", "gloom", a=SWORD, B=SWORD, C=SWORD)
    fight("set C wounds 0", "start", "damage C 40")
    while "a" not in fight.ready:
        fight("next")
    assert not any("sweep" in line for line in fight("suggest a")["lines"])


def test_a_sweep_that_was_shown_is_dropped_once_an_ally_has_come_into_it():
    fight = Fight("BaC .d.", "gloom", a=SWORD, B=SWORD, C=SWORD, d=SWORD)
    fight("start")
    while "a" not in fight.ready:
        fight("next")
    id = fight.game.who("a").id
    sweep = TakeOffer(id, "attack:0", fight.game.who("B").id, variant="sweep")
    fight.session.do(PlayTurn((id,), (Suggestion(id, ((sweep,),), ()),)))
    assert "Sweep" not in fight.log and "a, Sword at" in fight.log


def test_it_doesnt_risk_a_long_shot_that_could_fell_a_friend():
    sling = {"attacks": arms(("Sling", "1d4", {"range": 40})), "temperament": "archer"}
    fight = on_its_turn("a.....Bd ........ ......C.", a=sling, B=SWORD | {"ac": 19}, d=SWORD | {"hp": 2})
    fight("damage B 39")
    assert "attack C" in played(fight)[0]


@pytest.mark.parametrize("rules", ["skirmish", "dnd5e", "pf2e", "frames"])
@pytest.mark.parametrize(
    ("grid", "door"),
    [
        ("aa..#.... aa....... ....#...B", False),
        ("aa..######.. aa.......... ....######.B", False),
        ("aa..#### aa.....B ....####", False),
        ("aa....... aa....... ........B", True),
    ],
)
def test_a_big_one_squeezes_through_to_its_enemy(rules, grid, door):
    wall = [((4, y), (4, y + 1), "door" if y == 1 else "wall") for y in range(3)]
    fight = Fight(grid, rules, walls=wall * door, a=SWORD, B=SWORD | {"hp": 900})
    fight("start a=30 B=1")
    for _ in range(4):
        played(fight)
        fight("next", "next")
    assert "a, Sword at B" in fight.log


@pytest.mark.parametrize(("gap", "lunges"), [(2, True), (9, False)])
def test_it_uses_a_legendary_lunge_only_where_that_gets_it_to_an_enemy(gap, lunges):
    lunge = {
        "name": "Lunge",
        "like": "legendary",
        "effects": [{"add": "free to move", "level": 15}, {"allow": ["Sword"]}],
    }
    fight = Fight("a" + "." * gap + "B", "dnd5e", a=SWORD | {"legendary_actions": 3, "abilities": [lunge]}, B=SWORD)
    fight("start B=30 a=1")
    assert any("lunge" in line for line in fight("suggest a")["lines"]) == lunges


def test_it_finishes_the_last_enemy_sooner_than_heal_a_friend_who_still_stands():
    priest = SWORD | {"side": "party", "spells": ["Cure Wounds"], "spell_slots": [2], "spell_mod": 3}
    brute = {"hp": 1, "ac": 21, "attacks": arms(("Maul", "2d6", {"bonus": 5}))}
    fight = on_its_turn("Bac", "dnd5e", a=priest, c=brute)
    fight("damage B 38")
    assert "attack c" in fight("suggest a")["lines"][0]


@pytest.mark.parametrize(("gap", "spreads"), [(3, True), (9, False)])
def test_one_in_melee_spreads_out_only_from_a_bomber_that_has_the_range(gap, spreads):
    bomb = {"attacks": arms(("Bomb", "2d6", {"range": 30, "shape": "blast", "feet": 5}))}
    rows = ["...." + "." * gap + ".", ".BCa" + "." * gap + "d", "...." + "." * gap + "."]
    fight = Fight(" ".join(rows), "crawler", a=SWORD, B=SWORD, C=SWORD, d=bomb)
    fight("start", "attack a C", "next")
    assert any("Spreads out" in line for line in fight("suggest C")["why"]) == spreads
