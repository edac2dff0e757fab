"""What the GM can do to a trap: from a right-click, from its card when it is noticed or goes off, or in the list."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from vtt.engine.play.areas import RemoveArea
from vtt.engine.play.traps import ArmTrap, RevealArea, SetTrap, SpringTrap
from vtt.geometry.squares import Square
from vtt.model.fight import PlacedArea, Trap
from vtt.model.record import find
from vtt.rulesets.ready_traps import trap_names
from vtt.tactics.areas.catch import area_ruling
from vtt.ui.gm.exploring.disarm_form import DisarmForm
from vtt.ui.gm.exploring.trap_tool import TrapTool
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer
from vtt.ui.theme import icon
from vtt.ui.widgets import no_mnemonic

Deed = tuple[str, Callable[[], object]]


class Traps:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._tool = TrapTool(desk, self.edit)

    def use_tool(self) -> None:
        self._desk.tools.use(self._tool)

    def edit(self, placed: PlacedArea) -> None:
        from vtt.ui.gm.exploring.trap_editor import TrapEditor

        TrapEditor(self._desk, placed).show()

    def deeds(self, placed: PlacedArea) -> list[Deed]:
        do, id, trap = self._desk.do, placed.id, placed.trap or Trap()
        deeds: list[Deed] = [("Reveal" if placed.hidden else "Hide", partial(do, RevealArea(id, placed.hidden)))]
        if trap.state != "armed":
            deeds.append(("Reset", partial(do, ArmTrap(id))))
        elif trap.disarm and self._desk.game.scene.creatures:
            deeds.append(("Roll to disarm…", partial(DisarmForm, self._desk, placed)))
        if trap.state != "disarmed":
            deeds.append(("Disarm", partial(do, ArmTrap(id, "disarmed"))))
        if trap.state == "armed":
            deeds.append(("Set it off", partial(do, SpringTrap(id))))
        return [*deeds, ("Edit…", partial(self.edit, placed)), ("Remove", partial(do, RemoveArea(id)))]

    def add_entries(self, menu: QMenu, pointer: Pointer) -> None:
        desk, scene = self._desk, self._desk.game.scene
        under = [p for p in scene.areas if pointer.square in area_ruling(desk.game, p.area).squares]
        for placed in under:
            name = no_mnemonic(placed.name or f"the {placed.area.shape}")
            if placed.trap:
                menu.addSeparator()
                for text, deed in self.deeds(placed):
                    menu.addAction(f"{name}: {text}", deed)
                continue
            if placed.hidden:
                menu.addAction(f"Reveal {name}", partial(self._reveal, placed.id))
            if placed.area.at is not None and placed.owner is None:
                menu.addAction(f"Make a trap of {name}", partial(self._convert, placed))
        if not under and pointer.token is None and scene.holds(pointer.square):
            kinds = QMenu("Lay a trap here", menu)
            kinds.setIcon(icon(TrapTool.icon))
            menu.addMenu(kinds)
            for kind in trap_names():
                kinds.addAction(kind, partial(self._lay, kind, pointer.square))

    def _reveal(self, id: int) -> None:
        self._desk.do(RevealArea(id))

    def _lay(self, kind: str, at: Square) -> None:
        self._tool.kind = kind
        self._tool.lay((at,))

    def _convert(self, placed: PlacedArea) -> None:
        squares = tuple(area_ruling(self._desk.game, placed.area).squares)
        if self._desk.do(SetTrap(squares, placed.name or "Trap", Trap(), placed.ability, id=placed.id)):
            self.edit(find(self._desk.game.scene.areas, placed.id) or placed)
