"""What the party sees in the course of a walk, without the faces of its walls."""

from collections.abc import Iterable, Iterator
from functools import cache

from vtt.geometry.sight_mask import Mask, union
from vtt.model.draft import Walked
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.traits import traits
from vtt.tactics.sight.light import carried_source
from vtt.tactics.sight.party import eyes_of, line_of_sight, lit_in, public_sources, unlit_reach, watchers
from vtt.tactics.sight.regions import glow_radius, optics

_STRETCH = 24  # squares of a walk that are looked from together, which bounds the memory that it takes


def seen_on_the_way(game: Game, walks: Iterable[Walked]) -> Iterator[Mask]:
    """From each square between a walk's ends, or by the light that is carried through it."""
    scene, party = game.scene, watchers(game)
    lens, dark = optics(scene), scene.ambient == "dark"
    glance = cache(lens.glance)  # those who walk together tread many of the same squares
    for walk in walks:
        walker = find(scene.creatures, walk.who)
        if walker is None or walker.hidden:
            continue
        torch = carried_source(walker) if dark else None
        watching = walker in party
        sighted = watching and not traits(game.rules, walker).blind
        # It sees all that a light at its own eye falls on, so nobody else can see more by that light.
        by_own_light = glow_radius(torch) if sighted and torch and torch.at_an_eye else 0
        near = max(unlit_reach(game.rules, walker, dark), by_own_light)
        others = [source for source in public_sources(scene) if source != torch]
        between, rest = walk.path[1:-1], [c for c in party if c.id != walker.id]
        for start in range(0, len(between), _STRETCH):
            stops = [walker.but(at=square) for square in between[start : start + _STRETCH]]
            looks = {eye: glance(eye) for there in stops for eye in eyes_of(there)} if watching else {}
            if looks and near:
                yield lens.views(looks, near)
            if sighted:
                line = lens.views(looks)
                yield union(lit for _, lit in lit_in(lens, others, line)) if dark else line
            if torch and not by_own_light:
                glows = [lens.glow(torch._replace(at=there.centre)) for there in stops]
                yield union(glows) & line_of_sight(game.rules, lens, rest)
                for there, glow in zip(stops, glows, strict=True) if sighted else ():
                    yield glow & lens.views({eye: looks[eye] for eye in eyes_of(there)})
