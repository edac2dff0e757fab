"""The scenes of a game: their panel and their menu entries."""

from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QMenu

from vtt.engine.creatures.party import party_elsewhere
from vtt.engine.scenes import DuplicateScene
from vtt.ui.gm.play.pointing import creature_at
from vtt.ui.gm.scenes import deeds
from vtt.ui.gm.shell.actions import Action
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer

if TYPE_CHECKING:
    from vtt.ui.gm.scenes.panel import ScenesPanel


def install(desk: Desk) -> None:
    def build() -> "ScenesPanel":
        from vtt.ui.gm.scenes.panel import ScenesPanel

        return ScenesPanel(desk)

    def panel() -> "ScenesPanel":
        opened = cast("ScenesPanel", desk.panels.open("Scenes"))
        opened.refresh()
        return opened

    def several() -> bool:
        return len(desk.game.scenes) > 1

    def offer_party(menu: QMenu, pointer: Pointer) -> None:
        scene = desk.game.scene
        if party_elsewhere(desk.game) and scene.holds(pointer.square) and not creature_at(scene, pointer):
            menu.addAction(deeds.ArrivalTool.name, lambda: deeds.bring_party(desk, pointer.square))

    desk.menu_builders.append(offer_party)
    desk.panels.add("Scenes", "mdi6.map-outline", build, 30)
    desk.actions.add(
        Action("Map", "New scene…", lambda: panel().form.unfold(), icon="mdi6.plus", group=0),
        Action("Map", "Rename the scene", lambda: panel().cards[desk.game.current].rename(), group=0),
        Action("Map", "Duplicate the scene", lambda: desk.do(DuplicateScene(desk.game.current)), group=0),
        Action("Map", "Delete the scene", lambda: deeds.delete(desk, desk.game.current), group=0, enabled=several),
        Action("Map", "Previous scene", lambda: deeds.step(desk, -1), ("PgUp",), group=5, enabled=several),
        Action("Map", "Next scene", lambda: deeds.step(desk, 1), ("PgDown",), group=5, enabled=several),
        Action(
            "Map",
            deeds.ArrivalTool.name,
            lambda: desk.tools.use(deeds.ArrivalTool(desk)),
            icon="mdi6.account-group",
            group=5,
            enabled=lambda: bool(party_elsewhere(desk.game)),
        ),
    )
