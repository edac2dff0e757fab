"""The paragraphs of a stat block: what is read from them, how it plays, and what is admitted to be unread."""

import pytest

from tests.fights import Fight, arms
from vtt.engine.command import Command
from vtt.importers.creature_summary import stat_lines
from vtt.importers.creatures import creatures_from
from vtt.importers.creatures.sheet import Paragraph, Sheet, Troubles
from vtt.model.abilities import abilities_of, runs
from vtt.model.creature import Creature
from vtt.projection.turn.sheet import entry_tip, sheet
from vtt.projection.turn.view import offers
from vtt.rulesets.loading import load_ruleset

SWING = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) piercing damage"
SHOT = "Ranged Weapon Attack: +4 to hit, range 30/90 ft., one target. Hit: 4 (1d8) piercing damage."
CONE = "The newt exhales steam in a 15-foot cone. Each creature in that area must make a DC 12 Dexterity saving throw"
HALF = ", taking 7 (2d6) fire damage on a failed save, or half as much damage on a successful one."
REPEAT = "It can repeat the saving throw at the end of each of its turns, ending the effect on itself on a success."


class _Become(Command, frozen=True):
    creature: Creature

    def run(self, draft):
        draft.game = draft.game.with_creature(self.creature)


def imported(*paragraphs, **cells):
    """A paragraph with no section is an action."""
    listed = [Paragraph(*("actions", *each)[-3:]) for each in paragraphs]
    usual = {"name": "Newt", "hp": "40", "ac": "12", "size": "Medium", "speed": "30"}
    (creature,), warnings = creatures_from([Sheet("here", usual | cells, listed)], Troubles())
    return creature, " ".join(warnings)


def keys(text):
    """Those of `vtt info`, with the damage as words."""
    found = stat_lines([imported(("Move", text))[0]])[0]["abilities"]
    return [each | {"damage": [f"{p['dice']} {p['type']}".strip() for p in each.get("damage", ())]} for each in found]


