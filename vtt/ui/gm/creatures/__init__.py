"""The creature library and the stat-block editor."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData

from vtt.engine.play.forms import ShiftShape
from vtt.model.creature import Creature
from vtt.ui.gm.shell.actions import Action
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer

if TYPE_CHECKING:
    from vtt.ui.gm.creatures.feature import Creatures

_PANEL, _ICON = "Creatures", "mdi6.paw"


def install(desk: Desk) -> None:
    @cache
    def feature() -> "Creatures":
        from vtt.ui.gm.creatures.feature import Creatures

        return Creatures(desk, _PANEL)

    def take_drop(mime: QMimeData, pointer: Pointer | None) -> bool:
        from vtt.ui.gm.creatures.portraits import drop_on_token

        return drop_on_token(desk, mime, pointer)

    def party() -> list[Creature]:
        return [creature for creature in desk.game.scene.creatures if creature.side == "party"]

    def on_one(text: str, run: Callable[[], object], icon: str) -> Action:
        return Action("Creature", text, run, icon=icon, group=25, enabled=lambda: len(desk.selection) == 1)

    desk.edit_creature = lambda creature: feature().editors.edit_token(creature)
    desk.take_creatures = lambda creatures: feature().take_in(creatures)
    desk.paste_creatures = lambda creatures, point: feature().paste(creatures, point)
    desk.take_cast = lambda arrivals, scenes: feature().take_cast(arrivals, scenes)
    desk.take_heroes = lambda arrivals, at: feature().take_heroes(arrivals, at)
    desk.find_in_library = lambda name: feature().shelf.named(name)
    desk.drop_handlers.insert(0, take_drop)
    desk.panels.add(_PANEL, _ICON, lambda: feature().build_panel(), 20)
    desk.actions.add(
        Action("Creature", "Creature library", lambda: feature().search(), ("Ctrl+L",), _ICON, 5),
        Action("Creature", "Place the party", lambda: feature().place_party(), (), "mdi6.account-group", 5),
        Action(
            "Creature",
            "Keep the party in the library",
            lambda: feature().shelf.keep(party()),
            group=5,
            enabled=lambda: bool(party()),
        ),
        on_one("Take another form…", lambda: feature().ask_form(), "mdi6.autorenew"),
        Action(
            "Creature",
            "Return to its true form",
            lambda: desk.do(ShiftShape(desk.selection[0], None)),
            group=25,
            enabled=lambda: len(desk.selection) == 1 and any(creature.true_form for creature in desk.selected),
        ),
        on_one("Summoner…", lambda: feature().ask_summoner(), "mdi6.link-variant"),
        on_one("Who has noticed it…", lambda: feature().ask_detection(), "mdi6.eye-outline"),
        Action(
            "Creature",
            "Keep in the library",
            lambda: feature().shelf.keep(desk.selected),
            icon="mdi6.bookmark-plus-outline",
            group=28,
            enabled=lambda: bool(desk.selection),
        ),
    )
