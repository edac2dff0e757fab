"""Whose turn it is, as far as the party can tell."""

from collections.abc import Collection
from typing import NamedTuple

from vtt.model.fight import Fight
from vtt.model.game import Game
from vtt.turns.fighters import fighters, phase_of, sits_out
from vtt.turns.queries import spotlit


class Spotlight(NamedTuple):
    round: int
    acting: Collection[int]
    done: Collection[int]


def public_spotlight(game: Game, fight: Fight, known: Collection[int]) -> Spotlight:
    """While only strangers act, the last turn that the players know of seems to go on. A gap would give them away."""
    able, done = spotlit(game), set(fight.done)
    if not able or any(id in known for id in able):
        return Spotlight(fight.round, able, done)
    standing = [c.id for c in fighters(game) if c.id in known and not sits_out(game, c)]
    if phase_of(game):
        return Spotlight(fight.round, [id for id in standing if id in fight.acting], done)
    had_a_turn = [id for id in fight.done if id in standing]
    if had_a_turn or not standing or fight.round == 1:
        round, last = fight.round, had_a_turn[-1:] or standing[:1]
    else:
        round, last, done = fight.round - 1, standing[-1:], set(known)
    groups = {slot.group for slot in fight.order if slot.id in last and slot.group}
    acting = {*last, *(slot.id for slot in fight.order if slot.group in groups)}
    return Spotlight(round, acting, done - acting)
