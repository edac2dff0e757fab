"""A creature's options: where it can get to, where foes can strike, and where there is cover."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from vtt.advice import outlook
from vtt.advice.approach import attacking_from
from vtt.advice.routes.paid_for import Band, affordable, bands_of, paid_for
from vtt.geometry.squares import FEET_PER_SQUARE, Square, block, centre
from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.traits import traits
from vtt.projection.marks.routes import as_movers_know
from vtt.tactics.wording import listed
from vtt.turns.movement_cost import banked
from vtt.turns.queries import next_turn_feet
from vtt.turns.swimming import at_either_speed, feet_by, has_two_speeds, swims_to
from vtt.view.marks import Badge, Legend, Mark, Ring, Role, Squares

_BAND_ROLES: tuple[Role, ...] = ("near", "far", "furthest")
_FURTHEST_FEET = 100 * FEET_PER_SQUARE


class _Layer(NamedTuple):
    role: Role
    text: str
    squares: frozenset[Square] = frozenset()


@memo(12)
def outlook_marks(game: Game, who: int, layer: str, target_id: int | None, resting: bool) -> tuple[Mark, ...]:
    mover = game.scene.creature(who)
    target = None if target_id == who else find(game.scene.creatures, target_id)
    bands = [band._replace(feet=min(band.feet, _FURTHEST_FEET)) for band in bands_of(game, mover)]
    feet = max((band.feet for band in bands), default=0)
    extra: list[Mark] = []
    if layer == "reach":
        layers, extra = _reach(game, mover, target, bands, resting)
    else:
        # Out of its turn it has nothing to spend, but these maps are for planning the next one.
        feet = min(max(feet, traits(game.rules, mover).speed), _FURTHEST_FEET)
        layers = _threat(game, mover, feet) if layer == "threat" else _cover(game, mover, target, feet)
    fills = [Squares(shown.squares, shown.role) for shown in layers if shown.squares]
    legend = [Legend(tuple((shown.role, shown.text) for shown in layers))] if layers else []
    return (*fills, *extra, *legend)


def _reach(
    game: Game, mover: Creature, target: Creature | None, bands: list[Band], resting: bool
) -> tuple[list[_Layer], list[Mark]]:
    known = as_movers_know(game, mover)
    useful = (band for band in bands if at_either_speed(game, band.mover, band.feet) >= FEET_PER_SQUARE)
    drawn = [*islice(useful, 1)] if resting else [*bands[:2], *bands[2:][-1:]]
    # Whether it can get at a target is asked of all its movement.
    most = max((band.feet for band in (bands if target else drawn)), default=0)
    costs = affordable(known, mover, most)
    places = frozenset(costs)
    layers, painted = [], set[Square]()
    for role, (label, feet, payer) in zip(_BAND_ROLES, drawn, strict=False):
        # A big creature's bands are the ground that it could stand on, not just where its corner could be.
        paid = paid_for(known, payer, costs, feet)
        ground = {square for place in paid for square in block(place, mover.span)}
        if ground - painted:
            layers.append(_Layer(role, f"{label}: {_extent(known, payer, feet, paid)}", frozenset(ground - painted)))
        painted |= ground
    extra: list[Mark] = []
    flanks = outlook.flanking_places(game, mover, places, target)
    if target:
        able, why_not = attacking_from(game, mover, costs, target)
        can = _Layer("good", f"Can attack {target.name}", able)
        cannot = _Layer("bad", f"Can't attack {target.name}", places - able)
        layers += [_Layer("bad", f"Can't attack: {why_not}")] if why_not else _fewer(mover, can, cannot)
    provoking = outlook.provoking(known, mover, costs, most) if game.scene.fight else {}
    if provoking:
        foes = [game.scene.creature(id) for id in sorted(frozenset[int]().union(*provoking.values()))]
        names = listed(foe.name for foe in foes) if len(foes) <= 3 else f"{len(foes)} ringed foes"
        risky = _Layer("warning", f"Provokes {names}", frozenset(provoking))
        shown = _fewer(mover, risky, _Layer("shelter", "Provokes nobody", places - risky.squares))
        if shown[0].role != "warning":
            shown.append(_Layer("warning", f"Going further provokes {names}"))
        marked = layers[-1].squares if target else frozenset()
        layers += [each._replace(squares=each.squares - marked) for each in shown]
        extra += [Ring(foe.centre, foe.span / 2 + 0.05, "warning") for foe in foes]
    if flanks:
        extra += [Badge(centre(at, mover.span), "good", "mdi6.sword-cross") for at in sorted(flanks) if at != mover.at]
        layers.append(_Layer("good", "Crossed swords: would flank" if flanks != {mover.at} else "Flanking from here"))
    return layers, extra


def _extent(game: Game, mover: Creature, feet: float, places: Iterable[Square]) -> str:
    length, step = game.rules.grid.length, game.rules.movement.step
    if has_two_speeds(game.rules, mover) and any(swims_to(game, mover, at) != mover.afloat for at in places):
        either = (feet_by(game, mover, feet, afloat=afloat) for afloat in (False, True))
        land, water = (length(each // FEET_PER_SQUARE * FEET_PER_SQUARE) for each in either)
        return f"{land} on land, {water} in water"
    return f"{length(feet)}, step included" if 0 < step < feet and feet > banked(game.rules, mover) else length(feet)


def _fewer(mover: Creature, these: _Layer, rest: _Layer) -> list[_Layer]:
    """Mark whichever side is smaller, so that the bands underneath stay readable."""
    if not rest.squares or not these.squares:
        whole = these if these.squares else rest
        return [_Layer(whole.role, f"{whole.text} {'wherever it moves' if len(whole.squares) > 1 else 'from here'}")]
    fewer = these if len(these.squares) <= len(rest.squares) else rest
    return [fewer._replace(squares=_spread(mover, fewer.squares))]


def _spread(mover: Creature, places: frozenset[Square]) -> frozenset[Square]:
    """The middle square of the space at each place; of four middle ones, the top-left."""
    half = (mover.span - 1) // 2
    return frozenset((x + half, y + half) for x, y in places) if half else places


def _threat(game: Game, mover: Creature, feet: float) -> list[_Layer]:
    now, soon = outlook.threats(game, mover, feet, lambda foe: min(next_turn_feet(game, foe), _FURTHEST_FEET))
    if not now and not soon:
        return [_Layer("threat", f"No foe can reach {mover.name} by its next turn")]
    return [_Layer("threat", "Foes reach it now", now), _Layer("threat_soon", "Foes could on their next turn", soon)]


def _cover(game: Game, mover: Creature, target: Creature | None, feet: float) -> list[_Layer]:
    places = affordable(as_movers_know(game, mover), mover, feet)
    safe = outlook.shelter(game, mover, places)
    clear = outlook.clear_shots(game, mover, places, target) if target else frozenset()
    layers = [_Layer("shelter", "Covered from every foe" if safe else "Nowhere covered from every foe", safe - clear)]
    if target:
        layers.append(_Layer("good", f"{'Clear' if clear else 'No clear'} shot at {target.name}", clear - safe))
    if safe & clear:
        layers.append(_Layer("near", "Both", safe & clear))
    return [each._replace(squares=_spread(mover, each.squares)) for each in layers]
