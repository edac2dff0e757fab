"""Playing on the map: selecting, moving, measuring, aiming and looking ahead."""

from vtt.ui.gm.play import creature_actions, warming
from vtt.ui.gm.play.area_tool import AreaTool
from vtt.ui.gm.play.lookahead import Layer
from vtt.ui.gm.play.ruler_tool import RulerTool
from vtt.ui.gm.play.select_tool import SelectTool
from vtt.ui.gm.shell.actions import Action
from vtt.ui.gm.shell.desk import Desk
from vtt.view.marks import Ring


def install(desk: Desk) -> None:
    select = SelectTool(desk)
    desk.tools.add(select, RulerTool(desk), AreaTool(desk))
    creature_actions.install(desk)
    warming.install(desk)

    def layer(text: str, key: str, which: Layer) -> Action:
        def shown() -> bool:
            return select.ahead.layer == which

        return Action(
            "View", text, lambda: select.show_layer("reach" if shown() else which), (key,), "", 5, None, shown
        )

    def ring_selection() -> None:
        desk.mark(*(Ring(c.centre, c.span / 2 + 0.03, "selected") for c in desk.selected), owner="selection")

    def explain() -> None:
        desk.explaining = not desk.explaining
        desk.toasts.dismiss("explain")
        if desk.explaining:
            text = "The players' screen explains whatever you drag, aim or point at."
            desk.toasts.show(text, ("Stop (E)", explain), stay=True, key="explain")
        desk.redraw()

    desk.selection_changed.connect(ring_selection)
    desk.changed.connect(ring_selection)
    desk.actions.add(
        layer("Threat map", "T", "threat"),
        layer("Cover map", "C", "cover"),
        Action("View", "Safest route", select.toggle_safest, ("S",), "mdi6.shield-check-outline", 5),
        Action("View", "Explain to the players", explain, ("E",), group=5, checked=lambda: desk.explaining),
    )
