"""Bundled creatures and spells in play. The figures are worked out from the SRD."""

from tests.fights import Fight, arms

HERO = {"hp": 100, "ac": 14}
SWORD = {"attacks": arms(("Sword", "1d8", {"bonus": 5, "damage_type": "slashing"}))}


def caster(*spells, **more):
    figures = {"level": 5, "spell_dc": 15, "spell_attack": 7, "spell_mod": 4, "spell_slots": [4, 3, 2]}
    return HERO | figures | {"spells": list(spells)} | more


def fight(grid, **tokens):
    """Turns go in alphabetical order."""
    keys = sorted({key for key in grid if key.isalpha()}, key=str.lower)
    begun = Fight(grid, "dnd5e", **dict.fromkeys(keys, HERO) | tokens)
    begun("start " + " ".join(f"{key}={30 - place}" for place, key in enumerate(keys)))
    return begun


def test_wolves_hunt_better_in_a_pack_and_their_bite_fells():
    pack = fight("aBc", a={"from": "Wolf"}, c={"from": "Wolf"})
    assert pack("odds a B")["chance"] == 0.7975  # +4 against 14, twice
    pack("condition c stunned", "attack a B dice 15 3")
    assert (pack.hp("B"), pack.conditions("B")) == (95, {"prone"})


def test_each_part_of_a_blow_meets_its_own_defence():
    duel = fight("aaB aa.", a={"from": "Young Red Dragon"}, B=HERO | {"resist": ["fire"]})
    duel("attack a B dice 15 3 3 3")
    assert duel.hp("B") == 100 - 12 - 1


def test_a_breath_takes_the_whole_action_and_comes_back_on_a_five():
    duel = fight("aa.B aa..", a={"from": "Young Red Dragon"}, B={"hp": 999})
    duel('use a "Fire Breath" toward 3.5,0.5')
    duel.refuses("attack a B", "no Action")
    duel("next", "next dice 4")
    duel.refuses('use a "Fire Breath" toward 3.5,0.5', "recharge")
    duel("next", "next dice 5")
    assert duel("show a")["uses"]["fire breath"] == 1


def test_a_multiattack_buys_only_the_attacks_that_it_names():
    duel = fight("aaB aa.", a={"from": "Brown Bear"})
    duel("attack a B with Claw dice 2")
    duel.refuses("attack a B with Claw", "no Action")
    duel("attack a B with Bite dice 2")
    duel.refuses("attack a B with Bite", "no Action")


def test_a_troll_gets_up_again_unless_it_has_been_burnt():
    duel = fight("Abb .bb", b={"from": "Troll"})
    duel("damage b 200 piercing", "next")
    assert (duel.hp("b"), duel.ready) == (15, ["Troll"])
    duel("next", "damage b 15 fire", "next")
    assert "dead" in duel.conditions("b")


def test_darts_are_dealt_round_their_targets_and_a_higher_slot_adds_one():
    duel = fight("A..bc", A=caster("Magic Missile"))
    duel('use A "Magic Missile" b c level 2 dice 1 2 3 4')
    assert [duel.hp("b"), duel.hp("c"), duel("show A")["spell_slots"]] == [94, 92, [4, 2, 2]]


def test_one_slot_a_turn_but_a_cantrip_too():
    duel = fight("AB.c", A=caster("Healing Word", "Magic Missile", "Fire Bolt"))
    duel("damage B 100", 'use A "Healing Word" B dice 3 3')
    assert (duel.hp("B"), duel.conditions("B")) == (10, {"prone"})
    duel.refuses('use A "Magic Missile" c', "already spent a spell slot")
    duel('use A "Fire Bolt" c dice 15 4 5')
    assert duel.hp("c") == 91


def test_a_hold_is_saved_against_at_the_casters_dc_and_then_frees_its_concentration():
    duel = fight("A..b", A=caster("Hold Person"))
    duel('use A "Hold Person" b dice 14', "next", "next dice 14")
    assert (duel.conditions("A"), duel.conditions("b")) == ({"concentrating"}, {"paralyzed"})
    duel("next", "next dice 15")
    assert duel.conditions("A") == duel.conditions("b") == set()


def test_concentration_is_rolled_against_half_the_damage_and_takes_its_spell_with_it():
    duel = fight("ABc", A=caster("Bless"), B=HERO | SWORD)
    duel("use A Bless A B")
    assert duel("odds B c")["chance"] == 0.725  # +5 against 14 is 0.6, and the d4 adds 2.5 in 20
    duel("damage A 30 dice 11 4")
    assert duel.conditions("B") == {"blessed"}
    duel("damage A 30 dice 10 4")
    assert duel.conditions("A") == duel.conditions("B") == set()


def test_guardians_spare_allies_slow_foes_and_strike_once_a_turn():
    duel = fight("BA.......c", A=caster("Spirit Guardians"))
    duel('use A "Spirit Guardians"', "next", "next", "move c 4,0 dice 3 3 3 3")
    assert (duel.hp("B"), duel.hp("c"), duel("show c")["speed"]) == (100, 91, 15)
    duel("next", "move A 2,0")
    assert duel.hp("c") == 91


