"""The Share menu. Each file is written in the background, from the game as it stood."""

from functools import partial
from typing import Any, NamedTuple

from vtt.errors import FileProblem
from vtt.storage.vttmap import SUFFIX
from vtt.ui.gm.files.pickers import ask_to_write
from vtt.ui.gm.shell.actions import Action
from vtt.ui.gm.shell.desk import Desk


class _Export(NamedTuple):
    group: int
    text: str
    suffix: str
    options: dict[str, Any]  # of `sharing.share`


_EXPORTS = (
    _Export(40, "This scene as a Fivefoot map…", SUFFIX, {}),
    _Export(40, "Player-safe copy of this scene…", SUFFIX, {"audience": "players"}),
    _Export(40, "Universal VTT, for other tools…", ".dd2vtt", {}),
    _Export(41, "Picture of the GM's map…", ".png", {}),
    _Export(41, "Picture of the players' map…", ".png", {"audience": "players"}),
    _Export(42, "Print at table scale on A4…", ".pdf", {"audience": "table", "paper": "A4"}),
    _Export(42, "Print at table scale on Letter…", ".pdf", {"audience": "table", "paper": "Letter"}),
)


def install(desk: Desk) -> None:
    for export in _EXPORTS:
        desk.actions.add(Action("File/Share", export.text, partial(_share, desk, export), group=export.group))


def _share(desk: Desk, export: _Export) -> None:
    from vtt.ui.sharing import share

    game, own = desk.game, desk.session.path
    # A scene's name is the GM's own, and may say what is in it.
    for_players = export.options.get("audience") == "players"
    name = "Players' map" if for_players else game.scene.name[:48] + (" (scene)" if export.suffix == SUFFIX else "")
    path = ask_to_write(desk.window, export.text.rstrip("…"), name, export.suffix)
    if path is None:
        return
    if own and own.resolve() == path.resolve():
        raise FileProblem(f"{path.name} is the open game's own file. Share it under another name.")
    desk.session.inputs.protect(path, game)
    desk.jobs.run(
        f"Writing {path.name}",
        lambda progress: share(game, path, progress=progress, **export.options),
        lambda lost: desk.toasts.show("\n• ".join((f"Wrote {path.name} in {path.parent}.", *lost)), stay=bool(lost)),
    )
