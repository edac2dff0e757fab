"""Telling pictures by their first bytes, without loading Qt."""


def picture_format(data: bytes) -> str | None:
    """`PNG`, `JPEG` or `WebP`; None for anything else."""
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return "PNG"
    if data.startswith(b"\xff\xd8\xff"):
        return "JPEG"
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return "WebP"
    return None


def is_cut_short(data: bytes) -> bool:
    """A JPEG that lacks its end still decodes, with grey where the rest should be."""
    return picture_format(data) == "JPEG" and data.rfind(b"\xff\xd9") < data.rfind(b"\xff\xda")


def exif_chunk(data: bytes) -> bytes:
    """The camera's tags in a PNG or a WebP, if it has any."""
    format = picture_format(data)
    if format not in ("PNG", "WebP"):
        return b""
    at, last = (8, data.rfind(b"eXIf")) if format == "PNG" else (12, data.rfind(b"EXIF"))
    while at <= last:
        first, second = data[at : at + 4], data[at + 4 : at + 8]
        name, size = (second, int.from_bytes(first)) if format == "PNG" else (first, int.from_bytes(second, "little"))
        if name in (b"eXIf", b"EXIF"):
            return data[at + 8 : at + 8 + size]
        at += 8 + size + (4 if format == "PNG" else size % 2)
    return b""
