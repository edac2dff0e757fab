"""Text to JSON, with a plain message where it is damaged."""

import json
import re
from typing import Any

from vtt import limits
from vtt.errors import FileProblem

_FENCED = re.compile(
    r"\A[^`]{0,2000}^```(?:json\w?)? *\n\s*([\[{].*?)(?:^```[^`]*)?\Z", re.DOTALL | re.MULTILINE | re.IGNORECASE
)
_COMMENTED = re.compile(r'\A(?:\s*(?://|#)[^\n]*\n){1,50}\s*(?=\{\s*"|\[\s*\{)')


def looks_like_json(text: str) -> bool:
    """A table may start with a bracket too, as in a title of "[Draft] Monsters"."""
    start = text.lstrip()[:200]
    return start.startswith(("{", "[")) and not re.match(r"\[(?!true|false|null|NaN|Infinity)[^\W\d]", start)


def wrapped_json(text: str) -> str | None:
    """What stands in a code fence or under comment lines. Blank lines keep its place, for a message about damage."""
    if looks_like_json(text):
        return None
    if found := _COMMENTED.match(text):
        start, end = found.end(), len(text)
    elif found := _FENCED.search(text):
        start, end = found.span(1)
    else:
        return None
    return "\n" * text.count("\n", 0, start) + text[start:end]


def parse_json(text: str) -> list[Any]:
    """Every document in the text: one as a rule, several in a file with one a line."""
    # Only while Python code runs, however little, can the window's thread take its turn.
    decoder = json.JSONDecoder(strict=False, object_hook=lambda table: table)
    documents = []
    text, at = text.rstrip(), 0
    try:
        while at < len(text):
            while text[at].isspace():
                at += 1
            document, at = decoder.raw_decode(text, at)
            documents.append(document)
    except json.JSONDecodeError as error:
        if error.pos >= len(text) or error.msg.startswith("Unterminated"):
            raise FileProblem("The JSON is cut short. Download or export the file again.") from error
        raise FileProblem(f"The JSON is damaged at line {error.lineno}, column {error.colno}.") from error
    except RecursionError as error:
        raise too_deep() from error
    except ValueError as error:
        raise FileProblem("The JSON holds a number that is far too long.") from error
    check_nesting(documents)
    return documents


def check_nesting(documents: list[Any]) -> None:
    level = [document for document in documents if type(document) in (dict, list)]
    for _ in range(limits.NESTING):
        level = [
            part
            for whole in level
            for part in (whole.values() if type(whole) is dict else whole)
            if type(part) in (dict, list)
        ]
    if level:
        raise too_deep()


def too_deep() -> FileProblem:
    return FileProblem(f"It is nested more than {limits.NESTING} levels deep, which is the limit.")