def fight(*paragraphs, grid="aB......", weapon=(), **cells):
    """On the newt's turn. B has 100 hit points, AC 10 and no bonus to any save."""
    sword = arms(("Sword", "10", {"bonus": 5, "damage_type": "slashing", **dict(weapon)}))
    duel = Fight(grid + " ........" * 3, "dnd5e", B={"hp": 100, "ac": 10, "attacks": sword})
    stand_in = next(each for each in duel.game.scene.creatures if each.key == "a")
    newt = imported(*paragraphs, **cells)[0].but(id=stand_in.id, at=stand_in.at, key="a")
    duel.session.do(_Become(newt))
    duel("start a=20 B=10")
    return duel


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Melee Attack Roll: +6, reach 10 ft. Hit: 6 (1d6 + 3) Slashing damage plus 2 (1d4) Acid damage.",
            [{"to_hit": 6, "reach": 10, "damage": ["1d6+3 slashing", "1d4 acid"], "runs": "yes"}],
        ),
        (
            "Melee Weapon Attack: +7 to hit, 15 ft., one target, 9 (2d6+2) cold.",
            [{"to_hit": 7, "reach": 15, "damage": ["2d6+2 cold"], "runs": "yes"}],
        ),
        ("Ranged Weapon Attack: -1 to hit 25/75' one target 2 (1d4) acid damage.", [{"to_hit": -1, "range": 25}]),
        ("Ranged Spell Attack: +2 to hit, range 1,200 ft. Hit: 1 fire damage.", [{"range": 1200, "runs": "yes"}]),
        ("Melee Weapon Attack: +2 to hit, reach 3 m. Hit: 1 fire damage.", [{"reach": 10, "damage": ["1 fire"]}]),
        ("Melee Weapon Attack: +2 to hit, reach 0 ft. Hit: 2 (1d4) magical fire damage.", [{"reach": 0}]),
        (
            "Melee or Ranged Attack Roll: +3, reach 5 ft. or range 30/90 ft. 5 (1d6 + 2) Cold damage.",
            [{"reach": 5, "range": 30, "damage": ["1d6+2 cold"], "runs": "yes"}],
        ),
        (
            "Melee or Ranged Weapon Attack: +3 to hit, reach 5 ft. or range 20/60 ft. Hit: 7 (2d6) piercing damage "
            "in melee or 3 (1d6) piercing damage when thrown.",
            [{"reach": 5, "damage": ["2d6 piercing"]}, {"range": 20, "damage": ["1d6 piercing"]}],
        ),
        (
            f"{SWING}, or 7 (1d8 + 3) piercing damage if used with two hands, plus 2 (1d4) fire damage.",
            [{"damage": ["1d6+3 piercing", "1d4 fire"]}, {"damage": ["1d8+3 piercing", "1d4 fire"]}],
        ),
        (f"{SWING} plus 7 (2d6) fire or cold damage.", [{"damage": ["1d6+3 piercing", "2d6"], "runs": "partly"}]),
        (f"{SWING} plus 7 (2d6) fire damage if it is night.", [{"damage": ["1d6+3 piercing"], "runs": "partly"}]),
        ("+4 to hit, 1d6+2 slashing", [{"to_hit": 4, "damage": ["1d6+2 slashing"], "runs": "partly"}]),
        ("Ranged Spell Attack: +1 to hit, range 30 ft./90 ft. Hit: The target is prone.", [{"damage": []}]),
        (CONE + HALF, [{"shape": "cone", "feet": 15, "save": "dex", "dc": 12, "damage": ["2d6 fire"], "runs": "yes"}]),
        (
            "It hurls tar at a point within 90 feet. Each creature within 15 feet of that point must succeed on a "
            "DC 11 Strength saving throw or be knocked prone.",
            [{"shape": "blast", "feet": 15, "range": 90, "conditions": ["prone"], "runs": "yes"}],
        ),
        (
            "Constitution Saving Throw: DC 15, each creature in a 10-foot-radius Sphere centered on a point the newt "
            "can see within 60 feet. Failure: 7 (2d6) Cold damage, and the target has the Blinded condition.",
            [{"shape": "blast", "feet": 10, "range": 60, "conditions": ["blinded"], "runs": "yes"}],
        ),
        (
            "All creatures within 25 feet take 3 (1d6) thunder damage, half with a DC 9 Constitution saving throw.",
            [{"shape": "burst", "feet": 25, "dc": 9, "runs": "yes"}],
        ),
    ],
)
def test_figures_are_read_in_many_wordings(text, expected):
    found = keys(text)
    assert [{key: each.get(key) for key in facts} for each, facts in zip(found, expected, strict=True)] == expected


@pytest.mark.parametrize(
    "text",
    [
        "It works a charm (spell save DC 13, +5 to hit with spell attacks).",
        "Up to three creatures within 30 feet must succeed on a DC 12 Wisdom saving throw or be charmed.",
        "Each creature in a 20-foot radius must succeed on a DC 12 Wisdom saving throw or be charmed.",
        "When struck, it wails. Each creature within 10 feet must succeed on a DC 9 Wisdom save or be deafened.",
        "It hurls a pot. Each creature within 10 feet of the pot must succeed on a DC 9 Dexterity save or be blinded.",
        "Each creature within 10 feet takes 7 (2d6) fire damage; a DC 12 Dexterity saving throw negates it.",
    ],
)
def test_what_has_no_one_reading_is_only_text_and_is_counted(text):
    newt, warnings = imported(("Move", text))
    (ability,) = newt.abilities.values()
    assert (newt.attacks, ability.manual, keys(text)[0]["runs"]) == ((), text, "no")
    assert "only text (1): Newt's Move" in warnings


