"""Lines about sight, light and fog."""

from typing import cast, get_args

from vtt.console.parsing.verb import Answer, Verb
from vtt.console.parsing.words import Words
from vtt.engine.command import Command
from vtt.engine.knowledge.fog import FOG_NAMES, FogAll, FogRoom, FogShape, FogStroke, SetAmbient, SetFog
from vtt.engine.map.building import rectangle
from vtt.engine.play.table import SetTable
from vtt.geometry.squares import Point, square_label
from vtt.model.floors import known_cast
from vtt.model.fog import FogMode
from vtt.model.scene import LightLevel
from vtt.model.table import Eyes
from vtt.projection.players.names import public_names
from vtt.tactics.knowledge.map import known_squares
from vtt.tactics.sight.light import light_at, light_for
from vtt.tactics.sight.party import visible_ids
from vtt.tactics.sight.sees import why_unseen

_LIGHT_WORDS: dict[LightLevel, str] = {"bright": "bright light", "dim": "dim light", "dark": "darkness"}
_REGIONS = "all|room X,Y|box X,Y X,Y|shape X,Y X,Y X,Y ...|brush SQUARES X,Y ..."


def _sees(words: Words) -> Answer:
    game, viewer, target = words.game, words.who(), words.who()
    reason, light = why_unseen(game, viewer, target), light_for(game, viewer, target)
    seen = f"{viewer.name} sees {target.name}, in {_LIGHT_WORDS[light]}."
    text = seen if reason is None else f"{viewer.name} doesn't see {target.name}. {reason}"
    return Answer(text, {"sees": reason is None, "light": light, "why": [reason or seen]})


def _lit(words: Words) -> Answer:
    square = words.square()
    light = light_at(words.game, square)
    return Answer(f"{square_label(square)} is in {_LIGHT_WORDS[light]}.", {"light": light})


def _fog(words: Words) -> Answer | Command:
    if words:
        return SetFog(cast(FogMode, words.one_of(FOG_NAMES)))
    game, scene = words.game, words.game.scene
    squares, seen = known_squares(game), visible_ids(game)
    explored = scene.columns * scene.rows if squares is None else int(squares.sum())
    names = [name for id, name in public_names(known_cast(game), seen).items() if id in seen]
    return Answer(
        f"Fog is {FOG_NAMES[scene.fog.mode]}. The players have {explored} of {scene.columns * scene.rows} squares "
        f"on their map, and see {', '.join(names) or 'nobody'}.",
        {"mode": scene.fog.mode, "ambient": scene.ambient, "explored": explored, "seen": names},
    )


def _points(words: Words) -> tuple[Point, ...]:
    points = [words.point()]
    while words:
        points.append(words.point())
    return tuple(points)


def _box(words: Words) -> tuple[Point, ...]:
    """Both squares are in it."""
    (left, right), (top, bottom) = map(sorted, zip(words.square(), words.square(), strict=True))
    return rectangle((left, top), (right + 1, bottom + 1))


def _region(words: Words, cover: bool) -> Command:
    match words.one_of(("all", "room", "box", "shape", "brush")):
        case "all":
            return FogAll(cover=cover)
        case "room":
            x, y = words.square()
            return FogRoom((x + 0.5, y + 0.5), cover=cover)
        case "box":
            return FogShape(_box(words), cover=cover)
        case "shape":
            return FogShape(_points(words), cover=cover)
        case _:
            width = words.number("the brush's width in squares", 1, 100)
            return FogStroke(_points(words), width / 2, cover=cover)


VERBS = (
    Verb("sees WHO TARGET", "Whether one creature sees another, and in what light.", _sees),
    Verb("lit X,Y", "How well lit a square is.", _lit),
    Verb("fog [off|sight|hand]", "Say what the players see of this scene, or choose its kind of fog.", _fog),
    Verb(f"reveal {_REGIONS}", "Show the players part of the map.", lambda words: _region(words, False)),
    Verb(f"conceal {_REGIONS}", "Put fog back over part of the map.", lambda words: _region(words, True)),
    Verb(
        "ambient bright|dim|dark",
        "Set the light that lies on the whole scene.",
        lambda words: SetAmbient(cast(LightLevel, words.one_of(get_args(LightLevel)))),
    ),
    Verb(
        "eyes party|acting",
        "Show the players what the whole party sees, or only what the acting creature sees.",
        lambda words: SetTable(eyes=cast(Eyes, words.one_of(get_args(Eyes)))),
    ),
)
