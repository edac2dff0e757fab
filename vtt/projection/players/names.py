"""What the players call the creatures that they see or know of."""

import zlib
from collections import Counter

from vtt.engine.knowledge.meetings import public_kind, public_numbers
from vtt.memo import memo
from vtt.model.creature import Creature


@memo(8)
def public_names(creatures: tuple[Creature, ...], seen: frozenset[int]) -> dict[int, str]:
    """By id. A lone goblin is "Goblin", whatever the GM calls it; the numbers of several are the party's own."""
    numbers = public_numbers(creatures, seen)
    kinds = Counter(public_kind(c) for c in creatures if c.id in numbers)
    names = {}
    for creature in creatures:
        if creature.id in numbers:
            kind, number = public_kind(creature), numbers[creature.id]
            names[creature.id] = f"{kind} {number}" if kinds[kind] > 1 or number > 1 else kind
        elif creature.side == "party" and (creature.id in seen or creature.known):
            names[creature.id] = creature.public_name or creature.name
    return names


@memo(8)
def public_keys(names: dict[int, str]) -> dict[int, int]:
    """Token keys by id. They come from the public names, since a gap in the ids would betray someone."""
    keys: dict[int, int] = {}
    taken = set()
    for id, name in names.items():
        key = zlib.crc32(name.encode(errors="replace")) >> 2
        while key in taken:
            key += 1
        taken.add(key)
        keys[id] = key
    return keys
