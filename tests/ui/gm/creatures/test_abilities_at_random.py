"""Whatever is done to the Abilities page, it either explains a mistake or saves something that can be played."""

import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QComboBox, QLineEdit, QTabWidget

from tests.sketches import sketch
from vtt.rulesets.loading import bundled_names
from vtt.storage.validation import validate

TEXTS = ("", "2", "1d6", "2d4+1", "tier", "0")


def meddle(gm, page, dice):
    kinds = (QComboBox, QComboBox, QLineEdit, QAbstractSpinBox, QAbstractButton)
    found = [w for kind in kinds for w in page.findChildren(kind) if w.isVisible() and w.accessibleName()]
    control = dice.choice([w for w in found if w.accessibleName() not in ("Remove the ability", "Ability name")])
    if isinstance(control, QAbstractSpinBox):
        QTest.keyClick(control, dice.choice((Qt.Key.Key_Up, Qt.Key.Key_Down)))
    elif isinstance(control, QComboBox):
        control.showPopup()
        control.view().setCurrentIndex(control.model().index(dice.randrange(control.count()), 0))
        QTest.keyClick(control.view(), Qt.Key.Key_Return)
    elif isinstance(control, QLineEdit):
        control.setText(dice.choice(TEXTS))
    else:
        control.click()
    gm.settle()
    if gm.shows("Search for a form"):
        gm.type("\n")


@pytest.mark.parametrize("rules", bundled_names())
def test_random_edits(gm, form, rules):
    dice = random.Random(rules)
    gm.open(sketch("Ab...... ........ ........ ........", rules, A={"max_mana": 50, "hp": 500}, b={"hp": 500}))
    gm.desk.edit_creature(gm.who("A"))
    gm.settle()
    form.tab(3)
    gm.push("Add ability")
    for _ in range(40):
        meddle(gm, gm.find("Stat block").findChild(QTabWidget).currentWidget(), dice)
    for _ in range(40):
        gm.push("Save")
        if not gm.shows("Stat block"):
            break
        assert "Not saved. Ability" in form.words("Stat block")
        listed = gm.find("Abilities")
        listed.setCurrentRow(next(n for n in range(listed.count()) if "needs a fix" in listed.item(n).text()))
        gm.push("Remove the ability")
    gm.activate()
    for ability in gm.who("A").abilities.values():
        gm.desk.select((gm.who("A").id,))
        gm.settle()
        if gm.shows(ability.label):
            gm.push(ability.label)
            gm.key("Return") if QApplication.activePopupWidget() else gm.click("b")
            gm.key("Esc")
    validate(gm.game)
