"""An ability in words, made from what it does, so that the text can't disagree with what runs."""

from vtt.combat.facts.situation import ANYWHERE
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.trial import PLAIN_HIT
from vtt.rules import effects

_ENDS: dict[effects.Duration, str] = {
    "turn": "for this turn",
    "round": "for this round",
    "full_round": "for a round",
    "next_start": "until its next turn",
    "next_end": "until its next turn ends",
    "own_next_start": "until your next turn",
    "own_next_end": "until your next turn ends",
    "revived": "until it is revived",
}


def save_name(plan: Plan, key: str) -> str:
    return plan.rules.saves[key].label if key in plan.rules.saves else key


def damage_text(plan: Plan) -> str:
    parts = plan.damage(PLAIN_HIT) if plan.deals_damage else []
    return " + ".join(f"{dice} {types}".strip() for dice, types in parts)


def described(plan: Plan) -> str:
    """Such as "1d20+5 to hit, 1d8+3 slashing damage, reach 5 ft"."""
    ability, damage = plan.ability, damage_text(plan)
    done = (*ability.effects, *ability.on_hit, *ability.outcomes.get("success", ()))
    parts = (*_rolls(plan), damage and f"{damage} damage", *(_effect(plan, each) for each in done), _where(plan))
    text = ", ".join(filter(None, parts))
    return f"{text[:1].upper()}{text[1:]}." if text else ""


def _rolls(plan: Plan) -> list[str]:
    ability, trial = plan.ability, plan.trial
    if plan.unrolled:
        return [f"Attack value {plan.unrolled_value}"]
    rolls = [f"{trial.base} {'to hit' if plan.is_attack else f'against {trial.against}'}"] if trial else []
    return rolls + ([f"{save_name(plan, ability.save)} against {plan.dc}"] if ability.save else [])


def _where(plan: Plan) -> str:
    ability, length = plan.ability, plan.rules.grid.length
    shape = f"{length(ability.area.feet)} {ability.area.shape}" if ability.area else ""
    if ability.range and ability.range != ANYWHERE and ability.attack != "melee":
        return ", ".join(filter(None, (shape, f"range {length(plan.situation.range or plan.situation.carries)}")))
    touches = (plan.is_attack or ability.target == "creature") and ability.range != ANYWHERE
    return shape or (f"reach {length(plan.situation.carries)}" if touches else "")


def _effect(plan: Plan, effect: effects.AnyEffect) -> str:
    lasts = ""
    if isinstance(effect, effects.Lasting):
        lasts = (
            f" for {plan.dice(effect.rounds)} rounds"
            if effect.rounds
            else f" {_ENDS[effect.until]}"
            if effect.until
            else ""
        )
    match effect:
        case effects.Together():
            return ", ".join(filter(None, (_effect(plan, each) for each in effect.together)))
        case effects.Add():
            level = f" {plan.dice(effect.level)}" if effect.level else ""
            return f"{'leaves the target' if effect.to == 'target' else 'leaves you'} {effect.add}{level}{lasts}"
        case effects.Remove():
            return f"ends {' and '.join(effect.remove)}"
        case effects.Heal():
            return f"heals {plan.dice(effect.heal).with_more(plan.dice(effect.dice_times).constant)}"
        case effects.Temp():
            return f"gives {plan.dice(effect.temp)} temporary HP{lasts}"
        case effects.Summon():
            return f"summons {effect.summon}{lasts}"
        case effects.Shift():
            return f"takes the shape of {effect.shift}{lasts}"
        case effects.Light():
            return f"gives light to {plan.rules.grid.length(max(effect.light))}"
        case effects.Do(do="push"):
            return f"pushes {plan.rules.grid.length(plan.dice(effect.level or '5').constant)}"
        case effects.Do(do="linger"):
            return f"stays for {plan.dice(effect.level)} rounds" if effect.level else "stays until dismissed"
    return ""
