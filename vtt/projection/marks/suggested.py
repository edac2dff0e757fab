"""A suggested turn, ready to show and to play. It is for the GM's window alone."""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from vtt.advice.routes.finding import route
from vtt.combat.rolls.plans import Plan
from vtt.engine.command import Command
from vtt.engine.floors.travel import Travel
from vtt.engine.map.walls import ToggleDoor
from vtt.engine.play.actions import TakeOffer
from vtt.engine.play.move import Move
from vtt.errors import VttError
from vtt.geometry.squares import centre
from vtt.model.game import Game
from vtt.model.links import Way
from vtt.model.record import find
from vtt.projection.turn.cast import Cast
from vtt.tactician.passing import PlayAndPass
from vtt.tactician.reasons import keeping_back
from vtt.tactician.supposing import after_paying, after_walking
from vtt.tactician.turns import PlayTurn, Suggestion, suggestions, without_dice
from vtt.tactics.areas.catch import area_ruling
from vtt.tactics.distance import apart
from vtt.tactics.wording import listed
from vtt.view.marks import Badge, Caption, Ghost, Mark, Path, Ring, Squares

_MOST_DRAWN, _MOST_CAPTIONS = 8, 4


class Proposal(NamedTuple):
    who: tuple[int, ...]
    command: Command
    why: tuple[str, ...] = ()  # of the first of them
    marks: tuple[Mark, ...] = ()
    rank: int = 0  # 0 for the best
    idle: bool = False  # it only passes the turn


def propose(game: Game, cast: Cast, rank: int = 0, check: Callable[[], object] = lambda: None) -> Proposal | None:
    """Past the last it starts again at the best. `check` is called between the slow parts, and may raise."""
    for place, id in enumerate(cast.who):
        check()
        if found := list(islice(suggestions(game, id), rank + 1)):
            rank = rank if rank < len(found) else 0
            lead = found[rank]
            who = (*cast.who[place:], *cast.who[:place]) if cast.in_turn else (id,)
            (marks, there), shown = _drawn(game, lead), [lead]
            # Each of the rest finds those before it where they will stand, and what they have left of a shared pool.
            for other in who[1:_MOST_DRAWN]:
                check()
                if next_up := next(suggestions(there, other), None):
                    more, there = _drawn(there, next_up)
                    marks += more
                    shown.append(next_up)
            for each in shown[:_MOST_CAPTIONS]:
                actor = game.scene.creature(each.who)
                lines = (f"{actor.name}: {each.why[0]}", *each.why[1 : 2 if shown[1:] else 3])
                marks.append(Caption(actor.centre, lines, "suggested", actor.span / 2 + 0.2))
            others = (game.scene.creature(other) for other in who[:_MOST_DRAWN] if other not in {s.who for s in shown})
            idle = [other.name for other in others if not (other.so_far.acted or other.so_far.moved)]
            why = (*lead.why, *([f"{listed(idle)} will wait."] if idle else []))
            command = (PlayAndPass if cast.in_turn else PlayTurn)(who, tuple(shown))
            return Proposal(who, command, why, tuple(dict.fromkeys(marks)), rank)
    keeps = keeping_back(game, game.scene.creature(cast.who[0]))
    return Proposal(cast.who, PlayAndPass(cast.who), tuple(keeps), idle=True) if cast.in_turn else None


def unseen_command(game: Game, cast: Cast) -> Command | None:
    """The best, for a GM who doesn't wait for its ghost."""
    if cast.in_turn:
        return PlayAndPass(cast.who)
    found = propose(game, cast)
    return found.command if found else None


def _drawn(game: Game, suggestion: Suggestion) -> tuple[list[Mark], Game]:
    """With the game in which it has walked and paid, and announced whatever is only announced."""
    marks: list[Mark] = []
    start = who = game.scene.creature(suggestion.who)
    for command in suggestion.commands:
        if isinstance(command, Move):
            way = route(game, who, command.waypoints)
            squares = way.path if way else (who.at, *command.waypoints)
            marks.append(Path(tuple(centre(at, who.span) for at in squares), "suggested", arrow=True))
            game = after_walking(game, who, squares[-1], way.feet if way else 0, way)
        elif isinstance(command, ToggleDoor) and (door := find(game.scene.walls, command.id)):
            middle = (door.a[0] + door.b[0]) / 2, (door.a[1] + door.b[1]) / 2
            marks.append(Badge(middle, "suggested", "mdi6.door-open"))
            game = game.with_scene(game.scene.but(opened=game.scene.opened | {door.id}))
        elif isinstance(command, Travel) and (link := find(game.links, command.link)):
            marks.append(Ring(centre(Way(link, command.back).here.at), 0.6, "suggested"))
        elif isinstance(command, TakeOffer):
            marks += _aimed(game, command)
            with suppress(VttError):  # what an earlier step would have granted is missing here
                game = without_dice(game, command) or after_paying(Plan(game, command.use(game)))
        who = game.scene.creature(who.id)
    return ([*marks, Ghost(who.id, who.at)] if who.at != start.at else marks), game


def _aimed(game: Game, offer: TakeOffer) -> list[Mark]:
    who, marks = game.scene.creature(offer.who), list[Mark]()
    if area := offer.use(game).area:
        marks.append(Squares(area_ruling(game, area).squares, "suggested"))
    if offer.square:
        marks.append(Ring(centre(offer.square), 0.4, "suggested"))
    ids = (id for id in (offer.target, *offer.other_targets) if id is not None and id != who.id)
    for target in map(game.scene.creature, ids):
        marks.append(Ring(target.centre, target.span / 2 + 0.15, "suggested"))
        marks.append(Badge((target.at[0] + 0.1, target.at[1] + 0.1), "suggested", "mdi6.crosshairs"))
        if apart(who, target) > 1:
            marks.append(Path((who.centre, target.centre), "suggested"))
    return marks
