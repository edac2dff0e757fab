"""A module's actors, and which of them each token stands for."""

from collections import Counter
from typing import Any

from vtt.errors import FileProblem
from vtt.importers.actors.card import Actor
from vtt.importers.actors.foundry import is_actor, read_actor
from vtt.importers.common.opened import Import
from vtt.importers.common.values import Value
from vtt.importers.creatures.sheet import Troubles
from vtt.importers.foundry.reading import entries_in
from vtt.model.creature import Creature

_CHANGED = ("system", "data", "items", "effects")


def actors_in(documents: list[Any]) -> list[Any]:
    return entries_in(documents, "actors", is_actor)


class Actors:
    """Each actor is read once, when it is first wanted."""

    def __init__(self, documents: list[Any], job: Import) -> None:
        self.report = Troubles()
        self.systems: Counter[str] = Counter()  # of the tokens that were given a stat block
        self._documents, self._job = documents, job
        self._read: dict[tuple[int, str], Actor | None] = {}
        self._by_id: dict[str, int] = {}
        self._by_name: dict[str, list[int]] = {}
        for index, actor in enumerate(map(Value, documents)):
            # An export or a compendium drops the id that its tokens know it by, but may note it.
            for former in (actor["_stats"]["exportSource"]["uuid"], actor["flags"]["scene-packer"]["sourceId"]):
                self._by_id.setdefault(former.words().rpartition(".")[2], index)
            self._by_id[actor["_id"].words()] = index
            self._by_name.setdefault(actor["name"].words().casefold(), []).append(index)
        self._by_id.pop("", None)

    def all(self) -> list[Actor]:
        actors = []
        for index in range(len(self._documents)):
            self._job.progress(0.8 + 0.15 * index / len(self._documents), "Reading the actors")
            actors.append(self._actor(index, {}))
        return [actor for actor in actors if actor]

    def stat_block(self, token: Value) -> Creature | None:
        index, name = self._by_id.get(token["actorId"].words()), token["name"].words()
        if index is None:
            if len(namesakes := self._by_name.get(name.casefold(), [])) != 1:
                return None
            index = namesakes[0]
            self.report.note("Given the stat block of the same name, as its own actor is not in the module", name)
        own = token["delta"].otherwise(token["actorData"])
        changes = {} if token["actorLink"].flag() else {key: own[key].raw for key in _CHANGED if own[key].raw}
        if (actor := self._actor(index, changes)) is None:
            return None
        self.systems[actor.system] += 1
        return actor.creature

    def _actor(self, index: int, changes: dict[str, Any]) -> Actor | None:
        key = index, repr(changes)
        if key not in self._read:
            try:
                self._read[key] = read_actor(_changed(self._documents[index], changes), self.report)
            except FileProblem as error:
                self._read[key] = None
                self._job.warn(f"Left out an actor. {error}")
        return self._read[key]


def _changed(actor: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """With what one token has of its own, such as its wounds or another weapon."""
    result = dict(actor)
    for key, change in changes.items():
        if isinstance(change, list):
            parts = {Value(part)["_id"].words() or id(part): part for part in (*_listed(actor.get(key)), *change)}
            result[key] = [part for part in parts.values() if not Value(part)["_tombstone"].flag()]
        else:
            result[key] = _merged(actor.get(key), change)
    return result


def _listed(parts: Any) -> list[Any]:
    return parts if isinstance(parts, list) else []


def _merged(base: Any, change: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(change, dict)):
        return change
    return base | {key: _merged(base.get(key), part) for key, part in change.items()}
