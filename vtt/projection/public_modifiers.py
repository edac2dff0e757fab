"""Why an attack is easier or harder, as far as the players may know."""

import re

from vtt.engine.actions import TakeOffer
from vtt.errors import VttError
from vtt.model.game import Game
from vtt.projection.turn import forecast
from vtt.rules.actions import Modifier

_OF_A_STAT_BLOCK = re.compile(r"field|tag|wielded")
_PLAIN_NUMBER = re.compile(r"[-+0-9d ]*")


def modifier_lines(known: Game, attempt: TakeOffer) -> tuple[str, ...]:
    """`known` is the game as the players believe it to be. No defence, odds or figure of a stat block is given."""
    sides = {creature.id: creature.side for creature in known.scene.creatures}
    if attempt.who not in sides or attempt.target not in sides:
        return ()
    try:
        outcome = forecast(known, attempt)
    except VttError:
        return ()
    own_attack, own_target = sides[attempt.who] == "party", sides[attempt.target] == "party"
    return tuple(
        f"{modifier.label}: {modifier.effect}. {modifier.source or 'The GM rules so.'}"
        for modifier in (outcome.modifiers if outcome else ())
        if modifier.on and not _tells_of_a_stat_block(known.rules.modifiers[modifier.key], own_attack, own_target)
    )


def _tells_of_a_stat_block(rule: Modifier, own_attack: bool, own_target: bool) -> bool:
    read = [fact for fact in (*rule.when, rule.times) if _OF_A_STAT_BLOCK.search(fact)]
    of_target = any("target" in fact for fact in read) or not _PLAIN_NUMBER.fullmatch(rule.defence)
    of_attacker = any("target" not in fact for fact in read) or not _PLAIN_NUMBER.fullmatch(rule.bonus + rule.damage)
    return (of_target and not own_target) or (of_attacker and not own_attack)
