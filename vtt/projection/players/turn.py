"""The fight as the players' screen shows it."""

from collections.abc import Mapping

from vtt.engine.knowledge.spotlight import public_spotlight
from vtt.model.fight import Fight
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.traits import is_down
from vtt.projection.turn.view import meters, shared_meters
from vtt.tactics.sight.party import visible_ids
from vtt.turns.fighters import fighters, phase_of
from vtt.turns.pools import refilled
from vtt.turns.queries import spotlit
from vtt.view.turn import PublicSlot, PublicTurn

_ROLLS_SHOWN = 3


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
    told = (roll for roll in game.scene.story.rolls if roll.who is None or roll.who in names)
    rolls = tuple(roll.text if roll.who is None else f"{names[roll.who]}, {roll.text}" for roll in told)[-_ROLLS_SHOWN:]
    if fight is None:
        return PublicTurn(0, "", (), waits, rolls) if waits or rolls else None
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
    shared = shared_meters(game, fight, "party")
    return PublicTurn(now.round, phase.name if phase else "", slots, waits, rolls, shared)
