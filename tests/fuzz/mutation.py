"""Spoiling documents and bytes at random."""

import copy

NUMBERS = [0, 1, -1, 2, 3, 5, 7, 0.5, -0.5, 1e-9, 99, 1000, 9999, 65536, 10**9, -(10**9), 2**63, 10**30, 1e308]
NUMBERS += [float("nan"), float("inf"), float("-inf")]
TEXTS = [
    "",
    " ",
    "0",
    "-1",
    "1e999",
    "nan",
    "1/0",
    "²",
    "٣",
    "<b>Orc</b>",
    "=1+1",
    "Zoë",
    "竜",
    "\0",
    "{x}",
    "%s",
    "\n",
]
TEXTS += ["1d0", "999d999", "9" * 5000, "#", "no/x", "a.b", "x" * 300]
OTHERS = [None, True, False, [], {}, [[]], [None], [0, 0], {"x": 0}, [{}]]


def _places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _places(node[key])


def mutated(document, rng):
    """A copy with a few values changed, dropped, doubled or moved. Most keep their type, to get further in."""
    document = copy.deepcopy(document)
    for _ in range(rng.choice((1, 1, 1, 2, 4))):
        places = list(_places(document))
        if not places:
            break
        holder, key = rng.choice(places)
        value, how = holder[key], rng.random()
        if how < 0.12:
            del holder[key]
        elif how < 0.2 and isinstance(holder, list):
            holder.insert(key, copy.deepcopy(value))
        elif how < 0.4:
            alike = [other[its] for other, its in places if type(other[its]) is type(value)]
            holder[key] = copy.deepcopy(rng.choice(alike))
        elif how < 0.55:
            holder[key] = copy.deepcopy(rng.choice(NUMBERS + TEXTS + OTHERS))
        elif isinstance(value, bool):
            holder[key] = not value
        elif isinstance(value, str):
            holder[key] = rng.choice([rng.choice(TEXTS), scrambled(value.encode(), rng).decode(errors="ignore")])
        elif isinstance(value, dict | list):
            value.clear()
        else:
            holder[key] = rng.choice(NUMBERS[: rng.choice((6, 99))])
    return document


def scrambled(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice((1, 1, 2, 8))):
        start = rng.randrange(len(data) + 1)
        other = rng.randrange(len(data) + 1)
        piece = rng.choice([b"", rng.randbytes(1), b"\xff" * 4, data[other : other + 9], rng.choice(TEXTS).encode()])
        data[start : start + rng.choice((0, 1, len(piece), len(piece), 20))] = piece
    return bytes(data[: rng.randrange(len(data) + 1)] if rng.random() < 0.05 else data)