@pytest.mark.parametrize(
    ("text", "admitted"),
    [
        (f"{SWING}, and the target is blinded until dawn.", "blinded until dawn"),
        (f"{SWING}. The target must succeed on a DC 12 Wisdom saving throw or dance.", "The target must succeed"),
        (f"{SWING}. If the target is wet, it is stunned.", "If the target is wet"),
        (SWING.replace("one target", "one sleeping creature"), "one sleeping creature"),
        (SWING.replace("to hit", "to hit (+9 at night)"), "+9 at night"),
        (CONE.replace("Each creature", "Each bearded creature") + HALF, "bearded"),
        (f"{CONE}{HALF} The steam puts out fires.", "puts out fires"),
        (f"It loses 5 hit points. {CONE}{HALF}", "loses 5"),
    ],
)
def test_a_clause_that_is_not_understood_is_on_the_card_and_does_nothing(text, admitted):
    duel = fight(("Move", text))
    assert any(admitted in offer.manual for offer in offers(duel.game, 1))
    assert [(each["runs"], each.get("conditions")) for each in keys(text)] == [("partly", None)]
    assert "run partly" in imported(("Move", text))[1]


@pytest.mark.parametrize(("roll", "lost"), [(11, 4 + 9), (12, 4 + 4)])
def test_a_save_after_a_hit_halves_only_its_own_damage(roll, lost):
    venom = HALF.replace("7 (2d6) fire", "8 (2d6 + 1) poison")
    duel = fight(("Bite", f"{SWING}, and the target must make a DC 12 Constitution saving throw{venom}"))
    duel(f"attack a B dice 15 1 {roll} 4 4")
    assert duel.hp("B") == 100 - lost


def test_a_poison_brings_what_goes_with_it_and_ends_with_a_later_save():
    duel = fight(
        (
            "Bite",
            f"{SWING}. The target must succeed on a DC 14 Constitution saving throw or be poisoned for 1 minute. "
            f"While poisoned in this way, the target is blinded. {REPEAT}",
        )
    )
    duel("attack a B dice 15 1 13", "next", "next dice 13")
    assert duel.conditions("B") == {"poisoned", "blinded"}
    duel("next", "next dice 14")
    assert not duel.conditions("B")


def test_a_grip_restrains_until_it_is_escaped():
    duel = fight(("Bite", f"{SWING}, and the target is grappled (escape DC 13) and restrained."))
    duel("attack a B dice 15 1", "next")
    assert duel.conditions("B") == {"grappled", "restrained"}
    duel("use B Escape a dice 13")
    assert not duel.conditions("B")


def test_a_swarm_bites_less_once_it_is_hurt():
    bites = "10 (4d4) piercing damage, or 5 (2d4) piercing damage if the swarm has half of its hit points or fewer."
    duel = fight(("Bites", f"Melee Weapon Attack: +5 to hit, reach 5 ft. Hit: {bites}"))
    duel("attack a B dice 15 4 4 4 4", "damage a 20", "next", "next", "attack a B dice 15 4 4")
    assert duel.hp("B") == 100 - 16 - 8


@pytest.mark.parametrize(
    ("text", "routines"),
    [
        ("The newt makes three attacks: one with its bite and two with its claws.", [["Bite", "Claw", "Claw"]]),
        ("It makes two claw attacks and one bite attack.", [["Claw", "Claw", "Bite"]]),
        ("The newt makes two melee attacks or one ranged attack.", [["Bite|Claw"] * 2, ["Spine"]]),
        ("The newt makes two attacks, using Bite or Spine in any combination.", [["Bite|Spine"] * 2]),
        ("The newt can use its Steam. It then makes one bite attack.", [["Steam", "Bite"]]),
        ("The newt makes two Claw attacks. It can replace one attack with a use of Steam.", [["Claw", "Claw|Steam"]]),
    ],
)
def test_multiattack_names_what_an_action_buys(text, routines):
    newt, _ = imported(("Multiattack", text), ("Bite", SWING), ("Claw", SWING), ("Spine", SHOT), ("Steam", CONE + HALF))
    found = newt.abilities["multiattack"]
    assert ([*map(list, found.multiattack)], found.manual) == (routines, "")


def test_a_multiattack_that_names_no_attack_of_its_own_is_text():
    newt, _ = imported(("Multiattack", "It makes two horn attacks."), ("Bite", SWING))
    assert runs(newt.abilities["multiattack"]) == "no"


