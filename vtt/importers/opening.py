"""Opening any file. Its content says what it is; its name is only a title.

The readers of other tools' files are imported when such a file comes, so that Fivefoot's own open sooner.
"""

import codecs
import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from vtt.encodings import decode_text, flaw_in_text
from vtt.errors import FileProblem
from vtt.importers import foreign, stat_blocks
from vtt.importers.common.beside import ZIP_STARTS, is_zip, read_beside, read_file, reading
from vtt.importers.common.opened import (
    CREATURES,
    PICTURE,
    SAVED_GAME,
    SKETCH,
    Choosing,
    Import,
    Opened,
    Progress,
    everything,
)
from vtt.importers.common.text import looks_like_json, parse_json, wrapped_json
from vtt.importers.foundry.manifests import is_module_zip, module_at
from vtt.importers.sketch.reading import UNNAMED, is_sketch, read_sketch
from vtt.importers.sketch.tokens import likely_slips
from vtt.importers.summary import contents
from vtt.model.game import Game
from vtt.pictures.formats import picture_format
from vtt.resources import MAPS
from vtt.rules.ruleset import Ruleset
from vtt.rulesets.loading import load_ruleset
from vtt.storage import vttmap
from vtt.storage.save_check import check_import
from vtt.tactics.wording import counted


def open_file(
    path: Path,
    progress: Progress | None = None,
    rules: Ruleset | None = None,
    picture: Path | None = None,
    choose: Choosing = everything,
) -> Opened:
    """`rules` is for formats that carry none, and `picture` for a map whose own was not found.

    `choose` picks from a module. `progress` may raise `Cancelled`; any other failure is a `FileProblem`.
    """
    job = Import(_title(path.stem), rules or load_ruleset(), progress or _quietly, path, picture, choose)
    with _naming(path.name):
        job.progress(0.0, "Reading the file")
        if _is_bundled_sketch(path):
            game = read_sketch(read_file(path).decode("utf-8"))
            opened = Opened(game, SKETCH, came_in=contents(game), inputs=job.inputs)
        elif root := module_at(path):
            opened = _open_module(root, job)
        elif is_zip(path):
            with reading(), path.open("rb") as file:  # a campaign is too large to hold twice
                opened = _open_zip(file, job)
        else:
            opened = _open(read_file(path), job)
    opened.inputs.add(path, "game" if opened.kind == SAVED_GAME else "other")
    return opened


def open_bytes(data: bytes, name: str, progress: Progress | None = None, rules: Ruleset | None = None) -> Opened:
    """For what has no file, such as a pasted picture."""
    with _naming(name):
        return _open(data, Import(_title(name), rules or load_ruleset(), progress or _quietly))


def _is_bundled_sketch(path: Path) -> bool:
    """We wrote those, so their kind and encoding are known, and their tests have checked them."""
    return path.suffix == ".toml" and path.absolute().parent == MAPS


def _quietly(fraction: float, text: str) -> None:
    pass


def _title(name: str) -> str:
    return name.encode("utf-8", "replace").decode().strip() or "Map"


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except FileProblem as error:
        raise FileProblem(f"Couldn't open {_title(name)}. {error}") from error
    except MemoryError as error:
        raise FileProblem(f"Couldn't open {_title(name)}. There is not enough memory for it.") from error


