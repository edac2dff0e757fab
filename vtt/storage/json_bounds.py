"""Refusing JSON that would cost too much to parse, before parsing it."""

import numpy as np

from vtt import limits
from vtt.errors import FileProblem

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # 1 and -1


def check_json_bounds(text: bytes) -> None:
    if count_values(text) > limits.JSON_VALUES:
        raise FileProblem(f"it holds more than {limits.JSON_VALUES:,} values.")
    check_nesting(text)


def count_values(text: bytes) -> int:
    """Commas and brackets inside strings count too, which errs on the safe side."""
    return text.count(b",") + text.count(b"[") + text.count(b"{")


def check_nesting(text: bytes, depth: int = 0) -> None:
    """`depth` is that of the place where the text stands."""
    if depth + len(text) <= limits.NESTING:
        return
    marks = text.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _NOT_STRUCTURE).replace(b'""', b"")
    if marks.count(b'"') > limits.JSON_VALUES:
        raise FileProblem(f"it holds more than {limits.JSON_VALUES:,} values.")
    brackets = b"".join(marks.split(b'"')[::2])
    if depth + np.frombuffer(brackets.translate(_STEPS), np.int8).cumsum().max(initial=0) > limits.NESTING:
        raise FileProblem(f"it is nested more than {limits.NESTING} deep.")
