"""Effects on the areas that stay on the map."""

import math

from msgspec.structs import replace

from vtt.advice.aiming import why_not_aimed
from vtt.combat.conditions.timers import after_rounds, timer
from vtt.combat.facts.situation import own_area
from vtt.combat.play import Play
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.victims import scattered, victims
from vtt.geometry.squares import FEET_PER_SQUARE, Point, centre
from vtt.model.abilities import carried_on
from vtt.model.conditions import MOST_LEVELS
from vtt.model.creature import Creature
from vtt.model.features import Light
from vtt.model.fight import PlacedArea
from vtt.model.game import Game
from vtt.model.record import find, next_id, put
from vtt.model.tasks import Use
from vtt.resolution.effects.context import Doing
from vtt.resolution.movement.forced import away_from
from vtt.rules.effects import Do
from vtt.tactics.areas.catch import area_ruling
from vtt.turns.lingering import meet_areas, newly_reached


def linger(doing: Doing, effect: Do) -> None:
    leave_area(doing.play, Plan(doing.play.game, doing.use), doing.amount(effect.level, "Rounds"))


def leave_area(play: Play, plan: Plan, rounds: int) -> None:
    """The ability's area stays, and does to those who come into it what the ability did."""
    use, ability, game = plan.use, plan.ability, play.game
    if use.area is None:
        return
    zone = ability.stays
    lasting = replace(ability, attack=None, roll="", cost={}, uses=0, effects=(), outcomes={}, manual="")
    lasting = carried_on(lasting, zone.later) if zone and zone.later else replace(lasting, then=None, targets="")
    met = game.scene.fight and (zone is None or "appears" in zone.on) and not (zone and "step" in zone.on)
    until = after_rounds(game, min(rounds, MOST_LEVELS)) if rounds > 0 else None
    placed = PlacedArea(
        next_id(game.scene.areas),
        use.area,
        ability.label,
        plan.who.hidden,
        lasting,
        use.who,
        timer(game, zone.until, use.who, use.who) if zone and zone.until else until,
        tuple(victim.id for victim in victims(plan)) if met else (),
        use.action,
        use.tier,
        use.variant,
    )
    play.draft.change_scene(areas=(*game.scene.areas, with_squares(game, placed)))
    light_areas(play)
    play.say(f"{ability.label} stays on the map, as area {placed.id}.", secret=placed.hidden)


def light_areas(play: Play) -> None:
    """An area that shines has one of the scene's lights, which goes where it goes."""
    scene = play.game.scene
    shining = {placed.id: placed for placed in scene.areas if placed.zone.light and not placed.hidden}
    lights = tuple(light for light in scene.lights if light.area is None or light.area in shining)
    for id, placed in shining.items():
        at, radii = placed.area.at or scene.creature(placed.area.caster or 0).centre, placed.zone.light or (0, 0)
        light = next((each for each in lights if each.area == id), Light(next_id(lights), at, *radii, area=id))
        lights = put(lights, light.but(at=at))
    if lights != scene.lights:
        play.draft.change_scene(lights=lights)


def with_squares(game: Game, placed: PlacedArea) -> PlacedArea:
    """The ground and sight are ruled without the ruleset, so an area that bears on them keeps its squares."""
    zone = placed.zone
    if not (zone.difficult or zone.obscures or zone.dark):
        return placed
    own = game.scene.creature(placed.area.caster).squares if placed.area.at is None and placed.area.caster else ()
    squares = tuple(sorted({*area_ruling(game, placed.area).squares, *own}))
    return placed if squares == placed.squares else placed.but(squares=squares)


def move_area(doing: Doing, effect: Do) -> None:
    """So many `feet` away from its owner, or to the place that was named, or else beside the target."""
    game, use, target = doing.play.game, doing.use, doing.situation.target
    placed = own_area(game, doing.subject.id, use)
    to = use.area.at if use.area else use.square and centre(use.square)
    if placed and placed.area.at and effect.feet:
        way, squares = away_from(doing.subject.centre, placed.area.at), doing.amount(effect.feet) // FEET_PER_SQUARE
        shift_area(doing.play, placed.id, scattered(game, placed.area, way, squares).at or placed.area.at)
        return
    if placed and placed.area.at and target and not to:
        to = _beside(target, placed.area.at)
        if doing.situation.ability and doing.situation.ability.attack:  # it goes up or down to whom it strikes
            low, high = target.elevation - FEET_PER_SQUARE, target.elevation + target.span * FEET_PER_SQUARE
            placed = placed.but(area=placed.area.but(elevation=min(max(placed.area.elevation, low), high)))
            doing.play.draft.change_scene(areas=put(game.scene.areas, placed))
    if placed and to:
        if (
            placed.ability
            and placed.ability.range
            and not (doing.situation.ability and doing.situation.ability.from_area)
        ):
            there = Use(use.who, given=placed.ability, area=placed.area.but(at=to))
            if why := why_not_aimed(Plan(game, there)):
                doing.play.draft.against_rules(why)
        shift_area(doing.play, placed.id, to)


def _beside(creature: Creature, start: Point) -> Point:
    """The centre of the nearest square that touches its space."""
    (x, y), span = creature.at, creature.span
    return min(max(start[0], x - 0.5), x + span + 0.5), min(max(start[1], y - 0.5), y + span + 0.5)


def shift_area(play: Play, id: int, to: Point) -> None:
    before, placed = play.game, find(play.game.scene.areas, id)
    if placed is None or placed.area.at is None or placed.area.at == to:
        return
    (x, y), toward, reached = placed.area.at, placed.area.toward, dict[int, None]()
    # One that acts on whom it reaches does so all along its way.
    stops = max(1, math.ceil(max(abs(to[0] - x), abs(to[1] - y)))) if "reached" in placed.zone.on else 1
    for stop in range(1, stops + 1):
        dx, dy = (to[0] - x) * stop / stops, (to[1] - y) * stop / stops
        at = to if stop == stops else (x + round(dx), y + round(dy))
        area = placed.area.but(at=at, pointer=None, toward=toward and (toward[0] + at[0] - x, toward[1] + at[1] - y))
        placed = with_squares(before, placed.but(area=area))
        play.draft.change_scene(areas=put(before.scene.areas, placed))
        light_areas(play)
        reached |= dict.fromkeys(newly_reached(before, play.game, placed))
    play.say(f"{placed.name or 'The area'} moves.", secret=placed.hidden)
    for creature in play.present(reached):
        meet_areas(play, creature, [placed])