def test_guardians_strike_those_whom_they_are_carried_to():
    duel = fight("A......b", A=caster("Spirit Guardians"))
    duel('use A "Spirit Guardians"', "move A 4,0 dice 3 3 3 3")
    assert duel.hp("b") == 91


def test_shield_is_offered_only_when_it_would_turn_the_hit_and_stops_darts():
    duel = fight("aBc", a=HERO | SWORD | {"attacks_per_action": 3}, B=caster("Shield"), c=caster("Magic Missile"))
    duel("attack a B dice 14 3")
    assert (duel.hp("B"), duel.options) == (97, None)
    duel("attack a B dice 13", "answer shield", "attack a B dice 13")
    assert (duel.hp("B"), duel.options) == (97, None)
    duel("next", "next", 'use c "Magic Missile" B', "answer shield")
    assert (duel.hp("B"), duel("show B")["spell_slots"]) == (97, [2, 3, 2])


def test_a_smite_is_chosen_after_the_hit_and_doubles_with_it():
    duel = fight("Ab", A=caster("Divine Smite") | SWORD, b=HERO | {"type": "undead"})
    duel("attack A b dice 20" + " 1" * 10)
    assert duel.options == ["divine_smite", "divine_smite@2", "divine_smite@3", "decline"]
    duel("answer divine_smite@2")
    assert duel.hp("b") == 100 - 2 * (1 + 3 + 1)


def test_sneak_attack_comes_once_a_turn_and_uncanny_dodge_halves_a_hit():
    dagger = arms(("Dagger", "4", {"bonus": 9, "tags": ["finesse"]}))
    rogue = HERO | {
        "level": 5,
        "attacks_per_action": 2,
        "attacks": dagger,
        "features": ["Sneak Attack", "Uncanny Dodge"],
    }
    duel = fight("AbC", A=rogue, b=HERO | SWORD)
    duel("attack A b dice 10 1 2 3", "attack A b dice 10", "next", "attack b A dice 15 7", "answer uncanny_dodge")
    assert (duel.hp("b"), duel.hp("A")) == (100 - 10 - 4, 97)


def test_fog_hides_who_is_in_it_and_behind_it_until_it_is_dismissed():
    duel = fight("A......b......c", A=caster("Fog Cloud"))
    duel('use A "Fog Cloud" at 7,0')
    assert not duel("sees A b")["sees"] and not duel("sees A c")["sees"]
    duel("do A dismiss")
    assert duel("sees A c")["sees"]


def test_a_web_is_difficult_holds_who_enters_and_can_be_broken():
    duel = fight("A.......b ......... ......... .........", A=caster("Web"))
    duel("use A Web at 5,2", "next")
    assert duel("route b 5,0")["feet"] == 25
    duel("move b 5,0 dice 3")
    assert (duel.at("b"), duel.conditions("b")) == ((6, 0), {"restrained"})
    duel('use b "Break Free" dice 15')
    assert duel.conditions("b") == set()


def test_a_spiritual_weapon_strikes_at_once_and_then_flies_to_the_next():
    duel = fight("A.....b....c....d", A=caster("Spiritual Weapon"))
    duel('use A "Spiritual Weapon" at 5.5,0.5', 'use A "Spiritual Strike" b dice 15 3', *["next"] * 4)
    duel.refuses('use A "Spiritual Strike" c', "reaches 25 ft")
    duel('use A "Move the Weapon" 9,0', *["next"] * 4, 'use A "Spiritual Strike" c dice 15 3')
    assert duel.hp("b") == duel.hp("c") == 93


def test_a_misty_step_provokes_nobody_and_ends_a_grapple():
    duel = fight("Ab.....", A=caster("Misty Step"))
    duel("condition A grappled from b", 'use A "Misty Step" at 6,0')
    assert (duel.at("A"), duel.conditions("A"), duel.options) == ((6, 0), set(), None)


def test_legendary_actions_come_one_after_each_other_turn():
    lash = {"name": "Lash", "like": "legendary", "attack": "melee", "weapon": "Sword"}
    duel = fight("aB CD E.", a=HERO | SWORD | {"abilities": [lash, "Legendary Resistance"]})
    duel.refuses("use a Lash B", "its turn")
    for _ in range(3):
        duel("next", "use a Lash B dice 2")
        duel.refuses("use a Lash B", "in this turn|used up")
    duel("next")
    duel.refuses("use a Lash B", "used up")
    duel("next", "save a wis 30", "answer legendary_resistance")
    assert duel("show a")["uses"].items() >= {"lash": 3, "legendary resistance": 2}.items()


def test_a_zombie_may_shrug_off_a_killing_blow_but_not_a_radiant_one():
    duel = fight("Ab", b={"hp": 5, "features": ["Undead Fortitude"]})
    duel("damage b 6 dice 11")
    assert duel.hp("b") == 1
    duel("damage b 1 radiant")
    assert duel.conditions("b") == {"dead"}


