"""Every bundled ability and attack comes through its form as it was, and one control changes one thing.

Of those that differ only in their words and figures one is tried, and all of them under the long profile.
"""

import os
import random
import re
from functools import cache

import pytest
from msgspec import Struct
from PySide6.QtWidgets import QAbstractSpinBox, QCheckBox, QLabel, QLineEdit, QWidget
from shiboken6 import delete

from tests.sketches import sketch
from tests.ui.gm.creatures.starters import starters_abilities
from vtt.model.abilities import of_its_kind
from vtt.rules.abilities import Ability
from vtt.rulesets import compendium
from vtt.rulesets.loading import bundled_names, load_ruleset
from vtt.storage import bestiary
from vtt.ui.gm.creatures.forms.ability_form import AbilityForm
from vtt.ui.gm.creatures.forms.attack_form import AttackForm
from vtt.ui.gm.creatures.forms.pieces import Kit
from vtt.ui.gm.creatures.forms.wording import ability_words

TRIED = 4  # controls of each form
# These reach further on purpose: a name is followed wherever it is used, a type needs dice beside it, the
# condition of those in an area goes with the area, and dim light reaches as far as bright.
NOT_ONE_THING = (
    "Name of the condition",
    "Type of ability's",
    "Type of more",
    "How many times",
    "It stays",
    "Gives bright",
)
WORDS = ("label", "text", "manual", "icon", "look", "ask", "name", "type", "damage_type", "multiattack")
SLICES = [(name, 0, 1) for name in bundled_names() if name != "dnd5e"] + [("dnd5e", n, 8) for n in range(8)]


@pytest.fixture(autouse=True)
def _unstyled(qapp):
    """An earlier window's style sheet would double the time that a form takes to build."""
    qapp.setStyleSheet("")


def shape(value, key=""):
    if isinstance(value, Struct):
        return type(value), *(shape(getattr(value, field), field) for field in value.__struct_fields__)
    if isinstance(value, dict):
        return tuple((name, shape(inner)) for name, inner in value.items())
    if isinstance(value, tuple):
        return tuple(shape(inner, key) for inner in value)
    if isinstance(value, str):
        return bool(value) if key in WORDS else re.sub(r"\d+", "9", value)
    return 9 if isinstance(value, int) and value > 1 else value


def one_of_each(things, key=shape):
    if os.environ.get("HYPOTHESIS_PROFILE") == "long":
        return list(things)
    return list({key(each): each for each in things}.values())


def kit(rules, ability):
    return Kit(rules, of_its_kind(rules, ability), lambda _: "words", lambda *_: None, lambda: None, set())


@cache
def bundled_abilities(ruleset):
    sections = ("spells", "features", "traits")
    owners = [compendium.bundle(ruleset, name, each) for each in sections for name in compendium.names(ruleset, each)]
    owners += bestiary.starters(ruleset).values()
    return one_of_each({repr(ability): ability for owner in owners for ability in owner.abilities.values()}.values())


def differences(old, new, path=""):
    if old == new:
        return []
    if isinstance(old, Struct) and type(old) is type(new):
        return [d for k in old.__struct_fields__ for d in differences(getattr(old, k), getattr(new, k), f"{path}.{k}")]
    if isinstance(old, dict):
        return [d for k in old | new for d in differences(old.get(k), new.get(k), f"{path}.{k}")]
    if isinstance(old, tuple) and len(old) == len(new):
        return [d for n, pair in enumerate(zip(old, new, strict=True)) for d in differences(*pair, f"{path}.{n}")]
    return [path]


def controls(form):
    found = (w for w in form.findChildren(QWidget) if isinstance(w, QLineEdit | QAbstractSpinBox | QCheckBox))
    named = (w for w in found if w.accessibleName() and not w.accessibleName().startswith(NOT_ONE_THING))
    return [w for w in named if w.isVisibleTo(form)]


def nudge(control):
    """Gives what takes it back."""
    if isinstance(control, QCheckBox):
        control.toggle()
        return control.toggle
    if isinstance(control, QLineEdit):
        text = control.text()
        control.setText("77")
        return lambda: control.setText(text)
    value = control.value()
    control.stepBy(1 if value < control.maximum() else -1)
    return lambda: control.setValue(value)


def try_out(form, read, first, name):
    assert read() == first, name
    every = controls(form)
    for control in random.Random(name).sample(every, min(len(every), TRIED)):
        undo = nudge(control)
        assert len(changed := differences(first, read())) == 1, (name, control.accessibleName(), changed)
        undo()
        assert read() == first, (name, control.accessibleName())
    delete(form)


@pytest.mark.parametrize(("ruleset", "first", "step"), SLICES)
def test_every_ability(ruleset, first, step):
    rules = load_ruleset(ruleset)
    for ability in bundled_abilities(ruleset)[first::step]:
        form = AbilityForm(kit(rules, ability), ability, ["Bite"], lambda _: None)
        try_out(form, lambda form=form: form.ability, ability, ability.label)


@pytest.mark.parametrize("ruleset", bundled_names())
def test_every_attack(ruleset):
    rules = load_ruleset(ruleset)
    armed = [(creature, attack) for creature in bestiary.starters(ruleset).values() for attack in creature.attacks]
    for creature, attack in one_of_each(armed, lambda pair: shape(pair[1])):
        form = AttackForm(kit(rules, attack.rider or Ability()), creature, attack)
        try_out(form, lambda form=form: form.attack, attack, f"{creature.name}: {attack.name}")


@pytest.mark.parametrize("ruleset", bundled_names())
def test_a_starters_ability_is_kept_and_put_in_words_under_other_rules(ruleset):
    game, abilities = sketch("A.b", ruleset), starters_abilities()
    owner = game.who("A").but(abilities=abilities)
    game = game.with_creature(owner)
    for ability in abilities.values():
        form = AbilityForm(kit(game.rules, ability), ability, ["Bite"], lambda _: None)
        assert form.ability == ability and ability_words(game, owner, ability), ability.label
        delete(form)


@pytest.mark.parametrize(
    ("spell", "kept"),
    [("Spirit Guardians", "its choices"), ("Magic Missile", "that a guard stops it"), ("Shield", "what passes it by")],
)
def test_what_has_no_control_is_named(qtbot, spell, kept):
    rules, (ability, *_) = load_ruleset("dnd5e"), compendium.bundle("dnd5e", spell, "spells").abilities.values()
    qtbot.addWidget(form := AbilityForm(kit(rules, ability), ability, [], lambda _: None))
    assert any("kept as it is" in line.text() and kept in line.text() for line in form.findChildren(QLabel))
