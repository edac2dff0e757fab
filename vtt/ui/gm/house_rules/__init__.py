"""The page that picks the game's ruleset and changes its common options."""

from functools import cache

from PySide6.QtWidgets import QDialog

from vtt.ui.gm.shell.actions import Action
from vtt.ui.gm.shell.desk import Desk


def install(desk: Desk) -> None:
    @cache
    def page() -> QDialog:
        from vtt.ui.gm.house_rules.page import HouseRulesPage

        return HouseRulesPage(desk)

    def show() -> None:
        page().show()
        page().activateWindow()

    desk.actions.add(Action("Fight", "Ruleset and house rules…", show, icon="mdi6.book-cog-outline", group=90))
