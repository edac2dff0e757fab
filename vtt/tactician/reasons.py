"""Why the steps of a turn were chosen, in a line each."""

from collections import Counter

from vtt.advice.allowed import bill_for
from vtt.advice.odds import stray_chance
from vtt.combat.rolls.plans import Plan
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.tactician.options import Option
from vtt.tactician.pursuit import held_up
from vtt.tactician.restraint import aid_coming, kept_to_react
from vtt.tactics.wording import listed
from vtt.turns.pools import cost_text


def reasons(steps: list[Option]) -> tuple[str, ...]:
    """The first line runs as far as what matters most, since the map may have room for no more."""
    deeds = [place for place, step in enumerate(steps) if step.plan and not step.why]
    most = max((steps[place].worth.value for place in deeds), default=0)
    main = next((place for place in deeds if steps[place].worth.value * 2 >= most), None)
    walks = [place for place, step in enumerate(steps) if step.plan is None and step.to]
    leads_up = main is not None and walks and walks[-1] < main
    if leads_up and main is not None and not _is_aimed(steps[main]):
        leads_up, main = False, walks[-1]
    untold = walks if leads_up else walks[:-1]
    told = {place: _reason(step) for place, step in enumerate(steps) if place not in untold}
    if main is None:
        return tuple(dict.fromkeys(f"{line}." for line in told.values()))
    times = Counter(line for place, line in told.items() if place in deeds)
    told = {place: f"{line}{_how_often(times[line])}." for place, line in told.items()}
    then = "Then, likely" if steps[main].plan else "Then"  # as the dice may change it
    up_to_main = dict.fromkeys(line for place, line in told.items() if place <= main)
    after = dict.fromkeys(f"{then}: {line}" for place, line in told.items() if place > main and line not in up_to_main)
    return " Then: ".join(up_to_main), *after


def keeping_back(game: Game, who: Creature) -> list[str]:
    """For the end of a turn in which it has not spent all that it could."""
    aid = aid_coming(game, who)
    kept = [f"May keep {cost_text(game.rules, dict([each]))} to react with." for each in kept_to_react(game, who)[:1]]
    return [f"Stays for {aid.full_name}.", *kept] if aid else [*held_up(game, who), *kept]


def _is_aimed(option: Option) -> bool:
    plan = option.plan
    return bool(plan and (plan.use.area or (plan.target and plan.target.id != plan.who.id)))


def _how_often(times: int) -> str:
    return "" if times < 2 else "; likely twice" if times == 2 else f"; likely {times} times"


def _reason(option: Option) -> str:
    plan, parts = option.plan, [_deed(option)]
    if plan and option.provokes:
        parts.append(f"the way there provokes {listed(plan.game.scene.creature(id).name for id in option.provokes)}")
    if option.risky:
        parts.append("the way there is through a harmful area")
    if plan and not option.why and stray_chance(plan):
        parts.append("a miss may hit a friend")
    if option.draws:
        parts.append(f"it provokes {listed(enemy.name for enemy in option.draws)}")
    if plan and not option.why and bill_for(plan).runs_on:
        parts.append("it lands next turn")
    return "; ".join(parts)


def _deed(option: Option) -> str:
    plan, chance = option.plan, option.worth.chance
    if plan is None or option.why:
        return option.why
    target = plan.target
    if plan.use.area:
        rolled = plan.is_attack and plan.trial and not plan.unrolled
        caught = option.worth.caught
        whom = f" {plan.game.scene.creature(caught[0]).name}" if caught[1:] else ""
        return _area(plan, caught) + (f"; {chance:.0%} to hit{whom}" if rolled else "")
    if target is None or (target.id == plan.who.id and plan.ability.target != "creature"):
        return plan.label
    if plan.is_attack:
        odds = "" if plan.unrolled else f"; {chance:.0%} to hit"
        swept = [plan.game.scene.creature(id).name for id in option.worth.caught] if plan.variant.all_in_reach else []
        return f"{_attack(plan, listed(swept) or target.name)}{odds}"
    odds = f"; {chance:.0%} that the save fails" if plan.ability.save else f"; {chance:.0%}" if plan.trial else ""
    return f"{plan.label} {'against' if target.opposes(plan.who) else 'on'} {target.name}{odds}"


def _area(plan: Plan, ids: tuple[int, ...]) -> str:
    """One that does damage is only ever put on allies whom it can't hurt."""
    caught = list(map(plan.game.scene.creature, ids))
    spared = [c.name for c in caught if plan.deals_damage and not c.opposes(plan.who)]
    names = [c.name if c.hp > 0 else f"the fallen {c.name}" for c in caught if c.name not in spared]
    return (f"{plan.label} catches {listed(names)}" if names else plan.label) + (
        f"; it can't hurt {listed(spared)}" if spared else ""
    )


def _attack(plan: Plan, name: str) -> str:
    if plan.ability.attack == "melee" and (flank := plan.situation.flank):
        return f"Flanks {name} with {plan.game.scene.creature(flank.ally).name}: {plan.label}"
    return f"{plan.label} at {name}"
