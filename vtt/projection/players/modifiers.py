"""Why an attack is easier or harder, as far as the players may know."""

import re

from vtt.combat.facts.predicates import questions
from vtt.engine.play.actions import TakeOffer
from vtt.errors import VttError
from vtt.model.game import Game
from vtt.projection.turn.view import forecast
from vtt.rules.modifiers import Modifier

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
        if modifier.on and _is_public(known, modifier.key, own_attack, own_target)
    )


def _is_public(known: Game, key: str, own_attack: bool, own_target: bool) -> bool:
    """One that is not the ruleset's comes from an ability, which may be a foe's."""
    rule = known.rules.modifiers.get(key)
    return rule is not None and not _tells_of_a_stat_block(known, rule, own_attack, own_target)


def _tells_of_a_stat_block(known: Game, rule: Modifier, own_attack: bool, own_target: bool) -> bool:
    """`known` has no foe's stat block, so what such a modifier says there is a guess, and may be wrong."""
    read, dim = {asked.fact.secret for asked in questions(*rule.when, rule.times)}, known.scene.ambient != "bright"
    of_target = "target's stat block" in read or (dim and "target's eyes" in read)
    of_attacker = "own stat block" in read or (dim and "own eyes" in read)
    of_target |= not _PLAIN_NUMBER.fullmatch(rule.defence)
    of_attacker |= not _PLAIN_NUMBER.fullmatch(rule.bonus + rule.damage)
    return (of_target and not own_target) or (of_attacker and not own_attack)
