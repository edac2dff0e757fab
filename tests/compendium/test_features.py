"""Class features, masteries and species traits in play. The figures are worked out from the SRD."""

from tests.compendium.test_at_the_table import HERO, caster, fight
from tests.fights import Fight, arms
from vtt.storage import bestiary


def hero(*features, weapon="Sword", tags=(), **more):
    """Level 5, with +4 in Str, and a weapon at +7 that deals 1d8+4."""
    attacks = arms((weapon, "1d8+4", {"bonus": 7, "damage_type": "slashing", "tags": list(tags)}))
    return HERO | {"level": 5, "str_mod": 4, "attacks": attacks, "features": list(features)} | more


def rogue(*features, **more):
    return hero("Sneak Attack", *features, weapon="Shortsword", tags=("finesse", "light"), dex_mod=4, **more)


def monk(*features, **more):
    figures = {"level": 5, "dex_mod": 4, "wis_mod": 3}
    return HERO | figures | {"features": ["Martial Arts", "Monk's Focus", *features]} | more


def test_cleave_strikes_a_neighbour_once_without_the_modifier():
    duel = fight("dAb ..c", A=hero("Cleave", weapon="Greataxe"))
    duel("attack A b dice 10 5")
    duel.refuses('use A "Cleaving Attack" b', "cleaving")
    duel.refuses('use A "Cleaving Attack" d', "beside")
    duel('use A "Cleaving Attack" c dice 10 5')
    assert (duel.hp("b"), duel.hp("c"), duel.conditions("A")) == (91, 95, set())


def test_graze_is_for_its_own_weapons():
    duel = fight("AbC", A=hero("Graze", weapon="Greatsword +1"), C=hero("Graze", weapon="Longsword"))
    duel("attack A b dice 2", "next", "next", "attack C b dice 2")
    assert duel.hp("b") == 96


def test_nick_moves_the_light_attack_out_of_the_bonus_action():
    thief = rogue("Nick", "Two-Weapon Fighting")
    thief["attacks"] += arms(("Dagger", "1d4+4", {"bonus": 7, "tags": ["light", "finesse"]}))
    duel = fight("Ab", A=thief)
    duel.refuses("use A Nick b with Dagger", "ready to nick")
    duel("attack A b dice 2", "use A Nick b with Dagger dice 10 3")
    assert (duel.hp("b"), duel.pools("A")["bonus"]) == (93, 1)
    duel.refuses("do A bonus_attack b", "extra attack")


def test_sap_spoils_one_attack_and_slow_never_takes_more_than_ten_feet():
    duel = fight("Ab", A=hero("Sap", "Slow", "Extra Attack", weapon="Mace", tags=["slow"]), b=hero("Extra Attack"))
    duel("attack A b dice 10 1", "attack A b dice 10 1", "next")
    assert (duel("show b")["speed"], duel("odds b A")["chance"]) == (20, 0.49)
    duel("attack b A dice 2 2")
    assert duel("odds b A")["chance"] == 0.7
    duel("next")
    assert duel("show b")["speed"] == 30


def test_vex_helps_only_the_next_attack_on_the_same_target_and_brings_sneak_attack():
    duel = fight("bAc", A=rogue("Vex"))
    duel("attack A b dice 10 1", "next", "next", "next")
    assert (duel("odds A b")["chance"], duel("odds A c")["chance"]) == (0.91, 0.7)
    duel("attack A b dice 2 10 1 2 2 2")
    assert (duel.hp("b"), duel.conditions("A")) == (100 - 5 - 11, {"vexing"})


def test_topple_and_push_are_offered_on_a_hit():
    duel = fight("Ab...", A=hero("Topple", "Push", weapon="Maul", tags=["push"]))
    duel("attack A b dice 10 1 14", "answer topple", "answer push")  # DC 15
    assert (duel.conditions("b"), duel.at("b")) == ({"prone"}, (3, 0))


