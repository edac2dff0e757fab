"""Wrote `paused-version-1.json.xz`: games of random play, saved at each kind of question, and how they then went.

It runs only in a checkout of release 1.0.0, with `answering.py` beside it: `python -m tests.saves.write_paused OUT`.
"""

import contextlib
import io
import json
import lzma
import random
import re
import sys
import zipfile
from pathlib import Path

from vtt.rules.loading import bundled_names

from tests.saves.answering import played_on
from tests.turns.test_any_fight import any_command, arena
from vtt.engine.apply import apply
from vtt.errors import VttError
from vtt.model.fight import TableRolls
from vtt.storage import vttmap

FIGHTS, STEPS = 60, 120


def kind_of(pending):
    """The task that asks, what it asks, and what it has been told."""

    def stem(key):
        return re.sub(r" [-+0-9].*", "", key)

    top = pending.stack[-1]
    told = sorted({reply.option.partition(":")[0] or stem(key) for key, reply in top.replies.items()})
    deed = getattr(top.task, "deed", None)
    variant = deed.variant if deed and deed.variant in ("two_weapons", "sweep") else ""
    return " ".join(filter(None, (type(top.task).__name__, variant, stem(pending.prompt.key), *told)))


def paused_games(rules):
    for seed in range(FIGHTS):
        dice = random.Random(seed)
        game = arena(rules).but(seed=seed, rolls=TableRolls(seed % 4 > 0, seed % 4 > 1))
        for _ in range(STEPS):
            with contextlib.suppress(VttError):
                game = apply(game, any_command(game, dice)).game
                if game.scene.pending:
                    yield game.but(log=())


def sample(rules, game):
    file = io.BytesIO()
    vttmap.write(game, file)
    with zipfile.ZipFile(file) as archive:
        members = {name: archive.read(name).decode() for name in archive.namelist()}
    results = {"accepting": played_on(game, True), "declining": played_on(game, False)}
    return {"name": f"{rules} {kind_of(game.scene.pending)}", "members": members, **results}


if __name__ == "__main__":
    samples, each = [], int(sys.argv[2]) if sys.argv[2:] else 1
    for rules in bundled_names():
        kinds = {}
        for game in paused_games(rules):
            kinds.setdefault(kind_of(game.scene.pending), {}).setdefault(game.seed, game)
        samples += [sample(rules, game) for games in kinds.values() for game in list(games.values())[:each]]
    Path(sys.argv[1]).write_bytes(lzma.compress(json.dumps(samples).encode()))
