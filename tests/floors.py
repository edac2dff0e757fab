"""Games of two floors, drawn as text."""

import tomli_w

from tests.fights import Fight
from vtt.console.lines import run_line
from vtt.importers.sketch.reading import read_sketch
from vtt.session.session import Session


def two_floors(hall, cellar, rules="skirmish", *, fog="off", link=None, walls=(), **tokens):
    """Stairs join the top-left squares of Hall and Cellar. Spaces part the rows."""

    def floor(name, grid):
        return {"name": name, "grid": "\n".join(grid.split()), "tokens": {k: v for k, v in tokens.items() if k in grid}}

    links = [{"at": [0, 0], "to": "Cellar", **(link or {})}]
    top = {"rules": rules, "fog": fog, "links": links, "walls": list(walls), "floors": [floor("Cellar", cellar)]}
    return read_sketch(tomli_w.dumps(floor("Hall", hall) | top))


class Dungeon(Fight):
    def __init__(self, *args, **kwargs):
        self.session = Session(two_floors(*args, **kwargs))

    def say(self, *lines):
        return [run_line(self.session, line).data for line in lines][-1]

    def floor_of(self, who):
        return self(f"show {who}")["scene"]

    @property
    def screens(self):
        """The scenes that the GM and the players are looking at."""
        scenes = self("scene")
        return scenes["current"], scenes["shown"]
