"""Chosen descriptions, against what the SRD says of each."""

import pytest

from tests.sketches import sketch
from vtt.combat.rolls.plans import Plan
from vtt.model.abilities import ability_key, as_origin
from vtt.model.creature import Condition
from vtt.model.tasks import Use
from vtt.projection.turn.describing import condition_text, described, headline, in_full, supposed
from vtt.rulesets import compendium

CASTER = {"level": 5, "spell_mod": 4, "spell_slots": [4, 3, 2, 1, 1]}  # so DC 15, and +7 to hit
GAME = sketch("a.B", "dnd5e", a=CASTER)
TAM = GAME.scene.creature(1)


def spell(name, tier=0):
    game = sketch("a.B", "dnd5e", a={**CASTER, "spells": [name]})
    return Plan(game, Use(1, ability_key(name), tier=tier))


def monsters(creature, name):
    game = sketch("A..b .... ....", "dnd5e", A={"from": creature})
    attacks = [attack.name for attack in game.scene.creature(1).attacks]
    return Plan(game, Use(1, "attack", attacks.index(name)) if name in attacks else Use(1, ability_key(name)))


def written(**keys):
    return in_full(supposed(GAME, TAM, compendium.read_ability({"name": "Trick", **keys})))


def test_a_spell_in_full():
    assert in_full(spell("Fireball")) == (
        "On its turn, for an action. Level 3, with a slot. A 20-ft-radius blast at a point within 150 ft. "
        "Dex save, DC 15. Failure: 8d6 fire damage (+1d6 per higher level). Success: half damage."
    )
    assert in_full(spell("Hold Person")) == (
        "On its turn, for an action. Level 2, with a slot. Concentration, up to 1 minute. "
        "One creature (+1 per higher level) within 60 ft that the caster can see. Only if the target is a humanoid. "
        "Wis save, DC 15. Failure: the target is paralyzed. "
        "While paralyzed: it makes a DC 15 Wis save as its turn ends, and a success ends this."
    )


@pytest.mark.parametrize(
    ("name", "tier", "words"),
    [
        ("Fireball", 5, "Failure: 10d6 fire damage"),
        ("Healing Word", 2, "heals 4d4+4 HP (+2d4 per higher level)"),
        ("Magic Missile", 3, "5 separate blows"),
        ("Fog Cloud", 2, "up to 1 hour. A 40-ft-radius blast (+20 ft per higher level)"),
        ("Fire Bolt", 0, "Ranged attack: +7 to hit, range 120 ft. Hit: 2d10 fire damage."),
        ("Bless", 0, "While blessed: +1d4 on its attacks and saves"),
        ("Shield", 0, "When an attack hits it, for a reaction."),
        ("Magic Weapon", 0, "level 3 to 5, the target has a magic weapon (the amount is 2"),
        ("Ice Knife", 0, "Failure: 2d6 cold damage (+1d6 per higher level)"),
        ("Mage Armor", 0, "13 + its Dex modifier"),
        ("Web", 0, "rolls 1d20 + its Athletics against DC 15. Success: it is no longer restrained."),
        ("Divine Smite", 0, "plus 1d8 radiant damage if the target is a fiend or an undead"),
    ],
)
def test_what_a_spell_says(name, tier, words):
    assert words in in_full(spell(name, tier))


@pytest.mark.parametrize(
    ("creature", "name", "words"),
    [
        (
            "Wolf",
            "Bite",
            "+4 to hit, reach 5 ft. Hit: 1d6+2 piercing damage; if the target is Medium or smaller, it is",
        ),
        ("Young Red Dragon", "Fire Breath", "Recharge 5–6. A 30-ft cone"),
        ("Brown Bear", "Multiattack", "Bite once and Claw once"),
        ("Crocodile", "Bite", "grappled (escape DC 12)"),
        ("Zombie", "Undead Fortitude", "Con save against a DC of 5 + the damage done"),
    ],
)
def test_what_a_stat_block_says(creature, name, words):
    assert words in in_full(monsters(creature, name))


