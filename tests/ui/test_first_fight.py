"""docs/first-fight.md, followed to the letter, whatever the dice roll."""

import re
from pathlib import Path

import pytest

from vtt.importers.sketch.reading import read_sketch

ROOT = Path(__file__).parents[2]
TOTALS = dict(re.findall(r"(Tam|Isolde) \*\*([0-9]+)\*\*", (ROOT / "docs" / "first-fight.md").read_text("utf-8")))
SHRINE = read_sketch((ROOT / "maps" / "drowned-shrine.toml").read_text("utf-8"))


def until_no_question_is_left(gm):
    while gm.shows("Question"):
        gm.key("Space")


def logged(gm, words):
    return any(words in entry.text for entry in gm.game.log)


@pytest.mark.parametrize("seed", range(5))
def test_the_guide_works_whatever_is_rolled(gm, seed):
    party = [creature.name for creature in SHRINE.scene.creatures if creature.side == "party"]
    gm.open(SHRINE.but(seed=seed)).push(f"Roll of {party[0]}")
    for name in party:
        gm.type(f"{TOTALS.get(name, '')}\n")
    gm.drag("Tam", (11, 9))
    assert gm.who("Tam").at == (11, 9)
    gm.key("1")
    gm.point("Skeleton 1")
    assert "flanking" in gm.captions
    gm.click("Skeleton 1")
    until_no_question_is_left(gm)
    assert logged(gm, "Tam, Short sword at Skeleton 1")
    gm.key("Space", "2", "Tab")
    gm.wait()
    gm.key("Return")
    until_no_question_is_left(gm)
    assert logged(gm, "Isolde, Fire burst")
    gm.key("Space")
    assert gm.desk.selected[0].name not in TOTALS
