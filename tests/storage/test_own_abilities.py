"""A creature's own abilities and forms come from files, so they are bounded like everything else."""

import pytest

from tests.fuzz.documents import png
from tests.sketches import sketch, table
from tests.storage.tampering import members, opened, rezipped
from vtt.engine.creatures.roster import AddCreature
from vtt.errors import FileProblem, Refusal
from vtt.model.creature import Creature
from vtt.model.game import picture_key
from vtt.rules.abilities import Ability, Part
from vtt.rules.effects import Heal, Together
from vtt.rulesets.loading import bundled_names
from vtt.storage import bestiary
from vtt.storage.values import check_values

BEAR = Creature(0, "Bear", picture=picture_key(png()))


def druid():
    game = sketch("A").but(pictures={BEAR.picture: png()})
    return game.with_creature(game.who("A").but(forms={"bear": BEAR}))


def test_the_picture_of_a_form_is_saved():
    assert opened(rezipped(members(druid()))).game == druid()


def test_a_form_does_without_a_picture_that_was_damaged():
    loaded = opened(rezipped(members(druid()) | {f"pictures/{BEAR.picture}": b"spoilt"}))
    assert loaded.game.who("A").forms["bear"].picture == "" and len(loaded.warnings) == 1


def test_a_library_entry_whose_form_names_a_picture_can_be_placed():
    (entry,) = bestiary.listing({"a": druid().who("A")}, "none")
    table("...").session.do(AddCreature(entry.creature, (1, 0)))


def test_forms_and_effects_nested_past_what_a_file_holds_are_refused():
    form, effect = Creature(0, "Doll"), Heal("1")
    for _ in range(40):
        form, effect = form.but(forms={"inner": form}), Together((effect,))
    for creature in (form, Creature(0, "Doll", abilities={"mend": Ability("Mend", effects=(effect,))})):
        with pytest.raises(Refusal, match="nested"):
            table("...").session.do(AddCreature(creature, (1, 0)))


def test_a_formula_must_parse_but_may_name_the_stats_of_other_rules():
    def witch(dice):
        return Creature(0, "Witch", abilities={"hex": Ability("Hex", range="anywhere", damage=(Part(dice),))})

    check_values(witch("1d6 + soul"))
    with pytest.raises(FileProblem, match=r"abilities has a mistake in hex.damage\[0\].dice"):
        check_values(witch("1d6 +"))


@pytest.mark.parametrize("rules", bundled_names())
def test_the_starter_creatures_pass(rules):
    for creature in bestiary.starters(rules).values():
        check_values(creature)


def test_an_edit_that_gives_a_creature_an_unreadable_formula_is_refused():
    session, hex = table("A").session, Ability("Hex", damage=(Part("1d6 +"),))
    with pytest.raises(Refusal, match=r"abilities has a mistake in hex.damage\[0\].dice"):
        session.save_check.require(
            session.game, session.game.with_creature(session.game.who("A").but(abilities={"hex": hex}))
        )