def test_breaths_under_one_heading_share_its_recharge():
    breaths = f"The newt uses one of the following breaths.\nHot Breath. {CONE}{HALF}\nWarm Breath. {CONE}{HALF}"
    duel = fight(("Breaths (Recharge 5-6)", breaths))
    duel('use a "Hot Breath" B dice 3 3 2', "next", "next dice 4 4")
    assert duel.hp("B") == 94
    duel.refuses('use a "Warm Breath" B', "recharge")


def test_an_attack_with_uses_runs_out_even_if_it_deals_no_damage():
    duel = fight(
        ("Trip (1/Day)", "Ranged Weapon Attack: +5 to hit, range 30 ft. Hit: The target is knocked prone."),
        grid="a..B....",
    )
    duel("use a Trip B dice 5", "next", "next")
    assert (duel.hp("B"), duel.conditions("B")) == (100, {"prone"})
    duel.refuses("use a Trip B", "used up")


def test_legendary_actions_are_counted_at_their_cost():
    duel = fight(
        ("Bite", SWING),
        ("legendary_actions", "", "The newt can take 2 legendary actions, one at a time."),
        ("legendary_actions", "Snap (Costs 2 Actions)", "The newt makes a bite attack."),
    )
    duel("next", "use a Snap B dice 15 2")
    assert duel.hp("B") == 95
    duel.refuses("use a Snap B", "used up")


def test_a_parry_has_this_creatures_figure():
    duel = fight(("reactions", "Block", "The newt adds 4 to its AC against one melee attack that would hit it."))
    duel("next", "attack B a dice 10")  # 15 against 12, and then 16
    duel("answer block")
    assert duel.hp("a") == 40


def test_regeneration_has_its_figure_and_stops_for_what_the_text_names():
    text = (
        "The newt regains 3 hit points at the start of its turn. If the newt takes cold damage, this trait doesn't "
        "function at the start of the newt's next turn."
    )
    duel = fight(("traits", "Mending", text))
    duel("damage a 10 fire", "next", "next")
    assert duel.hp("a") == 33
    duel("damage a 10 cold", "next", "next")
    assert duel.hp("a") == 23


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("It has advantage on saves against magic.", "yes"),
        ("It has advantage on saves against magic, except that of witches.", "partly"),
        ("Spells deal it half their damage.", "no"),
    ],
)
def test_a_namesake_gets_the_bundled_trait_only_as_far_as_its_text_agrees(text, state):
    assert runs(imported(("traits", "Magic Resistance", text))[0].abilities["magic_resistance"]) == state


def test_a_list_of_spells_gives_the_bundled_ones_with_its_slots_uses_and_dc():
    prepared = "The newt is a 5th-level spellcaster (spell save DC 15).\nCantrips (at will): fire bolt\n"
    innate = "It can cast these spells (spell save DC 11):\n2/day each: holdperson, newtcall"
    newt, _ = imported(
        ("traits", "Spellcasting", f"{prepared}1st level (4 slots): shield\n3rd level (2 slots): fireball"),
        ("traits", "Innate Spellcasting", innate),
    )
    found = {each["name"]: each for each in stat_lines([newt])[0]["abilities"]}
    assert (newt.slots, found["Fireball"]["dc"], found["Fire Bolt"]["damage"][0]["dice"]) == ((4, 0, 2), 15, "2d10")
    assert (found["Hold Person"]["dc"], found["Hold Person"]["uses"], found["Newtcall"]["runs"]) == (11, 2, "no")


@pytest.mark.parametrize(("tags", "lost"), [([], 0), (["magical"], 10), (["silvered"], 10), (["adamantine"], 0)])
def test_a_defence_yields_to_what_its_proviso_names(tags, lost):
    duel = fight(weapon={"tags": tags}, immune="cold, slashing from nonmagical attacks that aren't silvered")
    duel("next", "attack B a dice 15")
    assert duel.hp("a") == 40 - lost


def test_a_proviso_in_a_name_is_admitted():
    newt, _ = imported(("Bite (With Three Riders)", SWING))
    assert newt.attacks[0].rider.manual == "With Three Riders."


def test_senses_come_in_and_an_aside_is_admitted():
    newt, warnings = imported(senses="blindsight 30 ft. (blind beyond that), darkvision 60 ft., passive Perception 9")
    assert (newt.senses, newt.darkvision) == ({"blindsight": 30}, 60) and "Newt's Senses" in warnings


