"""Parting the floors that are stacked in one Foundry scene."""

import itertools
import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from vtt import limits
from vtt.errors import FileProblem
from vtt.importers.common.values import Value
from vtt.importers.foreign import EXPORT_THE_SCENE

# Fewer walls than this at one height are a ledge or a lintel, not a floor.
_FEWEST_WALLS = 3
_MOST_SORTED = 2 * limits.WALLS  # walls times floors


@dataclass(frozen=True)
class Floor:
    id: str | None  # of its level
    name: str
    picture: str  # as Foundry refers to it
    texture: Value  # how that lies
    levelled: bool  # it is one of the levels that came with v14
    base: float  # its height, in the scene's units
    walls: list[Value]
    lights: list[Value]
    tokens: list[Value]
    notes: list[Value]
    tiles: list[Value]


def floors(scene: Value) -> list[Floor]:
    """The floor that play starts on comes first."""
    walls = scene["walls"].items()
    if any(isinstance(wall.raw, str) for wall in walls):
        raise FileProblem(
            f"It is one entry of a Foundry compendium, whose walls are stored apart from it. {EXPORT_THE_SCENE}"
        )
    things = (
        walls,
        scene["lights"].items(limits.LIGHTS),
        scene["tokens"].items(limits.CREATURES),
        scene["notes"].items(),
        scene["tiles"].items(),
    )

    made = itertools.count(1)

    def floor(
        name: str, picture: str, base: float, holds: Callable[[Value], bool], level: Value | None = None
    ) -> Floor:
        if next(made) * sum(map(len, things)) > _MOST_SORTED:
            raise FileProblem(f"The scene has too many floors for its {len(walls):,} walls.")
        texture = level["textures"] if level else scene["background"]
        return Floor(
            level["_id"].words() if level else None,
            name,
            picture,
            texture,
            level is not None,
            base,
            *([each for each in kind if holds(each)] for kind in things),
        )

    picture = scene["background"]["src"].otherwise(scene["img"]).words()
    if levels := scene["levels"].items(limits.SCENES):
        levels.sort(key=lambda level: level["_id"].raw != scene["initialLevel"].raw)
        ids = [level["_id"].words() for level in levels]
        return [
            floor(
                level["name"].words("Level"),
                level["background"]["src"].words(picture),
                _height(level["elevation"]["bottom"], 0),
                _on_level(id, ids),
                level,
            )
            for level, id in zip(levels, ids, strict=True)
        ]
    storeys = _storeys(scene, walls)
    if len(storeys) < 2:
        return [floor("", picture, 0, lambda thing: True)]
    bases = sorted(storeys)
    ground = max((base for base in bases if base <= 0), default=bases[0])
    return [
        floor(storeys[base], picture if base == ground else "", base, _at_height(base, bases))
        for base in sorted(bases, key=lambda base: base != ground)
    ]


def _on_level(id: str, ids: list[str]) -> Callable[[Value], bool]:
    """Whatever names no level that exists is on all of them, except a token, which can be in one place only."""

    def holds(thing: Value) -> bool:
        if thing["level"].given or thing["actorId"].given:
            return id == (thing["level"].words() if thing["level"].words() in ids else ids[0])
        named = [level.words() for level in thing["levels"].items() if level.words() in ids]
        return id in named or not named

    return holds


def _storeys(scene: Value, walls: list[Value]) -> dict[float, str]:
    """Floors as the Levels and Wall Height modules mark them: names by the height of their base."""
    storeys = {}
    listed = scene["flags"]["levels"]["sceneLevels"]
    for level in listed.items(limits.SCENES) if isinstance(listed.raw, list) else ():
        parts = level.items() if isinstance(level.raw, list) else []
        if len(parts) >= 2 and math.isfinite(base := _height(parts[0], math.nan)):
            storeys[base] = parts[2].words(f"height {base:g}") if len(parts) > 2 else f"height {base:g}"
    if len(storeys) > 1:
        return storeys
    storeys, ceiling = {}, -math.inf
    for (bottom, top), count in sorted(Counter(map(span_of, walls)).items()):
        if count < _FEWEST_WALLS or (bottom, top) == (-math.inf, math.inf):
            continue
        if bottom >= ceiling:
            base = bottom if math.isfinite(bottom) else min(0.0, top - 1)
            storeys[base], ceiling = f"height {base:g}", top
        ceiling = min(ceiling, top)
    return storeys


def _at_height(base: float, bases: list[float]) -> Callable[[Value], bool]:
    def holds(thing: Value) -> bool:
        bottom, top = span_of(thing)
        home = max((each for each in bases if each <= bottom), default=bases[0])
        return base == home or bottom <= base < top

    return holds


def span_of(thing: Value) -> tuple[float, float]:
    flags = thing["flags"]
    bottom = flags["wall-height"]["bottom"].otherwise(
        flags["wallHeight"]["wallHeightBottom"],
        flags["levels"]["rangeBottom"],
        thing["elevation"]["bottom"],
        thing["elevation"],
    )
    top = flags["wall-height"]["top"].otherwise(
        flags["wallHeight"]["wallHeightTop"], flags["levels"]["rangeTop"], thing["elevation"]["top"], thing["elevation"]
    )
    return _height(bottom, -math.inf), _height(top, math.inf)


def _height(value: Value, unbounded: float) -> float:
    """The modules write "no limit" as null, as nothing and as the word Infinity."""
    try:
        return value.number(unbounded)
    except FileProblem:
        return unbounded
