"""What an onlooker could say of a plan, for the events that tell of it."""

from vtt.combat.facts.of_use import damage_types
from vtt.combat.rolls.plans import Plan, plain_attack
from vtt.model.events import Deed
from vtt.model.looks import look_of


def deed_of(plan: Plan) -> Deed:
    ability, use = plan.ability, plan.use
    common = not use.given and use.action in plan.rules.actions and use.action not in plan.who.abilities
    is_weapon = bool(plan.weapon) and use.action == plain_attack(plan.rules)
    return Deed(
        label=plan.weapon.name if plan.weapon and is_weapon else ability.label,
        common=common and not is_weapon,
        weapon=is_weapon,
        reach="" if not plan.is_attack else "ranged" if ability.attack == "ranged" else "melee",
        types=tuple(dict.fromkeys(filter(None, damage_types(ability)))) if plan.deals_damage else (),
        look=look_of(ability),
        trap=use.trap,
    )
