"""The creatures whose rules go beyond a plain attack or save. The figures are worked out from the SRD."""

from tests.fights import Fight, arms

HERO = {"hp": 100, "ac": 14}
FRAIL = {"hp": 5, "max_hp": 50, "ac": 10}
ROOM = " ........." * 3


def armed(damage, kind="slashing"):
    return HERO | {"attacks": arms(("Sword", str(damage), {"bonus": 20, "damage_type": kind}))}


def fight(grid, **tokens):
    """Turns go in alphabetical order. A name stands for that bundled creature."""
    keys = sorted({key for key in grid if key.isalpha()}, key=str.lower)
    tables = {key: {"from": each} if isinstance(each, str) else each for key, each in tokens.items()}
    begun = Fight(grid + ROOM, "dnd5e", **dict.fromkeys(keys, HERO) | tables)
    begun("start " + " ".join(f"{key}={30 - place}" for place, key in enumerate(keys)))
    return begun


def swallowed(blow):
    duel = fight("aaaaB.... aaaa..... aaaa..... aaaa.....", a="Purple Worm", B=armed(blow))
    duel("attack a B with Bite dice 15 1 1 1", "use a Swallow B dice 2", "next")
    assert duel.conditions("B") == {"swallowed", "blinded", "restrained"}
    return duel


def test_a_worm_digests_one_who_hurts_it_too_little():
    duel = swallowed(29)
    duel("attack B a dice 15 15", "next dice 2 2 2 2 2")
    assert duel.hp("B") == 100 - 12 - 10 and "swallowed" in duel.conditions("B")


def test_a_worm_brings_up_one_who_hurts_it_enough():
    duel = swallowed(30)
    duel("attack B a dice 15 15", "next dice 9")  # +11 against 21
    assert (duel.hp("B"), duel.conditions("B")) == (88, {"prone"})


def test_climbing_out_of_a_dead_worm_takes_twenty_feet():
    duel = swallowed(1)
    duel("damage a 999", 'use B "Climb Out"')
    assert (duel.conditions("B"), duel.pools("B")["movement"]) == ({"prone"}, 10)


def test_a_crocodile_holds_one_at_a_time_and_its_grip_restrains_until_escaped():
    duel = fight("aaB...... aaC......", a="Crocodile")
    duel("attack a B dice 15 1", "next", "next", "next")
    assert duel.conditions("B") == {"grappled", "restrained"}
    duel.refuses("attack a C", "Bite")
    duel("next", "do B escape a dice 12")
    assert duel.conditions("B") == set()


def test_a_stirge_goes_with_its_victim_and_feeds_until_pulled_off():
    duel = fight("aB.......", a="Stirge")
    duel("attack a B dice 15 1", "next", "move B 4,0", "next dice 2 2")
    assert (duel.at("a"), duel.hp("B")) == ((4, 0), 100 - 4 - 4)
    duel("next", 'use B "Pull It Off"')
    assert duel.conditions("a") == duel.conditions("B") == set()


def test_a_bloodied_troll_sheds_a_limb_and_is_exhausted_until_it_heals():
    duel = fight("Abb...... .bb......", A=armed(15), b="Troll")
    duel("damage b 40 fire", "attack A b dice 15", "next")
    assert (duel.level("b", "exhaustion"), duel.hp('"Troll Limb"')) == (1, 14)
    duel("heal b 1")
    assert "exhaustion" not in duel.conditions("b")


def test_a_hydra_grows_two_heads_for_one_unless_it_is_burnt():
    for kind, heads, hp in (("slashing", 6, 184 - 25 + 20), ("fire", 4, 184 - 25)):
        duel = fight("Abbb..... .bbb..... .bbb.....", A=armed(25, kind), b="Hydra")
        duel("attack A b dice 15", "next", "next", "next", *["attack b A dice 1"] * heads)
        duel.refuses("attack b A", "no Action")
        assert duel.hp("b") == hp


def test_a_dragon_pounces_out_of_turn_and_swaps_one_rend_for_a_spell():
    duel = fight("A....bbb. .....bbb. .....bbb.", A={"hp": 999}, b="Adult Red Dragon")
    duel("use b Pounce")
    duel.refuses("move b 0,3", "turn|20 ft")
    duel("move b 2,0", "attack b A dice 1", "next", "attack b A dice 1", 'use b "Scorching Ray" A')
    duel.refuses('use b "Scorching Ray" A', "no Action")
    duel("attack b A dice 1")
    duel.refuses("attack b A", "no Action")


def test_a_sleep_breath_takes_two_failures_and_damage_wakes():
    duel = fight("a.B......", a="Brass Dragon Wyrmling")
    duel('use a "Sleep Breath" toward 3,0.5 dice 10')
    assert duel.conditions("B") == {"incapacitated"}
    duel("next", "next dice 10")
    assert duel.conditions("B") == {"unconscious", "prone"}
    duel("damage B 1")
    assert duel.conditions("B") == {"prone"}


