"""A Foundry scene's tokens, as creatures."""

import math
from collections import Counter
from collections.abc import Callable

from vtt import limits
from vtt.importers.common.opened import Import
from vtt.importers.common.values import Value
from vtt.importers.foundry.floors import Floor
from vtt.importers.foundry.measures import Measures
from vtt.model.creature import Creature, Side
from vtt.model.scene import Scene
from vtt.rules.conditions import Sense
from vtt.rules.grid import SPANS, size_of_span

StatBlocks = Callable[[Value], Creature | None]  # the creature that a token stands for, if the file holds it

_SECRET, _HOSTILE, _NEUTRAL, _FRIENDLY = -2, -1, 0, 1
_SENSES: dict[str, Sense] = {
    "blindsight": "blindsight",
    "feelTremor": "tremorsense",
    "tremorsense": "tremorsense",
    "seeAll": "truesight",
    "seeInvisibility": "see_invisible",
}
_STRANGER = "Stranger"


def read_tokens(
    floor: Floor, measures: Measures, scene: Scene, blocks: StatBlocks, job: Import
) -> tuple[Creature, ...]:
    creatures: list[Creature] = []
    told: Counter[tuple[str, str]] = Counter()
    for token in floor.tokens:
        width = token["width"].number(1)
        span = max(math.floor(width + 0.5), 1)
        nudge = width / 2 if 0 < width < 1 else 0.5  # a small token may sit in any corner of its square
        x, y = (math.floor(part + nudge) for part in measures.place(*token.point()))
        if not scene.holds((x, y), span):
            told["token", "Left out {} beyond the map's edge."] += 1
            continue
        block = blocks(token)
        creature = _sized(block or Creature(0, "Token"), width, span)
        feet = (token["elevation"].number(floor.base) - floor.base) * measures.feet_per_unit
        disposition, light = token["disposition"].whole(_HOSTILE), _light(token, measures)
        creature = _sighted(creature, token, measures).but(
            name=token["name"].words(creature.name),
            kind=block.name if block else "",
            at=(x, y),
            side=_side(token, disposition, block),
            elevation=_feet(feet),
            hidden=token["hidden"].flag(),
            public_name=_STRANGER if disposition == _SECRET else "",
            light=light,
            light_colour=token["light"]["color"].otherwise(token["lightColor"]).colour() if light else "",
        )
        creatures.append(creature)
        friend = disposition == _FRIENDLY and creature.side == "npc"
        told["token", "Placed {} without stat blocks, which the file doesn't hold."] += block is None
        told["secret token", f"Gave {{}} the side NPC; the players are told “{_STRANGER}”."] += disposition == _SECRET
        told["friendly token", "Gave {} the side NPC, which lends no eyes. Set a hero's to Party."] += friend
        told["token", "Kept the light carried by {}."] += light is not None
        told["token", "Raised {} from below the floor."] += feet < 0
        told["oblong token", "Made {} square."] += token["height"].number(width) != width
    for (thing, fate), number in told.items():
        job.tell(number, thing, fate)
    return tuple(creatures)


def _side(token: Value, disposition: int, block: Creature | None) -> Side:
    """A secret token's colour mustn't give it away. With no actor to ask, a hero's token is linked and has sight."""
    if disposition != _FRIENDLY:
        return "npc" if disposition in (_NEUTRAL, _SECRET) else "foe"
    sees = token["sight"]["enabled"].otherwise(token["vision"]).flag()
    return "party" if (block.side == "party" if block else token["actorLink"].flag() and sees) else "npc"


def _sized(creature: Creature, width: float, span: int) -> Creature:
    """A token one square wide may be Tiny, Small or Medium, so its actor's size stands where it fits."""
    if 0 < width <= 0.5:
        return creature.but(size="tiny", wide=0)
    size = creature.size if SPANS[creature.size] == span else size_of_span(span)
    return creature.but(size=size, wide=span if span > SPANS[size] else 0)


def _sighted(creature: Creature, token: Value, measures: Measures) -> Creature:
    """Foundry's range of sight is how far it sees with no light."""
    modes = token["detectionModes"]
    listed = [(mode["id"].words(), mode) for mode in modes.items()] if isinstance(modes.raw, list) else modes.members()
    ranges = [(name, mode["range"]) for name, mode in listed if mode["enabled"].flag(True)]
    ranges.append((token["sight"]["visionMode"].words(), token["sight"]["range"]))
    ranges += [("basic", token["dimSight"]), ("basic", token["brightSight"])]
    darkvision, senses = 0, dict(creature.senses)
    for name, reach in ranges:
        feet = _feet(reach.number(0) * measures.feet_per_unit)
        if name in _SENSES and feet:
            senses[_SENSES[name]] = max(feet, senses.get(_SENSES[name], 0))
        elif name in ("", "basic", "basicSight", "darkvision", "monochromatic"):
            darkvision = max(darkvision, feet)
    return creature.but(darkvision=max(darkvision, creature.darkvision), senses=senses)


def _light(token: Value, measures: Measures) -> tuple[int, int] | None:
    bright, dim = (
        _feet(token["light"][key].otherwise(token[f"{key}Light"]).number(0) * measures.feet_per_unit)
        for key in ("bright", "dim")
    )
    return (bright, max(bright, dim)) if (bright or dim) and not token["light"]["negative"].flag() else None


def _feet(feet: float) -> int:
    return min(max(round(feet), 0), limits.FEET)
