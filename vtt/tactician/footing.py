"""Where a creature could stand, and what getting there and being there would risk."""

import math
from collections.abc import Iterable
from functools import cached_property

from vtt.advice import outlook
from vtt.advice.routes.finding import route
from vtt.advice.routes.paid_for import affordable
from vtt.combat.rolls.plans import Plan
from vtt.engine.play.move import Move
from vtt.geometry.squares import FEET_PER_SQUARE, Square, block
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.stats import own_dice
from vtt.model.traits import traits
from vtt.rules.abilities import Ability
from vtt.tactician.costs import attack_pools, of_a_turn
from vtt.tactician.detours import ON_THE_WAY, fenced_off, is_harmful, waypoints_for
from vtt.tactician.supposing import after_walking, allies_of, enemies_of
from vtt.tactician.temperament import LANDS, Manner, blow, could_drop, threat
from vtt.tactics.areas.catch import area_ruling
from vtt.tactics.cover.grades import cover
from vtt.tactics.distance import apart, distance
from vtt.tactics.flanking import flank, partners
from vtt.tactics.ground import ground
from vtt.tactics.movement.space import crowding
from vtt.tactics.movement.steps import steps
from vtt.tactics.reach import in_reach, within_reach
from vtt.tactics.rulings import Route
from vtt.turns.lingering import areas_met
from vtt.turns.movement_cost import banked, feet_a_move, feet_left, why_not_move
from vtt.turns.pools import in_own_pools, left
from vtt.turns.swimming import at_either_speed, goes_by_swim_speed

FURTHEST = 120  # feet

_A_FALL = 4  # times what its turn deals, on top of the blow that would bring it down
_FEW = 10  # places that are looked at closely
_A_FOOT = 0.002  # so that, other things being equal, it goes the shorter way


