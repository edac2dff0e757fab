"""Each look-ahead mark, against really making the move."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.strategies import games
from tests.tactics.slow import SEEDS
from vtt.advice import outlook
from vtt.advice.routes.finding import reachable, route
from vtt.engine.apply import apply
from vtt.engine.play.fight import StartFight
from vtt.engine.play.move import Move
from vtt.errors import Refusal
from vtt.model.traits import traits
from vtt.tactics.cover.grades import cover
from vtt.tactics.flanking import flank
from vtt.tactics.reach import in_reach
from vtt.turns.queries import move_bands, ready

FEWER = settings(max_examples=settings.default.max_examples // 2)
SMALL = {"side": (5, 7), "creatures": (5, 6)}


def moved(game, who, square):
    return apply(game, Move((who,), (square,))).game


@FEWER
@given(games(house=True, **SMALL) | games(heights=True, **SMALL), st.sampled_from(("bright", "bright", "dim", "dark")))
def test_flanking_attack_and_cover_marks_come_true(game, light):
    game = game.with_scene(game.scene.but(ambient=light))
    game = game.with_creature(game.scene.creature(2).but(darkvision=10, light=(0, 5)))
    mover, target = game.scene.creature(2), game.scene.creature(1)
    places, foes = reachable(game, mover, 30), outlook.foes_of(game, mover)
    flanking, sheltered = outlook.flanking_places(game, mover, places), outlook.shelter(game, mover, places)
    attacking = outlook.attacking_places(game, mover, places, target)
    clear = outlook.clear_shots(game, mover, places, target)
    for place in places:
        after = moved(game, mover.id, place)
        there = after.scene.creature(mover.id)
        assert there.at == place
        assert (place in flanking) == any(flank(after, there, foe) for foe in foes)
        assert (place in attacking) == in_reach(after, there, target)
        assert (place in clear) == (cover(after, there, target).grade == "none")
        assert (place in sheltered) == all(cover(after, foe, there).grade != "none" for foe in foes)


@given(games(house=True, **SMALL) | games(heights=True, **SMALL))
def test_the_provoking_marks_name_whom_each_route_provokes(game):
    mover = game.scene.creature(1)
    costs = reachable(game, mover, 40)
    marked = outlook.provoking(game, mover, costs, max(costs.values()))
    for place in costs:
        assert marked.get(place, set()) == set(route(game, mover, [place]).provokes)


@FEWER
@given(st.sampled_from(("skirmish", "dnd5e", "pf2e")).flatmap(games), SEEDS)
def test_in_a_fight_the_bands_can_be_paid_for_and_only_provoking_moves_are_paused(game, seed):
    game = apply(game, StartFight(totals={c.id: 99 if c.id == 2 else c.id for c in game.scene.creatures})).game
    assert ready(game) == (2,)
    mover = game.scene.creature(2)
    costs = reachable(game, mover, move_bands(game, mover)[-1][1])
    marked, everywhere = (
        outlook.provoking(game, mover, costs, max(costs.values())),
        sorted(reachable(game, mover, 1000)),
    )
    for place in random.Random(seed).sample(everywhere, min(12, len(everywhere))):
        try:
            after = moved(game, 2, place)
        except Refusal:
            assert place not in costs
        else:
            assert place in costs
            assert (after.scene.pending is not None) == (place in marked)
            assert (after.scene.creature(2).at == place) == (place not in marked)


@FEWER
@given(games(house=True, side=(5, 7), creatures=(3, 3)) | games(heights=True, side=(5, 7), creatures=(3, 3)))
def test_the_threat_map_is_where_foes_reach_from_here_and_after_moving(game):
    mover, scene = game.scene.creature(1), game.scene
    floor = [(x, y) for y, row in enumerate(scene.terrain) for x, kind in enumerate(row) if kind != "#"]
    probes = [mover.but(at=square, size="medium") for square in floor]
    now, soon = set(), set()
    for foe in outlook.foes_of(game, mover):
        now |= {probe.at for probe in probes if in_reach(game, foe, probe)}
        for stop in reachable(game, foe, 10):
            after = moved(game, foe.id, stop)
            there, reach = after.scene.creature(foe.id), traits(game.rules, foe).reach
            soon |= {probe.at for probe in probes if probe.at not in soon and in_reach(after, there, probe, reach)}
    assert outlook.threats(game, mover, 100, lambda foe: 10) == (now, soon - now)
