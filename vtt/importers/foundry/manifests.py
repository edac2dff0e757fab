"""Telling a Foundry module by its manifest."""

import os
from collections.abc import Iterable
from pathlib import Path

MANIFESTS = ("module.json", "world.json", "system.json")

_DEEPEST = 5  # folders between a module and a source file of one of its packs


def is_module_zip(members: Iterable[str]) -> bool:
    paths = (member.replace("\\", "/").lower().split("/") for member in members)
    return any(path[-1] in MANIFESTS or ("packs" in path[:2] and path[-1].endswith(".db")) for path in paths)


def module_in(folder: Path) -> Path | None:
    """The folder itself, or the one folder in it, which is how a zip often unpacks."""
    if _has_manifest(folder) or (folder / "packs").is_dir():
        return folder
    inner = [each for each in folder.iterdir() if _has_manifest(each)]
    return inner[0] if len(inner) == 1 else None


def module_around(file: Path) -> Path | None:
    parents = file.resolve().parents[:_DEEPEST]
    by_packs = next((folder.parent for folder in parents if folder.name.lower() == "packs"), None)
    return next(filter(_has_manifest, parents), by_packs)


def _has_manifest(folder: Path) -> bool:
    return any(os.path.isfile(folder / name) for name in MANIFESTS)  # noqa: PTH113  (it never raises)