def test_rage_adds_resists_and_lapses_after_an_idle_turn():
    duel = fight("Ab", A=hero("Rage", level=9))
    duel("use A Rage", "attack A b dice 10 1", "next", "damage A 9 piercing", "next", "attack A b dice 2")
    duel("next", "next")
    assert (duel.hp("b"), duel.hp("A"), duel.conditions("A")) == (92, 96, {"raging"})
    duel("next")
    assert (duel.conditions("A"), duel("show A")["uses"]["rage"]) == (set(), 3)


def test_recklessness_cuts_both_ways_and_feeds_a_frenzy():
    duel = fight("Ab", A=hero("Rage", "Reckless Attack", "Frenzy"), b=hero())
    duel("use A Rage", 'use A "Reckless Attack"', "attack A b dice 2 10 1 3 3", "next")
    assert (duel.hp("b"), duel("odds b A")["chance"]) == (100 - 5 - 2 - 6, 0.91)


def test_a_brutal_strike_trades_advantage_for_a_die_and_a_shove():
    duel = fight("Ab....", A=hero("Reckless Attack", "Brutal Strike", level=9))
    duel('use A "Reckless Attack"', 'use A "Brutal Strike"', "attack A b dice 10 1 6")
    assert (duel.hp("b"), duel.at("b"), duel.conditions("A")) == (89, (4, 0), {"reckless"})


def test_relentless_rage_gets_harder():
    duel = fight("Ab", A=hero("Rage", "Relentless Rage", level=11))
    duel("use A Rage", "damage A 100 fire dice 10")
    assert duel.hp("A") == 22
    duel("damage A 22 fire dice 14")
    assert duel.hp("A") == 0


def test_a_surge_buys_a_second_pair_of_attacks_but_no_spell():
    duel = fight("Ab", A=hero("Extra Attack", "Action Surge", spells=["Fire Bolt"]))
    duel(*["attack A b dice 2"] * 2, 'use A "Action Surge"')
    duel.refuses('use A "Fire Bolt" b', "Surge|surging")
    duel(*["attack A b dice 2"] * 2)
    duel.refuses("attack A b", "no Action")


def test_second_wind_shares_its_uses_and_a_short_rest_gives_one_back():
    party = Fight("A", "dnd5e", A=hero("Second Wind", "Tactical Mind", hp=10, max_hp=50))
    party('use A "Second Wind" dice 4', "test A athletics 15 dice 6", "answer tactical_mind dice 5")
    assert (party.hp("A"), party("show A")["uses"]["second wind"]) == (19, 1)
    party("rest short")
    assert party("show A")["uses"]["second wind"] == 2


def test_a_cunning_strike_costs_a_die():
    duel = fight("AbC", A=rogue("Cunning Strike"))
    duel("attack A b dice 10 1 6 6 14", "answer trip_strike")  # DC 15
    assert (duel.hp("b"), duel.conditions("b"), duel.options) == (100 - 5 - 12, {"prone"}, None)


def test_a_thrown_javelin_is_no_sneak_attack():
    javelin = arms(("Javelin", "3", {"bonus": 7, "range": 30, "tags": ["thrown"]}))
    duel = fight("A.bC", A=rogue(attacks=javelin))
    duel("attack A b dice 10")
    assert duel.hp("b") == 97


def test_steady_aim_roots_and_a_cunning_dash_takes_the_bonus_action():
    duel = fight("Ab", A=rogue("Steady Aim", "Cunning Action"))
    duel('use A "Steady Aim"')
    assert (duel("odds A b")["chance"], duel("show A")["speed"]) == (0.91, 0)
    duel.refuses('use A "Cunning Dash"', "Bonus")


def test_a_monk_strikes_with_its_die_and_flurries_twice():
    duel = fight("Ab", A=monk("Stunning Strike"))
    duel("attack A b dice 7 8 14", "answer stunning_strike")  # +7 against 14, 1d8+4, and DC 14
    assert (duel.hp("b"), duel("show b")["speed"], duel("odds A b")["chance"]) == (88, 15, 0.91)
    duel('use A "Flurry of Blows"', 'use A "Flurry Strike" b dice 2 7 1', 'use A "Flurry Strike" b dice 7 1')
    duel.refuses('use A "Flurry Strike" b', "Bonus")
    assert (duel.hp("b"), duel("show A")["uses"]["flurry of blows"]) == (78, 3)


