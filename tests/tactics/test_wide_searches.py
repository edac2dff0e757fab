"""A wide search floods the map and keeps its prices. Both are held equal to the plain way."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.sketches import sketch
from tests.strategies import games
from tests.tactics.slow import SEEDS, every_square
from vtt.advice.routes import search as searching
from vtt.advice.routes.finding import route
from vtt.advice.routes.search import RADII, Node, Search
from vtt.advice.routes.step_costs import prices, wide_prices
from vtt.model.creature import Condition

ANY_GAME = games(house=True) | games(house=True, heights=True)
NOBODY = frozenset()


def whole(game):
    return 0, 0, game.scene.columns, game.scene.rows


def routes(search, squares):
    return [[(search.rank(end), search.hops(end)) for end in search.arrivals(square, 0)] for square in squares]


@given(ANY_GAME, SEEDS, st.sampled_from((5, 4000)), st.sampled_from((8, 10_000)))
def test_a_flood_gives_the_routes_that_weighing_every_step_does(game, seed, most, dearest):
    dice = random.Random(seed)
    mover, squares = dice.choice(game.scene.creatures), every_square(game)
    source = Node(0, seed % 2 * (game.rules.grid.diagonals == "alternating"), *mover.at)
    arguments = game, source, whole(game), (prices(game, mover, whole(game), NOBODY, NOBODY),), False, RADII[2]
    dice.shuffle(squares)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(searching, "_MOST_TRIES", most)
        patch.setattr("vtt.advice.routes.flood._NEVER", dearest)
        flooded = routes(Search(*arguments), squares)
        patch.setattr(searching, "flood", lambda *_: None)
        assert flooded == routes(Search(*arguments), squares)


def test_a_route_across_a_wide_map_does_not_weigh_every_step(monkeypatch):
    game = sketch(f"A{'.' * 59} {'~' * 60}", "dnd5e")
    monkeypatch.setattr(searching, "far_distances", None)
    assert route(game, game.who("A"), [(59, 1)]).feet == 5 * 60


def test_a_route_dearer_than_a_window_s_radius_is_sought_in_the_next():
    game = sketch(f"A{'~' * 150}{'.' * 100}", "dnd5e")
    assert route(game, game.who("A"), [(150, 0)]).feet == 10 * 150


@given(ANY_GAME, SEEDS)
def test_kept_prices_equal_fresh_ones_after_any_change(game, seed):
    dice = random.Random(seed)

    def changed(creature):
        places = [square for square in every_square(game) if game.scene.holds(square, creature.span)]
        return dice.choice(
            (
                creature.but(at=dice.choice(places)),
                creature.but(at=dice.choice(places), diagonals=1),
                creature.but(hp=0),
                creature.but(elevation=5),
                creature.but(side="npc"),
                creature.but(conditions=(Condition("prone"),)),
            )
        )

    for _ in range(12):
        scene = game.scene
        opened = scene.but(opened=scene.opened ^ {wall.id for wall in scene.walls if wall.opens})
        who = dice.choice((scene.creature(1), scene.creature(1), *scene.creatures))
        game = game.with_scene(opened) if dice.random() < 0.15 else game.with_creature(changed(who))
        kept, fresh = (
            way(game, game.scene.creature(1), whole(game), NOBODY, NOBODY, True) for way in (wide_prices, prices)
        )
        for name in ("extra", "provokes", "room", "free"):
            assert np.array_equal(getattr(kept, name), getattr(fresh, name))
