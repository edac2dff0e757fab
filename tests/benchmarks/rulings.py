"""Sight, routes and cover, each against the obvious way to work it out. A baseline that disagrees stops the run."""

import json
import os
import random
import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
import shapely

from tests.benchmarks import maps
from tests.benchmarks.timing import Row, faster, spread, timed, timings
from vtt.advice.routes.finding import route
from vtt.advice.routes.step_costs import SHUT, Leeway, prices
from vtt.geometry.arrays import as_array
from vtt.geometry.steps import DIRECTIONS
from vtt.geometry.walls import EFFECTS, SIGHT
from vtt.tactics.barriers import barriers
from vtt.tactics.cover.grades import in_the_open
from vtt.tactics.cover.total import CORNERS
from vtt.tactics.distance import apart
from vtt.tactics.sight.lines import look, off_the_wall

NPM_PACKAGE = "visibility-polygon@1.1.0"


def sight_polygon(walls, point):
    return look(walls, off_the_wall(walls, point, SIGHT), SIGHT, None).polygon


def sight():
    for name in ("large", "forest"):
        scene, dice = maps.built(name).scene, random.Random(1)
        walls, bounds = barriers(scene), shapely.box(0, 0, scene.columns, scene.rows)
        eyes = [(c.centre[0] + dice.uniform(-0.2, 0.2), c.centre[1] + dice.uniform(-0.2, 0.2)) for c in scene.creatures]
        segments = walls.layout.segments[walls.stops & SIGHT != 0].reshape(-1, 2, 2)
        ours, polygons = timings(partial(sight_polygon, walls), eyes[:60])
        what = f"sight from a point, {name}"
        if npm := _npm_sight(segments, bounds, eyes[:60]):
            _same_ground(polygons, map(_area, npm["polygons"]), bounds)
            row = faster(what, ours, "npm `visibility-polygon`", npm["times"], 5)
            yield row if name == "large" else Row(row.what, row.ours, row.against, row.ratio)
        else:
            yield Row(what, spread(ours), "npm `visibility-polygon`: could not be installed")
        if name == "large":
            theirs, lit = timings(partial(_shadow_union, segments, bounds), eyes[:3])
            _same_ground(polygons[:3], lit, bounds)
            yield faster(what, ours, "shapely shadow union", theirs, 200)


def _area(corners):
    return shapely.make_valid(shapely.Polygon(corners), method="structure")


def _same_ground(polygons, others, bounds):
    for polygon, other in zip(polygons, others, strict=True):
        ours = _area(polygon) & bounds
        assert (ours ^ other).area < 1e-3 * ours.area, "the baseline sees other ground"


def _npm_sight(segments, bounds, eyes):
    if not (shutil.which("node") and (npm := shutil.which("npm"))):
        return None
    # The package needs segments that don't cross, and a frame round them.
    noded = shapely.get_parts(shapely.node(shapely.multilinestrings([*shapely.linestrings(segments), bounds.exterior])))
    pieces = [pair for line in noded for pair in zip(line.coords, line.coords[1:], strict=False)]
    with tempfile.TemporaryDirectory() as folder:
        install = [npm, "install", "--no-package-lock", "--ignore-scripts", "--no-audit", "--prefix", folder]
        if subprocess.run([*install, NPM_PACKAGE], capture_output=True).returncode:
            return None
        done = subprocess.run(
            ["node", Path(__file__).with_name("visibility.js")],
            input=json.dumps({"segments": pieces, "eyes": eyes}).encode(),
            env=os.environ | {"NODE_PATH": str(Path(folder, "node_modules"))},
            stdout=subprocess.PIPE,
            check=True,
        )
    return json.loads(done.stdout)


def _shadow_union(segments, bounds, eye):
    rays = segments - eye
    rays /= np.linalg.norm(rays, axis=2, keepdims=True)
    middle = rays.sum(axis=1, keepdims=True)
    middle /= np.linalg.norm(middle, axis=2, keepdims=True)
    far = eye + np.concatenate((rays[:, 1:], middle, rays[:, :1]), axis=1) * 1000
    return bounds - shapely.union_all(shapely.polygons(np.concatenate((segments, far), axis=1)))


