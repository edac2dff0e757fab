import pytest

from tests.sketches import table


@pytest.fixture
def say():
    """In the first of three scenes, with two blows undone."""
    say = table("A.b")
    say("scene new Cave", "scene new Road", "scene Sketch", "damage b 1", "damage b 2", "undo", "undo")
    return say


@pytest.mark.parametrize("looks", [["Cave"], ["Cave", "Road"], ["Cave", "Sketch"], ["Cave", "Road", "Cave"]])
def test_looking_at_other_scenes_leaves_redo_as_it_was(say, looks):
    history = list(say.session.history)
    for name in looks:
        assert say(f"scene {name}", "scene")["current"] == name
        assert say.session.redo_label == "damage"
    assert say("redo", "show b")["hp"] == 9
    assert say("redo", "show b")["hp"] == 7
    assert say.session.history == history


def test_undo_comes_back_from_a_look_and_redo_goes_on(say):
    assert say("scene Cave", "undo", "scene")["current"] == "Sketch"
    assert say("redo", "show b")["hp"] == 9


def test_a_change_in_the_other_scene_ends_redo_and_undoes_there(say):
    say("scene Cave", "add Orc at 1,1")
    assert say.session.redo_label is None
    assert say("undo", "scene")["current"] == "Cave"
    assert say("undo", "scene")["current"] == "Sketch"
    assert say("redo", "redo", "show Orc")["at"] == [1, 1]


def test_with_nothing_to_redo_going_to_a_scene_is_a_step_like_any_other():
    say = table("A.b")
    assert say("scene new Cave", "scene Sketch", "undo", "scene")["current"] == "Cave"
    assert say("redo", "scene")["current"] == "Sketch"
