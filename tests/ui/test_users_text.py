"""What a user typed is shown as typed, wherever it turns up."""

import html
import re

import pytest
from PySide6.QtGui import Qt, QTextDocument
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QListWidget

from tests.sketches import sketch
from vtt.projection.gm.log import log_markdown

NAMES = ["<b>Orc</b>", "=1+1", "Zoë", "竜", "Salt & Pepper", "*star* [x](y) `z`"]


def as_rendered(text):
    if not Qt.mightBeRichText(text) and "<b>" not in text:
        return text
    document = QTextDocument()
    document.setHtml(text)
    return document.toPlainText()


def check_every_widget(name):
    found = 0
    for widget in QApplication.allWidgets():
        tips = [widget.toolTip()]
        if isinstance(widget, QListWidget):
            tips += [widget.item(row).toolTip() for row in range(widget.count())]
        for tip in tips:
            assert name not in html.unescape(tip) or name in as_rendered(tip), widget
        if isinstance(widget, QLabel) and name in widget.text():
            assert widget.textFormat() == Qt.TextFormat.PlainText, widget
            found += 1
        if isinstance(widget, QAbstractButton) and name in widget.text().replace("&&", "&"):
            assert name in re.sub("&(.)", r"\1", widget.text()), widget
    return found


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_as_typed_in_every_panel_and_form(gm, name):
    attacks = [{"name": name, "bonus": "20"}]
    game = sketch(
        "Ab... ..... .....", A={"name": name, "attacks": attacks}, b={"name": f"{name} too", "attacks": attacks}
    )
    gm.open(game.with_scene(game.scene.but(name=name)))
    gm.line("start b=20 A=10")
    for keys in ("1 Esc", "D Esc", "K Esc", "F2 Esc", "Space"):
        gm.activate()
        for key in keys.split():
            gm.key(key)
            assert check_every_widget(name)
    gm.drag("A", (0, 2))
    for title in gm.desk.panels.titles:
        gm.push(f"{title} panel")
        assert check_every_widget(name)


@pytest.mark.parametrize("name", [*NAMES, "1. first", "- dash", "# hash", "a_b_c", "&amp;"])
def test_a_name_stays_as_typed_in_the_exported_log(gm, name):
    gm.open(sketch("A..", A={"name": name, "dr": 1}))
    gm.line("damage A 3")
    document = QTextDocument()
    document.setMarkdown(log_markdown(gm.game))
    entry = gm.game.log[-1]
    assert name in entry.text
    assert all(text in document.toPlainText() for text in (entry.text, *entry.why))
