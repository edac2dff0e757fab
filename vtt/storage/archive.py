"""Reading a zip from a stranger. Nothing is unpacked to the disk, and no name is used as a path."""

import struct
import zipfile
import zlib
from typing import BinaryIO

from vtt import limits
from vtt.errors import FileProblem

# What zipfile raises on a broken archive.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, struct.error, ValueError, OverflowError, RuntimeError, OSError)

_END = b"PK\x05\x06"
# Past 2 GB, a longer record and a pointer to it come just before the usual end.
_POINTER_64 = b"PK\x06\x07"
_END_64 = struct.Struct("<40xQ8x8xQ4x")  # the length of the list of members, and where the pointer leads
_END_SEARCHED = 66_000
_BYTES_A_MEMBER = 200


def open_archive(file: BinaryIO) -> zipfile.ZipFile:
    size = file.seek(0, 2)
    if size > limits.SAVE_BYTES:
        raise FileProblem(f"it is larger than {limits.SAVE_BYTES >> 20:,} MB.")
    file.seek(max(0, size - _END_SEARCHED))
    tail = file.read()
    end = tail.rfind(_END)
    if end < 0:
        raise FileProblem("it is not a whole .vttmap. It may have been cut short in a download.")
    # zipfile reads the whole list of members at once, so its length is checked first.
    listed = int.from_bytes(tail[end + 12 : end + 16], "little")
    if tail[end - 20 : end - 16] == _POINTER_64:
        start = end - _END_64.size
        listed, pointed_at = _END_64.unpack_from(tail, start) if start >= 0 else (0, None)
        if pointed_at != size - len(tail) + start or not tail.startswith(b"PK\x06\x06", start):
            raise FileProblem("its list of contents is damaged.")
    if listed > limits.ZIP_MEMBERS * _BYTES_A_MEMBER:
        raise FileProblem(f"it holds more than {limits.ZIP_MEMBERS:,} files.")
    try:
        archive = zipfile.ZipFile(file)
    except DAMAGE as error:
        raise FileProblem("its list of contents is damaged.") from error
    if len(archive.infolist()) > limits.ZIP_MEMBERS:
        raise FileProblem(f"it holds more than {limits.ZIP_MEMBERS:,} files.")
    # Pictures are compressed already, so only the JSON has a reason to swell.
    most = min(limits.SAVE_BYTES, limits.JSON_BYTES + 4 * size)
    if sum(member.file_size for member in archive.infolist()) > most:
        raise FileProblem(f"it would unpack to more than {most >> 20} MB.")
    return archive


def read_member(archive: zipfile.ZipFile, name: str, most: int) -> bytes:
    try:
        member = archive.getinfo(name)
    except KeyError:
        raise FileProblem(f"it has no {name}.") from None
    if member.file_size > most:
        raise FileProblem(f"its {name} would unpack to more than {most >> 20} MB.")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FileProblem(f"its {name} is packed in a way that Fivefoot doesn't read.")
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)  # a bare read() would inflate past a size that lies
    except DAMAGE as error:
        raise FileProblem(f"its {name} is damaged.") from error
