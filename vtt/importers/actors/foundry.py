"""Telling a Foundry actor, and which game it is of."""

from typing import Any

from vtt.errors import FileProblem
from vtt.importers.actors.card import Actor, checked, data_of
from vtt.importers.actors.dnd import foundry_heroes as dnd_heroes
from vtt.importers.actors.dnd import foundry_monsters as dnd_monsters
from vtt.importers.actors.pathfinder import foundry_heroes as pathfinder_heroes
from vtt.importers.actors.pathfinder import foundry_monsters as pathfinder_monsters
from vtt.importers.common.values import Value
from vtt.importers.creatures.sheet import Troubles

_READERS = {
    ("dnd5e", "character"): dnd_heroes.read_hero,
    ("dnd5e", "npc"): dnd_monsters.read_monster,
    ("pf2e", "character"): pathfinder_heroes.read_hero,
    ("pf2e", "npc"): pathfinder_monsters.read_monster,
}


def is_actor(document: Any) -> bool:
    whole = Value(document)
    return whole["type"].raw in ("character", "npc") and whole["name"].given and isinstance(data_of(whole).raw, dict)


@checked
def read_actor(document: Value, report: Troubles) -> Actor:
    system = _system(document)
    if (read := _READERS.get((system, document["type"].words()))) is None:
        raise FileProblem(f"it is a Foundry actor for {system}. Characters and monsters of dnd5e and pf2e open.")
    return Actor(read(document, report), system)


def _system(document: Value) -> str:
    """Exports name it. A compendium's own files don't, and are told by their keys."""
    if named := document["_stats"]["systemId"].otherwise(document["flags"]["exportSource"]["system"]).words():
        return named[:40]
    data = data_of(document)
    marks = data["saves"], data["traits"]["size"]["value"], data["details"]["level"]["value"], data["build"]
    if any(mark.given for mark in marks):
        return "pf2e"
    return "dnd5e" if data["abilities"]["str"]["value"].given else "another game"
