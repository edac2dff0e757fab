"""The lines of a script, however its editor encoded them."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from io import BufferedReader
from pathlib import Path
from typing import cast

from vtt import limits
from vtt.encodings import decode_text, flaw_in_text
from vtt.errors import FileProblem


def script_lines(path: Path | None) -> Iterator[tuple[int, str]]:
    """Numbered lines, without blanks and `#` comments. Standard input is answered line by line, as it comes."""
    try:
        with nullcontext(sys.stdin.buffer) if path is None or str(path) == "-" else path.open("rb") as file:
            for number, line in enumerate(_lines(cast(BufferedReader, file)), 1):
                if (text := line.strip()) and not text.startswith("#"):
                    yield number, text
    except OSError as error:
        raise FileProblem(
            f"Couldn't read the script {path or ''}: {(error.strerror or str(error)).lower()}."
        ) from error


def _lines(file: BufferedReader) -> Iterator[str]:
    # A file is decoded whole, as more text gives a surer answer. So is a pipe with NULs, whose newlines are wide too.
    is_file = stat.S_ISREG(os.fstat(file.fileno()).st_mode)  # on Windows a pipe claims to be seekable
    read = file.read if is_file or b"\0" in file.peek() else file.readline
    while data := read(limits.SCRIPT_BYTES):
        if len(data) >= limits.SCRIPT_BYTES:
            raise FileProblem(f"The script is longer than {limits.SCRIPT_BYTES >> 20} MB.")
        if (text := decode_text(data)) is None:
            raise FileProblem(f"The script is not text. {flaw_in_text(data)}".strip())
        yield from text.removesuffix("\n").split("\n")
