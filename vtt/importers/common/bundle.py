"""The files of a folder or a zip, by their paths within it. Nothing outside it can be named."""

import os
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from vtt import limits
from vtt.errors import FileProblem
from vtt.storage.inputs import Inputs

Key = tuple[str, ...]

_SKIPPED = (".git", "node_modules", "__macosx")


class BundledFile(NamedTuple):
    name: str  # its path as it is spelled
    read: Callable[[int], bytes]  # no more than so many bytes


class Bundle:
    def __init__(self, members: dict[Key, BundledFile]) -> None:
        self.members = members

    def under(self, folder: Key) -> "Bundle":
        depth = len(folder)
        return Bundle(
            {key[depth:]: each for key, each in self.members.items() if key[:depth] == folder and key[depth:]}
        )

    def read(self, key: Key, most: int = limits.FILE_BYTES) -> bytes:
        try:
            data = self.members[key].read(most + 1)
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
            raise FileProblem("It is damaged in the zip. Download that again.") from error
        except OSError as error:
            raise FileProblem(f"It can't be read: {error.strerror or error}.") from error
        if len(data) > most:
            raise FileProblem(f"It is larger than {most >> 20:,} MB, which is the limit.")
        return data


def key_of(path: str) -> Key:
    """Whatever its case and accents' spelling, as a module that was made on Windows or macOS relies on that."""
    parts = unicodedata.normalize("NFC", path).casefold().replace("\\", "/").split("/")
    return tuple(part for part in parts if part not in ("", "."))


def of_zip(archive: zipfile.ZipFile) -> Bundle:
    def member(info: zipfile.ZipInfo) -> BundledFile:
        def read(most: int) -> bytes:
            # The other methods unpack without a bound, however little is asked for.
            if info.flag_bits & 1 or info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise FileProblem("The zip has a password or an unusual compression. Unpack it and open the folder.")
            with archive.open(info) as file:
                return file.read(most)

        return BundledFile(info.filename, read)

    return _bundle(member(info) for info in archive.infolist() if not info.filename.endswith(("/", "\\")))


def of_folder(root: Path, inputs: Inputs) -> Bundle:
    """A link that leads out of it is passed over. `inputs` is told of each file that is read."""

    def member(path: Path) -> BundledFile:
        def read(most: int) -> bytes:
            inputs.add(path)
            with path.open("rb") as file:
                return file.read(min(most, path.stat().st_size))

        return BundledFile(path.relative_to(root).as_posix(), read)

    def members() -> Iterable[BundledFile]:
        for folder, inner, names in os.walk(root):
            inner[:] = [name for name in inner if name.casefold() not in _SKIPPED]
            for path in (Path(folder, name) for name in names):
                if os.path.isfile(path) and path.resolve().is_relative_to(root):  # noqa: PTH113  (it never raises)
                    yield member(path)

    root = root.resolve()
    return _bundle(members())


def _bundle(members: Iterable[BundledFile]) -> Bundle:
    found = {}
    for count, member in enumerate(members, 1):
        if count > limits.ZIP_MEMBERS:
            raise FileProblem(f"It holds more than {limits.ZIP_MEMBERS:,} files, which is the limit.")
        key = key_of(member.name)
        if key and not {"..", *_SKIPPED} & set(key) and not key[-1].startswith("._"):
            found[key] = member._replace(name=member.name.encode("utf-8", "replace").decode())
    return Bundle(dict(sorted(found.items())))
