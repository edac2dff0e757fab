"""Random command-box lines, built from the verbs' own usages, so that a new verb is fuzzed unasked."""

import re

from tests.fuzz.mutation import TEXTS
from vtt.console.lines import USAGES
from vtt.rulesets.loading import bundled_names

_PIECE = re.compile(r"[\[\]()]|(?<= )\|(?= )|[^\s\[\]()]+")
_WORDS = sorted({word for text in (*USAGES, *USAGES.values()) for word in re.findall(r"\b[a-z_]{2,}\b", text)})
_SPELLED_OUT = {
    "SHAPE FEET ...": "SHAPE FEET (at X,Y | from WHO) [toward X,Y]",
    "WHO[=TOTAL]": "WHO|WHO=TOTAL",
    "condition WHO NAME": "condition WHO CONDITION",
}
_NUMERIC = "N FEET COUNT TOTAL SQUARES BRIGHT DIM AMOUNT LEVEL ROUNDS TURNS DC FACE NUMBER CHANGE VALUE"
# Most lines are refused, so half are drawn from these, which keep a fight moving.
_PLAY = ("attack WHO TARGET", "do WHO ACTION [TARGET]", "move WHO X,Y", "answer [yes|OPTION]", "next", "damage WHO N")


def dice(rng):
    def term():
        count, faces = rng.choice(["", "1", "2", "4", "0", "1000"]), rng.choice(["4", "6", "20", "%", "1", "0", "1001"])
        return rng.choice(
            [f"{count}d{faces}", f"{count}d{faces}{rng.choice(['kh', 'kl', '!'])}{rng.randrange(4)}", "3"]
        )

    return term() + "".join(rng.choice("++-") + term() for _ in range(rng.choice((0, 0, 1, 3))))


def random_line(game, rng):
    usage = rng.choice(_PLAY if rng.random() < 0.5 else list(USAGES))
    for loose, exact in _SPELLED_OUT.items():
        usage = usage.replace(loose, exact)
    words = _expand(_PIECE.findall(usage), game, rng)
    if rng.random() < 0.1:
        words[rng.randrange(len(words))] = rng.choice(TEXTS + _WORDS[:20])
    return "force " * (rng.random() < 0.4) + " ".join(words)


def _expand(pieces, game, rng):
    """Takes pieces up to the bracket that closes their group, and gives the words of one alternative."""
    alternatives = [[]]
    while pieces and (piece := pieces.pop(0)) not in ")]":
        if piece == "|":
            alternatives.append([])
        elif piece in "[(":
            inner = _expand(pieces, game, rng)
            alternatives[-1] += inner if piece == "(" or rng.random() < 0.3 else []
        elif piece != "...":
            choice = rng.choice(piece.split("|"))
            alternatives[-1].append(re.sub(r"X,Y|[A-Z]+", lambda found: _fill(found[0], game, rng), choice))
    return rng.choice(alternatives)


def _fill(placeholder, game, rng):
    scene, rules = game.scene, game.rules
    if placeholder == "X,Y":
        x, y = rng.randint(-1, scene.columns), rng.randint(-1, scene.rows)
        return rng.choice([f"{x},{y}"] * 8 + [f"{x}.5,{y}.5", "999999999,1", "B2"])
    if placeholder in ("WHO", "TARGET", "SUMMONER", "LIKE"):
        acting = [c for c in scene.creatures if scene.fight and c.id in scene.fight.acting and placeholder == "WHO"]
        names = [f'"{creature.name}"' for creature in (*scene.creatures, *acting * 8)]
        return rng.choice(names or ["nobody"])
    known = {
        "DICE": [dice(rng)],
        "SHAPE": ["blast", "burst", "cone", "line", "cube"],
        "CONDITION": list(rules.conditions),
        "ACTION": list(rules.actions),
        "OPTION": [option.key for option in scene.pending.prompt.options] if scene.pending else [],
        "STAT": [*rules.fields, "hp", "size", "speed", "reach", "side", "elevation"],
        "NAME": ["Goblin", rng.choice(bundled_names()), *rules.numbers, *TEXTS[9:13]],
        "POOL": list(rules.pools),
        "SAVE": list(rules.saves),
    }
    if known.get(placeholder):
        return rng.choice(known[placeholder])
    numbers = ["1", "2", "3", "5", "10", "15", "20", "30"] * 3 + ["0", "-5", "10000", "999999"]
    numeric = placeholder in _NUMERIC.split() or rng.random() < 0.3
    return rng.choice(numbers if numeric else _WORDS)
