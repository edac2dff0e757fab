"""The lines of a script, however its editor encoded them."""

import codecs
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO

from vtt import limits
from vtt.errors import FileProblem

_LINE_END = re.compile(r"\r\n|\n|\r")


def script_lines(path: Path | None) -> Iterator[tuple[int, str]]:
    """Numbered lines, without blanks and `#` comments. Standard input is answered line by line, as it comes."""
    try:
        with nullcontext(sys.stdin.buffer) if path is None or str(path) == "-" else path.open("rb") as file:
            for number, line in enumerate(_decoded(file), 1):
                if (text := line.strip()) and not text.startswith("#"):
                    yield number, text
    except OSError as error:
        raise FileProblem(
            f"Couldn't read the script {path or ''}: {(error.strerror or str(error)).lower()}."
        ) from error


def _decoded(file: BinaryIO) -> Iterator[str]:
    data = file.readline(limits.SCRIPT_BYTES)
    # Windows PowerShell writes UTF-16.
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if wide or data[1:2] == b"\0":
        data += file.read(limits.SCRIPT_BYTES)
        _check_length(data)
        yield from _LINE_END.split(data.decode("utf-16" if wide else "utf-16-le", "replace"))
        return
    while data:
        _check_length(data)
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
        yield from _LINE_END.split(text.rstrip("\r\n"))
        data = file.readline(limits.SCRIPT_BYTES)


def _check_length(data: bytes) -> None:
    if len(data) >= limits.SCRIPT_BYTES:
        raise FileProblem(f"The script is longer than {limits.SCRIPT_BYTES >> 20} MB.")