def test_a_slowing_breath_leaves_an_action_or_a_bonus_action():
    duel = fight("aB.......", a="Copper Dragon Wyrmling")
    duel('use a "Slowing Breath" toward 3,0.5 dice 10', "next", "do B dodge")
    assert (duel.pools("B")["bonus"], duel("show B")["speed"]) == (0, 15)


def test_a_cockatrice_petrifies_at_the_second_failure():
    duel = fight("aB.......", a="Cockatrice")
    duel("attack a B dice 15 1 10")
    assert duel.conditions("B") == {"restrained"}
    duel("next", "next dice 10", "next", "next")
    assert duel.conditions("B") == {"petrified"}


def test_a_stench_reaches_only_neighbours_and_one_success_is_enough():
    duel = fight("aB.C.....", a="Ghast")
    duel("next dice 9", "next dice 1")
    assert (duel.conditions("B"), duel.conditions("C")) == ({"poisoned"}, set())
    duel("next", "next dice 10", "next", "next", "next dice 1")
    assert "poisoned" not in duel.conditions("B")


def test_a_magmin_bursts_as_it_dies():
    duel = fight("aB..C....", a="Magmin")
    duel("damage a 99 cold dice 3 3 10")
    assert (duel.hp("B"), duel.hp("C")) == (94, 100)


def test_a_phase_spider_stabilises_only_the_one_whom_it_drops():
    duel = fight("aaB...... aa.......", a="Phase Spider", B=FRAIL)
    duel("attack a B dice 15 1 1 1")
    assert {"stable", "poisoned", "paralyzed"} <= duel.conditions("B")
    duel("attack a B dice 15 15 1 1 1 1 1 1")
    assert "stable" not in duel.conditions("B")


def test_a_vampire_drinks_only_the_necrotic_part_of_its_bite():
    duel = fight("aB.......", a="Vampire")
    duel.refuses("use a Bite B", "grappled")
    duel("damage a 50", "attack a B dice 15 1 1 1", "use a Bite B dice 1 3 3 3 2")
    assert (duel.hp("a"), duel.hp("B"), duel("show B")["max_hp"]) == (195 - 50 + 9, 100 - 7 - 14, 91)


def test_a_boar_gores_harder_after_twenty_feet():
    for steps, hp, conditions in ((3, 98, set()), (4, 97, {"prone"})):
        duel = fight(f"a{'.' * steps}B".ljust(9, "."), a="Boar")
        duel(f"move a {steps},0", "attack a B dice 15 1 1")
        assert (duel.hp("B"), duel.conditions("B")) == (hp, conditions)


def test_a_werewolf_bites_only_out_of_human_shape():
    duel = fight("aB.......", a="Werewolf")
    duel.refuses("attack a B with Bite", "shape")
    duel("use a Shape-Shift as wolf", "attack a B with Bite dice 15 1 1 11")
    assert duel.conditions("B") == {"cursed"}


def test_a_marilith_parries_in_every_turn():
    sword = HERO | {"attacks_per_action": 2, "attacks": arms(("Sword", "1", {"bonus": 15}))}
    duel = fight("Acc...... Bcc......", A=sword, B=sword, c="Marilith")
    duel("attack A c dice 2", "answer parry", "attack A c dice 2", "next", "attack B c dice 2", "answer parry")
    assert duel.hp("c") == 220 - 1


def test_a_rug_chokes_its_victim_and_passes_on_half_of_each_blow():
    duel = fight("aaB...... aaC......", a="Animated Rug of Smothering", C=armed(9))
    duel("use a Smother B as wrap dice 15", "next dice 1 1", "next", "attack C a dice 15")
    assert (duel.hp("a"), duel.hp("B"), duel.level("B", "exhaustion")) == (27 - 4, 100 - 5 - 4, 1)
    duel("damage a 99")
    assert duel.conditions("B") == set()


def test_a_neighbour_can_stanch_an_infernal_wound():
    duel = fight("aBC......", a="Bearded Devil")
    duel('attack a B with "Infernal Glaive" dice 15 1 11', "next dice 6", "next", "do C assist B dice 12")
    assert (duel.hp("B"), duel.conditions("B")) == (100 - 4 - 6, set())


def test_a_phase_spider_moves_out_of_reach_on_the_other_plane():
    duel = fight("aaB...... aa.......", a="Phase Spider")
    duel('use a "Ethereal Jaunt"')
    duel.refuses("attack a B", "Ethereal")
    duel("move a 5,0")
    assert (duel.at("a"), duel.options) == ((5, 0), None)
