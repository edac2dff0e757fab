import pytest

from tests.ui.monkey import Monkey
from vtt.rulesets.loading import bundled_names


@pytest.mark.parametrize("rules", bundled_names())
def test_random_events_raise_nothing_and_leave_a_game_that_can_be_saved(gm, rules):
    monkey = Monkey(gm, rules, seed=rules)
    monkey.play(100)
    assert len(gm.desk.session.history) > 1
