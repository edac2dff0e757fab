"""The line that finds the walls in a map's picture."""

from typing import Any

from vtt.console.parsing.verb import Verb
from vtt.engine.command import Command
from vtt.engine.map.tracing import AcceptTracedWalls, not_yet_there
from vtt.errors import Refusal
from vtt.geometry.walls import Wall
from vtt.memo import memo
from vtt.model.draft import Draft
from vtt.model.game import Game


@memo(1)
def _found(game: Game) -> tuple[Wall, ...]:
    """A draft that is waiting may hold the GM's corrections, so it isn't traced again."""
    from vtt.pictures.tracing.finding import find_walls

    scene = game.scene
    if scene.backdrop is None:
        raise Refusal("This map has no picture to trace walls in.")
    picture = game.pictures[scene.backdrop.picture]
    return scene.tracing or find_walls(picture, scene.backdrop, (scene.columns, scene.rows))


class TraceWalls(Command, frozen=True):
    """The work waits until it runs, as the command box reads a line at every key."""

    def run(self, draft: Draft) -> None:
        scene, found = draft.scene, _found(draft.game)
        if new := scene.tracing or not_yet_there(found, scene.walls):
            draft.change_scene(tracing=new)
            AcceptTracedWalls().run(draft)
        else:
            draft.say(f"No {'more ' if found else ''}walls were found in the picture.", secret=True)
        if scene.backdrop and not scene.backdrop.fitted:
            draft.say("The picture's grid is only a stand-in. Walls are found better once it is fitted.", secret=True)


def _tells(_: Command, before: Game) -> dict[str, Any]:
    found = _found(before)
    return {"walls": [[*w.a, *w.b] for w in found], "doors": [[*w.a, *w.b] for w in found if w.opens]}


VERBS = (Verb("trace", "Find the walls and doors in the map's picture, and add them.", lambda _: TraceWalls(), _tells),)