def test_a_blow_can_knock_out_and_a_defence_can_yield_to_silver():
    silver = arms(("Knife", "20", {"damage_type": "piercing", "tags": ["silvered"]}))
    duel = fight("Ab", A=HERO | {"attacks": silver}, b={"hp": 15, "immune": ["piercing unless silvered or magical"]})
    duel("damage b 9 piercing")
    assert duel.hp("b") == 15
    duel("attack A b as knock_out dice 15")
    assert (duel.hp("b"), duel.conditions("b")) == (1, {"unconscious", "prone", "knocked out"})


def test_rests_give_back_what_they_should():
    party = Fight("AB", "dnd5e", A=caster("Healing Word", hp=5, max_hp=40, hit_die="1d8", con_mod=2), B=HERO)
    party('use A "Healing Word" B', "condition A exhaustion 2", "rest short", "do A hit_die dice 6")
    assert (party.hp("A"), party("show A")["spell_slots"]) == (13, [3, 3, 2])
    party("rest long")
    assert (party.hp("A"), party("show A")["spell_slots"], party.level("A", "exhaustion")) == (40, [4, 3, 2], 1)


def test_a_group_is_asked_for_a_check_with_its_conditions_counted():
    party = Fight("AB", "dnd5e", A={"perception": 5}, B={"conditions": ["poisoned"]})
    party("test party perception 15 dice 10 18 3")
    assert "A, Perception: 15 against 15, success" in party.log and "B, Perception: 3 against 15, failure" in party.log


def test_a_reaction_can_guard_a_neighbour_or_rescue_its_roll_but_not_from_further_off():
    near = {"like": "reaction", "whose": "ally", "target": "creature"}
    ward = near | {"name": "Ward", "trigger": "hit", "guard": 5}
    cheer = near | {"name": "Cheer", "trigger": "failing", "rescue": "add", "roll": "2"}
    duel = fight("aBC.D", a=SWORD, C={"abilities": [ward]}, D={"abilities": [cheer]})
    duel("attack a B dice 10 8", "answer ward", "save B wis 11 dice 10")
    assert (duel.hp("B"), duel.options) == (100, None)
    duel("force move D 3,0", "save C wis 11 dice 10", "answer cheer")
    assert "12 against 11, success" in duel.log


def test_any_spell_ends_invisibility():
    duel = fight("A.b", A=caster("Invisibility", "False Life"))
    duel("use A Invisibility A", "next", "next")
    assert "invisible" in duel.conditions("A")
    duel('use A "False Life"')
    assert "invisible" not in duel.conditions("A")


def test_a_cylinder_catches_fliers_up_to_its_height():
    flier = HERO | {"speeds": {"fly": 30}, "dex_save": -30}
    storm = caster("Ice Storm", spell_slots=[0, 0, 0, 1])
    sky = fight("A.........b.c.d", A=storm, b=flier | {"elevation": 35}, c=flier, d=flier | {"elevation": 40})
    sky('use A "Ice Storm" at 12.5,0.5 dice 1 1 1 1 1 1')
    assert [sky.hp(who) for who in "bcd"] == [94, 94, 100]


def test_an_ooze_passes_a_narrow_gap_and_bars_at_no_extra_cost():
    cellar = fight("aa#... aa.... ..#...", a={"from": "Ochre Jelly"})
    cellar("wall 5,0 5,3 bars")
    assert cellar("route a 2,1 3,0")["feet"] == 15
    assert cellar("route a 2,1 4,0")["feet"] == 20


def test_a_flying_sword_strikes_from_where_it_has_flown_to():
    sword = caster("Arcane Sword", spell_slots=[0] * 6 + [1])
    duel = fight("A......... .......... d..c.b....", A=sword)
    duel('use A "Arcane Sword" at 4,2', "next", "next", "next", "next")
    duel("use A fly_and_strike d dice 7 1 1 1 1")
    assert "14 against 14, hit" in duel.log


def test_a_beam_that_is_moved_burns_those_whom_it_passes_over():
    night = fight("A......... .....b....", A=caster("Moonbeam"), b=HERO | {"con_save": -30})
    night("use A Moonbeam at 2,1", "next", "next", "use A move_the_moonbeam at 9,1 dice 1 1")
    assert night.hp("b") == 98


def test_one_who_must_flee_takes_to_the_air_if_that_is_faster():
    bird = HERO | {"speed": 10, "speeds": {"fly": 40}, "wis_save": -30}
    duel = fight("A.b" + "." * 20, A=caster("Command"), b=bird)
    duel("use A Command b as flee", "next")
    assert duel("show b")["at"] == [17, 0]  # twice 40 ft, less 5 to take off


def test_the_temporary_hit_points_of_heroism_outlast_it():
    pair = fight("AB.......c", A=caster("Heroism"))
    pair("use A Heroism B", "next", "condition A stunned")
    assert "heroic" not in pair.conditions("B") and pair.game.who("B").temp_hp == 4


def test_sanctuary_asks_one_save_of_a_spell_however_many_darts_it_has():
    duel = fight("A..b", A=caster("Sanctuary"), b=caster("Magic Missile"))
    duel("use A Sanctuary A", "next", 'use b "Magic Missile" A A A dice 20 1 1 1')
    assert duel.hp("A") == 94