class Footing:
    def __init__(self, game: Game, who: Creature, manner: Manner, most_feet: float = FURTHEST) -> None:
        self.game, self.who, self.manner, self._most = game, who, manner, most_feet
        self.enemies = sorted(enemies_of(game, who), key=lambda enemy: (apart(who, enemy), enemy.hp, enemy.id))
        self.nearest = apart(who, self.enemies[0]) if self.enemies else math.inf  # in squares
        self.threat = threat(game.rules, who)
        self._walked: dict[Square, tuple[Game, float]] = {who.at: (game, 0)}
        self._places: dict[tuple[int, int, bool], list[Square]] = {}
        self._risks: dict[Square, float] = {}
        self._efforts: dict[float, float] = {}

    def within(self, feet: float) -> "Footing":
        return Footing(self.game, self.who, self.manner, min(feet, self._most))

    @cached_property
    def allies(self) -> list[Creature]:
        """With itself, the worst hurt first."""
        own = allies_of(self.game, self.who)
        return sorted(own, key=lambda ally: (ally.hp / max(1, ally.max_hp), -threat(self.game.rules, ally)))

    def walking_share(self, feet: float) -> float:
        """Roughly how much of its turn's attacks such a walk would take."""
        rules, who = self.game.rules, self.who
        moves = math.ceil(max(0, feet - banked(rules, who)) / max(1, feet_a_move(rules, who)))
        return moves * self.move_share

    @cached_property
    def move_share(self) -> float:
        """How much of its turn's attacks one move action takes."""
        game, who = self.game, self.who
        cost, main = in_own_pools(game.rules, who, game.rules.movement.cost), attack_pools(game, who)
        return of_a_turn(game, who, {key: points for key, points in cost.items() if key in main})

    def after_walking(self, at: Square) -> tuple[Game, float]:
        """The game once it has gone there, and how much of its turn's attacks that takes."""
        if at not in self._walked:
            game, who = self.game, self.who
            there = after_walking(game, who, at, self.costs[at], self._detour_to(at))
            after = there.scene.creature(who.id)
            spent = {key: left(game, who, key) - left(there, after, key) for key in attack_pools(game, who)}
            self._walked[at] = there, of_a_turn(game, who, spent)
        return self._walked[at]

    @cached_property
    def feet(self) -> float:
        """The furthest that it could go, at either of its speeds."""
        swims = goes_by_swim_speed(self.game.rules, self.who) and self._most and ground(self.game.scene).water.any()
        return at_either_speed(self.game, self.who, self._feet) if swims else self._feet

    @cached_property
    def _feet(self) -> float:
        stuck = not self._most or self.who.carried_by is not None or why_not_move(self.game, self.who, FEET_PER_SQUARE)
        return 0 if stuck else min(self._most, feet_left(self.game, self.who))

    @cached_property
    def costs(self) -> dict[Square, float]:
        """Feet, for each place where it could end its turn."""
        found = affordable(self.game, self.who, self._feet) | self._unharmed if self.feet else {self.who.at: 0.0}
        if self.game.rules.grid.passing.end_turn_only:
            whole = self.who.but(squeezing=False)
            near = {at for c in self.game.scene.creatures if c.id != whole.id for at in _overlapping(c, whole)}
            found = {at: feet for at, feet in found.items() if at not in near or not self.is_crowded(at)} or found
        return found

    @cached_property
    def _fenced(self) -> Game:
        # A waypoint may spread out one who squeezes, so none can keep it to a detour.
        return self.game if self.who.squeezing else fenced_off(self.game, self.who) or self.game

    @cached_property
    def _unharmed(self) -> dict[Square, float]:
        """Feet, for the places that it can get to round any harmful area. Empty if there is none."""
        return affordable(self._fenced, self.who, self._feet) if self.feet and self._fenced is not self.game else {}

    def _route_to(self, at: Square) -> Route | None:
        return route(self._fenced if at in self._unharmed else self.game, self.who, [at])

    def _detour_to(self, at: Square) -> Route | None:
        return self._route_to(at) if at in self._unharmed else None

    def move_to(self, at: Square) -> Move:
        way = self._detour_to(at)
        return Move((self.who.id,), waypoints_for(self.game, self.who, way) if way else (at,))

    def round_harm(self, way: Route) -> Route:
        """Another to the same place, if that is at most a move longer."""
        other = route(self._fenced, self.who, way.path[-1:]) if self._fenced is not self.game else None
        return other if other and other.feet <= way.feet + traits(self.game.rules, self.who).speed else way

    def is_crowded(self, at: Square) -> bool:
        who = self.who.but(at=at, squeezing=False)
        squeezed = self.who.squeezing and (at == self.who.at or not steps(self.game.scene, who.span).fits(at))
        return bool(crowding(self.game, who.but(squeezing=True) if squeezed else who))

    @cached_property
    def provoking(self) -> dict[Square, frozenset[int]]:
        if not self.feet:
            return {}
        found = outlook.provoking(self.game, self.who, self.costs, self._feet)
        if self._unharmed:
            found = {at: foes for at, foes in found.items() if at not in self._unharmed}
            found |= outlook.provoking(self._fenced, self.who, self._unharmed, self._feet)
        return found

    def risk(self, at: Square) -> float:
        """In enemy hit points: the attacks that the way there provokes, and the areas on it and at its end."""
        if at not in self._risks:
            self._risks[at] = (self._provoked(at) + self._hazards(at) + self._landing(at)) * self.manner.caution
        return self._risks[at]

    def provoked_at(self, at: Square) -> tuple[int, ...]:
        return tuple(sorted(self.provoking.get(at, ()))) if at != self.who.at else ()

    def _provoked(self, at: Square) -> float:
        if at == self.who.at or at not in self.provoking:
            return 0
        hurt = sum(blow(self.game.rules, self.game.scene.creature(id)) for id in self.provoked_at(at))
        return hurt + self.of_falling(hurt)

    def of_falling(self, hurt: float) -> float:
        """On top of blows that are likely to deal so much, if they could bring it down."""
        return self.threat * _A_FALL if self.manner.caution and could_drop(self.who, hurt) else 0

    def chance_past(self, enemies: Iterable[Creature]) -> float:
        """That it is still on its feet once they have each struck at it."""
        return 1 - LANDS if could_drop(self.who, sum(blow(self.game.rules, enemy) for enemy in enemies)) else 1

    @cached_property
    def _coming(self) -> list[tuple[frozenset[Square], float]]:
        """The areas that have been begun, whoever's, with their likely damage. An announced one has its victims."""
        game, fight = self.game, self.game.scene.fight
        uses = [under.use for under in fight.underway] if fight else ()
        plans = (Plan(game, use) for use in uses if use.who != self.who.id and find(game.scene.creatures, use.who))
        return [
            (area_ruling(game, plan.use.area).squares, sum(plan.dice(part.dice).mean for part in plan.ability.damage))
            for plan in plans
            if plan.use.area
        ]

    def _landing(self, at: Square) -> float:
        own = block(at, self.who.span)
        return sum(damage for squares, damage in self._coming if not squares.isdisjoint(own))

    def hazards(self, at: Square) -> list[Ability]:
        """Of the areas that it would meet on the way there, or by staying."""
        game, who = self.game, self.who
        if not any(map(is_harmful, game.scene.areas)):
            return []
        way = self._route_to(at) if at != who.at else None
        met = {a.id: a for to in (way.path[1:] if way else ()) for a in areas_met(game, who.but(at=to), *ON_THE_WAY)}
        met = {id: a for id, a in met.items() if a not in areas_met(game, who, "enter")}
        fresh = game.with_scene(game.scene.but(areas=tuple(a.but(struck=()) for a in game.scene.areas)))
        met |= {a.id: a for a in areas_met(fresh, who.but(at=at), "turn_start", "turn_end")}
        return [a.ability for a in met.values() if a.ability and is_harmful(a)]

    def _hazards(self, at: Square) -> float:
        """Whatever else one does, such as fell it, is taken to cost it a turn."""
        return sum(
            sum(own_dice(self.game.rules, self.who, part.dice).mean for part in each.damage) * 0.75
            + (self.threat if each.on_hit else 0)
            for each in self.hazards(at)
        )

    def exposure(self, at: Square) -> float:
        """For one who keeps off: what it costs to end up so near its enemies."""
        if not self.manner.keeps_off:
            return 0
        total = 0.0
        for box, reach, far, hurt in self._dangers:
            gap = _feet_from(box, at)
            total += hurt * (0.3 if gap <= reach else 0.08 if gap <= far else 0)
        return total

    def is_in_reach(self, at: Square) -> bool:
        """Of any enemy, walls aside."""
        return any(_feet_from(box, at) <= reach for box, reach, _, _ in self._dangers)

    @property
    def is_threatened(self) -> bool:
        """An enemy is close by, or could walk up to it."""
        return self.nearest <= 2 or any(_feet_from(box, self.who.at) <= far for box, _, far, _ in self._dangers)

    @cached_property
    def _dangers(self) -> list[tuple[tuple[int, int, int, int], int, int, float]]:
        """For each enemy: the places where the two would overlap, its reach, that after a move, and its blow."""
        found, more = [], self.who.span - 1
        for enemy in self.enemies:
            now, (x, y) = traits(self.game.rules, enemy), enemy.at
            if now.threatens:
                box = x - more, y - more, x + enemy.span - 1, y + enemy.span - 1
                hurt = blow(self.game.rules, enemy)
                found.append((box, now.reach, now.reach + now.speed, hurt + self.of_falling(hurt)))
        return found

    def to_strike(self, target: Creature, feet: int, *, melee: bool) -> list[Square]:
        """The few best places within so many feet of the target, and with a line to it."""
        if (target.id, feet, melee) not in self._places:
            self._places[target.id, feet, melee] = self._to_strike(target, feet, melee=melee)
        return self._places[target.id, feet, melee]

    def _to_strike(self, target: Creature, feet: int, *, melee: bool) -> list[Square]:
        game, who = self.game, self.who
        if melee and in_reach(game, who, target, feet) and not self._could_do_better(target):
            return [who.at]
        if not melee and self._has_a_clear_shot(target, feet):
            return [who.at]
        if apart(who, target) * FEET_PER_SQUARE > feet + self.feet:
            return []
        (x, y), most = target.at, feet // FEET_PER_SQUARE
        across, down = (range(start - most - who.span + 1, start + target.span + most) for start in (x, y))
        near = [at for at in self.costs if at[0] in across and at[1] in down]
        near.sort(key=lambda at: self._provoked(at) + self.exposure(at) + self._effort(at))
        able = within_reach(game, target, who, near, feet)
        here, able = who.at in able, able[: None if melee else _FEW * 3]
        able = [at for at in able if at == who.at or not self._landing(at)] if self._coming else able
        able = able if melee else [at for at in able if at == who.at or not self.is_in_reach(at)]
        if not able:
            return []
        better = (
            outlook.flanking_places(game, who, able, target) if melee else outlook.clear_shots(game, who, able, target)
        )
        if not melee and self.manner.keeps_off and better:
            close = [at for at in able if at in better][:_FEW]
            better = outlook.shelter(game, who, close) or frozenset(close)
        picks = [[at for at in able if at in better][:_FEW], able[:_FEW]]
        if here and (self.move_share or self.manner.keeps_off) and not self.is_crowded(who.at):
            picks.append([who.at])
        best = (min(each, key=lambda at: self.price(at) + self._effort(at)) for each in picks if each)
        return list(dict.fromkeys(best))

    def _effort(self, at: Square) -> float:
        """The blows that the walk there takes the place of."""
        if (feet := self.costs[at]) not in self._efforts:
            self._efforts[feet] = self.walking_share(feet) * self.threat + feet * _A_FOOT
        return self._efforts[feet]

    def _has_a_clear_shot(self, target: Creature, feet: int) -> bool:
        """From where it stands, and with no reason to leave."""
        game, who = self.game, self.who
        safe = self.nearest > 1 and not (self.risk(who.at) or self.is_crowded(who.at))
        return safe and distance(game, who, target) <= feet and cover(game, who, target).grade == "none"

    def _could_do_better(self, target: Creature) -> bool:
        game, who = self.game, self.who
        flanks = game.rules.grid.flanking and partners(game, who, target) and not flank(game, who, target)
        return bool(self.feet and (flanks or self.risk(who.at) or self.is_crowded(who.at)))

    def price(self, at: Square) -> float:
        return self.risk(at) + self.exposure(at) + (self.costs[at] * _A_FOOT if at != self.who.at else 0)


def _feet_from(box: tuple[int, int, int, int], at: Square) -> int:
    (x1, y1, x2, y2), (x, y) = box, at
    return max(x1 - x, x - x2, y1 - y, y - y2) * FEET_PER_SQUARE


def _overlapping(other: Creature, mover: Creature) -> list[Square]:
    (x, y), reach = other.at, range(1 - mover.span, other.span)
    return [(x + dx, y + dy) for dx in reach for dy in reach]
