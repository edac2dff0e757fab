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
