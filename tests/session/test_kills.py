import random

import pytest

from tests.session.soak import kill_once


@pytest.mark.parametrize("seed", range(3))
def test_a_kill_leaves_the_game_its_history_its_file_and_its_earlier_versions_whole(home, seed):
    kill_once(home, random.Random(seed))  # which makes the assertions
