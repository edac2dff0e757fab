"""What a walk explores, against standing on each of its squares in turn."""

import random

from hypothesis import given
from hypothesis import strategies as st

from tests.strategies import games
from vtt.geometry.sight_mask import union
from vtt.model.creature import Condition
from vtt.model.draft import Walked
from vtt.model.features import Light
from vtt.tactics.sight_party import in_view, public_sources, seen_from, watchers
from vtt.tactics.sight_passing import seen_on_the_way
from vtt.tactics.sight_regions import optics

SEEDS = st.integers(0, 999)


def lit_at_random(game, dice):
    def gifted(creature):
        return creature.but(
            light=dice.choice((None, None, (5, 10), (0, 20))),
            darkvision=dice.choice((0, 0, 0, 15)),
            conditions=dice.choice(((), (), (), (Condition("blinded"),))),
        )

    scene = game.scene
    lamps = (Light(id, (dice.uniform(0, scene.columns), dice.uniform(0, scene.rows)), 5, 10) for id in (1, 2))
    ambient = dice.choice(("dark", "dark", "dark", "dim"))
    return game.with_scene(
        scene.but(creatures=tuple(map(gifted, scene.creatures)), lights=tuple(lamps), ambient=ambient)
    )


def seen_standing(game):
    scene = game.scene
    return seen_from(game.rules, optics(scene), scene.ambient == "dark", watchers(game), public_sources(scene))


@given(games(side=(8, 14), walls=(4, 14)), SEEDS)
def test_a_walk_sees_what_standing_on_each_square_would(game, seed):
    dice = random.Random(seed)
    game = lit_at_random(game, dice)
    scene = game.scene
    for walker in (scene.creature(1), dice.choice(scene.creatures)):
        across, down = (range(side - walker.span + 1) for side in (scene.columns, scene.rows))
        path = [*((dice.choice(across), dice.choice(down)) for _ in range(dice.choice((3, 6, 30)))), walker.at]
        expected = union(seen_standing(game.with_creature(walker.but(at=at))) for at in path[1:])
        assert union([*seen_on_the_way(game, [Walked(walker.id, tuple(path))]), seen_standing(game)]) == expected


@given(games(side=(8, 14), walls=(4, 14)), SEEDS)
def test_the_faces_of_each_light_add_up_to_those_of_the_whole_view(game, seed):
    game = lit_at_random(game, random.Random(seed))
    assert in_view(game) == optics(game.scene).with_faces(seen_standing(game))