def _by_turns(ours, our_cases, theirs, their_cases):
    """The timings of both, a few of ours to one of theirs, so that the machine's changes of speed fall on both."""
    mine, other, share = [], [], -(-len(our_cases) // len(their_cases))
    for turn, case in enumerate(their_cases):
        mine += [timed(ours, each) for each in our_cases[turn * share : (turn + 1) * share]]
        other.append(timed(theirs, case))
    return zip(*mine, strict=True), zip(*other, strict=True)


def routes():
    yield from _routes(maps.large("dnd5e"), "equal")
    yield from _routes(maps.large("skirmish"), "alternating")


def _routes(game, diagonals):
    """Each of ours is a first search from its square. Both sides have the map's steps priced beforehand.

    Ours prices them again when a door or another creature changes, so a further row counts that in.
    """
    dear = int(diagonals == "alternating")
    hero, taken = game.scene.creature(1), {c.at for c in game.scene.creatures}
    starts = [(x, y) for x in (2, 4, 6) for y in (2, 4, 6, 7) if (x, y) not in taken]
    across = next((x, 195) for x in range(185, 189) if (x, 195) not in taken)
    graph = _whole_grid(game, hero, dear)

    def ours(end, start):
        mover = hero.but(at=start)
        found = route(game.with_creature(mover), mover, [end])
        return found and found.feet

    def repriced(start):
        mover, foe = hero.but(at=start), game.scene.creatures[-1]
        return route(game.with_creature(mover).with_creature(foe.but(notes=str(start))), mover, [across])

    def theirs(end, start):
        def estimate(node, _):
            short, long = sorted((abs(node[0] - end[0]), abs(node[1] - end[1])))
            return long + short // 2 * dear

        graph.add_edges_from([((*end, odd), (*end, None)) for odd in (0, 1)], weight=0)
        try:
            return 5 * nx.astar_path_length(graph, (*start, 0), (*end, None), estimate)
        except nx.NetworkXNoPath:
            return None

    ours(across, (5, 5))
    for what, end in (("a route across the map", across), ('"no way there"', (195, 195))):
        (mine, feet), (other, expected) = _by_turns(partial(ours, end), starts, partial(theirs, end), starts[:6])
        assert feet[:6] == expected and (feet[0] is None) == (end != across), (feet, expected)
        yield faster(f"{what}, {diagonals} diagonals", mine, "networkx A*", other, 10)
    yield Row(
        f"a route across the map, {diagonals} diagonals, priced anew", spread([timed(repriced, at)[0] for at in starts])
    )


def _whole_grid(game, mover, dear):
    """A node is a square, and whether the next diagonal is the dear one."""
    extra = prices(game, mover, (0, 0, game.scene.columns, game.scene.rows), Leeway()).extra
    graph = nx.DiGraph()
    for (y, x, bit), more in zip(np.argwhere(extra < SHUT).tolist(), extra[extra < SHUT].tolist(), strict=True):
        dx, dy = DIRECTIONS[bit]
        diagonal = dear * (dx != 0 and dy != 0)
        for odd in range(1 + dear):
            graph.add_edge((x, y, odd), (x + dx, y + dy, odd ^ diagonal), weight=1 + more + (odd & diagonal))
    return graph


def cover():
    yield _cover(maps.built("large"), "centre to centre", np.array([(0.5, 0.5)]), 7)
    yield _cover(maps.large("dnd5e"), "corner to corner", CORNERS, 2)


def _cover(game, method, points, repeats):
    """Whether each of 500 squares is in the open to each of the ten nearest foes."""
    scene, hero = game.scene, game.scene.creature(1)
    foes = sorted((c for c in scene.creatures if c.opposes(hero)), key=partial(apart, hero))[:10]
    (x, y), taken = hero.at, {c.at for c in scene.creatures}
    near = ((x + dx, y + dy) for dx in range(-12, 12) for dy in range(-11, 12))
    places = as_array([square for square in near if square not in taken][:500])
    walls, others = barriers(scene), [c for c in scene.creatures if c is not hero]
    bodies = [shapely.box(*c.at, c.at[0] + 1, c.at[1] + 1).buffer(-1e-7) for c in others]
    segments = walls.layout.segments[walls.stops & EFFECTS != 0].reshape(-1, 2, 2)
    tree = shapely.STRtree([*bodies, *shapely.linestrings(segments)])

    def line_tests(foe):
        ends = np.broadcast_arrays((foe.at + points)[None, :, None], (places[:, None] + points)[:, None])
        line, thing = tree.query(shapely.linestrings(np.stack(ends, axis=3).reshape(-1, 2, 2)), predicate="intersects")
        clear = np.ones(len(places) * len(points) ** 2, bool)
        clear[line[thing != others.index(foe)]] = False
        return clear.reshape(len(places), len(points), -1).all(axis=2).any(axis=1)

    def cover_map(_):
        return [in_the_open(game, foe, hero, places, fixed_attacks=True) for foe in foes]

    (ours, found), (theirs, expected) = _by_turns(
        cover_map, range(3 * repeats), lambda _: [line_tests(foe) for foe in foes], range(repeats)
    )
    assert np.array_equal(found[0], expected[0]) and np.any(found[0]), "the baseline finds other cover"
    return faster(f"cover map, 500 squares and 10 foes, {method}", ours, "line tests on an STRtree", theirs, 5)
