"""Open5e's own data files, where a creature's actions and traits are rows of other files in its folder."""

from collections.abc import Callable
from typing import Any

from vtt.encodings import decode_text
from vtt.errors import FileProblem
from vtt.importers.common.text import parse_json
from vtt.importers.common.values import Value
from vtt.importers.creatures.sheet import Troubles

Beside = Callable[[str], bytes | None]  # the file of this name in the list's folder

_CREATURE = "api_v2.creature"
_TABLES = {"actions": "CreatureAction.json", "traits": "CreatureTrait.json"}


def joined(documents: list[Any], beside: Beside | None, report: Troubles) -> list[Any]:
    """The documents, with each creature's rows put into it. Any other kind of list is left as it is."""
    rows = documents[0] if len(documents) == 1 and isinstance(documents[0], list) else documents
    model = Value(rows[0])["model"].words() if rows else ""
    if model.startswith((f"{_CREATURE}action", f"{_CREATURE}trait")):
        raise FileProblem("It holds only the actions or traits of Open5e's creatures. Open Creature.json beside it.")
    if model != _CREATURE:
        return documents
    creatures = {
        row["pk"].words(): row["fields"].raw for row in map(Value, rows) if isinstance(row["fields"].raw, dict)
    }
    for key, name in _TABLES.items():
        if (data := beside(name) if beside else None) is None:
            report.note(f"Their {key} are in a file that is not beside this one. Put it there and import again", name)
            continue
        try:
            parts = [row["fields"] for each in parse_json(decode_text(data) or "?") for row in Value(each).items()]
        except FileProblem as error:
            raise FileProblem(f"{name}, beside it, can't be read. {error}") from error
        for part in sorted(parts, key=lambda part: part["order_in_statblock"].words().zfill(4)):
            if (creature := creatures.get(part["parent"].words())) is not None:
                creature[key] = creature[key] if isinstance(creature.get(key), list) else []
                creature[key].append(part.raw)
    return documents
