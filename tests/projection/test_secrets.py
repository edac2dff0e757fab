"""Games that differ only in their secrets must look the same to the players."""

import random
from contextlib import suppress

import msgspec
from hypothesis import given

from tests.projection.dungeons import FEWER, HALL, ROWS, SECRET, SEEDS, dungeon, previews
from vtt.engine.apply import apply
from vtt.engine.creatures.roster import RemoveCreatures
from vtt.engine.play.fight import StartFight
from vtt.engine.play.move import Move
from vtt.errors import Refusal
from vtt.model.area import Area
from vtt.projection.gm.view import gm_view
from vtt.projection.players.copy import player_safe
from vtt.projection.players.view import player_view, public_walks
from vtt.projection.previews import Aiming, Checking, Measuring, Moving, Outlook
from vtt.storage.validation import validate
from vtt.tactics.sight.party import visible_ids


def twins(seed):
    return dungeon(seed, seed + 1), dungeon(seed, seed + 2)


@given(SEEDS)
def test_changing_only_secrets_leaves_the_players_view_equal(seed):
    one, other = twins(seed)
    assert gm_view(one) != gm_view(other)
    assert player_view(one) == player_view(other)


@FEWER
@given(SEEDS)
def test_changing_only_secrets_leaves_every_preview_and_explanation_equal(seed):
    one, other = twins(seed)
    for first, second in zip(previews(one, seed), previews(other, seed), strict=True):
        view = player_view(one, [first], explain=True)
        assert view == player_view(other, [second], explain=True)
        assert SECRET not in repr(view)


@given(SEEDS)
def test_nothing_that_the_gm_does_with_a_hidden_creature_shows(seed):
    game = dungeon(seed, seed)
    ansa = game.who("Ansa")
    for lurker in (c for c in game.scene.creatures if c.hidden):
        for preview in (
            Outlook(lurker.id),
            Moving((lurker.id, ansa.id), (ansa.at,)),
            Checking(lurker.id, ansa.id),
            Checking(ansa.id, lurker.id),
            Aiming(Area("cone", 15, caster=lurker.id, toward=ansa.centre)),
            Measuring((lurker.centre, ansa.centre)),
        ):
            assert player_view(game, [preview], explain=True) == player_view(game)


@given(SEEDS)
def test_a_players_copy_is_a_sound_game_with_no_secret_in_it(seed):
    one, other = (player_safe(game) for game in twins(seed))
    validate(one)
    assert one == other
    assert SECRET.encode() not in msgspec.msgpack.encode(one)


@given(SEEDS)
def test_a_players_copy_shows_the_map_and_the_creatures_that_they_saw(seed):
    game = dungeon(seed, seed)
    seen, copied = player_view(game).board, gm_view(player_safe(game))
    assert (copied.map.terrain, copied.doors) == (seen.map.terrain, seen.doors)
    assert {(t.name, t.at, t.health) for t in copied.tokens} == {(t.name, t.at, t.health) for t in seen.tokens}


def played(game, seed):
    """The game after each of some moves of the party's, and what the players saw of them."""
    choice = random.Random(seed)
    for _ in range(4):
        walker = game.who(choice.choice(["Ansa", "Borin"]))
        with suppress(Refusal):
            applied = apply(game, Move((walker.id,), ((choice.randrange(HALL), choice.randrange(ROWS)),)))
            yield player_view(applied.game), public_walks(game, applied.game, applied.events)
            game = applied.game


@FEWER
@given(SEEDS)
def test_exploring_shows_nothing_of_a_vault_that_stays_shut(seed):
    # A move that bumps into a hidden creature gives it away by the rules, so these have none.
    one, other = (
        apply(game, RemoveCreatures(tuple(c.id for c in game.scene.creatures if c.hidden))).game
        if any(c.hidden for c in game.scene.creatures)
        else game
        for game in twins(seed)
    )
    assert list(played(one, seed)) == list(played(other, seed))


@FEWER
@given(SEEDS)
def test_a_fight_tells_nothing_of_those_who_are_in_it_unknown(seed):
    views = []
    for game in twins(seed):
        met = visible_ids(game)
        places = {c.id: place for place, c in enumerate(c for c in game.scene.creatures if c.id in met)}
        totals = {c.id: 40 - places[c.id] if c.id in met else 30 - c.id % 9 for c in game.scene.creatures}
        fight = apply(game, StartFight(totals)).game
        views.append([player_view(fight, [preview], explain=True) for preview in previews(fight, seed)])
    assert views[0][0].turn is not None
    assert views[0] == views[1]
