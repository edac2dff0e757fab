"""When a condition or an area ends."""

from vtt.model.creature import Until
from vtt.model.game import Game
from vtt.rules.effects import Duration


def after_rounds(game: Game, rounds: int) -> Until:
    """The same point of the order so many rounds on; where there is no fixed order, the end of that many rounds."""
    fight = game.scene.fight
    if fight and fight.acting and game.rules.turns.order_repeats:
        return Until("turn_start", fight.acting[0], rounds, point=True)
    return Until("round_end", None, rounds)


def from_now(game: Game, until: Until) -> Until:
    """The end of a creature's next turn is not the end of the one that it is taking."""
    fight = game.scene.fight
    in_turn = fight is not None and until.moment == "turn_end" and until.who in fight.acting + fight.begun
    if in_turn and fight and (phase := game.rules.turns.phase(fight.phase)):
        in_turn = phase.turns
    return until.but(count=until.count + 1) if in_turn else until


def timer(game: Game, duration: Duration | None, actor: int, bearer: int) -> Until | None:
    fight = game.scene.fight
    if duration is None or duration == "revived":
        return None
    if duration == "full_round":
        return after_rounds(game, 1)
    if duration == "turn" and fight and fight.acting:
        return Until("turn_end", actor if actor in fight.acting else fight.acting[0])
    if duration in ("turn", "round"):
        return Until("round_end")
    who = actor if duration.startswith("own") else bearer
    return from_now(game, Until("turn_start" if duration.endswith("start") else "turn_end", who))
