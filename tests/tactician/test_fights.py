"""Whole fights on suggestions."""

import pytest

from tests.fights import Fight, arms
from tests.tactician import soak
from vtt.importers.opening import open_file
from vtt.rehearsal.run import Run, staged
from vtt.resources import MAPS
from vtt.rulesets.loading import bundled_names


@pytest.mark.parametrize("path", sorted(MAPS.glob("*.toml")), ids=lambda path: path.stem)
def test_a_bundled_fight_is_decided(path):
    assert Run(staged(open_file(path).game), 1).outcome().winner != "nobody"


@pytest.mark.parametrize(
    ("rules", "seed"),
    [
        *((name, 1) for name in bundled_names()),
        ("crawler", 10),
        ("pf2e", 60024),
        *(("dnd5e", seed) for seed in (1097, 1330, 1549, 5099, 22482)),
        *(("scribe", 31117), ("scribe", 80153), ("gloom", 80172), ("dnd5e", 80274)),  # squeezing
    ],
)
def test_a_random_fight_ends_and_no_suggestion_is_refused(rules, seed):
    assert soak.play(rules, seed) == "decided"


def test_a_duel_is_won_as_often_as_its_odds_say():
    """One hit ends it. A strikes first and hits 11 times in 20, and b 6 in 20: 0.55 / (1 - 0.45 * 0.7) is 0.803."""
    sword = {"hp": 1, "attacks": arms(("Sword", "5", {"bonus": 0}))}
    duel = Fight("Ab", "dnd5e", A=sword | {"ac": 15}, b=sword | {"ac": 10})
    duel("start A=20 b=10")
    game = staged(duel.game)
    wins = sum(Run(game, seed).outcome().winner == "party" for seed in range(300))
    assert wins / 300 == pytest.approx(0.803, abs=0.06)  # 2.6 standard deviations


def test_sides_that_cannot_get_at_each_other_are_left_undecided():
    outcome = Run(staged(Fight("A#b", "dnd5e").game), 1).outcome()
    assert (outcome.winner, outcome.dropped) == ("nobody", {})
