"""Rulings on random scenes: against the slow way, turned and mirrored, and after edits."""

import itertools
import math
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import LineString, Point, Polygon

from tests.strategies import Turned, games, random_game
from tests.tactics.slow import SEEDS, STOPS_MOVEMENT, Slow, cell, every_square, middle
from vtt import memo
from vtt.advice.routes.finding import reachable, route, why_no_way
from vtt.model.area import Area
from vtt.model.record import put
from vtt.tactics.areas.best_placement import placements
from vtt.tactics.areas.catch import area_ruling
from vtt.tactics.check import check
from vtt.tactics.reach import within_reach

ANY_GAME = games() | games(house=True) | games(house=True, heights=True)
FEWER = settings(max_examples=settings.default.max_examples // 2)


def pairs_of(game):
    return list(itertools.permutations(game.scene.creatures, 2))


@given(ANY_GAME, SEEDS)
def test_routes_equal_a_slow_and_obvious_search(game, seed):
    dice, slow = random.Random(seed), Slow(game)
    mover = dice.choice(game.scene.creatures).but(diagonals=seed % 2)
    expected = slow.routes(mover)
    assert reachable(game, mover, 1000) == pytest.approx({at: feet for at, (feet, _) in expected.items()}, abs=1e-3)
    assert set(reachable(game, mover, 30)) == {at for at, (feet, _) in expected.items() if feet <= 30}
    for square in every_square(game):
        found = route(game, mover, [square])
        assert (found is None) == (square not in expected)
        if found:
            assert (found.feet, len(found.provokes)) == pytest.approx(expected[square])
            assert found.path[-1] == square
            for at, to in itertools.pairwise(found.path):
                assert 0 < math.dist(at, to) < 2
                assert slow.extra(mover.but(at=at), mover.but(at=to)) < math.inf


@FEWER
@given(games() | games(house=True))
def test_checks_equal_the_slow_way(game):
    slow = Slow(game)
    for a, b in pairs_of(game)[:8]:
        ruling = check(game, a, b)
        assert ruling.cover.grade == slow.cover(a, b)
        assert (ruling.in_reach, ruling.flank is not None) == (slow.in_reach(a, b), slow.flanks(a, b))
        assert any(line.blocked_by for line in ruling.cover.lines) == (ruling.cover.grade != "none")


@FEWER
@given(games(house=True, heights=True))
def test_distance_and_reach_count_height_as_the_slow_way_does(game):
    slow = Slow(game)
    for a, b in pairs_of(game):
        ruling = check(game, a, b)
        assert (ruling.feet, ruling.in_reach) == (pytest.approx(slow.feet(a, b)), slow.in_reach(a, b))


def random_area(game, dice):
    """Its origin and aim are in general position, so that no tie needs settling."""

    def anywhere():
        return dice.uniform(0, game.scene.columns), dice.uniform(0, game.scene.rows)

    shape = dice.choice(("blast", "burst", "cone", "line", "cube"))
    caster = dice.choice(game.scene.creatures).id if shape == "burst" or dice.random() < 0.5 else None
    at, toward = None if caster else anywhere(), anywhere()
    return Area(shape, dice.choice((5, 10, 15, 30)), at, caster, toward, dice.choice((0, 0, 5, 10)))


def exact_shape(game, area, origin):
    size, turn = area.feet / 5, math.atan2(area.toward[1] - origin[1], area.toward[0] - origin[0])
    if area.caster:
        caster = game.scene.creature(area.caster)
        turn = math.atan2(area.toward[1] - caster.centre[1], area.toward[0] - caster.centre[0])

    def out(angle, length):
        return origin[0] + length * math.cos(turn + angle), origin[1] + length * math.sin(turn + angle)

    if area.shape in ("blast", "burst"):
        return (cell(caster.at, caster.span) if area.shape == "burst" else Point(origin)).buffer(size, 700)
    if area.shape == "line":
        return LineString((origin, out(0, size))).buffer(0.5, cap_style="flat")
    if game.rules.grid.areas.cone == "triangle":
        return Polygon((origin, *(out(math.atan(side), size * math.hypot(1, side)) for side in (-0.5, 0.5))))
    half = math.radians(game.rules.grid.areas.cone_degrees) / 2
    return Polygon((origin, *(out(half * n / 500, size) for n in range(-500, 501))))


@given(games(house=True).filter(lambda game: game.rules.grid.areas.squares != "grid"), SEEDS)
def test_areas_equal_their_exact_shapes_tried_square_by_square(game, seed):
    slow, rule, dice = Slow(game), game.rules.grid.areas.squares, random.Random(seed)

    def counts(shape, square):
        if rule == "centre":
            return shape.distance(Point(middle(square))) < 1e-5
        return shape.intersection(cell(square)).area > (0.49999 if rule == "half" else 1e-9)

    for area in (random_area(game, dice) for _ in range(4)):
        ruling = area_ruling(game, area)
        if area.shape == "cube" or slow.blocked(ruling.origin, ruling.origin):
            continue
        shape = exact_shape(game, area, ruling.origin)
        own = game.scene.creature(area.caster).squares if area.caster and area.shape != "blast" else ()
        lit = [s for s in every_square(game) if s not in own and not slow.blocked(ruling.origin, middle(s))]
        assert ruling.squares == {square for square in lit if counts(shape, square)}
        wider = shape.buffer(area.splash / 5, 700)
        assert ruling.splash == {square for square in lit if counts(wider, square)} - ruling.squares
        assert set(ruling.caught) == {c.id for c in game.scene.creatures if ruling.squares & set(c.squares)}


@FEWER
@given(ANY_GAME, st.integers(1, 7), SEEDS)
def test_rulings_survive_turning_and_mirroring(game, way, seed):
    turn, dice = Turned(game, way), random.Random(seed)
    other = turn.game

    def facts(game, a, b):
        ruling = check(game, game.scene.creature(a.id), game.scene.creature(b.id))
        return ruling.feet, ruling.in_reach, ruling.flank is None, ruling.cover.grade

    for a, b in pairs_of(game):
        assert facts(game, a, b) == facts(other, a, b)
    mover = dice.choice(game.scene.creatures)
    twin, costs = other.scene.creature(mover.id), reachable(game, mover, 100)
    assert {turn.square(at, mover.span): feet for at, feet in costs.items()} == reachable(other, twin, 100)
    for at in dice.sample(sorted(costs), min(8, len(costs))):
        first, second = route(game, mover, [at]), route(other, twin, [turn.square(at, mover.span)])
        assert (first.feet, len(first.provokes)) == (second.feet, len(second.provokes))
    for area in (random_area(game, dice) for _ in range(4)):
        before = area_ruling(game, area)
        after = area_ruling(other, area.but(at=area.at and turn.point(area.at), toward=turn.point(area.toward)))
        assert set(map(turn.square, before.squares)) == after.squares
        assert set(map(turn.square, before.splash)) == after.splash
        assert (before.caught, before.splashed) == (after.caught, after.splashed)


@FEWER
@given(games(walls=(4, 10)), SEEDS)
def test_remembered_rulings_equal_fresh_ones_after_edits_and_undos(game, seed):
    dice, history = random.Random(seed), [game]

    def rulings(game):
        a, b = game.scene.creatures[:2]
        routes = [route(game, a, [square]) for square in every_square(game)[::7]]
        return routes, reachable(game, b, 100), check(game, a, b), area_ruling(game, Area("burst", 15, caster=1))

    def edited(scene):
        x, y = dice.choice(every_square(game))
        row = scene.terrain[y][:x] + dice.choice("#~.=") + scene.terrain[y][x + 1 :]
        moved = dice.choice(scene.creatures)
        moved = moved.but(at=dice.choice(sorted(reachable(game.with_scene(scene), moved, 20))))
        door = scene.but(opened=scene.opened ^ {wall.id for wall in scene.walls if wall.opens and dice.random() < 0.6})
        painted = scene.but(terrain=(*scene.terrain[:y], row, *scene.terrain[y + 1 :]))
        walked = scene.but(creatures=put(scene.creatures, moved))
        return dice.choice((door, door, painted, walked, scene.but(walls=scene.walls[1:])))

    for _ in range(5):
        history.append(dice.choice(history) if dice.random() < 0.25 else game.with_scene(edited(history[-1].scene)))
    remembered = list(map(rulings, history))
    for state, expected in zip(history, remembered, strict=True):
        memo.forget_all()
        assert rulings(state) == expected


def best_by_trying_everything(game, caster, area, reach):
    slow, scene, best = Slow(game), game.scene, 0
    for x, y in itertools.product(range(2 * scene.columns + 1), range(2 * scene.rows + 1)):
        point = x / 2, y / 2
        if x % 2 == y % 2 and math.dist(point, caster.centre) * 5 <= reach and not slow.blocked(caster.centre, point):
            if area.shape != "blast" and point == caster.centre:
                continue
            caught = area_ruling(game, area.but(at=point) if area.shape == "blast" else area.but(toward=point)).caught
            if all(scene.creature(id).opposes(caster) for id in caught):
                best = max(best, len(caught))
    return best


@pytest.mark.parametrize("seed", range(30))
def test_the_best_placement_equals_an_exhaustive_search(seed):
    dice = random.Random(seed)
    rules = dice.choice(("skirmish", "dnd5e", "pf2e"))
    game = random_game(seed, rules, side=(6, 8), creatures=(6, 8), house=seed % 4 == 0, heights=seed % 5 == 0)
    caster, reach = game.scene.creature(1), dice.choice((None, 15, 25))
    area = Area(("blast", "blast", "cone", "blast", "line")[seed % 5], dice.choice((5, 10, 15, 20)), caster=1)
    found = placements(game, caster, area.shape, area.feet, reach)
    catches = [area_ruling(game, placement).caught for placement in found]
    assert max(map(len, catches), default=0) == best_by_trying_everything(game, caster, area, reach or math.inf)
    assert catches == sorted(catches, key=len, reverse=True)
    assert len(set(catches)) == len(catches)
    assert all(game.scene.creature(id).opposes(caster) for caught in catches for id in caught)


@given(ANY_GAME, SEEDS)
def test_a_route_through_any_waypoints_is_legal_and_adds_up(game, seed):
    """Some of the waypoints squeeze, and some force an enemy's square."""
    dice, slow = random.Random(seed), Slow(game)
    mover = max(game.scene.creatures, key=lambda creature: creature.span)
    for _ in range(6):
        waypoints = dice.choices([*every_square(game), *(c.at for c in game.scene.creatures for _ in range(5))], k=3)
        found = route(game, mover, waypoints, safest=seed % 2 == 0)
        if found is None:
            assert why_no_way(game, mover, waypoints)
            continue
        assert set(waypoints) <= set(found.path)
        assert found.feet == pytest.approx(sum(step.cost for step in found.steps))
        before = mover
        for step in found.steps:
            after = mover.but(at=step.to, squeezing=step.squeezing)
            assert slow.fits(after)
            if before.span == after.span:
                lines = zip(map(middle, before.squares), map(middle, after.squares), strict=True)
                assert not any(slow.blocked(*line, STOPS_MOVEMENT) for line in lines)
                assert step.cost >= (10 if step.squeezing else 5)
            assert bool(step.why) == (step.cost > 5)
            before = after


@FEWER
@given(games(house=True, heights=True), SEEDS)
def test_remembered_reach_equals_fresh_reach_whoever_stands_there(game, seed):
    dice, (a, b) = random.Random(seed), game.scene.creatures[:2]
    places = dice.sample(every_square(game), 30)

    def varied(creature):
        return creature.but(size=dice.choice(("medium", "large")), elevation=dice.choice((0, 10)))

    asked = [(game, varied(a), varied(b), places, dice.choice((5, 10))) for _ in range(16)]
    for question, remembered in zip(asked, [within_reach(*question) for question in asked], strict=True):
        memo.forget_all()
        assert within_reach(*question) == remembered
