"""What a GM makes in the editor, with no file to hand, then plays as it was described."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from tests.sketches import sketch
from tests.ui.gm.creatures.test_abilities_page import ATTACKS, edit, save, tick, words
from vtt.errors import Refusal
from vtt.model.stats import field_value
from vtt.rules.conditions import ConditionRule
from vtt.rulesets import compendium

GRID = "Ab...... .c...... ........ ........"
BODY, STATS = 0, 1
STOUT = {"hp": 100, "ac": 10}


def arena(gm, **own):
    gm.open(sketch(GRID, "dnd5e", A=STOUT | own, b=STOUT, c=STOUT))


def new(gm, form, name, **own):
    arena(gm, **own)
    edit(gm, form)
    gm.push("Add ability")
    gm.type(name)


def bundled(gm, *searches):
    gm.push("Pick bundled…")
    gm.wait()
    for text in searches:
        gm.type(text)


def listed(gm):
    rows = gm.find("Bundled abilities")
    return {rows.topLevelItem(n).text(0): rows.topLevelItem(n).text(2) for n in range(rows.topLevelItemCount())}


def test_spells_are_picked_one_after_another_and_cast_with_slots(gm, form):
    arena(gm)
    edit(gm, form)
    bundled(gm, "magic mis\n", "fireball\n", "fireball\n")
    assert "has Fireball already" in form.words("Stat block")
    gm.key("Esc")
    assert "no slot" in form.words("Stat block")
    form.fill("Slots of level 3", "2")
    assert "no slot" not in form.words("Stat block")
    save(gm, form)
    spells = compendium.gathered(compendium.bundle("dnd5e", name) for name in ("Magic Missile", "Fireball"))
    assert (gm.who("A").abilities, gm.who("A").slots) == (spells.abilities, (0, 0, 2))
    gm.line('use A "Magic Missile" b')
    assert gm.who("b").hp <= 100 - 5 * 2


def test_the_bundled_list_is_searched_by_class_and_level_and_marks_what_is_left_to_the_gm(gm, form):
    arena(gm)
    edit(gm, form)
    bundled(gm, "wizard level 3")
    found = listed(gm)
    assert (found["Fireball"], found["Clairvoyance"]) == ("runs whole", "left to you")
    assert found.keys().isdisjoint(("Spirit Guardians", "Web"))
    form.fill("Search the bundled abilities", "rogue 5")
    assert {"Sneak Attack", "Uncanny Dodge"} <= listed(gm).keys() and "Evasion" not in listed(gm)


@pytest.mark.parametrize("part", ["abilities", "forms"])
def test_what_a_bundled_one_brings_comes_along(gm, form, part):
    every = (
        (n, compendium.bundle("dnd5e", n, s)) for s in ("spells", "features") for n in compendium.names("dnd5e", s)
    )
    name, bundle = next((n, each) for n, each in every if len(getattr(each, part)) > (part == "abilities"))
    arena(gm)
    edit(gm, form)
    bundled(gm, f"{name}\n")
    save(gm, form)
    assert (gm.who("A").abilities, gm.who("A").forms) == bundle


def test_a_bundled_spell_is_made_into_another(gm, form):
    arena(gm, spell_dc=15)
    edit(gm, form)
    bundled(gm, "hold person\n")
    gm.push("Done")
    form.fill("Ability name", "Daze")
    tick(gm, "At will")
    form.pick("Condition", "Stunned")
    save(gm, form)
    assert gm.who("A").abilities["daze"].conditions == {"stunned": ConditionRule(repeat=("turn_end",))}
    gm.line("use A Daze b dice 14")
    assert gm.who("b").has("stunned") and gm.who("A").has("concentrating")


def test_senses_and_defences(gm, form):
    arena(gm, immune=["poisoned", "poison"], resist=["cold"])
    edit(gm, form, page=BODY)
    assert (gm.find("Immune to").text(), gm.find("Immune to conditions").text()) == ("poison", "poisoned")
    form.fill("Blindsight", "30")
    form.pick("Add a defence with a proviso", "Resists … unless …")
    form.fill("Damage under the proviso", "slashing, peircing")
    assert '"peircing"' in form.words("Stat block")
    form.fill("Damage under the proviso", "slashing")
    gm.find("Unless it is").actions()[0].trigger()
    gm.choose("silvered")
    save(gm, form)
    a = gm.who("A")
    assert (a.senses, a.resist) == ({"blindsight": 30}, ("cold", "slashing unless silvered"))
    assert a.immune == ("poisoned", "poison")
    gm.line("damage A 10 slashing")
    assert gm.who("A").hp == 95


def test_skills_are_folded_and_what_is_derived_is_left_out(gm, form):
    arena(gm, stealth=4)
    edit(gm, form, page=STATS)
    assert not gm.shows("Arcana") and "Stealth 4" in form.words("Stat block")
    gm.push("Skills")
    form.fill("Arcana", "6")
    assert not gm.shows("Cantrip dice")
    save(gm, form)
    assert gm.who("A").fields["arcana"] == 6


def test_a_venomous_spear(gm, form):
    arena(gm, attacks=[{"name": "Spear", "damage": "3", "range": 20}])
    edit(gm, form, page=ATTACKS)
    tick(gm, "Melee too")
    form.fill("More damage on a hit", "4")
    form.fill("Type of more damage on a hit", "Poison")
    form.pick("Add an effect", "Call for a save")
    form.pick("Which save", "Con save")
    form.fill("DC of the save", "13")
    form.pick("If it fails, add", "Give a condition")
    form.pick("Condition", "Poisoned")
    form.pick("Add to the condition", "The save is repeated")
    form.pick("Repeated save", "Con save")
    save(gm, form)
    gm.line("attack A b dice 10 12", "attack A c dice 10 13")
    assert [(gm.who(n).hp, [(c.name, c.dc) for c in gm.who(n).conditions]) for n in "bc"] == [
        (93, [("poisoned", 13)]),
        (93, []),
    ]


def test_a_multiattack_follows_a_renamed_attack_and_misses_a_removed_one(gm, form):
    arena(gm, attacks=[{"name": "Claw", "damage": "1"}, {"name": "Bite", "damage": "1"}])
    edit(gm, form, page=ATTACKS)
    gm.push("Multiattack…")
    form.pick("Add an attack", "Bite")
    form.tab(ATTACKS)
    form.fill("Attack name", "Talon")
    save(gm, form)
    gm.line("start A=20 b=10 c=5", "attack A b with Talon", "attack A b with Bite", "attack A b with Talon")
    with pytest.raises(Refusal):
        gm.line("attack A b with Talon")
    edit(gm, form, page=ATTACKS)
    gm.push("Remove the attack")
    gm.push("Save")
    assert 'no attack or ability called "Talon"' in form.words("Stat block")


def test_a_net_that_recharges_holds_until_its_victim_breaks_free(gm, form):
    new(gm, form, "Net")
    form.pick("Recharge", "on 5 to 6")
    form.pick("Roll", "Target rolls Dex save")
    form.fill("Ability's DC", "14")
    form.pick("Add an effect", "Give a condition")
    form.pick("Condition", "Restrained")
    form.pick("Add to the condition", "An action breaks free")
    form.fill("DC to end it", "12")
    save(gm, form)
    gm.line("use A Net b dice 13", 'use b "Break Free" dice 11')
    assert gm.who("b").has("restrained") and gm.line("show A")["uses"]["net"] == 0
    gm.line('use b "Break Free" dice 12')
    assert not gm.who("b").has("restrained")


def test_a_condition_of_its_own_for_several(gm, form):
    new(gm, form, "Rust", con_mod=3)
    form.fill("Uses", "con_mod")
    form.pick("Target", "A creature")
    form.fill("How many targets", "2")
    form.pick("Add an effect", "Give a condition")
    form.pick("Condition", "One of its own:")
    assert "Give its condition a name" in form.words("Stat block")
    form.fill("Name of the condition", "Rusted")
    form.pick("Add to the condition", "A stat changes")
    form.fill("Change of the stat", "-2")
    save(gm, form)
    gm.line("use A Rust b c")
    assert [field_value(gm.game.rules, gm.who(name), "ac") for name in "Abc"] == [10, 8, 8]
    assert gm.line("show A")["uses"]["rust"] == 2
    edit(gm, form)
    form.fill("Name of the condition", "pitted")
    save(gm, form)
    assert list(gm.who("A").abilities["rust"].conditions) == ["pitted"]
    edit(gm, form)
    gm.push("Remove the effect")
    save(gm, form)
    assert not gm.who("A").abilities["rust"].conditions


def test_a_trait(gm, form):
    new(gm, form, "Knit", hp=50, max_hp=100, attacks=[{"name": "Club", "damage": "1"}])
    form.pick("When it is used", "Always, as a trait")
    form.pick("Add to the trait", "Effects as its turn starts")
    form.pick("Add an effect as its turn starts", "Heal")
    form.fill("Healing", "5")
    form.pick("Add to the trait", "A bonus or penalty to rolls")
    form.fill("Bonus", "3")
    save(gm, form)
    gm.line("start A=20 b=10 c=5", "attack A b dice 7")
    assert (gm.who("A").hp, gm.who("b").hp) == (55, 99)


def test_a_parry(gm, form):
    new(gm, form, "Parry")
    form.pick("When it is used", "When an attack hits it")
    form.fill("Guard", "3")
    save(gm, form)
    gm.line("start b=20 A=10 c=5", "attack b A dice 10", "answer parry")
    assert gm.who("A").hp == 100 and gm.who("A").pools["reaction"] == 0


def test_an_aura_that_stays_and_spares_allies(gm, form):
    new(gm, form, "Reek")
    form.pick("Target", "An area")
    form.pick("Shape", "Burst")
    form.pick("Whom the area affects", "only enemies")
    tick(gm, "It stays on the map")
    tick(gm, "As it appears")
    form.fill("Ability's damage", "4")
    save(gm, form)
    gm.line("set c side party", "start A=20 b=10 c=5", "use A Reek")
    assert gm.who("b").hp == 100
    gm.line("next", "next")
    assert [gm.who(name).hp for name in "Abc"] == [100, 96, 100]


def test_a_teleport_asks_for_a_square(gm, form):
    new(gm, form, "Blink")
    form.pick("Add an effect", "Teleport")
    assert "Make its target a square" in form.words("Stat block")
    form.pick("Target", "A square")
    form.fill("Left to the GM", "It leaves a smell of sulphur.")
    assert "sulphur" in words(gm)
    save(gm, form)
    gm.line("use A Blink at 6,3")
    assert gm.who("A").at == (6, 3)


def test_a_drain_and_a_pull(gm, form):
    new(gm, form, "Leech")
    form.pick("Target", "A creature")
    form.fill("Ability range", "30")
    form.fill("Ability's damage", "6")
    form.pick("Add an effect", "Drain hit points or a stat")
    form.pick("Add an effect", "Pull")
    save(gm, form)
    gm.line("place b 5,0", "use A Leech b")
    assert (gm.who("b").max_hp, gm.who("b").at) == (94, (3, 0))


def test_a_dc_of_ten_is_not_taken_for_the_casters_own(gm, form):
    new(gm, form, "Nudge", spell_dc=18)
    form.pick("Kind", "Spell")
    form.pick("Roll", "Target rolls Str save")
    form.fill("Ability's DC", "10")
    form.fill("Ability's damage", "4")
    save(gm, form)
    gm.line("use A Nudge b dice 10")
    assert gm.who("b").hp == 98


def test_scrolling_the_form_changes_nothing(gm, form):
    new(gm, form, "Bolt")
    box, plain = gm.find("Recharge"), Qt.KeyboardModifier.NoModifier
    turn = QPoint(), QPoint(0, -120), Qt.MouseButton.NoButton, plain, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(box, QWheelEvent(QPointF(5, 5), QPointF(5, 5), *turn))
    assert box.currentText() == "never"
