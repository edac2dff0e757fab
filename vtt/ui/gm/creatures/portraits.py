"""Any picture as a token."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QPixmap

from vtt.engine.creatures.roster import EditCreature
from vtt.errors import VttError
from vtt.importers.common.beside import read_file
from vtt.model.creature import Creature
from vtt.model.record import find
from vtt.pictures.decoding import decode, encode, picture_size
from vtt.pictures.formats import picture_format
from vtt.pictures.turning import upright
from vtt.ui.board.tokens.seats import token_icon
from vtt.ui.gm.importing.sources import Source, sources_in
from vtt.ui.gm.play.pointing import creature_at
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer
from vtt.view.board import Picture, TokenView

_SIDE = 512


def face(creature: Creature, picture: bytes | None, size: int) -> QPixmap:
    token = TokenView(0, (0, 0), 1, creature.name, creature.side, icon=creature.icon)
    return token_icon(replace(token, picture=Picture(creature.picture, picture)) if picture else token, size)


def portrait(data: bytes) -> bytes:
    """Its middle square, small enough to keep in every game that the creature joins."""
    data = upright(data)
    width, height = picture_size(data)
    image = decode(data, _SIDE * max(width, height) // max(1, min(width, height)))
    side = min(image.width(), image.height())
    square = image.copy((image.width() - side) // 2, (image.height() - side) // 2, side, side)
    return encode(square, "png") if square.hasAlphaChannel() else encode(square, "jpeg", 90)


def load_portrait(
    desk: Desk, source: Source, done: Callable[[bytes], object], failed: Callable[[VttError], object] | None = None
) -> None:
    if isinstance(source, Path):
        desk.session.inputs.add(source)
    desk.jobs.run(
        "Making a token",
        lambda progress: portrait(read_file(source) if isinstance(source, Path) else source.data()),
        done,
        failed=failed,
    )


def picture_in(mime: QMimeData) -> Source | None:
    """The one picture that a drop holds, told by its content."""
    sources = sources_in(mime)
    if len(sources) != 1:
        return None
    source = sources[0]
    if not isinstance(source, Path):
        return source if not isinstance(source.content, bytes) or picture_format(source.content) else None
    try:
        if not source.is_file():
            return None
        with source.open("rb") as file:
            return source if picture_format(file.read(64)) else None
    except OSError:
        return None


def drop_on_token(desk: Desk, mime: QMimeData, pointer: Pointer | None) -> bool:
    creature = creature_at(desk.game.scene, pointer) if pointer else None
    if creature is None or (source := picture_in(mime)) is None:
        return False

    def wear(picture: bytes) -> None:
        now = find(desk.game.scene.creatures, creature.id)
        if now and now.name == creature.name and desk.do(EditCreature(now, picture)):
            worn = desk.game

            def as_map(path: Path) -> None:
                if desk.game is worn:
                    desk.session.undo()
                desk.open_path(path)

            choices = [("Open it as a map", lambda: as_map(source))] if isinstance(source, Path) else []
            desk.toasts.show(f"{now.name} has a new picture.", *choices, key="portrait")

    load_portrait(desk, source, wear)
    return True
