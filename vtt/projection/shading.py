"""Light and fog for each audience."""

from collections.abc import Iterable

from vtt.geometry.sight_mask import Mask, Size
from vtt.memo import memo
from vtt.model.fog import whole_map
from vtt.model.game import Game
from vtt.model.scene import LightLevel, Scene
from vtt.projection.steady import Steady
from vtt.tactics.light import Source, sources
from vtt.tactics.sight_party import Only, darkvision_of, in_view, line_of_sight, lit_in, public_sources, watchers
from vtt.tactics.sight_regions import WALL_FACE, optics, with_faces
from vtt.view.shade import Glow, Shade

_AMBIENT: dict[LightLevel, float] = {"dark": 0.0, "dim": 0.5, "bright": 1.0}
_FLAME = "#ffb060"


def explored(game: Game) -> Mask | None:
    """The ground that is on the players' map, or None if all of it is."""
    fog = game.scene.fog
    if fog.mode == "off":
        return None
    return _joined(fog.explored, in_view(game)) if fog.mode == "sight" else fog.explored


@memo(4)
def _joined(remembered: Mask, seen: Mask) -> Mask:
    return remembered | seen if seen - remembered else remembered


def gm_shade(game: Game) -> Shade | None:
    scene = game.scene
    shining = _showing(scene, sources(scene))
    glows: tuple[Glow, ...] = ()
    if shining:
        lens = optics(scene)
        glows = tuple(
            _glow(source, _tint(scene, source), lens.glow(source), lens.rock, lens.size) for source in shining
        )
    seen = in_view(game) if scene.fog.mode == "sight" else None
    return _shade(scene, (*glows, *_darkvision(game, None)), explored(game), seen, sheer=True)


def player_shade(game: Game, only: Only = None) -> Shade | None:
    scene = game.scene
    shining = _showing(scene, public_sources(scene))
    glows: tuple[Glow, ...] = ()
    if shining:
        lens = optics(scene)
        # Light is cut to the open ground first, so that a lamp behind a wall never shows on this side of it.
        if scene.fog.mode == "sight":
            lit = lit_in(lens, shining, line_of_sight(game.rules, lens, watchers(game, only)))
        elif scene.fog.mode == "hand":
            lit = lit_in(lens, shining, _without_faces(scene.fog.explored, lens.size))
        else:
            lit = [(source, lens.glow(source)) for source in shining]
        glows = tuple(_glow(source, _tint(scene, source), region, lens.rock, lens.size) for source, region in lit)
    seen = in_view(game, only) if scene.fog.mode == "sight" else None
    return _shade(scene, (*glows, *_darkvision(game, only)), explored(game), seen, sheer=False)


def _showing(scene: Scene, shining: Iterable[Source]) -> list[Source]:
    """In full light a lamp shows only by its colour."""
    return [source for source in shining if scene.ambient != "bright" or _tint(scene, source)]


def _tint(scene: Scene, source: Source) -> str:
    if scene.backdrop and scene.backdrop.lit and not source.carried:
        return ""
    return source.colour or ("" if scene.ambient == "bright" else _FLAME)


def _darkvision(game: Game, only: Only) -> list[Glow]:
    scene = game.scene
    gifted = [] if scene.ambient == "bright" else [c for c in watchers(game, only) if c.darkvision]
    if not gifted:
        return []
    lens = optics(scene)
    return [
        Glow(eye, 0, reach, _faced(region, lens.rock, lens.size), darkvision=True)
        for creature in gifted
        for eye, reach, region in darkvision_of(game.rules, lens, creature)
    ]


def _glow(source: Source, tint: str, region: Mask, rock: Mask, size: Size) -> Glow:
    return Glow(source.at, source.bright, source.dim, _faced(region, rock, size), tint)


def _faced(region: Mask, rock: Mask, size: Size) -> Mask:
    return _faced_bits(region.data, region.window, rock, size)


@memo(1024)
def _faced_bits(data: bytes, window: tuple[int, int, int, int], rock: Mask, size: Size) -> Mask:
    """Matched by value: most of the lights in view look the same after a step."""
    return with_faces(Mask(window[0], window[1], window[2] - window[0], data), rock, size)


@memo(2)
def _without_faces(region: Mask, size: Size) -> Mask:
    return region - (whole_map(size) - region).grown(WALL_FACE)


def _shade(
    scene: Scene, glows: tuple[Glow, ...], known: Mask | None, seen: Mask | None, *, sheer: bool
) -> Shade | None:
    if known is None and scene.ambient == "bright" and not glows:
        return None
    return _STEADY[sheer].keep(Shade((scene.columns, scene.rows), _AMBIENT[scene.ambient], glows, known, seen, sheer))


_STEADY = {False: Steady[Shade](), True: Steady[Shade]()}
