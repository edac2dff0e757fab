"""Bytes to text, however an editor saved them."""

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
