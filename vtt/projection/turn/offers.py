"""What a creature could do, as the panel lists it."""

from msgspec.structs import replace

from vtt.advice.allowed import bill_for, uses_left, why_not
from vtt.advice.areas import starts_from_user
from vtt.advice.choices import candidates, offer_key
from vtt.combat.facts.situation import ANYWHERE
from vtt.combat.rolls.plans import Plan
from vtt.errors import BadLine
from vtt.memo import memo
from vtt.model.game import Game
from vtt.model.stats import number
from vtt.projection.turn.describing import described
from vtt.rules.abilities import Ability
from vtt.turns.fighters import in_fight, phase_of
from vtt.turns.pools import cost_text, in_own_pools
from vtt.view.turn import AreaTemplate, Offer, OptionView

_AREA_ICON, _RANGED_ICON, _OWN_ICON = "mdi6.flare", "mdi6.bow-arrow", "mdi6.auto-fix"
_FIRST_GROUP = "Attacks"
_HIGHEST_TIER = 20


@memo(16)
def offers(game: Game, who: int) -> tuple[Offer, ...]:
    """Interrupts in their phase, attacks, its own abilities, ways out of a condition, and then the rest.

    Reactions come as prompts.
    """
    creature, phase = game.scene.creature(who), phase_of(game)
    plans: list[Plan] = []
    for use in candidates(game, creature):
        plan = Plan(game, use)
        # A manoeuvre is offered once, with the first weapon that it can use.
        repeats = plans and plans[-1].use.action == use.action and not plan.is_strike
        if not repeats and not plan.situation.unmet(plan.ability.shown_if):
            plans.append(plan)

    def rank(plan: Plan) -> int:
        interrupts = phase is not None and phase.interrupts and phase.name in plan.ability.phases
        firsts = (interrupts, plan.is_strike, plan.use.action in creature.abilities, _is_way_out(plan.ability), True)
        return firsts.index(True)

    ranked = sorted(((rank(plan), plan) for plan in plans), key=lambda pair: pair[0])
    found = ((place, _offer_or_fault(plan)) for place, plan in ranked)
    return tuple(replace(offer, group=_FIRST_GROUP) if 0 < place < 4 else offer for place, offer in found)


def _is_way_out(ability: Ability) -> bool:
    """It is there only because of a condition, as Stand up is."""
    return ability.timing != "gm" and any(fact.startswith("self:") for fact in ability.shown_if)


def _offer_or_fault(plan: Plan) -> Offer:
    try:
        return _offer(plan)
    except BadLine as error:
        fault = f"Mend this in the stat block: {error}"
        return Offer(offer_key(plan.use), plan.label, plan.ability.icon or _OWN_ICON, "", "", plan.ability.group, fault)


def _offer(plan: Plan) -> Offer:
    ability, area, own = plan.ability, plan.ability.area, plan.use.action in plan.who.abilities
    template = AreaTemplate(area.shape, area.feet, area.splash, starts_from_user(ability)) if area else None
    icon = _AREA_ICON if template else _RANGED_ICON if ability.attack == "ranged" else ability.icon
    aimed = plan.is_attack or ability.target == "creature" or template is not None
    limited = aimed and ability.range != ANYWHERE and not (template and template.from_caster)
    variants = {key: each for key, each in ability.variants.items() if not plan.situation.unmet(each.requires)}
    return Offer(
        offer_key(plan.use),
        plan.label,
        icon if plan.is_strike else ability.icon or _OWN_ICON,
        _price(plan),
        " ".join(filter(None, (described(plan), ability.text * own))) if own or plan.is_strike else ability.text,
        ability.group,
        why_not(plan),
        "area" if template else "creature" if aimed else ability.target,
        template,
        plan.situation.carries if limited else 0,
        ability.ask,
        tuple(OptionView(key, each.label, each.text, blows=each.weapons) for key, each in variants.items()),
        plan.is_attack or plan.deals_damage,
        ability.optional,
        (ability.tier, ability.most or _HIGHEST_TIER) if ability.tier else (0, 0),
        uses_left(plan),
    )


def _price(plan: Plan) -> str:
    rules, due, left = plan.rules, bill_for(plan), uses_left(plan)
    if not in_fight(plan.game, plan.who.id) or plan.ability.timing == "gm":
        cost = cost_text(rules, due.fields)
    elif due.grant:
        cost = due.grant[0].name.capitalize()
    elif not due.why_not and due.spend and not due.stepped:
        cost = cost_text(rules, due.spend | due.fields) + (" (runs on)" if due.runs_on else "") or "Free"
    elif plan.ability.feet_cost:
        cost = rules.grid.length(number(rules, plan.who, plan.ability.feet_cost))
    else:
        cost = cost_text(rules, in_own_pools(rules, plan.who, plan.cost)) or "Free"
    return ", ".join(filter(None, (cost, "" if left is None else f"{left} left")))
