"""Lines for the table's screen."""

from typing import cast, get_args

from vtt.console.parsing.named import named
from vtt.console.parsing.verb import Answer, Verb
from vtt.console.parsing.words import Words
from vtt.engine.command import Command
from vtt.engine.play.table import SetFrame, SetTable, ShowHandout, ShowScene, frame_centre
from vtt.model.record import find
from vtt.model.table import FEWEST_ACROSS, MOST_ACROSS, FrameMode

_SWITCHES = {"minis": "miniatures", "grid": "grid", "labels": "edge_labels", "order": "turn_order"}


def _present(words: Words) -> Command:
    return ShowScene(named(words.game.scenes, words.rest(), "scene").id if words else words.game.current)


def _frame(words: Words) -> Command:
    mode = cast(FrameMode, words.one_of(get_args(FrameMode)))
    centre = words.point() if words.take("at") else None
    across = words.number("a number of squares", FEWEST_ACROSS, MOST_ACROSS) if words.take("across") else None
    return SetFrame(mode, centre, across)


def _screen(words: Words) -> Answer | Command:
    if words:
        setting = _SWITCHES[words.one_of(_SWITCHES)]
        return SetTable().but(**{setting: words.one_of(("on", "off")) == "on"})
    table, scene = words.game.table, words.game.scene_by_id(words.game.shown)
    handout = find(table.handouts, table.handout)
    return Answer(
        f"The players see {handout.name if handout else scene.name}. The frame is set to {scene.frame.mode}.",
        {
            "scene": scene.name,
            "frame": scene.frame.mode,
            "centre": list(frame_centre(scene)),
            "across": scene.frame.across,
            "handout": handout.name if handout else None,
            **{word: getattr(table, setting) for word, setting in _SWITCHES.items()},
        },
    )


def _story(words: Words) -> Answer:
    from vtt.projection.players.view import story_told

    lines = story_told(words.game)
    return Answer("\n".join(lines) or "The players' screen tells of nothing yet.", {"lines": list(lines)})


def _handout(words: Words) -> Command:
    return ShowHandout(named(words.game.table.handouts, words.rest(), "handout").id if words else None)


VERBS = (
    Verb("present [SCENE]", "Put this scene, or the one named, on the players' screen.", _present),
    Verb(
        "frame auto|fit|follow|free|locked [at X,Y] [across SQUARES]",
        "Choose the part of this scene that is on the players' screen. Without `across` it is at true scale.",
        _frame,
    ),
    Verb("screen [minis|grid|labels|order on|off]", "Say what the players' screen shows, or change it.", _screen),
    Verb("story", "Say what the players' screen tells of this turn.", _story),
    Verb("handout [NAME]", "Show a handout to the players. With no name, go back to the map.", _handout),
)
