"""Where a card plays otherwise than its source, it says so."""

import pytest

from tests.importers.creatures.test_prose import SWING, card, fight, imported
from vtt.model.abilities import runs

LIST = "The newt can innately cast the following spells (spell save DC 13), requiring {}:\n{}"
NUMB = "it must succeed on a DC 12 Constitution saving throw or be paralyzed for 1 minute."


def spells(listed, components="no material components"):
    return ("traits", "Innate Spellcasting", LIST.format(components, listed))


@pytest.mark.parametrize(
    ("bite", "old"), [(SWING, True), ("Melee Attack Roll: +5, reach 5 ft. Hit: 6 (1d6 + 3) Piercing damage.", False)]
)
def test_an_older_creature_says_that_its_spells_are_the_newer_ones(bite, old):
    shown = card(fight(("Bite", bite), spells("1/day: inflict wounds")))
    assert ("2024" in shown["Inflict Wounds"], "2024" in shown.get("Yours to rule", "")) == (old, old)


def test_one_with_no_spells_says_nothing_of_editions():
    assert "2024" not in " ".join(card(fight(("Bite", SWING))).values())


def test_an_innate_cantrip_of_2014_grows_with_the_challenge():
    assert "3d10 fire" in card(fight(spells("At will: fire bolt"), cr="11"))["Fire Bolt"]


def test_a_weekly_spell_is_counted_and_one_of_a_higher_level_is_cast_there():
    newt, _ = imported(spells("1/week: fireball\n1/day: cure wounds (as 3rd level)"))
    assert (newt.abilities["fireball"].uses, newt.abilities["cure_wounds"].at_tier) == (1, 3)
    assert "1/week" in newt.abilities["fireball"].manual


@pytest.mark.parametrize(
    ("components", "tags"),
    [
        ("no material components", set()),
        ("only verbal components", {"still"}),
        ("no verbal or material components", {"silent"}),
        ("no components", {"silent", "still", "bare"}),
    ],
)
def test_a_spell_does_without_the_components_that_its_list_waives(components, tags):
    newt, _ = imported(spells("1/day: fireball", components))
    assert {"silent", "still", "bare"} & set(newt.abilities["fireball"].tags) == tags


@pytest.mark.parametrize(
    ("exception", "left"),
    [
        ("is a creature other than an elf or undead", True),
        ("is a creature that isn't an Undead or elf", True),
        ("is neither undead nor a construct", False),
        ("is a non-Undead creature", False),
    ],
)
@pytest.mark.parametrize(("kind", "numbed"), [("humanoid", True), ("undead", False)])
def test_a_save_with_an_exception_is_played(exception, left, kind, numbed):
    duel = fight(("Claw", f"{SWING}. If the target {exception}, {NUMB}"))
    duel(f"set B type {kind}", "attack a B with Claw dice 15 4" + " 2" * numbed)
    assert any(each.name == "paralyzed" for each in duel.game.who("B").conditions) is numbed
    manual = duel.game.who("a").attacks[0].rider.manual
    assert ("elf" in manual, "DC" in manual) == (left, False)


def test_an_exception_stays_in_its_sentence_if_that_is_not_played():
    rest = "If the target is a creature other than an elf, it must succeed on a DC 12 Wisdom saving throw or hiccup."
    assert imported(("Claw", f"{SWING}. {rest}"))[0].attacks[0].rider.manual == rest


@pytest.mark.parametrize(
    "whom", ["one creature within 30 feet whose name it knows", "one humanoid or beast within 30 feet"]
)
def test_whom_a_power_may_pick_is_not_taken_for_description(whom):
    text = f"The newt targets {whom}. The target must succeed on a DC 12 Wisdom saving throw or be charmed."
    assert whom in imported(("Wink", text))[0].abilities["wink"].manual


def test_a_leap_before_an_attack_is_no_range():
    text = f"The newt leaps up to 20 feet and makes a claw attack against a target. If it hits, {NUMB}"
    assert runs(imported(("Spring", text))[0].abilities["spring"]) == "no"


def test_a_push_of_up_to_some_feet_says_that_it_goes_the_whole_way():
    shown = card(fight(("Butt", f"{SWING}, and the target is pushed up to 10 feet away from the newt.")))
    assert "the whole 10 ft" in shown["Butt"]


def test_a_namesake_grants_no_more_than_its_text():
    shown = card(
        fight(
            ("traits", "Blood Frenzy", "It has advantage on melee attacks against one that lacks all its hit points."),
            ("traits", "Sunlight Sensitivity", "In sunlight it has disadvantage on attacks and to spot things."),
            ("traits", "Amorphous", "It can move through a gap as narrow as 1 inch."),
        )
    )
    assert "on its melee attacks" in shown["Blood Frenzy"] and "initiative" not in shown["Sunlight Sensitivity"]
    assert "an inch wide" in shown["Amorphous"]


def test_a_kind_among_the_weapons_may_share_their_proviso():
    assert "defences" in imported(immune="piercing, poison and slashing from nonmagical attacks")[0].abilities
    assert "defences" not in imported(immune="poison, piercing and slashing from nonmagical attacks")[0].abilities


@pytest.mark.parametrize(("when", "odd"), [("its turn", False), ("each turn", True)])
def test_an_unusual_rule_for_legendary_actions_is_admitted(when, odd):
    opening = f"The newt can take 2 legendary actions. It regains them at the start of {when}."
    newt, _ = imported(("legendary_actions", "", opening))
    assert any(when in each.manual for each in newt.abilities.values()) is odd