def test_long_names_and_texts_are_not_lost():
    name, text = "Newt " * 30 + "the Last", "It waits. " * 6000 + "The end."
    newt, warnings = imported(("traits", "Patience", text), name=name)
    assert name in newt.notes and text in newt.notes and newt.abilities["patience"].manual == text
    assert "shortened" in warnings


def card(duel):
    """The words of the newt's card by section, and the tooltip of each button."""
    newt = next(each for each in duel.game.scene.creatures if each.key == "a")
    sections = sheet(duel.game, newt.id)
    tips = {e.label: " ".join(entry_tip(duel.game, e)) for each in sections for e in each.entries if e.key}
    return {each.title: each.entries[0].label for each in sections if each.entries} | tips


def test_the_card_has_hovering_and_the_passive_perception_of_the_source():
    shown = card(fight(speed="5 ft., fly 40 ft. (hover)", senses="passive Perception 18", wis="14"))
    assert (shown["Speed"], shown["Senses"]) == ("5 ft, fly 40 ft (hover)", "Passive Perception 18")
    assert "passive_perception" not in imported(senses="passive Perception 12", wis="14")[0].fields


def test_an_attack_that_runs_partly_shows_its_whole_paragraph():
    text = f"{SWING}, and the target smells of fish until it bathes."
    assert text in card(fight(("Bite", text)))["Bite"]


@pytest.mark.parametrize(
    "success",
    [
        "On a successful save the creature takes half as much damage and isn't knocked prone.",
        "On a success, the target takes half the damage and doesn't drop what it's holding.",
        "If the saving throw succeeds, then the target takes half damage and suffers no other effect.",
    ],
)
def test_half_damage_is_played_whatever_else_a_success_does(success):
    newt, _ = imported(("Steam", f"{CONE}. On a failure, the target takes 7 (2d6) fire damage. {success}"))
    assert newt.abilities["steam"].half


def test_a_heading_of_spells_may_have_a_stray_colon_or_no_break_before_it():
    text = "It casts these spells:\ncantrips: (at will): mage hand\n3/day each: sleep, fear1/day each: haste"
    spells = imported(("traits", "Spellcasting", text))[0].abilities
    assert spells["mage_hand"].at_will and [spells[key].uses for key in ("sleep", "fear", "haste")] == [3, 3, 1]


@pytest.mark.parametrize(
    ("rules", "cost"), [("skirmish", {"action": 1}), ("pf2e", {"actions": 1}), ("frames", {"frames": 2})]
)
def test_under_other_rules_a_breath_costs_what_an_attack_does(rules, cost):
    newt, _ = imported(("Steam", CONE + HALF), ("traits", "Damp", "It is always wet."))
    known = abilities_of(load_ruleset(rules), newt)
    assert (known["steam"].cost, known["damp"].cost) == (cost, {})


def test_half_damage_goes_with_the_save_that_has_the_damage():
    burn = (
        f"{CONE}. On a failure, the target takes 7 (2d6) fire damage and must succeed on a DC 11 Strength saving throw"
    )
    spared = "On a success, the target takes half the damage and doesn't sneeze."
    assert imported(("Steam", f"{burn} or sneeze. {spared}"))[0].abilities["steam"].half
    assert not imported(("Steam", f"{burn} or take 3 (1d6) cold damage. {spared}"))[0].abilities["steam"].half


def test_a_shot_that_recharges_keeps_its_long_range():
    duel = fight(("Spit (Recharge 6)", SHOT.replace("30/90", "10/30")), grid="a.....B.")
    assert "range 10 ft (long 30 ft)" in card(duel)["Spit"]
    assert duel("odds a B with Spit")["chance"] == pytest.approx(0.75**2)  # +4 against 10, with disadvantage


def test_a_ranged_attack_that_has_a_reach_too_keeps_both():
    (spit,) = imported(("Spit", SHOT.replace("range", "reach 5 ft. or range")))[0].attacks
    assert (spit.reach, spit.range, spit.long_range, spit.melee_too) == (5, 30, 90, True)


