"""Naming a file that is not a map for what it is."""

import re
import zipfile
from typing import Any, BinaryIO

from vtt.errors import FileProblem

WHAT_OPENS = (
    "Fivefoot opens its own maps, sketches, PNG, JPEG and WebP pictures, "
    "Universal VTT, Foundry, Watabou and donjon maps, character sheets, and creature lists."
)

EXPORT_THE_SCENE = "In Foundry, import the scene, right-click it, choose Export Data and open that file."

EXPORT_THE_PACK = (
    "In Foundry, import the pack, right-click each scene and actor, choose Export Data, and save the files in that "
    "pack's folder of the unzipped module. Then open the module's folder."
)

_LEVELDB_END = bytes.fromhex("57fb808b247547db")
_RESAVE = "Save it as PNG, JPEG or WebP."
_UNPACK = "Unpack it and open the map inside."
_SIGNATURES = (
    (rb"%PDF-", f"It is a PDF, not a map. Copy a picture or a stat block out of it and paste that. Or: {_RESAVE}"),
    (rb"GIF8[79]a", f"It is a GIF picture. {_RESAVE}"),
    (rb"BM.{4}\0\0\0\0", f"It is a BMP picture. {_RESAVE}"),
    (rb"II\*\0|MM\0\*", f"It is a TIFF picture. {_RESAVE}"),
    (rb"8BPS", f"It is a Photoshop document. {_RESAVE}"),
    (rb".{4}ftyp(avi[fs]|hei[cx]|mif1)", f"It is an AVIF or HEIC picture. {_RESAVE}"),
    (rb".{4}ftyp|\x1a\x45\xdf\xa3", "It is a video. Open a still picture of the map instead."),
    (rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf|\xfd7zXZ", f"It is a compressed archive. {_UNPACK}"),
    (rb"\xd0\xcf\x11\xe0", "It is an old Office document. Save a creature list as .xlsx or CSV."),
    (rb"SQLite format 3", "It is an SQLite database, not a map."),
)
_OPENINGS = (
    (
        r"version https://(git-lfs|hawser)\.",
        "It is a Git LFS pointer, not a map. Download the real file from the repository's page, or run git lfs pull.",
    ),
    (r"(<\?xml[^>]*>\s*)?(<!--[^>]*>\s*)*<(!doctype )?svg", f"It is an SVG drawing. {_RESAVE}"),
    (
        r"(<\?xml[^>]*>\s*)?(<!--[^>]*>\s*)*<(!doctype html|html|head|body|meta|script|div)",
        "It is a web page (HTML), not a map. Use the page's download or Raw button to get the file itself.",
    ),
    (r"<\?xml", "It is an XML document, not a map."),
    (r"(?ms).*^\[(grid|turns|conditions)[].]", "It is a ruleset, not a map. A sketch's rules key can name it."),
)


def refuse_known_stranger(data: bytes, text: str | None) -> None:
    if not data or (text is not None and not text.strip()):
        raise FileProblem("It is empty. Download or export it again.")
    if data.endswith(_LEVELDB_END) or (text is None and re.search(rb"!scenes(\.\w+)?!\w{16}", data[:200])):
        raise FileProblem(f"It is part of a Foundry compendium folder (LevelDB). {EXPORT_THE_SCENE}")
    for signature, message in _SIGNATURES:
        if re.match(signature, data[:32], re.S):
            raise FileProblem(message)
    for opening, message in _OPENINGS:
        if re.match(opening, (text or "")[:2000].lstrip(), re.I):
            raise FileProblem(message)


def is_yaml_actor(text: str) -> bool:
    return all(re.search(line, text, re.M) for line in (r"^type: *['\"]?(npc|character)\b", r"^(system|data): *\r?$"))


def zip_members(file: BinaryIO) -> list[str] | None:
    """None if the archive is too damaged to list."""
    try:
        with zipfile.ZipFile(file) as archive:
            return archive.namelist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError):
        return None


def foreign_zip(members: list[str]) -> FileProblem:
    if "word/document.xml" in members:
        return FileProblem("It is a Word document. Copy a stat block out of it and paste that on the map.")
    if "content.xml" in members:
        return FileProblem("It is a MapTool file, which only MapTool reads. Export the map from there as a picture.")
    return FileProblem(f"It is a zip archive, not a Fivefoot map. {_UNPACK}")


def foreign_json(document: Any) -> FileProblem:
    keys = set(document) if isinstance(document, dict) else set()
    if {"walls", "pixelsPerTile"} <= keys or keys & {"wallSection", "wall3D"}:
        return FileProblem("It is Dungeon Alchemist's own JSON. Export the map for Foundry or as Universal VTT.")
    if {"header", "world"} <= keys:
        return FileProblem("It is a Dungeondraft project. Export it from Dungeondraft as Universal VTT.")
    if {"version", "state"} <= keys:
        return FileProblem("It looks like a Dungeon Scrawl project. Export it as Universal VTT or as a picture.")
    if {"tilewidth", "layers"} <= keys:
        return FileProblem("It is a Tiled map. Export it from Tiled as a picture.")
    if "packs" in keys:
        return FileProblem("It is a Foundry module's manifest, without the module. Open the module's zip or folder.")
    if keys & {"prototypeToken", "system"}:
        return FileProblem("It is a Foundry item, or an actor that is neither a character nor a monster.")
    return FileProblem(f"It is JSON, but not a map or a creature list. {WHAT_OPENS}")
