"""Writes the sample of the present format: `python -m tests.saves.write`. Leave those of released versions alone."""

from pathlib import Path

from tests.fuzz.documents import png
from tests.sketches import sketch
from vtt.console.lines import run_line
from vtt.engine.creatures.roster import EditCreature
from vtt.engine.play.table import AddHandout
from vtt.model.features import Backdrop, Stroke
from vtt.model.game import picture_key
from vtt.session.session import Session
from vtt.storage import migrations, vttmap

GRID = """
    ....#...
    .Ab.#.c.
    .B..#...
    ~~=.#...
    ....#...
    %%..#...
    ........
    ........
"""
LINES = (
    "scene rename Crypt",
    "door 4,6 new",
    "light 1,0 20 40 #ffcc88",
    "prop barrel 0,7",
    "height 10 7,7",
    "label 1,4 <b>Altar</b>",
    "note 6,2 =1+1",
    "hide c",
    "linger blast 5 at 2,7 damage 1d4 fire named Embers",
    "scene new Road 12x8 outdoors",
    "add 2 Wolf at 3,3",
    "scene Crypt",
    "start A=20 b=10 B=5 c=1",
    "damage b 3",
    "condition B poisoned",
    "move A 0,4",
)


def sample():
    """Two scenes, fog, pictures, and a fight that waits on a reaction."""
    game = sketch(GRID, "dnd5e", light="dim", fog="sight", A={"name": "Zoë", "hp": 24}, b={"name": "竜"})
    backdrop = Backdrop(picture_key(png()), (96, 96), (12.0, 12.0))
    session = Session(
        game.with_scene(game.scene.but(backdrop=backdrop)).but(pictures={backdrop.picture: png()}, seed=7)
    )
    session.do(EditCreature(session.game.who("A"), png(16, 4)))
    session.do(AddHandout("Letter", png(32, 8)))
    session.open(session.game.with_scene(session.game.scene.but(strokes=(Stroke(1, ((0.5, 3.5), (2.0, 4.5))),))))
    for line in LINES:
        run_line(session, line)
    assert session.game.scene.pending, "the last move should provoke"
    return session.game


if __name__ == "__main__":
    vttmap.save(sample(), Path(__file__).with_name(f"version-{migrations.VERSION}.vttmap"))
