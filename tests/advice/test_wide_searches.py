"""A search of the whole map keeps its prices while only the mover moves."""

import random

import numpy as np
from hypothesis import given

from tests.sketches import sketch
from tests.strategies import games
from tests.tactics.slow import SEEDS, every_square
from vtt.advice.routes.finding import route
from vtt.advice.routes.step_costs import Leeway, prices, wide_prices
from vtt.model.creature import Condition

ANY_GAME = games(house=True) | games(house=True, heights=True)


def whole(game):
    return 0, 0, game.scene.columns, game.scene.rows


def test_a_route_across_a_wide_map_keeps_out_of_the_water():
    game = sketch(f"A{'.' * 59} {'~' * 60}", "dnd5e")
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
        kept, fresh = (way(game, game.scene.creature(1), whole(game), Leeway(), True) for way in (wide_prices, prices))
        for name in ("extra", "provokes", "room", "free"):
            assert np.array_equal(getattr(kept, name), getattr(fresh, name))
