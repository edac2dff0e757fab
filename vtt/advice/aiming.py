"""Whether an ability can get at the creature, the square or the point that it is aimed at."""

from vtt.combat.facts.situation import ANYWHERE
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.victims import blows_of
from vtt.geometry.squares import squares_at
from vtt.model.creature import Creature
from vtt.model.stats import NOBODY
from vtt.model.traits import traits
from vtt.rules.effects import Do, Mechanism
from vtt.tactics.cover.total import has_line_to
from vtt.tactics.distance import distance
from vtt.tactics.movement.space import crowding
from vtt.tactics.movement.steps import steps
from vtt.tactics.sight.sees import sees_place


def why_not_aimed(plan: Plan) -> str:
    use, ability, target = plan.use, plan.ability, plan.target
    if use.area and use.area.at is None:
        return ""  # it starts from its user, so any aim is only a direction
    if target is None:
        return _why_not_placed(plan)
    others = [plan.at(id) for id in use.targets] if ability.targets else []
    if why := next(filter(None, (_why_not_beside(each, target) for each in others)), ""):
        return why
    if target.id == plan.who.id:
        return "An attack needs another creature as its target." if plan.is_attack and not use.area else ""
    if traits(plan.rules, target).bodiless:
        return f"{target.name} has no body to aim at."
    revives = _does(plan, "revive")
    if target.has(plan.rules.dying.dead) and ability.target == "creature" and not (plan.is_attack or revives):
        return f"{target.name} is {plan.rules.dying.dead}."
    # Forcing a way past is a move, and judged as one. A reaction that only answers a roll has no range.
    if use.action == plan.rules.grid.passing.force_action or not (plan.is_attack or ability.target == "creature"):
        return ""
    named = [blow for blow in blows_of(plan)[1:] if blow.use.target != use.target] if use.targets else []
    return next(filter(None, map(_why_not_at, (plan, *named))), "")


def _why_not_beside(plan: Plan, first: Creature) -> str:
    most = plan.ability.near_first
    if not (most and plan.target):
        return _why_not_at(plan)
    too_far = distance(plan.game, first, plan.target) > most or not has_line_to(plan.game, first, plan.target.at)
    return f"{plan.target.name} is not within {plan.rules.grid.length(most)} of {first.name}." if too_far else ""


def _why_not_at(plan: Plan) -> str:
    situation, target = plan.situation, plan.target
    if target is None or target.id == plan.who.id:
        return ""
    if plan.ability.sighted and not plan.use.area and situation.count("target_unseen"):
        return f"{plan.who.name} can't see {target.name}."
    unmet = plan.ability.targets and situation.unmet(plan.ability.requires)
    return situation.why_out_of_reach(plan.label) or (f"{plan.label}: {unmet}." if unmet else "")


def _why_not_placed(plan: Plan) -> str:
    use, game, ability, body = plan.use, plan.game, plan.ability, plan.situation.body
    squares = squares_at(use.area.at) if use.area and use.area.at else [use.square] if use.square else []
    height = use.area.elevation if use.area else body.elevation if _dismounts(plan) else 0
    spots = [NOBODY.but(at=at, elevation=height) for at in squares if game.scene.holds(at)]
    if not spots or ability.range == ANYWHERE:
        return ""
    if teleports := _does(plan, "teleport"):
        there = plan.who.but(at=spots[0].at, carried_by=None, squeezing=False)
        if not steps(game.scene, there.span).fits(there.at) or crowding(game, there):
            return f"There is no room for {plan.who.name} there."
    if ability.sighted and not any(sees_place(game, plan.who, spot.at) for spot in spots):
        return f"{plan.who.name} can't see that place."
    if not teleports and not any(has_line_to(game, body, spot.at) for spot in spots):
        return f"{plan.who.name} has no line to that place."
    feet, most, length = (
        min(distance(game, body, spot) for spot in spots),
        plan.situation.carries,
        game.rules.grid.length,
    )
    if _dismounts(plan):
        there = plan.who.but(at=spots[0].at, carried_by=None)
        if others := crowding(game, there):
            return f"{others[0].name} is in that space."
        most = plan.rules.grid.reach
    elif not ability.range or plan.rules.attack.any_range_tag in ability.tags:
        return ""
    return f"That is {length(feet)} away, and {plan.label} carries {length(most)}." if feet > most else ""


def _dismounts(plan: Plan) -> bool:
    return _does(plan, "mount")


def _does(plan: Plan, mechanism: Mechanism) -> bool:
    return any(isinstance(e, Do) and e.do == mechanism for e in (*plan.ability.effects, *plan.ability.on_hit))
