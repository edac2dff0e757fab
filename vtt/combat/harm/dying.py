"""Whose life hangs on the rounds being counted."""

from vtt.model.conditions import held
from vtt.model.creature import Creature
from vtt.model.floors import everyone
from vtt.model.game import Game
from vtt.model.traits import traits

_COUNTED = frozenset(("turn_start", "turn_end", "round_end", "expired"))


def still_dying(game: Game) -> list[Creature]:
    """Of the party and its allies."""
    rules = game.rules
    down = (c for c in everyone(game) if c.hp <= 0 and c.side != "foe" and not traits(rules, c).gone)
    return [
        creature
        for creature in down
        if any(
            c.name in rules.dying.conditions and not _COUNTED.isdisjoint(rule.on) for c, rule in held(rules, creature)
        )
    ]
