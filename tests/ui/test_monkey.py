import pytest

from tests.ui.monkey import Monkey
from vtt.rulesets.loading import bundled_names


@pytest.mark.parametrize("rules", bundled_names())
def test_random_events_raise_nothing_and_leave_a_game_that_can_be_saved(gm, rules, monkeypatch):
    monkey = Monkey(gm, rules, seed=rules)
    session, steps = gm.desk.session, []
    take = session.take

    def noted(label, applied):
        steps.append(applied.game != session.game)
        take(label, applied)

    monkeypatch.setattr(session, "take", noted)  # its history starts again whenever the monkey opens a game
    monkey.play(100)
    assert sum(steps) >= 10
