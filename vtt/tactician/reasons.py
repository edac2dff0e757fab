"""Why the steps of a turn were chosen, in a line each."""

from vtt.advice.allowed import bill_for
from vtt.combat.rolls.plans import Plan
from vtt.engine.play.move import Move
from vtt.tactician.options import Option
from vtt.tactics.wording import listed


def reasons(steps: list[Option]) -> tuple[str, ...]:
    """What matters most comes first, as the map has room for one line. It stands for the walk that leads up to it."""
    deeds = [place for place, step in enumerate(steps) if step.plan and not step.why]
    most = max((steps[place].worth.value for place in deeds), default=0)
    main = next((place for place in deeds if steps[place].worth.value * 2 >= most), None)
    walks = [place for place, step in enumerate(steps) if step.plan is None and isinstance(step.commands[0], Move)]
    untold = walks if main is not None and walks and walks[-1] < main else walks[:-1]
    told = {place: _reason(step) for place, step in enumerate(steps) if place not in untold}
    if main is None:
        return tuple(dict.fromkeys(told.values()))
    before = [f"Before that: {line}" for place, line in told.items() if place < main]
    after = [f"Then: {line}" if before else line for place, line in told.items() if place > main and line != told[main]]
    return tuple(dict.fromkeys((told[main], *before, *after)))


def _reason(option: Option) -> str:
    plan, parts = option.plan, [_deed(option)]
    if plan and option.provokes:
        parts.append(f"the way there provokes {listed(plan.game.scene.creature(id).name for id in option.provokes)}")
    if plan and not option.why and bill_for(plan).runs_on:
        parts.append("it lands next turn")
    return f"{'; '.join(parts)}."


def _deed(option: Option) -> str:
    plan, (_, chance, caught) = option.plan, option.worth
    if plan is None or option.why:
        return option.why
    target = plan.target
    if plan.use.area:
        names = listed(plan.game.scene.creature(id).name for id in caught)
        return f"{plan.label} catches {names}" if caught else plan.label
    if target is None or target.id == plan.who.id:
        return plan.label
    if plan.is_attack:
        odds = "" if plan.unrolled else f"; {chance:.0%} to hit"
        return f"{_attack(plan, target.name)}{odds}"
    odds = f"; {chance:.0%} that the save fails" if plan.ability.save else f"; {chance:.0%}" if plan.trial else ""
    return f"{plan.label} {'against' if target.opposes(plan.who) else 'on'} {target.name}{odds}"


def _attack(plan: Plan, name: str) -> str:
    if plan.ability.attack == "melee" and (flank := plan.situation.flank):
        return f"Flanks {name} with {plan.game.scene.creature(flank.ally).name}: {plan.label}"
    return f"{plan.label} at {name}"
