import pytest

from tests.fights import Fight
from vtt.errors import FileProblem


def test_a_temperament_is_given_in_a_sketch_and_changed_by_a_line():
    fight = Fight("a", "skirmish", a={"temperament": "Archer"})
    assert fight.game.who("a").temperament == "archer"
    fight("set a temperament coward")
    assert fight.game.who("a").temperament == "coward"
    fight("set a temperament guessed")
    assert fight.game.who("a").temperament is None


def test_an_unknown_temperament_is_refused_by_name():
    with pytest.raises(FileProblem, match="temperament"):
        Fight("a", "skirmish", a={"temperament": "grumpy"})
