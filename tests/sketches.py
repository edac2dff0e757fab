"""Games drawn as text."""

import tomli_w

from vtt.console.lines import run_line
from vtt.importers.sketch.reading import read_sketch
from vtt.session.session import Session


def sketch(grid, rules="skirmish", *, walls=(), light="bright", fog="off", traps=(), **tokens):
    """`sketch("A.b", walls=[((1, 0), (1, 1), "door")], A={"speed": 20})`. Spaces or new lines part the rows."""
    drawn = [dict(zip(("from", "to", "kind", "open"), wall, strict=False)) for wall in walls]
    rows = "\n".join(grid.split())
    keys = {"rules": rules, "grid": rows, "walls": drawn, "light": light, "fog": fog, "traps": list(traps)}
    return read_sketch(tomli_w.dumps(keys | {"tokens": tokens}))


def table(*args, **kwargs):
    """A function that runs command-box lines on a sketch and gives the last answer's data."""
    session = Session(sketch(*args, **kwargs))

    def say(*lines):
        return [run_line(session, line).data for line in lines][-1]

    say.session = session
    return say


def changed(game, **scene):
    return game.with_scene(game.scene.but(**scene))
