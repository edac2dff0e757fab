"""Why the steps of a turn were chosen, in a line each."""

from vtt.combat.rolls.plans import Plan
from vtt.engine.play.move import Move
from vtt.tactician.options import Option
from vtt.tactics.wording import listed


def reasons(steps: list[Option]) -> tuple[str, ...]:
    """What strikes comes first, as the map has room for one line. Of its walks, only the last is told."""
    walks = [step for step in steps if step.plan is None and isinstance(step.commands[0], Move)]
    told = [step for step in steps if all(step is not walk for walk in walks[:-1])]
    told.sort(key=lambda step: not (step.plan and step.plan.deals_damage))
    return tuple(dict.fromkeys(map(_reason, told)))


def _reason(option: Option) -> str:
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
        odds = "" if plan.unrolled else f"; {chance:.0%} to hit"
        return f"{_attack(plan, target.name)}{odds}."
    odds = f"; {chance:.0%} that the save fails" if plan.ability.save else f"; {chance:.0%}" if plan.trial else ""
    return f"{plan.label} {'against' if target.opposes(plan.who) else 'on'} {target.name}{odds}."


def _attack(plan: Plan, name: str) -> str:
    if plan.ability.attack == "melee" and (flank := plan.situation.flank):
        return f"Flanks {name} with {plan.game.scene.creature(flank.ally).name}: {plan.label}"
    return f"{plan.label} at {name}"
