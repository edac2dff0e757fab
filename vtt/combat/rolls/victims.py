"""Whom the use of an ability reaches, and how one roll is judged for each of them."""

import math
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from vtt.combat.conditions.bonds import kept_apart
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.trial import PLAIN_HIT, Trial
from vtt.combat.wording import name_of
from vtt.geometry.squares import FEET_PER_SQUARE, Square
from vtt.geometry.walls import EFFECTS
from vtt.model.area import Area
from vtt.model.conditions import held
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.tasks import Blow, Use
from vtt.model.traits import hostile, traits
from vtt.rules.rolls import Degree
from vtt.tactics.areas.catch import area_ruling
from vtt.tactics.areas.figures import placing
from vtt.tactics.barriers import barriers
from vtt.tactics.cover.total import has_line_to
from vtt.tactics.distance import distance
from vtt.tactics.reach import in_reach
from vtt.tactics.sight.party import visible_ids

_MOST_DARTS = 100
COMPASS: tuple[Square, ...] = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


class Victim(NamedTuple):
    id: int
    splashed: bool = False


def victims(plan: Plan) -> list[Victim]:
    return [victim for victim in _reached(plan) if not why_passed_by(plan, plan.game.scene.creature(victim.id))]


def why_passed_by(plan: Plan, creature: Creature) -> str:
    """Empty if the ability can affect it."""
    ability, rules = plan.ability, plan.rules
    if not (ability.affects or creature.conditions or creature.abilities or plan.who.conditions):
        return ""
    situation = plan.situation.at(creature)
    if (plan.use.area and plan.label and kept_apart(rules, plan.who, creature)) or not situation.holds(ability.affects):
        return f"{creature.name} is not affected."
    proof = (c for c, rule in held(rules, creature) if any(map(situation.count, rule.proof)))
    return next((f"{creature.name} is not affected, because of {name_of(condition)}." for condition in proof), "")


def _reached(plan: Plan) -> list[Victim]:
    use, game = plan.use, plan.game
    caught, splashed = use.caught, use.splashed
    if caught is None and use.area:
        ruling = area_ruling(game, use.area)
        caught, splashed = ruling.caught, ruling.splashed
    if caught is None:
        return [Victim(creature.id) for creature in _struck(plan)]
    named = [*map(Victim, caught), *(Victim(id, True) for id in splashed)]
    present = ((victim, find(game.scene.creatures, victim.id)) for victim in named)
    return [victim for victim, c in present if c and not (plan.label and traits(game.rules, c).gone)]


def _struck(plan: Plan) -> list[Creature]:
    target = plan.target or (plan.who if plan.use.who and not plan.is_attack else None)
    if target and plan.ability.targets:
        return [target, *map(plan.game.scene.creature, plan.use.targets)]
    if target is None or not plan.variant.all_in_reach:
        return [target] if target else []
    others = (c for c in plan.game.scene.creatures if c.id not in (plan.who.id, target.id))
    standing = (c for c in others if not traits(plan.rules, c).gone)
    return [target, *(c for c in standing if in_reach(plan.game, plan.who, c, plan.situation.carries))]


def caught_unseen(game: Game, use: Use, who: int | None) -> bool:
    """Whether it is in an area without the party's knowing. To them, all must go as if it weren't there."""
    return use.area is not None and who is not None and who not in visible_ids(game)


def aimed(plan: Plan, reached: list[Victim]) -> Plan:
    """An area that was aimed at a point is rolled as against the enemy nearest to that point.

    One that the party can't see comes after the others, or the roll would tell of it.
    """
    if not (reached and plan.use.area and plan.is_attack):
        return plan
    if plan.target and (plan.unrolled or not caught_unseen(plan.game, plan.use, plan.target.id)):
        return plan
    middle = plan.use.area.at or plan.who.centre

    def rank(victim: Victim) -> tuple[bool, bool, float]:
        creature, unseen = plan.game.scene.creature(victim.id), caught_unseen(plan.game, plan.use, victim.id)
        return unseen, not hostile(plan.rules, plan.who, creature), math.dist(creature.centre, middle)

    return plan.at(min(reached, key=rank).id)


def against(plan: Plan, who: int) -> Plan:
    """The same use as it bears on one of its victims. Any but the one aimed at has cover from an area's origin."""
    return plan.at(who, from_origin=plan.use.area is not None and who != plan.use.target)


def judged(plan: Plan, trial: Trial, victim: Plan) -> Trial:
    """The one roll, against that victim's own defence."""
    own = None if victim is plan or plan.rules.attack.one_check or not plan.is_attack else victim.trial
    return replace(trial, against=own.against) if own and not own.against.terms else trial


def degree_of_blow(plan: Plan, blow: Blow) -> Degree:
    if blow.missed:
        return plan.miss or Degree("miss", share=0)
    if not blow.degree:
        return PLAIN_HIT
    return plan.counts(next((d for d in plan.rules.scale(blow.scale) if d.key == blow.degree), PLAIN_HIT))


def most_targets(plan: Plan) -> int:
    several = plan.ability.darts or ("" if plan.ability.area else plan.ability.targets)
    return max(1, plan.dice(several).constant if several else plan.variant.weapons)


def scatters(plan: Plan) -> bool:
    tag = plan.rules.attack.scatter_tag
    return bool(tag) and tag in plan.ability.tags and plan.use.area is not None and plan.use.area.at is not None


def scattered(game: Game, area: Area, way: Square, squares: int) -> Area:
    """Where a miss lands: short of any wall, and no further out than the centres of the map's outermost squares."""
    scene, (x, y) = game.scene, placing(game, area).source
    at = area.at
    for far in range(1, min(squares, max(scene.columns, scene.rows)) + 1):
        to = min(max(x + way[0] * far, 0.5), scene.columns - 0.5), min(max(y + way[1] * far, 0.5), scene.rows - 0.5)
        if barriers(scene).blocked(np.array([(x, y, *to)]), EFFECTS)[0]:
            break
        at = round(to[0], 3), round(to[1], 3)
    return area.but(at=at)


def bystanders(plan: Plan) -> list[Creature]:
    """The allies whom a shot may hit by mistake."""
    target, shooter = plan.target, plan.who
    if not (plan.rules.attack.stray_shots and plan.ability.attack == "ranged" and target and not plan.use.area):
        return []
    allies = (c for c in plan.game.scene.creatures if not c.opposes(shooter) and c.id not in (shooter.id, target.id))
    near = (c for c in allies if distance(plan.game, c, target) <= FEET_PER_SQUARE and not traits(plan.rules, c).gone)
    return [c for c in near if has_line_to(plan.game, shooter, c.at) and has_line_to(plan.game, target, c.at)]


def stray_faces(plan: Plan) -> int:
    """A natural roll of this or less hits one of the bystanders."""
    return min(len(bystanders(plan)), plan.rules.attack.stray_shots)


def blows_of(plan: Plan) -> list[Plan]:
    """One for each weapon that it strikes with, or for each of its darts. Those left over go to the targets in turn."""
    use, places = plan.use, plan.situation.wielded if plan.weapon and plan.variant.weapons > 1 else []
    targets = [use.target, *use.targets]
    if plan.ability.darts:
        darts = range(min(most_targets(plan), _MOST_DARTS))
        return [Plan(plan.game, use.but(struck=n, target=targets[n % len(targets)], targets=())) for n in darts] or [
            plan
        ]
    uses = [
        use.but(weapon=place, weapons=tuple(places), struck=n, target=targets[min(n, len(targets) - 1)])
        for n, place in enumerate(places)
    ]
    return [Plan(plan.game, each) for each in uses] or [plan]
