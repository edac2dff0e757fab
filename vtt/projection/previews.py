"""What the GM is about to do. Each window works out its own marks from one of these, from what its audience knows."""

from typing import Literal

from vtt.engine.play.actions import TakeOffer
from vtt.geometry.squares import Point, Square
from vtt.model.area import Area
from vtt.model.game import Game
from vtt.model.record import Record, find


class Outlook(Record, frozen=True):
    """A creature's options, while it is selected or dragged."""

    who: int
    layer: Literal["reach", "threat", "cover"] = "reach"
    target: int | None = None
    decoy: int | None = None  # the players' target while they can't see `target`: the last one that they could
    resting: bool = False  # no move is being planned, so only the first band of movement is drawn


class Moving(Record, frozen=True):
    """The first creature goes through the waypoints; the others keep their places round it."""

    who: tuple[int, ...]
    waypoints: tuple[Square, ...]  # the last is the destination
    safest: bool = False


class Checking(Record, frozen=True):
    who: int
    target: int
    notes: tuple[str, ...] = ()  # more lines for the GM's caption, such as an attack's odds; never shown to players
    attempt: TakeOffer | None = None  # the attack that is being aimed
    decoy: int | None = None  # as for an outlook
    refused: bool | None = None  # whether the rules would refuse the attempt, which the players are never told

    def __hash__(self) -> int:
        return hash((self.who, self.target, self.notes))  # an attempt holds a dict


class Aiming(Record, frozen=True):
    area: Area
    private: bool = False  # for the GM's map alone
    action: str = ""  # the caster's ability, which may pass some creatures by
    objection: str = ""  # why the rules would refuse it; never shown to players


class Measuring(Record, frozen=True):
    points: tuple[Point, ...]
    private: bool = True


Preview = Outlook | Moving | Checking | Aiming | Measuring


def applies_to(game: Game, preview: Preview) -> bool:
    """False if there is nothing to show, or if it is about a creature that this game doesn't have."""

    def here(id: int) -> bool:
        return find(game.scene.creatures, id) is not None

    match preview:
        case Outlook():
            return here(preview.who)
        case Moving():
            return bool(preview.who and preview.waypoints) and here(preview.who[0])
        case Checking():
            return here(preview.who) and here(preview.target)
        case Aiming():
            return preview.area.at is not None if preview.area.caster is None else here(preview.area.caster)
        case Measuring():
            return len(preview.points) > 1
