"""Why a step was chosen, in a line."""

from vtt.combat.rolls.plans import Plan
from vtt.tactician.options import Option
from vtt.tactics.wording import listed


def reason(option: Option) -> str:
    plan, (_, chance, caught) = option.plan, option.worth
    if plan is None or option.why:
        return f"{option.why}."
    target = plan.target
    if plan.use.area:
        names = listed(plan.game.scene.creature(id).name for id in caught)
        return f"{plan.label} catches {names}." if caught else f"{plan.label}."
    if target is None or target.id == plan.who.id:
        return f"{plan.label}."
    if plan.is_attack:
        return f"{_attack(plan, target.name)}; {chance:.0%} to hit."
    odds = f"; {chance:.0%} that the save fails" if plan.ability.save else f"; {chance:.0%}" if plan.trial else ""
    return f"{plan.label} on {target.name}{odds}."


def _attack(plan: Plan, name: str) -> str:
    if plan.ability.attack == "melee" and (flank := plan.situation.flank):
        return f"Flanks {name} with {plan.game.scene.creature(flank.ally).name}: {plan.label}"
    return f"{plan.label} at {name}"