def test_the_first_row_of_a_table_is_not_taken_for_the_whole_ability():
    text = "Roll a d4. 1-2: Each creature within 10 feet must succeed on a DC 12 Wisdom saving throw or be stunned."
    assert [each["runs"] for each in keys(f"{text} 3-4: It hums.")] == ["no"]


@pytest.mark.parametrize(("more", "evades"), [("", True), (" It can't while incapacitated.", False)])
def test_a_namesake_has_a_proviso_only_if_its_text_has(more, evades):
    text = "When a Dexterity saving throw would halve damage, it takes no damage on a success, and half otherwise."
    (modifier,) = imported(("traits", "Evasion", text + more))[0].abilities["evasion"].passive.modifiers
    assert ("not helpless" not in modifier.when) == evades


def test_defences_are_known_by_their_other_spellings():
    newt, warnings = imported(
        immune_conditions="Exhausted, paralysis, poison", resist="slashing with nonmagical weapons"
    )
    assert (newt.immune, newt.resist) == (("exhaustion", "paralyzed", "poisoned"), ("slashing unless magical",))
    assert not warnings and not newt.abilities


@pytest.mark.parametrize(
    ("cell", "text", "immune"),
    [
        ("immune", "cold, level loss/sapping", ("cold",)),
        ("immune", "cold, tickling", ("cold", "tickling")),
        ("immune", "cold and slashing from", ("cold", "slashing")),
        ("ac", "12 (15 in its shell)", ()),
        ("speed", "30 ft. (50 ft. when rolling)", ()),
    ],
)
def test_what_the_head_of_a_block_says_beyond_its_figures_is_admitted(cell, text, immune):
    newt, warnings = imported(**{cell: text})
    (admission,) = newt.abilities.values()
    assert text in admission.manual and "only text (1)" in warnings and newt.immune == immune


@pytest.mark.parametrize(
    ("ac", "worn"),
    [
        ("16 (chain shirt, shield)", True),
        ("12 (Studded Leather)", True),
        ("14 (natural armor, shield)", False),
        ("12 (15 with mage armor)", False),
        ("11 (16 in plate)", False),
    ],
)
def test_it_wears_the_armour_that_its_armour_class_names(ac, worn):
    assert imported(ac=ac)[0].fields.get("armoured", False) is worn


@pytest.mark.parametrize(
    ("words", "tags"),
    [
        ("against this magic or be charmed", ("magical",)),
        ("or be magically charmed", ("magical",)),
        ("against poison or be paralyzed", ("poison",)),
        ("or be charmed", ()),
    ],
)
def test_a_save_keeps_what_it_is_against_and_the_blow_before_it_stays_plain(words, tags):
    save = f"must succeed on a DC 12 Wisdom saving throw {words} for 1 minute."
    newt, _ = imported(("Wink", f"One creature within 30 feet {save}"), ("Bite", f"{SWING}, and the target {save}"))
    (bite,) = newt.attacks
    assert (newt.abilities["wink"].tags, bite.rider.on_hit[0].tags, bite.tags, bite.rider.tags) == (tags, tags, (), ())


def test_a_multiattack_admits_that_it_cannot_keep_a_weapon_from_being_thrown():
    fork = SWING.replace("Melee", "Melee or Ranged").replace("5 ft.", "5 ft. or range 20/60 ft.")
    newt, _ = imported(("Multiattack", "The newt makes two melee attacks."), ("Fork", fork))
    assert "Fork may be used here both in melee and at range" in newt.abilities["multiattack"].manual


def test_no_shape_is_guessed_for_either_of_two_places():
    text = "Each creature within 10 feet of the gate or in a 10-foot cube above it"
    assert [each["runs"] for each in keys(f"{text} must make a DC 12 Dexterity saving throw{HALF}")] == ["no"]


def test_an_attack_is_made_by_name_though_a_legendary_action_has_that_name_too():
    duel = fight(("Bite", SWING), ("legendary_actions", "Bite", "The newt makes one bite attack."))
    duel("attack a B with Bite dice 15 4")
    assert duel.game.who("B").hp == 100 - 7