def test_inspiration_is_the_bards_die_and_is_spent_on_a_failure():
    duel = fight("ABc", A=hero("Bardic Inspiration", cha_mod=3), B=hero(level=1))
    duel('use A "Bardic Inspiration" B', "save B wis 15 dice 7", "answer inspiration_die dice 8")
    assert "15 against 15, success" in duel.log and duel.conditions("B") == set()


def test_the_undead_are_seared_and_flee_until_they_are_hurt():
    cleric = caster(features=["Channel Divinity", "Sear Undead"], wis_mod=2)
    duel = fight("cAb..........", A=cleric, b=HERO | {"type": "undead"})
    duel('use A "Sear Undead" dice 3 3 14', "next", "answer no")
    assert (duel.hp("b"), duel.hp("c"), duel.conditions("b")) == (94, 100, {"frightened", "incapacitated"})
    assert duel.at("b") == (8, 0)
    duel.refuses("move b 9,0", "movement")
    duel("damage b 1")
    assert (duel.conditions("b"), duel("show A")["uses"]["turn undead"]) == (set(), 1)


def test_a_life_cleric_heals_more_and_shares_in_it():
    cleric = caster("Healing Word", features=["Disciple of Life", "Blessed Healer"])
    duel = fight("ABc", A=cleric)
    duel("damage A B 50", 'use A "Healing Word" B level 2 dice 1 1 1 1')
    assert (duel.hp("A"), duel.hp("B")) == (54, 50 + 4 + 4 + 4)


def test_an_aura_protects_within_ten_feet_while_its_paladin_can_act():
    party = Fight("A.BC", "dnd5e", A=hero("Aura of Protection", cha_mod=3))
    party("save party wis 13 dice 10 10 10")
    assert party.log.count("13 against 13") == 2
    party("condition A incapacitated", "save party wis 14 dice 10 10 10")
    assert party.log.count("10 against 14") == 3


def test_a_paladins_first_smite_takes_no_slot():
    duel = fight("Ab", A=hero("Paladin's Smite", spell_slots=[2]))
    duel("attack A b dice 10 1 2 2", "answer paladin_s_smite")
    assert (duel.hp("b"), duel("show A")["spell_slots"], duel.options) == (91, [2], None)


def test_a_quickened_spell_leaves_the_action_for_a_cantrip_only():
    duel = fight("A.b", A=caster("Fire Bolt", "Magic Missile", features=["Quickened Spell"]))
    duel('use A "Quickened Spell"', 'use A "Fire Bolt" b dice 2')
    duel.refuses('use A "Magic Missile" b', "Quickened|quickened")
    duel('use A "Fire Bolt" b dice 2')
    assert duel("show A")["uses"]["quickened spell"] == 3


def test_a_warlock_adds_to_each_beam_and_feeds_on_the_fallen():
    warlock = caster("Eldritch Blast", features=["Agonizing Blast", "Dark One's Blessing"], cha_mod=4)
    duel = fight("A...bc", A=warlock, b={"hp": 5, "ac": 5})
    duel('use A "Eldritch Blast" b c dice 19 1 19 1')
    assert (duel.hp("c"), duel("show A")["temp_hp"]) == (95, 9)


def test_a_monk_deflects_a_blow():
    duel = fight(
        "aB", a=hero(attacks=arms(("Axe", "12", {"bonus": 7, "damage_type": "slashing"}))), B=monk("Deflect Attacks")
    )
    duel("attack a B dice 10", "answer deflect_attacks dice 1")
    assert duel.hp("B") == 98


def test_an_orc_stays_up_once():
    duel = fight("Ab", A=hero("Relentless Endurance"))
    duel("damage A 110", "answer relentless_endurance")
    assert (duel.hp("A"), duel.conditions("A")) == (1, set())
    duel("damage A 5")
    assert duel.hp("A") == 0


