"""The page that picks the game's ruleset and changes its common options."""

from functools import cache

from PySide6.QtWidgets import QDialog

from vtt.ui.gm.shell.actions import Action
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.widgets import icon_button, no_mnemonic


def install(desk: Desk) -> None:
    @cache
    def page() -> QDialog:
        from vtt.ui.gm.house_rules.page import HouseRulesPage

        return HouseRulesPage(desk)

    def show() -> None:
        page().show()
        page().activateWindow()

    def name_the_rules() -> None:
        rules = desk.game.rules
        opener.setText(no_mnemonic(f"Rules: {(rules.title or rules.name)[:40]}"))

    opener = icon_button("", "Ruleset", show, tip="Choose the ruleset, or change its options", text="Rules")
    desk.footer.addWidget(opener)
    desk.changed.connect(name_the_rules)
    desk.actions.add(Action("Fight", "Ruleset and house rules…", show, icon="mdi6.book-cog-outline", group=90))
