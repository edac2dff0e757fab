"""The picture inside a Universal VTT file.

It is often 100 MB of base64. One call on all of it would keep the interpreter, and so the window, for a second, so it
is left out of the JSON and decoded a piece at a time.
"""

import binascii
import json
import re
import string
from collections.abc import Callable, Iterator
from typing import Any

from vtt.encodings import decode_text
from vtt.errors import FileProblem
from vtt.importers.common.text import parse_json

_PIECE = 1 << 20
_LONG_IMAGE = re.compile(rb'"image"\s*:\s*"(?:data:[^",]*+,)?+(?=[^"]{1000})')
_PLACEHOLDER = "the picture is kept apart"
_LONGEST_ESCAPE = len(r"\u002b")
_URL_SAFE = bytes.maketrans(b"-_", b"+/")
_NOT_DIGITS = bytes(set(range(256)) - set(f"{string.ascii_letters}{string.digits}+/-_".encode()))


def parse_around_picture(data: bytes) -> list[Any] | None:
    """As `parse_json`, with a view of the file in place of the first document's long `image`. None if it has none."""
    found = _LONG_IMAGE.search(data)
    if not found or (end := data.find(b'"', found.end())) < 0:
        return None
    if (text := decode_text(data[: found.start()] + f'"image":"{_PLACEHOLDER}'.encode() + data[end:])) is None:
        return None
    try:
        documents = parse_json(text)
    except FileProblem:  # parsing the whole file names the right place
        return None
    if not isinstance(documents[0], dict) or documents[0].get("image") != _PLACEHOLDER:
        return None
    documents[0]["image"] = memoryview(data)[found.end() : end]
    return documents


def from_base64(text: str | memoryview, progress: Callable[[float], None]) -> bytes:
    """In either alphabet, with or without padding and line breaks. Raises `ValueError` if it is not base64."""
    parts, left_over = [], b""
    for fraction, piece in _pieces(text):
        progress(fraction)
        digits = left_over + piece.encode("ascii").translate(_URL_SAFE, _NOT_DIGITS)
        whole = len(digits) // 4 * 4
        parts.append(binascii.a2b_base64(digits[:whole]))
        left_over = digits[whole:]
    return b"".join((*parts, binascii.a2b_base64(left_over + b"==")))


def _pieces(text: str | memoryview) -> Iterator[tuple[float, str]]:
    """A view is still spelled as in the file, where some tools escape every slash or plus."""
    start = 0
    while start < len(text):
        piece = text[start : start + _PIECE]
        if isinstance(piece, memoryview):
            spelled = bytes(piece)
            if start + _PIECE < len(text) and (cut := spelled.find(b"\\", -_LONGEST_ESCAPE)) > 0:
                spelled = spelled[:cut]
            size, piece = len(spelled), json.loads(b'"' + spelled + b'"', strict=False)
        else:
            size = len(piece)
        yield start / len(text), piece
        start += size
