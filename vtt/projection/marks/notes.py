"""What the GM is told on pointing at a creature, or at an area that stays on the map."""

from textwrap import wrap

from msgspec.structs import replace

from vtt.combat.rolls.plans import Plan
from vtt.errors import VttError
from vtt.geometry.squares import Square, centre
from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.model.fight import PlacedArea
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.tasks import Use
from vtt.projection.marks.areas import area_marks, title
from vtt.projection.turn.conditions import ending, held_views
from vtt.projection.turn.describing import headline
from vtt.rules import effects
from vtt.tactics.wording import listed
from vtt.view.marks import Caption, Mark, Squares

_LINE = 80  # characters, as a caption doesn't wrap
_MOMENTS = {
    "enter": "on entering",
    "reached": "when it moves over them",
    "turn_start": "on starting a turn in it",
    "turn_end": "on ending a turn in it",
    "step": "for each square moved in it",
}


@memo(8)
def creature_notes(game: Game, creature: Creature) -> tuple[str, ...]:
    return _wrapped(*(f"{held.title}: {held.text}".rstrip(": ") for held in held_views(game, creature)))


def area_notes(game: Game, square: Square) -> tuple[Mark, ...]:
    def covers(placed: PlacedArea) -> bool:
        return any(isinstance(mark, Squares) and square in mark.squares for mark in area_marks(game, placed))

    lines = tuple(line for placed in game.scene.areas if covers(placed) for line in _about(game, placed))
    return (Caption(centre(square), lines, "area"),) if lines else ()


@memo(16)
def _about(game: Game, placed: PlacedArea) -> tuple[str, ...]:
    owner, zone, ability = find(game.scene.creatures, placed.owner), placed.zone, placed.ability
    name = placed.name or title(game, placed.area)
    moments = listed([_MOMENTS[moment] for moment in zone.on if moment in _MOMENTS]) if ability else ""
    does = _what_it_does(game, placed, owner) if moments else ""
    source = owner.abilities.get(placed.by) if owner else None
    return _wrapped(
        f"{owner.name}'s {name}" if owner and placed.name else name,
        does and f"{moments[:1].upper()}{moments[1:]}: {does}.",
        zone.inside and f"While inside: {zone.inside}.",
        "Only for some: it passes the rest by." * bool(ability and ability.affects and (does or zone.inside)),
        "Difficult ground." * zone.difficult,
        "It blocks sight." * zone.obscures,
        "Magical darkness." * zone.dark,
        f"Yours to rule: {source.manual}" if source and source.manual else "",
        ending(game, placed.until),
    )


def _what_it_does(game: Game, placed: PlacedArea, owner: Creature | None) -> str:
    assert placed.ability is not None
    given = replace(placed.ability, area=None)
    use = Use(owner.id if owner else 0, placed.by, tier=placed.tier, variant=placed.variant, given=given)
    try:
        figures = headline(Plan(game, use))
    except VttError:
        return ""
    inflicted = (each.add for each in given.on_hit if isinstance(each, effects.Add) and each.add not in figures)
    return ", ".join(filter(None, (figures, *inflicted)))


def _wrapped(*texts: str) -> tuple[str, ...]:
    return tuple(line for text in texts for line in wrap(text, _LINE))
