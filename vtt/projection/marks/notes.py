"""What the GM is told on pointing at a creature, or at an area that stays on the map."""

import textwrap
from itertools import islice

from msgspec.structs import replace

from vtt.combat.rolls.plans import Plan
from vtt.errors import VttError
from vtt.geometry.squares import Square
from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.model.fight import PlacedArea
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.tasks import Use
from vtt.projection.marks.areas import area_marks, extent, title
from vtt.projection.turn.conditions import ending, held_views
from vtt.projection.turn.describing import headline
from vtt.rules import effects
from vtt.tactics.areas.catch import area_ruling
from vtt.tactics.wording import listed
from vtt.turns.lingering import within
from vtt.view.marks import Caption, Mark, Squares

_LINE_LENGTH, _MOST_LINES = 56, 14
_SIDES = {"party": "the party", "foe": "foes", "npc": "NPCs"}
_MOMENTS = {
    "enter": "on entering",
    "reached": "on being reached by it",
    "turn_start": "on starting a turn in it",
    "turn_end": "on ending a turn in it",
    "own_turn_start": "as its owner's turn starts",
    "own_turn_end": "as its owner's turn ends",
    "step": "for each square moved in it",
}


def creature_notes(game: Game, creature: Creature) -> tuple[str, ...]:
    return tuple(f"{held.title}: {held.text}".rstrip(": ") for held in held_views(game, creature))


def area_notes(game: Game, square: Square) -> tuple[Mark, ...]:
    def covers(placed: PlacedArea) -> bool:
        return any(isinstance(mark, Squares) and square in mark.squares for mark in area_marks(game, placed))

    return tuple(_about(game, placed) for placed in game.scene.areas if covers(placed))


@memo(16)
def _about(game: Game, placed: PlacedArea) -> Caption:
    """Beside it, so that it hides nobody in it."""
    if placed.trap:
        middle, radius = extent(area_ruling(game, placed.area))
        lines = (line for text in trap_lines(game, placed) for line in textwrap.wrap(text, _LINE_LENGTH))
        return Caption(middle, (placed.name, *islice(lines, _MOST_LINES)), "area", radius)
    owner, zone, ability = find(game.scene.creatures, placed.owner), placed.zone, placed.ability
    name = placed.name or title(game, placed.area)
    moments = listed([_MOMENTS[moment] for moment in zone.on if moment in _MOMENTS]) if ability else ""
    does = _what_it_does(game, placed, owner) if moments else ""
    source = owner.abilities.get(placed.by) if owner else None
    ruling = area_ruling(game, placed.area)
    spared = [id for id in ruling.caught if ability and ability.affects and id not in within(game, placed)]
    said = (
        f"{owner.name}'s {name}" if owner and placed.name else name,
        does and f"{moments[:1].upper()}{moments[1:]}: {does}.",
        zone.inside and f"While inside: {zone.inside}.",
        f"It spares {listed(game.scene.creature(id).name for id in spared)}." if spared else "",
        "Difficult ground." * zone.difficult,
        "It blocks sight." * zone.obscures,
        "Magical darkness." * zone.dark,
        "It gives light." * bool(zone.light),
        f"It drifts {game.rules.grid.length(zone.drifts)} from its owner each round." * bool(zone.drifts),
        f"Yours to rule: {source.manual}" if source and source.manual else "",
        ending(game, placed.until),
    )
    middle, radius = extent(ruling)
    return Caption(middle, tuple(filter(None, said)), "area", radius)


def trap_lines(game: Game, placed: PlacedArea) -> list[str]:
    trap, rules = placed.trap, game.rules
    if trap is None:
        return []
    skill = rules.fields.get(trap.skill or rules.traps.disarm)
    figures = (
        f"DC {trap.notice} to notice" if trap.notice else "",
        f"DC {trap.disarm} {f'{skill.label} ' if skill else ''}to disarm" if trap.disarm else "",
    )
    who = "anyone" if _SIDES.keys() <= {*trap.sides} else listed(_SIDES[side] for side in trap.sides) or "nobody"
    lines = (
        f"{trap.state.capitalize()}, {'hidden' if placed.hidden else 'revealed'}",
        f"Set off by {who}{' on foot' * trap.floor}, {'each time' if trap.resets else 'once'}",
        _what_it_does(game, placed, None) if placed.ability else "",
        ", ".join(filter(None, figures)),
    )
    return [*(f"{line[0].upper()}{line[1:]}." for line in lines if line), *trap.text.splitlines()]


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
