"""Finding a scene or a handout by what was typed."""

from collections.abc import Sequence
from typing import TypeVar

from vtt.errors import Refusal
from vtt.model.scene import Scene
from vtt.model.table import Handout

Named = TypeVar("Named", Scene, Handout)


def named(items: Sequence[Named], text: str, kind: str, *, by_place: bool = False) -> Named:
    """By its name, then if `by_place` by its place in the list, then by the start of its name."""
    folded = text.casefold()
    found = (
        [item for item in items if item.name.casefold() == folded]
        or [item for place, item in enumerate(items, 1) if by_place and str(place) == text]
        or [item for item in items if item.name.casefold().startswith(folded)]
    )
    if not found:
        raise Refusal(f"No {kind} is called {text}.")
    if len(found) > 1:
        raise Refusal(f"{text} could be {' or '.join(item.name for item in found[:4])}.")
    return found[0]
