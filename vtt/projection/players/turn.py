"""The fight as the players' screen shows it."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from vtt.model.fight import Fight
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.traits import is_down
from vtt.projection.turn.view import meters, shared_meters
from vtt.tactics.sight.party import visible_ids
from vtt.turns.fighters import fighters, phase_of, sits_out
from vtt.turns.pools import refilled
from vtt.turns.queries import spotlit
from vtt.view.turn import PublicSlot, PublicTurn

_ROLLS_SHOWN = 3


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


def _as_if_acting(game: Game, fight: Fight, ids: list[int]) -> Game:
    """One whose turn only seems to go on still has what it had left. One who has had none has all of it."""
    if not ids or phase_of(game):
        return game
    for creature in map(game.scene.creature, ids):
        pools = fight.unspent.get(creature.id) or refilled(game, creature, "turn")
        game = game.with_creature(creature.but(pools=pools))
    return game.with_scene(game.scene.but(fight=fight.but(acting=tuple(ids))))


def public_turn(game: Game, names: Mapping[int, str]) -> PublicTurn | None:
    """With only the creatures in `names`, and nothing that the others could change."""
    fight, pending, phase = game.scene.fight, game.scene.pending, phase_of(game)
    asked = find(game.scene.creatures, pending.prompt.who) if pending else None
    waits = ""
    if pending and asked and asked.side == "party" and asked.id in names:
        wanted = f"roll {pending.prompt.public_dice}".strip() if pending.prompt.dice else "your choice"
        waits = f"{names[asked.id]}: {wanted}"
    if fight is None:
        return PublicTurn(0, "", (), waits) if waits else None
    now, seen = public_spotlight(game, fight, names), visible_ids(game)
    seeming = _as_if_acting(game, fight, sorted(set(now.acting).difference(spotlit(game))))
    slots = tuple(
        PublicSlot(
            names[c.id],
            c.side,
            c.id in now.acting,
            c.id in now.done,
            is_down(game.rules, c) if c.id in seen else c.seen_down,
            meters(seeming, seeming.scene.creature(c.id)) if c.side == "party" else (),
        )
        for c in fighters(game)
        if c.id in names
    )
    rolls = [
        r.text if r.who is None else f"{names[r.who]}, {r.text}" for r in fight.rolls if r.who is None or r.who in names
    ]
    shared = shared_meters(game, fight, "party")
    return PublicTurn(now.round, phase.name if phase else "", slots, waits, tuple(rolls[-_ROLLS_SHOWN:]), shared)