def test_the_short_forms():
    assert headline(monsters("Troll", "Rend")) == "+7, 2d6+4 slashing"
    assert headline(monsters("Young Red Dragon", "Fire Breath")) == "Dex 17, 16d6 fire, 30-ft cone"
    assert headline(spell("Magic Missile")) == "3 × 1d4+1 force"
    assert described(monsters("Troll", "Rend")) == "1d20+7 to hit, 2d6+4 slashing damage, reach 10 ft."
    assert "if the target is Medium or smaller" in described(monsters("Wolf", "Bite"))


@pytest.mark.parametrize(
    ("rounds", "words"), [(1, "1 round"), (15, "15 rounds"), (100, "10 minutes"), (4800, "8 hours")]
)
def test_time_is_told_in_the_largest_whole_unit(rounds, words):
    assert f"Lasts {words}." in written(lasts=rounds)


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        (["not target.is:undead", "not target.is:construct"], "the target is not an undead or a construct"),
        (["not self:prone or not self:blinded"], "it is not both prone and blinded"),
        (["not target.hp>=101"], "the target has 100 HP or fewer"),
        (["hp>=21", "not hp>=31"], "it has 21 to 30 HP"),
        (["not helpless", "not distance>=31"], "it can act and the target is within 30 ft"),
    ],
)
def test_facts_keep_their_logic(facts, words):
    assert f"Only if {words}." in written(requires=facts)


def test_a_sequel_and_what_higher_tiers_change():
    burst = {"area": {"shape": "burst", "feet": 5}, "save": "dex", "damage": [{"dice": "2d6", "type": "cold"}]}
    higher = {"5": {"lasts": "4800", "concentration": False}}
    text = written(
        like="spell",
        tier=3,
        attack="ranged",
        range=60,
        damage="1d10",
        concentration=True,
        lasts=10,
        higher=higher,
        then=burst,
    )
    assert "Concentration, up to 1 minute. From level 5: lasts 8 hours, with no concentration." in text
    assert (
        "Then, hit or miss: A 5-ft burst around the target, which is caught too. Dex save, DC 15. Failure: 2d6" in text
    )


def test_what_is_the_gms_comes_last():
    text = written(like="action", effects=[{"heal": "2"}], manual="It also sings.")
    assert text == "On its turn, for an action. It heals 2 HP. For the GM: It also sings."


def test_what_is_typed_in_play_is_not_given_a_figure():
    assert "regains HP equal to the number given" in written(target="number", effects=[{"heal": "number"}])


def test_a_condition_that_a_creature_has():
    def text(name, origin=None, **keys):
        condition = Condition(name, origin=origin and as_origin(spell(origin).ability), **keys)
        return condition_text(GAME.rules, TAM.but(conditions=(condition,)), condition)

    assert text("blessed", "Bless") == "+1d4 on its attacks and saves."
    assert text("prone") == GAME.rules.conditions["prone"].text
    held = text("paralyzed", "Hold Person", dc=13)
    assert held.startswith(GAME.rules.conditions["paralyzed"].text) and "DC 13 Wis save as its turn ends" in held
    assert text("a mark of the GM's") == ""


def test_a_feeble_blow_does_no_less_than_nothing():
    fists = Plan(sketch("a.B", "dnd5e", a={"str_mod": -3}), Use(1, "attack", 0))
    assert headline(fists) == "-1, 0 bludgeoning"
    assert " 0 bludgeoning" in in_full(fists)


@pytest.mark.parametrize(
    ("rounds", "words"), [("1d3*600", "1d3 hours"), ("2d4*10", "2d4 minutes"), ("1d4", "1d4 rounds")]
)
def test_a_rolled_duration_is_in_the_unit_that_it_was_given_in(rounds, words):
    assert f"for {words}" in written(effects=[{"add": "poisoned", "rounds": rounds}])


def test_words_that_trail_off_get_no_full_stop():
    assert written(manual="One creature that it can smell…").endswith("smell…")
