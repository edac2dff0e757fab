"""Light and fog for each audience."""

from collections.abc import Iterable
from functools import lru_cache

from vtt.geometry.sight_mask import Mask
from vtt.memo import Steady, memo
from vtt.model.game import Game
from vtt.model.scene import LightLevel, Scene
from vtt.tactics.knowledge.faces import open_ground
from vtt.tactics.knowledge.map import explored, known_ground
from vtt.tactics.sight.light import Source, carried_sources, placed_sources
from vtt.tactics.sight.party import (
    Only,
    darkvision_of,
    in_view,
    line_of_sight,
    lit_in,
    public_carried_sources,
    watchers,
)
from vtt.tactics.sight.regions import Optics, optics
from vtt.turns.queries import ready
from vtt.view.shade import Glow, Shade

_AMBIENT: dict[LightLevel, float] = {"dark": 0.0, "dim": 0.5, "bright": 1.0}
_FLAME = "#ffb060"


def whose_eyes(game: Game) -> Only:
    """On a foe's turn, and out of a fight, the whole party looks."""
    if game.table.eyes == "party" or game.scene.fog.mode != "sight":
        return None
    return frozenset(ready(game)).intersection(creature.id for creature in watchers(game)) or None


def gm_shade(game: Game) -> Shade | None:
    scene = game.scene
    only = whose_eyes(game)
    seen = in_view(game, only) if scene.fog.mode == "sight" else None
    glows = (*_whole_glows(scene, carried_sources(scene.creatures)), *_darkvision(game, only))
    return _shade(scene, glows, explored(game), seen, sheer=True)


def player_shade(game: Game) -> Shade | None:
    scene, only = game.scene, whose_eyes(game)
    carried = public_carried_sources(scene.creatures)
    if scene.fog.mode == "off":
        return _shade(scene, (*_whole_glows(scene, carried), *_darkvision(game, only)), None, None, sheer=False)
    lens, by_sight = optics(scene), scene.fog.mode == "sight"
    shining = _showing((*placed_sources(scene.lights), *carried), scene.ambient, _painted_in(scene))
    lit: list[tuple[Source, Mask]] = []
    # Light is cut to the open ground first, so that a lamp behind a wall never shows on this side of it.
    if shining and by_sight:
        lit = lit_in(lens, shining, line_of_sight(game.rules, lens, watchers(game, only)))
    elif shining:
        lit = lit_in(lens, shining, open_ground(scene, scene.fog.explored))
    glows = (*(_glow(lens, source, region) for source, region in lit), *_darkvision(game, only))
    return _shade(scene, glows, explored(game), in_view(game, only) if by_sight else None, sheer=False)


def wall_faces(game: Game) -> Shade | None:
    """A painted wall may be a hair thick, so its face is drawn in plain stone and never taken from the picture."""
    scene = game.scene
    floor = known_ground(game) if scene.backdrop else None
    if floor is None or floor == explored(game):
        return None
    return _STEADY_FACES.keep(Shade((scene.columns, scene.rows), explored=floor, stone=True))


def _whole_glows(scene: Scene, carried: tuple[Source, ...]) -> tuple[Glow, ...]:
    groups = [group for group in (placed_sources(scene.lights), carried) if group]
    return sum((_glows(optics(scene), group, scene.ambient, _painted_in(scene)) for group in groups), ())


@memo(8)
def _glows(lens: Optics, shining: tuple[Source, ...], ambient: LightLevel, painted_in: bool) -> tuple[Glow, ...]:
    return tuple(_glow(lens, source, lens.glow(source)) for source in _showing(shining, ambient, painted_in))


def _painted_in(scene: Scene) -> bool:
    return scene.backdrop is not None and scene.backdrop.lit


def _showing(shining: Iterable[Source], ambient: LightLevel, painted_in: bool) -> list[Source]:
    """The lights, each with the tint that it is drawn in. In full light a lamp shows only by its colour."""
    if ambient == "bright":
        return [source for source in shining if source.colour and (source.carried or not painted_in)]
    return [_tinted(source, painted_in and not source.carried) for source in shining]


@lru_cache(1024)
def _tinted(source: Source, painted_in: bool) -> Source:
    return source._replace(colour="" if painted_in else source.colour or _FLAME)


def _darkvision(game: Game, only: Only) -> list[Glow]:
    scene = game.scene
    gifted = [] if scene.ambient == "bright" else [c for c in watchers(game, only) if c.darkvision]
    if not gifted:
        return []
    lens = optics(scene)
    return [
        Glow(eye, 0, reach, lens.glow_with_faces(region), darkvision=True)
        for creature in gifted
        for eye, reach, region in darkvision_of(game.rules, lens, creature)
    ]


def _glow(lens: Optics, source: Source, region: Mask) -> Glow:
    return Glow(source.at, source.bright, source.dim, lens.glow_with_faces(region), source.colour)


def _shade(
    scene: Scene, glows: tuple[Glow, ...], known: Mask | None, seen: Mask | None, *, sheer: bool
) -> Shade | None:
    if known is None and scene.ambient == "bright" and not glows:
        return None
    return _STEADY[sheer].keep(Shade((scene.columns, scene.rows), _AMBIENT[scene.ambient], glows, known, seen, sheer))


_STEADY = {False: Steady[Shade](), True: Steady[Shade]()}
_STEADY_FACES = Steady[Shade]()
