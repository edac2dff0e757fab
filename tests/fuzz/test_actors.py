"""Whatever a spoiled character or actor yields must be playable. `FUZZ_LISTS=20000` runs longer."""

import json
import os
import random

import pytest

from tests.fuzz.mutation import mutated
from tests.fuzz.targets import check_game
from tests.importers.actors.sheets import EVERY
from tests.sketches import sketch
from vtt.engine.apply import apply
from vtt.engine.creatures.roster import AddCreature
from vtt.errors import FileProblem
from vtt.importers.opening import open_bytes
from vtt.importers.summary import summary
from vtt.projection.turn.view import offers


@pytest.mark.parametrize("make", EVERY)
def test_a_spoiled_sheet_is_refused_or_gives_a_creature_that_plays(make):
    played = 0
    for seed in range(int(os.environ.get("FUZZ_LISTS", "20"))):
        try:
            opened = open_bytes(json.dumps(mutated(make(), random.Random(seed))).encode(), "fuzzed")
        except FileProblem:
            continue
        json.dumps(summary(opened), ensure_ascii=False).encode()
        for creature, system in zip(opened.creatures, opened.systems, strict=False):
            game = apply(sketch("A...... " + "....... " * 5, system), AddCreature(creature, (2, 1))).game
            assert offers(game, game.scene.creatures[-1].id)
            check_game(game)
            played += 1
    assert played > 5
