import json
import random

import pytest

from tests.fuzz.documents import BYTES, DOCUMENTS
from tests.fuzz.targets import TARGETS, Trail
from vtt.importers.opening import open_bytes

INPUTS = {"dice": 500, "lines": 7, "ruleset": 20, "vttmap": 20, "picture": 15}


@pytest.mark.qt_log_ignore("libpng", extend=True)
@pytest.mark.parametrize("name", TARGETS)
def test_each_input_loads_and_plays_or_gives_our_own_error(qapp, name):
    for seed in range(INPUTS.get(name, 30)):
        try:
            TARGETS[name](random.Random(seed), Trail())
        except Exception as error:
            error.add_note(f"Again: python -m tests.fuzz {name} --seed {seed} --seconds 0")
            raise


@pytest.mark.parametrize("name", [*DOCUMENTS, *BYTES])
def test_the_unspoiled_documents_open_so_the_fuzzer_gets_past_the_door(name):
    for data in [BYTES[name]] if name in BYTES else [json.dumps(each).encode() for each in DOCUMENTS[name]]:
        opened = open_bytes(data, name)
        assert opened.creatures or opened.game.scene.walls or opened.game.scene.backdrop
