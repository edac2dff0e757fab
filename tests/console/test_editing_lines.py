from pathlib import Path

import pytest

from tests.sketches import table
from vtt.console.verbs import editing, fight, sight, tactics
from vtt.console.verbs import table as table_lines
from vtt.errors import VttError

MANUAL = Path(__file__).parents[2] / "docs" / "editing.md"


def test_the_lines_in_the_manual_build_the_mine():
    lines = MANUAL.read_text("utf-8").split("```")[1].strip().splitlines()
    say = table("AB")
    say(*lines)
    scene = say.session.game.scene
    assert (scene.name, scene.columns, scene.rows, len(scene.lights), scene.notes) == ("Deep Mine", 26, 13, 2, ())
    assert [creature.name for creature in scene.creatures] == ["Old Snag", "Goblin 2", "Goblin 4", "A", "B"]
    assert say("route A N5")["feet"] is not None
    assert {verb.name for verb in editing.VERBS} == {line.split()[0] for line in lines}


def test_no_editing_line_shares_its_first_word_with_another_line():
    others = {verb.name for module in (fight, sight, tactics, table_lines) for verb in module.VERBS}
    assert not others & {verb.name for verb in editing.VERBS}


@pytest.mark.parametrize(
    "line",
    [
        *("add", "add Orc", "add 0 Orc at A1", "add Orc at Z9", "add Orc at B1 rolled", "add Orc at B1 hit_dice x"),
        *("set A", "set A hp", "set A colour red", "set A light 40 20", "remove", "remove Zed", "place A 9,9"),
        *(
            "room 0,0 0,1",
            "wall 0,0",
            "wall 0,0 1,1 moat",
            "door A1",
            "paint lava A1",
            "light A1 40 20",
            "light A1 off",
        ),
        *("light A1 torch red", "prop sofa A1", "label A1", "note A1", "erase A1", "resize", "resize left -3"),
        *("resize top 1000", "scene Nowhere", "scene delete", "scene new", "scene new Big 5000x5", "party A1"),
    ],
)
def test_a_bad_line_is_refused_and_changes_nothing(line):
    say = table("A.. ...")
    with pytest.raises(VttError):
        say(line)
    assert say.session.cursor == 0
