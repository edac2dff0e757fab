"""Reading files from disk, and finding a map's picture among its neighbours."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

from vtt import limits
from vtt.errors import FileProblem
from vtt.importers.common.opened import Import
from vtt.importers.foreign import EXPORT_THE_SCENE

ZIP_STARTS = (b"PK\3\4", b"PK\5\6")

Picture = tuple[bytes, tuple[int, int]]

_SUFFIXES = (".webp", ".png", ".jpg", ".jpeg")
_CHECKED_AT = 256  # pixels a side: a JPEG decodes much faster when small, and any damage still shows


def read_file(path: Path) -> bytes:
    with reading():
        if path.is_dir():
            if (path / "CURRENT").is_file():
                raise FileProblem(f"It is a Foundry compendium folder (LevelDB). {EXPORT_THE_SCENE}")
            raise FileProblem("It is a folder, not a file or a Foundry module.")
        if path.stat().st_size > limits.FILE_BYTES:
            raise FileProblem(f"It is larger than {limits.FILE_BYTES >> 20:,} MB, which is the limit.")
        if not path.is_file():
            raise FileProblem("It is not an ordinary file.")
        return path.read_bytes()


def read_beside(job: Import, name: str) -> bytes | None:
    if job.path is None or not (path := job.path.with_name(name)).is_file():
        return None
    job.inputs.add(path)
    return read_file(path)


def is_zip(path: Path) -> bool:
    with reading():
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(4) in ZIP_STARTS


@contextmanager
def reading() -> Iterator[None]:
    """Turns the system's errors into ones for the user."""
    try:
        yield
    except FileNotFoundError as error:
        raise FileProblem("There is no such file.") from error
    except (OSError, ValueError) as error:
        raise FileProblem(f"It can't be read: {getattr(error, 'strerror', None) or error}.") from error


def sound_picture(data: bytes) -> Picture:
    """A picture that decodes from end to end, the right way up, and its size."""
    from vtt.pictures.decoding import decode, picture_size  # Qt is loaded only for maps that have a picture
    from vtt.pictures.turning import upright

    data = upright(data)
    decode(data, _CHECKED_AT)
    return data, picture_size(data)


def find_picture(job: Import, reference: str, *, by_stem: bool = True) -> Picture | None:
    """The picture that a map names by a path or an address. Only the base name counts, so no other folder is read."""
    name = unquote(re.split(r"[/\\]", re.sub(r"\?.*", "", reference))[-1])[:200]
    for path in [job.chosen_picture] if job.chosen_picture and by_stem else _neighbours(job.path, name, by_stem):
        job.inputs.add(path)
        try:
            return sound_picture(read_file(path))
        except FileProblem as error:
            if path == job.chosen_picture:
                raise FileProblem(f"{path.name} can't be its picture. {error}") from error
            job.warn(f"{path.name} can't be used as the picture. {error}")
    if by_stem:
        job.missing_picture = name
    what = f"The picture {name} is not beside the file" if name else "The file has no picture"
    job.warn(f"{what}, so the map is drawn from its walls.")
    return None


def _neighbours(path: Path | None, name: str, by_stem: bool) -> list[Path]:
    if path is None:
        return []
    try:
        files = {_folded(file.name): file for file in sorted(path.parent.iterdir()) if file != path}
    except OSError:
        return []
    stems = [name.rpartition(".")[0], path.stem if by_stem else ""]
    names = [name] if name.lower().endswith(_SUFFIXES) else []
    names += [stem + suffix for stem in stems if stem for suffix in _SUFFIXES]
    return list(dict.fromkeys(files[key] for key in map(_folded, names) if key in files))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", unquote(name)).casefold()
