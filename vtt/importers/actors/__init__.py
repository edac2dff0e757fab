"""Character sheets from D&D Beyond and Pathbuilder, and Foundry's characters and monsters."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from vtt.errors import FileProblem
from vtt.importers.actors import foundry
from vtt.importers.actors.card import Actor, checked
from vtt.importers.actors.dnd import beyond
from vtt.importers.actors.pathfinder import pathbuilder
from vtt.importers.common.opened import CHARACTER, CREATURES, Import, Opened
from vtt.importers.creatures import MOST_CREATURES
from vtt.importers.creatures.sheet import Troubles
from vtt.model.abilities import runs
from vtt.tactics.wording import counted

Reader = Callable[[Any, Troubles], Actor]

_READERS: tuple[tuple[Callable[[Any], bool], Reader], ...] = (
    (beyond.is_character, checked(beyond.read_character)),
    (pathbuilder.is_character, checked(pathbuilder.read_character)),
    (foundry.is_actor, foundry.read_actor),
)


def open_actors(documents: list[Any], job: Import) -> Opened | None:
    """None if the documents hold no character and no actor."""
    listed = [each for document in documents for each in (document if isinstance(document, list) else [document])]
    if len(listed) == 1:
        _refuse_failed_download(listed[0])
    entries = [(each, next((read for knows, read in _READERS if knows(each)), None)) for each in _latest(listed)]
    readable = [(each, read) for each, read in entries if read]
    if not readable:
        return None
    if len(readable) > MOST_CREATURES:
        raise FileProblem(f"It lists more than {MOST_CREATURES:,} creatures, which is the limit.")
    report, actors, problems = Troubles(), [], []
    for done, (document, read) in enumerate(readable):
        job.progress(0.2 + 0.8 * done / len(readable), "Reading the creatures")
        try:
            actors.append(read(document, report))
        except FileProblem as problem:
            problems.append(problem)
    if not actors:
        raise problems[0]
    for failure in problems:
        job.warn(f"Left out. {failure}")
    job.tell(len(entries) - len(readable), "other document", "Left out {}, with no character or monster.")
    return _opened(actors, (*job.warnings, *report.warnings))


def _latest(documents: list[Any]) -> list[Any]:
    """A .db file is a log: a later line replaces or deletes the one with its id."""
    kept: dict[str | int, Any] = {}
    for place, document in enumerate(documents):
        id = document.get("_id") if isinstance(document, dict) else None
        kept[id if isinstance(id, str) and id else place] = document
    return [each for each in kept.values() if not (isinstance(each, dict) and each.get("$$deleted"))]


def _refuse_failed_download(document: Any) -> None:
    if isinstance(document, dict) and document.get("success") is False and len(document) < 6:
        raise FileProblem(
            "It is a site's refusal, with no character in it. On D&D Beyond, make the character public; "
            "in Pathbuilder, choose Export JSON again. Then save the page anew."
        )


def _opened(actors: list[Actor], warnings: tuple[str, ...]) -> Opened:
    creatures = tuple(actor.creature for actor in actors)
    heroes = sum(creature.side == "party" for creature in creatures)
    numbers = {"character": heroes, "creature": len(creatures) - heroes}
    came_in = [counted(number, thing) for thing, number in numbers.items() if number]
    if len(creatures) == heroes == 1:
        hero = creatures[0]
        came_in = [f"{hero.name}: level {hero.fields['level']}, {hero.max_hp} HP, AC {hero.fields['ac']}"]
    came_in.append(counted(sum(len(creature.attacks) for creature in creatures), "attack"))
    if count := Counter(runs(ability) for creature in creatures for ability in creature.abilities.values()):
        came_in.append(f"Abilities: {count['yes']} run whole, {count['partly']} partly, {count['no']} only as text")
    kind = CHARACTER if heroes == len(creatures) else CREATURES
    return Opened(None, kind, creatures, tuple(came_in), warnings, systems=tuple(actor.system for actor in actors))
