"""Bytes to text, however an editor saved them."""

import re

_COLOUR_CODE = rb"\x1b\[[0-9;]*m"
_CONTROL = rb"[\x00-\x08\x0e-\x1f]"
_MOST_CONTROLS = 0.05  # of its bytes; a file that was never text has more

# Each further code page makes more short Western files read wrongly. With all that chardet knows, a quarter do.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1251", "cp1252", "cp1254"),
)


def decode_text(data: bytes) -> str | None:
    """The text with plain line ends and no byte-order mark; None if the bytes are not text."""
    import chardet  # late, as the window starts without it

    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    if encoding is None:
        return None
    text = data.decode(encoding, "replace").lstrip("\ufeff").rstrip("\0\x1a")  # old programs pad or mark the end
    return None if "\0" in text else text.replace("\r\n", "\n").replace("\r", "\n")


def flaw_in_text(data: bytes) -> str:
    """What spoils a file that is text otherwise, and what to do about it. Empty for any other file."""
    sample = re.sub(_COLOUR_CODE, b"", data[:100_000])
    if len(re.findall(_CONTROL, sample)) > max(1, _MOST_CONTROLS * len(sample)) or not re.search(rb"\w{3}", sample):
        return ""
    if not (found := re.search(_COLOUR_CODE + b"|" + _CONTROL, data.rstrip(b"\0\x1a"))):
        return ""
    line = data.count(b"\n", 0, found.start()) + 1
    if len(found[0]) > 1:
        return f"It has a terminal's colour codes, the first on line {line}. Save the text without them."
    what = "a NUL character" if found[0] == b"\0" else f"a control character (code {found[0][0]})"
    return f"It has {what} on line {line}. Take that out in a text editor."
