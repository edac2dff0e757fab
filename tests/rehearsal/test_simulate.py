import json
import multiprocessing
import operator
import os
from pathlib import Path

import pytest

from tests.rehearsal.duels import DOOMED, EVEN, SURE, duel, duel_text
from vtt.cli import main
from vtt.rehearsal.pool import outcomes, replay
from vtt.rehearsal.report import report
from vtt.rehearsal.run import Outcome
from vtt.rehearsal.wording import percent
from vtt.rehearsal.workers import BrokenRehearsal, in_workers


@pytest.fixture
def simulate(tmp_path, monkeypatch, capsys):
    """Gives the status, the output and the errors. `lines` are played first, and the game saved."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")

    def run(text, options="--runs 8 --seed 1 --json", *, cores=1, lines=""):
        monkeypatch.setattr(os, "cpu_count", lambda: cores)
        Path("duel.toml").write_text(text)
        if lines:
            Path("lines.txt").write_text(lines)
            assert main(["run", "duel.toml", "lines.txt", "--seed", "1", "--out", "duel.vttmap"]) == 0
            capsys.readouterr()
        return main(["simulate", "duel.vttmap" if lines else "duel.toml", *options.split()]), *capsys.readouterr()

    return run


def test_the_json_has_the_public_keys(simulate):
    status, out, _ = simulate(duel_text(SURE | {"abilities": [{"name": "Omen", "manual": "Read the stars."}]}, DOOMED))
    assert status == 0
    assert json.loads(out) == {
        "runs": 8,
        "party_wins": 8,
        "foes_win": 0,
        "undecided": 0,
        "rounds": 1,
        "creatures": [{"name": "Ansa", "dropped": 0, "died": 0}, {"name": "Brute", "dropped": 8, "died": 8}],
        "left_out": ["Omen"],
    }


def test_in_words_it_gives_the_chance_and_its_caveat(simulate):
    out = simulate(duel_text(SURE, DOOMED), "--runs 10")[1]
    assert out.startswith("The party wins 100% (likely 72% to 100%) of 10 fights") and "better or worse" in out


def test_sides_that_cannot_meet_are_undecided(simulate):
    assert json.loads(simulate(duel_text(grid="A#b"), "--runs 2 --json")[1])["undecided"] == 2


def test_a_seed_gives_one_answer_on_one_core_and_on_two(simulate):
    one, two, other = (
        simulate(duel_text(), f"--runs 8 --seed {seed}", cores=cores) for seed, cores in ((1, 1), (1, 2), (2, 1))
    )
    assert one == two != other


@pytest.mark.parametrize("round", [4, 21])
def test_a_fight_under_way_goes_on_from_where_it_stands(simulate, round):
    text = duel_text(EVEN | {"hp": 20}, EVEN | {"hp": 150})
    assert json.loads(simulate(text, "--runs 1 --seed 1 --json")[1])["party_wins"] == 0
    found = json.loads(simulate(text, lines="start\n" + "next\n" * 2 * (round - 1) + "damage b 149")[1])
    assert found["party_wins"] == 8 and found["rounds"] >= round


@pytest.mark.parametrize(("grid", "lines"), [("A.", ""), (".b", ""), ("..", ""), ("Ab", "damage b 99")])
def test_it_refuses_with_one_side_missing(simulate, grid, lines):
    status, out, error = simulate(duel_text(grid=grid), lines=lines)
    assert (status, out) == (2, "") and "needs someone of the party and a foe" in error


def test_a_replay_ends_as_its_outcome_did():
    game = duel(EVEN | {"hp": 30}, EVEN | {"hp": 30})
    (outcome,) = outcomes(game, 1, 5, cores=1)
    first, *_, last = replay(game, outcome.seed)
    assert [creature.hp for creature in first.scene.creatures] == [30, 30]
    assert last.scene.fight.round == outcome.rounds
    assert {creature.id: creature.at for creature in last.scene.creatures if creature.hp <= 0} == outcome.dropped


def test_a_fight_that_raises_ends_the_work_with_its_cause():
    with pytest.raises(BrokenRehearsal, match=r"went wrong \(TypeError"):
        list(in_workers(operator.truediv, duel(), [1, 2, 3], 1))
    assert not multiprocessing.active_children()


def test_the_worst_run_is_the_loss_with_a_death_and_the_typical_one_is_usual():
    game = duel()
    hero, fell = game.who("A").id, {game.who("A").id: (1, 0)}
    wins = [Outcome(seed, "party", 2, 4, {}, (), {hero: 10}) for seed in (1, 2, 3)]
    found = report(game, [Outcome(4, "foes", 5, 9, fell, (hero,), {}), Outcome(5, "foes", 3, 6, fell, (), {}), *wins])
    assert found.worst == 4 and found.typical in (1, 2, 3)
    assert (found.falls, found.median_rounds, found.fates[0].dealt) == ({(1, 0): 2}, 2, 6)


def test_a_rare_death_is_not_rounded_away():
    assert [percent(part, 400) for part in (0, 1, 200, 399, 400)] == ["0%", "1%", "50%", "99%", "100%"]