def test_a_second_wind_lets_a_fighter_slip_away_for_nothing():
    duel = fight("bA..........", A=hero("Second Wind", "Tactical Shift"), b=hero())
    duel('use A "Second Wind"', "move A 4,0", "move A 10,0")
    assert (duel.at("A"), duel.options) == ((10, 0), None)


def test_a_rogue_withdraws_after_its_blow():
    duel = fight("Cb. .A. ... ...", A=rogue("Cunning Strike"), b=hero())
    duel("attack A b dice 10 1 1 1", "answer withdraw", "move A 1,3")
    assert (duel.hp("b"), duel.at("A"), duel.options) == (93, (1, 3), None)


def test_tactical_mind_costs_nothing_if_it_doesnt_help():
    party = Fight("A", "dnd5e", A=hero("Second Wind", "Tactical Mind"))
    party("test A athletics 15 dice 6", "answer tactical_mind dice 1")
    assert party("show A")["uses"]["second wind"] == 3


def test_a_potent_cantrip_deals_half_on_a_miss():
    duel = fight("A..b", A=caster("Fire Bolt", features=["Potent Cantrip"]))
    duel('use A "Fire Bolt" b dice 2 5 4')
    assert duel.hp("b") == 96


def test_lay_on_hands_draws_on_a_pool():
    party = Fight("AB", "dnd5e", A=hero("Lay On Hands"), B={"hp": 1, "max_hp": 50})
    party('use A "Lay On Hands" B 18', "damage A 10")
    assert party.hp("B") == 19
    party.refuses('use A "Lay On Hands" A 8', "7 left")
    party('use A "Lay On Hands" A 7')
    assert party.hp("A") == 97


def test_a_druid_takes_the_wolfs_body_and_keeps_its_own_mind():
    duel = fight("Ab", A=caster("Fire Bolt", features=["Wild Shape"], wis_mod=4))
    duel('use A "Wild Shape" as wolf')
    assert duel("show A").items() >= {"ac": 12, "wis_mod": 4, "temp_hp": 5, "speed": 40, "hp": 100}.items()
    duel.refuses('use A "Fire Bolt" b', "Wild Shape|shifted")
    duel("next", "next", 'use A "Leave the Shape"')
    assert duel("show A").items() >= {"ac": 14, "speed": 30}.items()


def test_the_dazed_do_one_thing_in_their_turn():
    duel = fight("CbA ...", A=rogue("Devious Strikes", level=14), b=hero())
    duel("attack A b dice 10 1 1 1 1 1 1 2", "answer daze", "next", "move b 1,1")
    assert duel.hp("b") == 100 - 5 - 5
    duel.refuses("attack b A", "dazed|Daze")


def test_the_dice_typed_with_a_blow_and_with_its_answer_stay_apart():
    club = {"attacks": arms(("Club", "1d10", {"bonus": 20, "damage_type": "bludgeoning"}))}
    duel = fight("aB", a=club, B=hero("Deflect Attacks", level=3))
    duel("attack a B dice 10 8", "answer deflect_attacks dice 1")
    assert duel.hp("B") == 100 - (8 - 1 - 3)


def test_a_slot_that_is_spent_on_something_else_leaves_the_turns_spell():
    duel = fight("Ab", A=caster("Magic Missile", features=["Font of Magic"]))
    duel('use A "Font of Magic"', 'use A "Magic Missile" b dice 1 1 1')
    assert (duel.hp("b"), duel("show A")["spell_slots"][0]) == (94, 2)


def test_the_starter_fighter_has_the_mastery_called_slow_and_not_the_spell():
    fighter = bestiary.starter_named("dnd5e", "Brannoch Vey")
    assert "slow_mastery" in fighter.abilities and not any(each.tier for each in fighter.abilities.values())


def test_nick_starts_with_a_weapon_that_has_that_mastery():
    blades = arms(*((name, "3", {"bonus": 20, "tags": ["light"]}) for name in ("Shortsword", "Dagger")))
    duel = fight("Ab", A=hero("Nick", attacks=blades, str_mod=0, dex_mod=0))
    duel("attack A b with Shortsword dice 10", "use A Nick b dice 10")
    assert duel.hp("b") == 94
