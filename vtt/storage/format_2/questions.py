"""Asking an old game's open question again, so that its wording, its dice and its options are those of today.

An old task may now be several, and a correction may have changed a bonus, which is part of a reply's key. So the
answers already given are typed in again as their questions come.
"""

import re

from vtt.errors import VttError
from vtt.model.draft import Draft
from vtt.model.game import Game
from vtt.model.log import LogEntry
from vtt.model.tasks import Pending, Prompt, Reply
from vtt.resolution.runner import answer, ask_again
from vtt.resolution.upkeep import keep_up


def asked_again(game: Game) -> Game:
    current = game.current
    for scene in game.scenes:
        if scene.pending:
            game = _in_scene(game.but(current=scene.id), scene.pending).but(current=current)
    return game


def _in_scene(game: Game, pending: Pending) -> Game:
    given: dict[str, Reply] = {}
    for key, reply in pending.stack[-1].replies.items():
        given.setdefault(_without_bonus(key.removesuffix(" rolled")), reply)
    draft = Draft(game.but(rolls=game.rolls.but(players_roll=True, gm_rolls=True)))
    try:
        draft.change_scene(pending=pending.but(typed=()))
        ask_again(draft)
        while (now := draft.scene.pending) and len(now.stack) >= len(pending.stack):
            if (again := given.pop(_without_bonus(now.prompt.key), None)) is None:
                break
            answer(draft, _among_options(again, now.prompt))
        draft.change_game(rolls=game.rolls)
        draft.change_scene(pending=now and now.but(typed=pending.typed))
        ask_again(draft)
        keep_up(draft, game)
    except VttError:
        return game  # the question stays as it was saved, and play reports whatever is wrong with it
    return draft.game.with_logged(tuple(event for event in draft.events if isinstance(event, LogEntry)))


def _without_bonus(key: str) -> str:
    return re.sub(r"[-+][0-9]+$", "", key)


def _among_options(reply: Reply, prompt: Prompt) -> Reply:
    """The first creature's options don't carry its name."""
    is_offered = any(option.key == reply.option for option in prompt.options)
    return reply if is_offered else reply.but(option=reply.option.partition("@")[0])
