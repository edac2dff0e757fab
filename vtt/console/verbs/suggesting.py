"""Suggested turns, as typed lines."""

from vtt.console.parsing.verb import Answer, Verb
from vtt.console.parsing.words import Words
from vtt.engine.command import Command
from vtt.engine.floors.travel import Travel
from vtt.engine.map.walls import ToggleDoor
from vtt.engine.play.actions import TakeOffer
from vtt.engine.play.move import Elevate, Move
from vtt.errors import Refusal
from vtt.model.game import Game
from vtt.model.gear import weapons_of
from vtt.model.record import find
from vtt.turns.fighters import in_fight


def _suggest(words: Words) -> Answer:
    from vtt.tactician.turns import suggestions

    game, who = words.game, words.who()
    if not in_fight(game, who.id):
        raise Refusal(f"{who.name} is not in a fight.")
    if game.scene.pending:
        raise Refusal(f"Answer this first: {game.scene.pending.prompt.text}")
    found = next(suggestions(game, who.id), None)
    lines = [line_for(game, command) for command in found.commands] if found else []
    why = list(found.why) if found else [f"{who.name} has nothing worth doing now."]
    return Answer("\n".join((*why, *lines)), {"lines": lines, "why": why})


def _play(words: Words) -> Command:
    from vtt.tactician.turns import PlayTurn

    who = [words.who()]
    while words:
        who.append(words.who())
    return PlayTurn(tuple(creature.id for creature in who))


def line_for(game: Game, command: Command) -> str:
    match command:
        case Move(who=(who,), waypoints=waypoints):
            verb = "step" if game.rules.movement.lasts == "move" else "move"
            return " ".join((verb, _name(game, who), *(f"{x},{y}" for x, y in waypoints)))
        case Elevate():
            return f"elevate {_name(game, command.who)} {command.feet}"
        case ToggleDoor() if door := find(game.scene.walls, command.id):
            return f"door {(door.a[0] + door.b[0]) / 2:g},{(door.a[1] + door.b[1]) / 2:g} open"
        case Travel(who=(who,)):
            return f"travel {_name(game, who)}"
        case TakeOffer():
            return " ".join(_offer(game, command))
    raise NotImplementedError(command)


def _offer(game: Game, offer: TakeOffer) -> list[str]:
    (key, _, place), area = offer.key.partition(":"), offer.area
    words = ["do", _name(game, offer.who), key]
    words += [_name(game, id) for id in (offer.target, *offer.other_targets) if id is not None]
    words += [f"{offer.square[0]},{offer.square[1]}"] if offer.square else []
    words += filter(None, (offer.text, str(offer.number or "")))
    if place:
        words += ["with", f'"{weapons_of(game.rules, game.scene.creature(offer.who))[int(place)].name}"']
    words += ["as", offer.variant] if offer.variant else []
    for word, point in (("at", area.at), ("toward", area.toward)) if area and offer.target is None else ():
        words += [word, f"{point[0]:g},{point[1]:g}"] if point else []
    return words + (["height", str(area.elevation)] if area and area.elevation and offer.target is None else [])


def _name(game: Game, id: int) -> str:
    creature = game.scene.creature(id)
    return creature.key or f'"{creature.name}"'


VERBS = (
    Verb("suggest WHO", "A good turn for it, as lines, and why.", _suggest),
    Verb("play WHO ...", "Play their turns as suggested, up to the first question.", _play),
)
