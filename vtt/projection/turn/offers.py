"""What a creature could do, as the panel lists it."""

import re

from msgspec.structs import replace

from vtt.advice.allowed import bill_for, why_not
from vtt.advice.areas import starts_from_user
from vtt.advice.choices import candidates, offer_key
from vtt.combat.facts.situation import ANYWHERE
from vtt.combat.rolls.plans import Plan
from vtt.engine.play.actions import TakeOffer
from vtt.errors import BadLine
from vtt.memo import memo
from vtt.model.abilities import abilities_of, ability_key
from vtt.model.game import Game
from vtt.model.gear import IN_HAND, NAMELESS, weapon_keys, weapons_of
from vtt.model.stats import number
from vtt.projection.turn.describing import described
from vtt.resolution.effects.gear import changed, items_of
from vtt.rules import effects
from vtt.rules.abilities import Ability
from vtt.turns.fighters import in_fight, phase_of
from vtt.turns.limits import uses_left
from vtt.turns.pools import cost_text, in_own_pools
from vtt.view.turn import AreaTemplate, Offer, OptionView

_AREA_ICON, _RANGED_ICON, _OWN_ICON = "mdi6.flare", "mdi6.bow-arrow", "mdi6.auto-fix"
_FIRST_GROUP = "Attacks"
_HIGHEST_TIER = 20
_BY_TIER = re.compile(r"\b(tier|upcast)\b")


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


def as_taken(game: Game, command: TakeOffer) -> Offer:
    """With the price, the words and the objection that go with this tier and this target."""
    return _offer_or_fault(Plan(game, command.use(game)))


def actions_to_name(game: Game, command: TakeOffer) -> tuple[OptionView, ...]:
    """Where an effect counts for only one action of its target's: those that it rolls for. Each key is a text."""
    rules, ability = game.rules, Plan(game, command.use(game)).ability
    if command.target is None or not any(isinstance(e, effects.Add) and e.only for e in _effects_of(ability)):
        return ()
    target, saves = game.scene.creature(command.target), {save.bought_by for save in rules.saves.values()}
    rolled = (
        each
        for key, each in abilities_of(rules, target).items()
        if (each.attack or each.roll or key in saves) and target.side in each.sides and not each.trigger
    )
    named = (OptionView(each.label, each.label, each.text, each.icon) for each in rolled if each.timing != "gm")
    return (OptionView("", "Whichever comes next"), *named)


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
    choices, several = _choices(plan), any(each.weapons > 1 for each in variants.values())
    weapons = weapons_of(plan.rules, plan.who)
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
        not (plan.is_attack or template) and _needs_no_choice(ability, len(choices)),
        ability.target == "creature" and _helps(plan),
        choices,
        tuple((place, weapons[place].name) for place in plan.situation.wieldable[1:]) if several else (),
    )


def _effects_of(ability: Ability) -> list[effects.AnyEffect]:
    listed = (*ability.effects, *ability.on_hit, *ability.outcomes.get("success", ()))
    return [part for each in listed for part in (each.together if isinstance(each, effects.Together) else (each,))]


def _needs_no_choice(ability: Ability, choices: int) -> bool:
    """What has a range is meant for others as much as for its user, and what grows with its tier invites a choice."""
    if ability.tier and (ability.upcast or _BY_TIER.search(repr((ability.damage, _effects_of(ability))))):
        return False
    if ability.target == "none":
        return not ability.variants
    return ability.optional and choices < 2 and not (ability.target == "creature" and ability.range)


def _helps(plan: Plan) -> bool:
    ability = plan.ability
    if plan.is_attack or plan.deals_damage or ability.save:
        return False
    kind = (effects.Heal, effects.Temp, effects.Remove, effects.Light)
    mends = any(isinstance(each, kind) and each.to == "target" for each in _effects_of(ability))
    return mends or ability.optional or "ally" in ability.requires


def _choices(plan: Plan) -> tuple[OptionView, ...]:
    for effect in _effects_of(plan.ability) if plan.ability.target == "text" else ():
        if isinstance(effect, effects.Gear) and effect.to == "self" and not effect.every:
            return _items(plan, effect)
        if isinstance(effect, effects.Do) and effect.do == "dismiss":
            return _sustained(plan)
    return ()


def _items(plan: Plan, effect: effects.Gear) -> tuple[OptionView, ...]:
    """Those that it would change."""
    who, found = plan.who, []
    kinds = {"weapon": weapon_keys(who) or [NAMELESS], "ability": list(who.abilities)}
    keys = [key for kind in effect.items for key in kinds.get(kind, [kind])]
    for key, name in items_of(plan.rules, who).items():
        state = who.gear.get(key, IN_HAND)
        needs_holding = effect.gear in ("stowed", "dropped", "broken")
        if key in keys and (state.in_hand if needs_holding else changed(who, state, effect.gear) != state):
            found.append(
                OptionView(name if ability_key(name) == ability_key(key) else key, name[:1].upper() + name[1:])
            )
    return tuple(found)


def _sustained(plan: Plan) -> tuple[OptionView, ...]:
    who, scene = plan.who, plan.game.scene
    keys = {area.by for area in scene.areas if area.owner == who.id}
    keys |= {held.by for creature in scene.creatures for held in creature.conditions if held.maker == who.id}
    found = tuple(OptionView(each.label, each.label) for key, each in who.abilities.items() if key in keys)
    return (*found, OptionView("", "All of them")) if len(found) > 1 else found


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
