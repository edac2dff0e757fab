"""Work on a crowd grows with the crowd, and not with its square. It is counted in lines run."""

import sys

import pytest

from tests.benchmarks.crowds import WORK, blast, fighting
from tests.sketches import table
from vtt.memo import forget_all
from vtt.rulesets.loading import bundled_names
from vtt.session.session import Session


def lines_run(game, command):
    session, lines, tracer = Session(game), 0, sys.gettrace()
    session.save_check.size(game)
    forget_all()

    def count(frame, event, argument):
        nonlocal lines
        lines += 1
        return count

    sys.settrace(count)
    try:
        session.do(command(game))
    finally:
        sys.settrace(tracer)
    return lines


def growth(make, command):
    """What the third 30 creatures add, over what the second 30 do."""
    lines_run(make(8), command)  # whatever is worked out only once
    first, second, third = (lines_run(make(count), command) for count in (30, 60, 90))
    return (third - second) / (second - first)


@pytest.mark.parametrize("rules", bundled_names())
def test_a_blast_that_kills_costs_the_same_for_each_creature(rules):
    assert growth(lambda count: fighting(count, rules), blast("999")) < 1.05


@pytest.mark.parametrize("what", [what for what in WORK if "killing" not in what])
def test_other_work_costs_the_same_for_each_creature(what):
    assert growth(*WORK[what]) < 1.05


def test_an_entry_is_secret_only_if_it_names_the_whole_of_a_hidden_creature():
    say = table("Abcd", b={"name": "Orc 1", "hidden": True}, c={"name": "Orc 12"}, d={"name": "Half-Orc 1 (old)"})
    say("damage c 1", "damage b 1", "damage d 1")
    assert [entry.secret for entry in say.session.game.log] == [False, True, True]
