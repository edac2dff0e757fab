"""The `.vttmap`: a zip of `manifest.json`, `game.json` and pictures named by their hash."""

import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

from vtt import __version__, limits
from vtt.errors import FileProblem
from vtt.model.game import Game, picture_key
from vtt.model.record import Record
from vtt.storage import migrations
from vtt.storage.archive import open_archive, read_member
from vtt.storage.atomic import replacing
from vtt.storage.json_bounds import check_json_bounds
from vtt.storage.lost_pictures import without_pictures
from vtt.storage.plain import encoded, plain
from vtt.storage.stored_rules import restored_rules, stored_rules
from vtt.storage.validation import validate

SUFFIX = ".vttmap"
FORMAT = "vttmap"
OTHER_MEMBERS = 2  # than pictures

_MANIFEST, _GAME = "manifest.json", "game.json"
_MANIFEST_BYTES = 2 << 20


class Loaded(Record, frozen=True):
    game: Game
    warnings: tuple[str, ...] = ()


class _Header(msgspec.Struct):
    """The part of the manifest that no version may change."""

    format: str
    version: int


class _Manifest(_Header):
    written_by: str = ""
    pictures: tuple[str, ...] = ()
    players_copy: bool = False


# As `game.json` has it.
_StoredGame: Any = msgspec.defstruct("Game", [("rules", dict[str, Any])], bases=(Game,), frozen=True)


def save(
    game: Game, path: Path, before_replacing: Callable[[], None] | None = None, *, players_copy: bool = False
) -> None:
    """The old file stays unless the new one reads back whole and `before_replacing` doesn't raise."""

    def check(draft: Path) -> None:
        try:
            with draft.open("rb") as file, open_archive(file) as archive:
                # One picture at a time, or a save would need room for all of them twice.
                if not all(_read_picture(archive, key) for key in _read_bare_game(archive).pictures):
                    raise FileProblem("a picture came back damaged.")
        except FileProblem as error:
            raise FileProblem(f"Couldn't write {path.name}, because it would not open again: {error}") from error
        if before_replacing:
            before_replacing()

    with replacing(path, check) as file:
        write(game, file, players_copy)


def load(path: Path) -> Loaded:
    try:
        with path.open("rb") as file:
            return read(file)
    except OSError as error:
        raise FileProblem(f"Couldn't open {path.name}: {(error.strerror or str(error)).lower()}.") from error
    except FileProblem as error:
        raise FileProblem(f"Couldn't open {path.name}: {error}") from error


def write(game: Game, file: BinaryIO, players_copy: bool = False) -> None:
    """The same game always gives the same bytes."""
    text, used = game_json(game), sorted(game.pictures_in_use())
    manifest = _Manifest(FORMAT, migrations.VERSION, f"Fivefoot {__version__}", tuple(used), players_copy)
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_MANIFEST), msgspec.json.encode(manifest))
        for key in used:
            archive.writestr(zipfile.ZipInfo(f"pictures/{key}"), game.pictures[key])
        # Last, so that its checksum is in the file's end, which tells one save from another.
        archive.writestr(zipfile.ZipInfo(_GAME), text, zipfile.ZIP_DEFLATED, 3)


def game_json(game: Game) -> bytes:
    document = plain(game.but(pictures={}, rules=None)) | {"rules": stored_rules(game.rules)}
    del document["pictures"]
    return encoded(document, msgspec.json.encode)


def read(file: BinaryIO) -> Loaded:
    """Raises a `FileProblem` whose message follows "Couldn't open it:"."""
    with open_archive(file) as archive:
        game = _read_bare_game(archive)
        found = {key: _read_picture(archive, key) for key in game.pictures}
    return Loaded(*without_pictures(game.but(pictures={key: data for key, data in found.items() if data})))


def is_players_copy(path: Path) -> bool:
    """As Share wrote it. A copy that someone has played on and saved is a game like any other."""
    try:
        with path.open("rb") as file, open_archive(file) as archive:
            return _read_manifest(archive).players_copy
    except (OSError, FileProblem):
        return False


def _read_bare_game(archive: zipfile.ZipFile) -> Game:
    """With its pictures named but empty."""
    manifest = _read_manifest(archive)
    game = _read_game(archive, manifest.version).but(pictures=dict.fromkeys(manifest.pictures, b""))
    validate(game)
    return migrations.resumed(game, manifest.version)


def _read_manifest(archive: zipfile.ZipFile) -> _Manifest:
    text = read_member(archive, _MANIFEST, _MANIFEST_BYTES)
    check_json_bounds(text)
    try:
        header = msgspec.json.decode(text, type=_Header)
        if header.format != FORMAT or header.version < 1:
            raise FileProblem("it is not a .vttmap.")
        if header.version > migrations.VERSION:
            raise FileProblem(
                f"it comes from a newer Fivefoot (format {header.version}; this one reads up to "
                f"{migrations.VERSION}). Update Fivefoot to open it. The file has not been changed."
            )
        return msgspec.json.decode(text, type=_Manifest)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise FileProblem(f"its {_MANIFEST} is damaged.") from error


def _read_game(archive: zipfile.ZipFile, version: int) -> Game:
    text = read_member(archive, _GAME, limits.JSON_BYTES)
    check_json_bounds(text)
    try:
        if version < migrations.VERSION:
            text = msgspec.json.encode(migrations.migrate(msgspec.json.decode(text), version))
        stored = msgspec.json.decode(text, type=_StoredGame)
        return Game(**msgspec.structs.asdict(stored.but(rules=restored_rules(stored.rules))))
    except msgspec.ValidationError as error:
        what, _, place = str(error).partition(" - at ")
        where = place.replace("`", "").replace("$.", "") or _GAME
        raise FileProblem(f"{where} is wrong. {what.replace('`', '')[:200]}.") from error
    except msgspec.DecodeError as error:
        raise FileProblem(f"its {_GAME} is damaged{_near(text, str(error))}.") from error
    except (UnicodeError, *migrations.MISSHAPEN) as error:
        raise FileProblem(f"its {_GAME} is damaged.") from error


def _near(text: bytes, complaint: str) -> str:
    """The text round the byte that the parser stopped at, which is how a bare NaN is found."""
    number = complaint.rpartition("(byte ")[2].rstrip(")")
    if not number.isdigit():
        return ""
    shown = text[max(0, int(number) - 40) : int(number) + 12].decode(errors="replace")
    return f" at byte {number}, near {''.join(filter(str.isprintable, shown))}"


def _read_picture(archive: zipfile.ZipFile, key: str) -> bytes | None:
    try:
        data = read_member(archive, f"pictures/{key}", limits.PICTURE_BYTES)
    except FileProblem:
        return None
    return data if picture_key(data) == key else None