def _open(data: bytes, job: Import) -> Opened:
    if data.startswith(ZIP_STARTS):
        return _open_zip(io.BytesIO(data), job)
    if picture_format(data):
        from vtt.importers.picture import read_picture  # loads Qt, which no other format needs

        return _map(read_picture(data, job), PICTURE, job)
    if data[:200].removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{") and (opened := _open_pictured(data, job)):
        return opened
    text = decode_text(data)
    if text and foreign.is_yaml_actor(text):
        from vtt.importers.common.yaml_text import parse_yaml

        if actors := _actors(parse_yaml(text), job):
            return actors
    if text and stat_blocks.is_worth_reading(text) and not is_sketch(text):
        from vtt.importers.stat_blocks.reading import read_stat_blocks

        if opened := read_stat_blocks(text, job.name):
            return opened
    if text and (inner := wrapped_json(text)) and not is_sketch(text[:2000]):
        data, text = inner.encode(), inner
    foreign.refuse_known_stranger(data, text)
    if text is None:
        raise FileProblem(flaw_in_text(data) or f"It is not a map or a creature list. {foreign.WHAT_OPENS}")
    if looks_like_json(text) and not is_sketch(text[:2000]):
        job.progress(0.1, "Reading the JSON")
        return _open_json(data, parse_json(text), job)
    if is_sketch(text):
        return _open_sketch(text, job)
    return _open_table(data, text, job)


def _open_table(data: bytes, text: str, job: Import) -> Opened:
    from vtt.importers.donjon import reading as donjon

    if table := donjon.as_table(text):
        return _map(donjon.read_table(table, job), "donjon dungeon", job)
    if creatures := _creatures(data, job):
        return creatures
    raise FileProblem(flaw_in_text(data) or f"It is text, but not a map or a creature list. {foreign.WHAT_OPENS}")


def _open_module(source: Path | BinaryIO, job: Import) -> Opened:
    from vtt.importers.common.bundle import of_folder, of_zip
    from vtt.importers.foundry.modules import open_module

    if isinstance(source, Path):
        return open_module(of_folder(source, job.inputs), job)
    with zipfile.ZipFile(source) as archive:
        return open_module(of_zip(archive), job)


def _open_zip(file: BinaryIO, job: Import) -> Opened:
    members = foreign.zip_members(file)
    if members and "game.json" not in members and is_module_zip(members):
        return _open_module(file, job)
    if members and ("xl/workbook.xml" in members or {"content.xml", "mimetype"} <= set(members)):
        from vtt.importers.workbooks import read_workbook

        return read_workbook(file)
    if members is not None and not {"manifest.json", "game.json"} & set(members):
        raise foreign.foreign_zip(members)
    job.progress(0.3, "Unpacking")
    try:
        loaded = vttmap.read(file)
    except FileProblem as error:
        raise FileProblem(_sentence(str(error))) from error
    return Opened(loaded.game, SAVED_GAME, came_in=contents(loaded.game), warnings=loaded.warnings)


def _open_sketch(text: str, job: Import) -> Opened:
    game = read_sketch(text, job.path and job.path.parent, job.inputs)
    for warning in likely_slips(game):
        job.warn(warning)
    return _map(game.with_scene(game.scene.but(name=job.name)) if game.scene.name == UNNAMED else game, SKETCH, job)


def _open_pictured(data: bytes, job: Import) -> Opened | None:
    from vtt.importers.uvtt import embedded_picture as embedded
    from vtt.importers.uvtt import reading as uvtt

    documents = embedded.parse_around_picture(data)
    return _open_json(data, documents, job) if documents and uvtt.is_uvtt(documents[0]) else None


def _open_json(data: bytes, documents: list[Any], job: Import) -> Opened:
    from vtt.importers.donjon import reading as donjon
    from vtt.importers.foundry import reading as foundry
    from vtt.importers.uvtt import reading as uvtt
    from vtt.importers.watabou import reading as watabou

    for kind, recognises, read in (
        ("Universal VTT map", uvtt.is_uvtt, uvtt.read_uvtt),
        ("Watabou dungeon", watabou.is_watabou, watabou.read_watabou),
        ("donjon dungeon", donjon.is_donjon, donjon.read_donjon),
    ):
        if recognises(documents[0]):
            job.tell(len(documents) - 1, "further JSON document", "Left out {} after the map.")
            return _map(read(documents[0], job), kind, job)
    if scenes := foundry.scenes_in(documents):
        if any(isinstance(document, dict) and document.get("actors") for document in documents):
            from vtt.importers.foundry.modules import open_contents

            return open_contents(documents, job.name, job)
        return _map(foundry.read_foundry(scenes, job), "Foundry scene", job)
    if creatures := _actors(documents, job) or _creatures(data, job):
        return creatures
    raise foreign.foreign_json(documents[0])


def _actors(documents: list[Any], job: Import) -> Opened | None:
    from vtt.importers.actors import open_actors

    return open_actors(documents, job)


def _creatures(data: bytes, job: Import) -> Opened | None:
    from vtt.importers.creatures import read_creatures

    if (found := read_creatures(data, partial(read_beside, job))) is None:
        return None
    creatures, warnings = found
    return Opened(
        None, CREATURES, tuple(creatures), (counted(len(creatures), "creature"),), tuple(warnings), inputs=job.inputs
    )


def _map(game: Game, kind: str, job: Import) -> Opened:
    job.progress(0.95, "Checking the map")
    check_import(game)
    return Opened(game, kind, (), contents(game), tuple(job.warnings), job.missing_picture, inputs=job.inputs)


def _sentence(text: str) -> str:
    """Capitalised, unless it starts with a key's path."""
    return text[0].upper() + text[1:] if text.partition(" ")[0].isalpha() else text
