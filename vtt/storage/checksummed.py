"""A file of checksummed entries. An entry that a crash cut short costs only itself."""

import os
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path

_HEAD = struct.Struct("<II")  # length, CRC-32


def sealed(entry: bytes) -> bytes:
    return _HEAD.pack(len(entry), zlib.crc32(entry)) + entry


def append(path: Path, entry: bytes) -> None:
    with path.open("r+b") as file:  # not "ab": if the file has gone, the entry would have nothing to build on
        file.seek(0, os.SEEK_END)
        file.write(sealed(entry))
        file.flush()
        os.fsync(file.fileno())


def entries(path: Path) -> Iterator[bytes]:
    """Every entry up to the first that is not whole."""
    data, at = path.read_bytes(), 0
    while at + _HEAD.size <= len(data):
        length, checksum = _HEAD.unpack_from(data, at)
        entry = data[at + _HEAD.size : at + _HEAD.size + length]
        if not entry or len(entry) < length or zlib.crc32(entry) != checksum:
            return
        yield entry
        at += _HEAD.size + length
