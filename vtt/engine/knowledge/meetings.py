"""Which creatures the party has met in a fight, and the numbers that it knows them by."""

from collections.abc import Callable, Iterable

from vtt.engine.creatures.naming import split_number
from vtt.model.creature import Creature
from vtt.model.scene import Scene
from vtt.model.traits import is_down
from vtt.rules.ruleset import Ruleset


def public_kind(creature: Creature) -> str:
    """What the players call it, without a number."""
    return split_number(creature.public_name or creature.name)[0]


def public_numbers(creatures: Iterable[Creature], seen: frozenset[int]) -> dict[int, int]:
    """Numbers that were given in this fight stand. Those seen or known of since then take the next ones."""
    met = [c for c in creatures if c.side != "party" and (c.known or c.id in seen)]
    numbers: dict[int, int] = {}
    taken: dict[str, set[int]] = {}
    for creature in sorted(met, key=_order_of_numbering):
        used = taken.setdefault(public_kind(creature), set())
        number = creature.public_number
        numbers[creature.id] = number if number and number not in used else max(used, default=0) + 1
        used.add(numbers[creature.id])
    return numbers


def _order_of_numbering(creature: Creature) -> tuple[bool, int, int]:
    """Those met together go in the GM's order, so that both screens agree unless a secret forbids it."""
    return not creature.public_number, split_number(creature.public_name or creature.name)[1], creature.id


def with_creatures_met(rules: Ruleset, scene: Scene, seen: frozenset[int], cast: Iterable[Creature]) -> Scene:
    """Only in a fight that is on the table's screen, so that what the GM prepares is never counted as met."""
    numbers = public_numbers(cast, seen)
    return _recorded(
        scene, lambda c: (c.id in numbers, numbers.get(c.id, 0), is_down(rules, c) if c.id in seen else c.seen_down)
    )


def with_meetings_forgotten(scene: Scene) -> Scene:
    return _recorded(scene, lambda c: (c.known and c.hidden, 0, False))


def _recorded(scene: Scene, meeting: Callable[[Creature], tuple[bool, int, bool]]) -> Scene:
    changed = {
        c.id: c.but(known=now[0], public_number=now[1], seen_down=now[2])
        for c in scene.creatures
        if c.side != "party" and (now := meeting(c)) != (c.known, c.public_number, c.seen_down)
    }
    return scene.but(creatures=tuple(changed.get(c.id, c) for c in scene.creatures)) if changed else scene
