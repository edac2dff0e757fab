"""Rolls that come before an ability's own, such as a flat check against a concealed target."""

from vtt.combat.play import Play
from vtt.combat.rolls.plans import Plan
from vtt.resolution.trials import attempt, report


def past_gates(play: Play, plan: Plan) -> Plan | None:
    """The plan without the targets on whom it is wasted. None if that leaves nothing."""
    if not _passes(play, plan, aimed=False):
        return None
    named = (plan.use.target, *plan.use.targets) if plan.ability.targets else (plan.use.target,)
    left = [id for id in named if _passes(play, plan.at(id), aimed=True)]
    if len(left) == len(named):
        return plan
    return Plan(play.game, plan.use.but(target=left[0], targets=tuple(filter(None, left[1:])))) if left else None


def _passes(play: Play, plan: Plan, *, aimed: bool) -> bool:
    if (gate := plan.gate(aimed=aimed)) is None:
        return True
    result = attempt(play, gate, f"gate {plan.use.target}" if aimed else "gate")
    at = f" at {plan.target.name}" if aimed and plan.target else ""
    report(play, gate, result, f" for {plan.label}{at}", "" if result.degree.success else "wasted")
    return result.degree.success
