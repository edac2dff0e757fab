"""Sight's fast paths, each against the plain way."""

import random

from hypothesis import given

from tests.sketches import sketch
from tests.strategies import games
from tests.tactics.slow import SEEDS
from vtt.geometry.sight_mask import union
from vtt.geometry.walls import Wall
from vtt.memo import forget_all
from vtt.model.creature import Condition
from vtt.model.draft import Walked
from vtt.model.features import Light
from vtt.tactics.sight.light import Source
from vtt.tactics.sight.party import ground_in_view, in_view
from vtt.tactics.sight.passing import seen_on_the_way
from vtt.tactics.sight.regions import optics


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


@given(games(side=(8, 14), walls=(4, 14)), SEEDS)
def test_a_walk_sees_what_standing_on_each_square_would(game, seed):
    dice = random.Random(seed)
    game = lit_at_random(game, dice)
    scene = game.scene
    for walker in (scene.creature(1), dice.choice(scene.creatures)):
        across, down = (range(side - walker.span + 1) for side in (scene.columns, scene.rows))
        path = [*((dice.choice(across), dice.choice(down)) for _ in range(dice.choice((3, 6, 30)))), walker.at]
        expected = union(ground_in_view(game.with_creature(walker.but(at=at))) for at in path[1:])
        assert union([*seen_on_the_way(game, [Walked(walker.id, tuple(path))]), ground_in_view(game)]) == expected


@given(games(side=(8, 14), walls=(4, 14)), SEEDS)
def test_the_faces_of_each_light_add_up_to_those_of_the_whole_view(game, seed):
    game = lit_at_random(game, random.Random(seed))
    assert in_view(game) == optics(game.scene).with_faces(ground_in_view(game))


@given(games(side=(10, 16), walls=(8, 20)), SEEDS)
def test_a_view_that_outlasts_edits_to_the_walls_equals_a_fresh_one(game, seed):
    dice, scenes = random.Random(seed), [game.scene]

    def anywhere():
        return dice.randint(0, 2 * game.scene.columns) / 2, dice.randint(0, 2 * game.scene.rows) / 2

    def edited(scene):
        walls = list(scene.walls)
        if dice.random() < 0.3:
            return scene.but(opened=scene.opened ^ {wall.id for wall in walls if wall.opens and dice.random() < 0.5})
        if walls and dice.random() < 0.5:
            walls.pop(dice.randrange(len(walls)))
        elif (a := anywhere()) != (b := anywhere()):
            walls.append(Wall(100 + len(scenes), a, b, dice.choice(("wall", "window", "door"))))
        return scene.but(walls=tuple(walls))

    def views(scene):
        lens = optics(scene)
        return [(lens.view(at), lens.glow(Source(at, 1, 3, ""))) for at in eyes]

    eyes = [anywhere() for _ in range(3)]
    for _ in range(6):
        scenes.append(dice.choice(scenes) if dice.random() < 0.2 else edited(scenes[-1]))
    for scene, lasting in zip(scenes, list(map(views, scenes)), strict=True):
        forget_all()
        assert views(scene) == lasting


def test_a_long_wall_sweeps_again_only_for_the_eyes_that_see_it():
    box = [((0, 7), (2, 7)), ((2, 7), (2, 9)), ((2, 9), (0, 9)), ((0, 9), (0, 7))]
    scene, eyes = sketch(" ".join(["." * 9] * 9), walls=box).scene, ((0.5, 8.5), (5.5, 0.5))
    before = [optics(scene).look(eye) for eye in eyes]
    after = [optics(scene.but(walls=(*scene.walls, Wall(9, (0, 0), (9, 9))))).look(eye) for eye in eyes]
    assert [old is new for old, new in zip(before, after, strict=True)] == [True, False]
