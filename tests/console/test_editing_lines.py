from pathlib import Path

from tests.sketches import table
from vtt.console import editing, fight, sight, tactics
from vtt.console import table as table_lines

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
