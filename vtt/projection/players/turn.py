"""The fight as the players' screen shows it."""

from collections.abc import Mapping

from vtt.engine.knowledge.spotlight import public_spotlight
from vtt.model.creature import Creature
from vtt.model.fight import Fight
from vtt.model.floors import beside
from vtt.model.game import Game
from vtt.model.traits import is_down, traits
from vtt.projection.players.next_up import in_touch, who_is_next
from vtt.projection.players.party import bare_token, hero_cards, time_to_go
from vtt.projection.players.questions import question
from vtt.projection.players.story import public_story
from vtt.projection.turn.view import shared_meters
from vtt.turns.fighters import fighters, phase_of
from vtt.turns.pools import refilled
from vtt.turns.queries import spotlit
from vtt.view.turn import PublicSlot, PublicTurn

_ROLLS_SHOWN = 3


def _as_if_acting(game: Game, fight: Fight, ids: list[int]) -> Game:
    """One whose turn only seems to go on still has what it had left. One who has had none has all of it."""
    if not ids or phase_of(game):
        return game
    for creature in map(game.anyone, ids):
        pools = fight.unspent.get(creature.id) or refilled(game, creature, "turn")
        game = beside(game, creature.id).with_creature(creature.but(pools=pools)).at(game.current)
    return game.with_scene(game.scene.but(fight=fight.but(acting=tuple(ids))))


def public_turn(game: Game, names: Mapping[int, str]) -> PublicTurn | None:
    """With only the creatures in `names`, and nothing that the others could change."""
    fight, phase, waits, story = game.scene.fight, phase_of(game), question(game, names), public_story(game, names)
    told = (roll for roll in game.scene.story.rolls if roll.who is None or roll.who in names)
    rolls = tuple(roll.text if roll.who is None else f"{names[roll.who]}, {roll.text}" for roll in told)[-_ROLLS_SHOWN:]
    if fight is None:
        party = hero_cards(game, names)
        return (
            PublicTurn(0, "", (), waits, rolls, party=party, story=story) if party or waits or rolls or story else None
        )
    now, seen = public_spotlight(game, fight, names), in_touch(game)
    seeming = _as_if_acting(game, fight, sorted(set(now.acting).difference(spotlit(game))))
    listed = [c for c in fighters(game) if c.id in names and not _is_out(game, c, seen)]
    coming, words = who_is_next(game, now, listed, names)
    slots = tuple(
        PublicSlot(
            names[c.id],
            c.side,
            c.id in now.acting,
            c.id in now.done,
            is_down(game.rules, c) if c.id in seen else c.seen_down,
            bare_token(game, c, names[c.id]),
            time_to_go(game, c) if c.id in seen and c.side != "party" else "",
            c.id in coming,
        )
        for c in listed
    )
    shared, party = shared_meters(game, fight, "party"), hero_cards(seeming, names, now.acting)
    return PublicTurn(now.round, phase.name if phase else "", slots, waits, rolls, shared, words, party, story)


def _is_out(game: Game, creature: Creature, seen: frozenset[int]) -> bool:
    """The dead, and fallen foes. A hero who is dying keeps a place."""
    if creature.side == "party":
        return traits(game.rules, creature).gone
    return is_down(game.rules, creature) if creature.id in seen else creature.seen_down
