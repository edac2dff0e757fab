"""Telling a Foundry module by its manifest."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from vtt.encodings import decode_text
from vtt.importers.common.beside import read_file, reading

MANIFESTS = ("module.json", "world.json", "system.json")

_DEEPEST = 5  # folders between a module and a source file of one of its packs


def is_module_zip(members: Iterable[str]) -> bool:
    paths = (member.replace("\\", "/").lower().split("/") for member in members)
    return any(path[-1] in MANIFESTS or ("packs" in path[:2] and path[-1].endswith(".db")) for path in paths)


def module_at(path: Path) -> Path | None:
    """A module's folder, from itself, from the folder that it was unzipped into, or from its manifest."""
    with reading():
        if not path.is_dir():
            beside = path.name.lower() in MANIFESTS and path.is_file() and _is_manifest(read_file(path))
            return path.parent if beside else None
        if _has_manifest(path) or (path / "packs").is_dir():
            return path
        inner = [each for each in path.iterdir() if _has_manifest(each)]
    return inner[0] if len(inner) == 1 else None


def _is_manifest(data: bytes) -> bool:
    """A map may be called world.json too."""
    keys = set(re.findall(r'"(packs|coreVersion|compatibility|walls)"\s*:', decode_text(data) or ""))
    return bool(keys) and "walls" not in keys


def module_around(file: Path) -> Path | None:
    parents = file.resolve().parents[:_DEEPEST]
    by_packs = next((folder.parent for folder in parents if folder.name.lower() == "packs"), None)
    return next(filter(_has_manifest, parents), by_packs)


def _has_manifest(folder: Path) -> bool:
    return any(os.path.isfile(folder / name) for name in MANIFESTS)  # noqa: PTH113  (it never raises)
