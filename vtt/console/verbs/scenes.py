"""Lines about the list of scenes."""

import re
from typing import cast, get_args

from vtt import limits
from vtt.console.parsing.named import named
from vtt.console.parsing.verb import Answer, Verb
from vtt.console.parsing.words import Words
from vtt.engine.command import Command
from vtt.engine.scenes import DeleteScene, DuplicateScene, GoToScene, MoveScene, NewScene, RenameScene
from vtt.errors import BadLine
from vtt.model.game import Game
from vtt.model.scene import Style


def _scene_id(words: Words) -> int:
    return named(words.game.scenes, words.rest(), "scene", by_place=True).id


def _list(game: Game) -> Answer:
    lines = [
        f"{place}. {scene.name}"
        + (" (here)" if scene.id == game.current else "")
        + (" (on the table)" if scene.id == game.shown else "")
        for place, scene in enumerate(game.scenes, 1)
    ]
    names = [scene.name for scene in game.scenes]
    return Answer(
        "\n".join(lines), {"scenes": names, "current": game.scene.name, "shown": game.scene_by_id(game.shown).name}
    )


def _new(words: Words) -> Command:
    command, name = NewScene(""), list[str]()
    while words:
        word = words.word("a name")
        if size := re.fullmatch(r"([0-9]{1,9})[x×]([0-9]{1,9})", word):
            command = command.but(columns=int(size[1]), rows=int(size[2]))
        elif name and word in ("floor", "solid"):
            command = command.but(ground=word)
        elif name and word in get_args(Style):
            command = command.but(style=cast(Style, word))
        else:
            name.append(word)
    if not name:
        raise BadLine("Expected a name.")
    return command.but(name=" ".join(name))


def _scene(words: Words) -> Answer | Command:
    game = words.game
    if not words:
        return _list(game)
    if words.take("new"):
        return _new(words)
    if words.take("rename"):
        return RenameScene(game.current, words.rest())
    if words.take("move"):
        return MoveScene(game.current, words.number("a place in the list", 1, limits.SCENES) - 1)
    for word, command in (("duplicate", DuplicateScene), ("delete", DeleteScene)):
        if words.take(word):
            return command(_scene_id(words) if words else game.current)
    return GoToScene(_scene_id(words))


VERBS = (
    Verb(
        "scene [NAME | new NAME [30x20] [solid] [STYLE] | rename NAME | move N | duplicate | delete]",
        "List the scenes, go to one without showing it to the players, or change the list.",
        _scene,
    ),
)
