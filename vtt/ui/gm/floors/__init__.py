"""Links between floors: their tool, their menu, and the ways to take creatures through."""

from functools import partial

from PySide6.QtWidgets import QMenu

from vtt.engine.floors.links import EditLink, RemoveLink, RevealLink
from vtt.engine.scenes import GoToScene
from vtt.geometry.squares import centre
from vtt.model.links import Way, ways_from
from vtt.ui.gm.floors.going import GO_KEY, go_by_key, go_through, takers, way_under
from vtt.ui.gm.floors.link_tool import LinkTool
from vtt.ui.gm.shell.actions import Action
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer
from vtt.ui.widgets import no_mnemonic


def install(desk: Desk) -> None:
    def linked() -> bool:
        return bool(desk.game.links and ways_from(desk.game.links, desk.game.current))

    tool = LinkTool(desk)
    desk.tools.add(tool)
    desk.actions.add(
        Action(
            "Creature",
            "Take the stairs, or another link",
            partial(go_by_key, desk),
            (GO_KEY,),
            tool.icon,
            25,
            linked,
        )
    )
    desk.menu_builders.insert(0, partial(_add_entries, desk, tool))


def _add_entries(desk: Desk, tool: LinkTool, menu: QMenu, pointer: Pointer) -> None:
    way = way_under(desk.game, pointer)
    if way is None:
        return
    link = way.link
    for ids, name in () if way.barred else takers(desk):
        menu.addAction(no_mnemonic(f"Take {name} {way.words}"), partial(go_through, desk, way, ids))
    menu.addAction("Look at the other end", partial(_look, desk, way))
    change = (RevealLink if link.secret else EditLink)(link.but(secret=not link.secret))
    menu.addAction(
        f"Reveal the {link.kind}" if link.secret else f"Make the {link.kind} secret", lambda: desk.do(change)
    )
    menu.addAction(f"Edit the {link.kind}", partial(tool.edit, way))
    menu.addAction(f"Remove the {link.kind}", lambda: desk.do(RemoveLink(link.id)))


def _look(desk: Desk, way: Way) -> None:
    desk.do(GoToScene(way.there.scene))
    desk.canvas.reveal(centre(way.there.at))
