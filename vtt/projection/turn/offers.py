"""What a creature could do, as the panel lists it."""

from collections.abc import Callable, Hashable
from itertools import islice

from msgspec.structs import replace

from vtt.advice.allowed import bill_for, why_not
from vtt.advice.areas import starts_from_user, unaimed
from vtt.advice.choices import is_passive, new_use, offer_key, uses_of, weapons_for
from vtt.combat.facts.situation import ANYWHERE
from vtt.combat.rolls.plans import Plan, plain_attack
from vtt.combat.rolls.victims import most_targets
from vtt.engine.play.actions import TakeOffer
from vtt.errors import BadLine
from vtt.memo import memo, memo_by, stamp
from vtt.model.abilities import abilities_of, ability_key, grows_with_tier, is_own, takes_slot
from vtt.model.creature import Condition, Creature
from vtt.model.game import Game
from vtt.model.gear import IN_HAND, NAMELESS, weapon_keys, weapons_of
from vtt.model.standing import stat_block
from vtt.model.stats import NOBODY, number
from vtt.model.traits import traits
from vtt.projection.turn.describing import described
from vtt.resolution.effects.gear import changed, items_of
from vtt.rules import effects
from vtt.rules.abilities import Ability
from vtt.rules.ruleset import Ruleset
from vtt.turns.fighters import in_fight, phase_of
from vtt.turns.limits import open_tiers, slots_left, uses_left
from vtt.turns.pools import cost_text, in_own_pools
from vtt.turns.routines import is_paid_for, options
from vtt.view.turn import AreaTemplate, Offer, OptionView, Target

INTERRUPT, STRIKE, OWN, AT_HAND, GENERAL = range(5)  # the order in which offers are listed

_AREA_ICON, _RANGED_ICON, _OWN_ICON = "mdi6.flare", "mdi6.bow-arrow", "mdi6.auto-fix"
_FIRST_GROUP = "Attacks"
_HIGHEST_TIER = 20
_TO_CHOOSE = {"creature": "Use it on another", "square": "Choose the square"}


def offers(game: Game, who: int) -> tuple[Offer, ...]:
    """Interrupts in their phase, attacks, its own abilities, ways out of a condition, and then the rest.

    Reactions come as prompts.
    """
    found = ((rank, _offer_or_fault(plan)) for rank, plan in ranked_plans(game, game.scene.creature(who)))
    return tuple(replace(offer, group=_FIRST_GROUP) if INTERRUPT < rank < GENERAL else offer for rank, offer in found)


def ranked_plans(game: Game, creature: Creature, *, general: bool = True) -> list[tuple[int, Plan]]:
    return [(rank, plan_for(game, creature.id, key)) for rank, key in ranked_keys(game, creature, general=general)]


def ranked_keys(game: Game, creature: Creature, *, general: bool = True) -> tuple[tuple[int, str], ...]:
    """What it could choose to do, in order. Without `general`, those of the last rank are not even looked at."""
    rank_of, found, block = _ranker(game, creature), [], stamp(stat_block(creature))
    for key, ability in abilities_of(game.rules, creature).items():
        if ability.trigger or creature.side not in ability.sides or is_passive(ability):
            continue
        if (rank := rank_of(key, ability)) == GENERAL and not general:
            continue
        shown = (
            each
            for each in _offer_keys(game, creature, key, block)
            if not (ability.shown_if and plan_for(game, creature.id, each).situation.unmet(ability.shown_if))
        )
        # A manoeuvre is offered once, with the first weapon that it can use.
        found += [(rank, each) for each in islice(shown, None if _strikes(game.rules, ability) else 1)]
    return tuple(sorted(found, key=lambda pair: pair[0]))


@memo_by(lambda game, _, key, block: (stamp(game.rules), key, block), 2048)
def _offer_keys(game: Game, creature: Creature, key: str, _stat_block: Hashable) -> tuple[str, ...]:
    """Putting a manoeuvre's weapons in order is slow, and is the same for all of a kind."""
    return tuple(map(offer_key, uses_of(game, creature, key, None)))


def _strikes(rules: Ruleset, ability: Ability) -> bool:
    plain = rules.actions.get(plain_attack(rules)) if ability.needs_weapon else None
    return plain is not None and ability.group == plain.group


def _ranker(game: Game, creature: Creature) -> Callable[[str, Ability], int]:
    phase, fight = phase_of(game), game.scene.fight
    allowed = {key for slot in (fight.so_far(creature.id).allowed if fight else ()) for key in options(slot)}

    def rank(key: str, ability: Ability) -> int:
        if phase and phase.interrupts and phase.name in ability.phases:
            return INTERRUPT
        if _strikes(game.rules, ability):
            return STRIKE
        return OWN if is_own(creature, key) else AT_HAND if key in allowed or _is_way_out(ability) else GENERAL

    return rank


@memo(256)
def plan_for(game: Game, who: int, key: str) -> Plan:
    """By the key of an offer, or of any ability."""
    action, _, place = key.partition(":")
    return Plan(game, new_use(game, game.scene.creature(who), action, int(place) if place else None))


def offer_for(game: Game, who: int, key: str) -> Offer:
    return _offer_or_fault(plan_for(game, who, key))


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


def fault_text(error: BadLine) -> str:
    return f"Mend this in the stat block: {error}"


def _offer_or_fault(plan: Plan) -> Offer:
    try:
        return _offer(plan)
    except BadLine as error:
        return Offer(offer_key(plan.use), label_of(plan), icon_of(plan), "", "", plan.ability.group, fault_text(error))


def _offer(plan: Plan) -> Offer:
    ability, area, own = plan.ability, unaimed(plan), is_own(plan.who, plan.use.action)
    template = None
    if area and ability.area:
        template = AreaTemplate(
            area.shape, area.feet, area.splash, starts_from_user(ability), area.width, ability.area.placed, area.high
        )
    target = _target(plan)
    ranged = target in ("area", "creature") or (target == "square" and ability.range)
    limited = ranged and ability.range != ANYWHERE and not (template and template.from_caster)
    variants = {key: each for key, each in ability.variants.items() if not plan.situation.unmet(each.requires)}
    choices, several = _choices(plan), any(each.weapons > 1 for each in variants.values())
    weapons, body, left = weapons_of(plan.rules, plan.who), plan.situation.body, slots_left(plan.who)
    places = (
        [] if plan.is_strike else weapons_for(plan.rules, plan.who, abilities_of(plan.rules, plan.who)[plan.use.action])
    )
    return Offer(
        offer_key(plan.use),
        label_of(plan),
        icon_of(plan),
        price(plan),
        " ".join(filter(None, (described(plan), ability.text * own))) if own or plan.is_strike else ability.text,
        ability.group,
        why_not(plan),
        target,
        template,
        plan.situation.carries if limited else 0,
        ability.ask,
        tuple(OptionView(key, each.label, each.text, blows=each.weapons) for key, each in variants.items()),
        plan.is_attack or plan.deals_damage,
        ability.optional,
        _tiers(plan),
        uses_left(plan),
        _at_once(plan, len(choices)),
        ability.target == "creature" and helps(plan),
        choices,
        tuple((place, weapons[place].name) for place in plan.situation.wieldable[1:]) if several else (),
        manual=ability.manual,
        slots=tuple((tier, left[tier - 1]) for tier in open_tiers(plan.who, ability)) if takes_slot(ability) else (),
        choose=ability.choose,
        targets=most_targets(plan) if ability.targets or ability.darts else 1,
        counted=ability.target == "number" or (bool(ability.ask) and ability.takes == "number"),
        darts=bool(ability.darts),
        origin=body.centre if ability.from_area and not body.id else None,
        teleports=any(
            isinstance(e, effects.Do) and e.do == "teleport" and e.to == "self" for e in _effects_of(ability)
        ),
        weapons=tuple(
            (f"{plan.use.action}:{n}", weapons[n].name) for n in places if n is not None and not ability.no_damage
        ),
    )


def label_of(plan: Plan) -> str:
    """Without the tier and the variant, which are chosen later."""
    plain = plan.weapon and plan.use.action == plain_attack(plan.rules)
    return plan.weapon.name if plain and plan.weapon else plan.ability.label


def icon_of(plan: Plan) -> str:
    ability = plan.ability
    if not plan.is_strike:
        return ability.icon or _OWN_ICON
    return _AREA_ICON if ability.area else _RANGED_ICON if ability.attack == "ranged" else ability.icon


def passed_over(plan: Plan) -> str:
    """What could have been chosen, where one click takes the offer as it is."""
    ability, choices = plan.ability, len(_choices(plan))
    if not _at_once(plan, choices) or choices == 1:
        return ""
    if ability.target != "none":
        return _TO_CHOOSE.get(ability.target) or ability.ask or "Say more"
    low, high = _tiers(plan)
    return f"Choose the {plan.rules.tier_name}" if high > low else ""


def _target(plan: Plan) -> Target:
    return "area" if plan.ability.area else "creature" if plan.is_attack else plan.ability.target


def _tiers(plan: Plan) -> tuple[int, int]:
    ability = plan.ability
    if takes_slot(ability) and (tiers := open_tiers(plan.who, ability)):
        return tiers[0], tiers[-1]
    if ability.slot or ability.at_tier or not ability.tier:
        return plan.tier, plan.tier
    return ability.tier, ability.most or _HIGHEST_TIER


def _effects_of(ability: Ability) -> list[effects.AnyEffect]:
    listed = (*ability.effects, *ability.on_hit, *ability.outcomes.get("success", ()))
    return [part for each in listed for part in (each.together if isinstance(each, effects.Together) else (each,))]


def _at_once(plan: Plan, choices: int) -> bool:
    """What has a range is meant for others as much as for its user, and what grows with its tier invites a choice."""
    ability, (low, high) = plan.ability, _tiers(plan)
    if (
        plan.is_attack
        or ability.area
        or (ability.ask and ability.takes == "number")
        or (high > low and _grows(ability))
    ):
        return False
    if ability.target == "none":
        return not ability.variants
    return ability.optional and choices < 2 and not (ability.target == "creature" and ability.range)


def _grows(ability: Ability) -> bool:
    """In more than its price."""
    return grows_with_tier(replace(ability, cost={}))


def helps(plan: Plan) -> bool:
    """It is for friends. This only settles where aiming starts."""
    ability = plan.ability
    if plan.is_attack or plan.deals_damage or ability.save:
        return False
    done = [*_effects_of(ability), *(each for variant in ability.variants.values() for each in variant.on_hit)]
    theirs, wanted = [each for each in done if each.to == "target"], (*ability.requires, *ability.affects)
    mends = any(isinstance(each, effects.Heal | effects.Temp | effects.Remove | effects.Light) for each in theirs)
    return mends or ability.optional or "ally" in wanted or ("not ally" not in wanted and _is_gift(plan, theirs))


def _is_gift(plan: Plan, theirs: list[effects.AnyEffect]) -> bool:
    """It gives a condition of its own that nobody resists, that doesn't disable, and that is no mark to strike at."""
    ability = plan.ability
    given = tuple(Condition(each.add, origin=ability) for each in theirs if isinstance(each, effects.Add))
    marks = any(modifier.parts for rule in ability.conditions.values() for modifier in rule.modifiers)
    able = traits(plan.rules, NOBODY.but(conditions=given)).can_act if given else False
    return able and bool(ability.conditions) and not (marks or ability.roll)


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


def price(plan: Plan) -> str:
    rules, due = plan.rules, bill_for(plan)
    if not in_fight(plan.game, plan.who.id) or plan.ability.timing == "gm":
        cost = cost_text(rules, due.fields)
    elif is_paid_for(plan):
        cost = "Paid for"
    elif due.grant:
        cost = due.grant[0].name.capitalize()
    elif not due.why_not and due.spend and not due.stepped:
        cost = cost_text(rules, due.spend | due.fields) + (" (runs on)" if due.runs_on else "") or "Free"
    elif plan.ability.feet_cost:
        cost = rules.grid.length(number(rules, plan.who, plan.ability.feet_cost))
    else:
        cost = cost_text(rules, in_own_pools(rules, plan.who, plan.cost)) or "Free"
    return ", ".join(filter(None, (cost, _limit(plan))))


def _limit(plan: Plan) -> str:
    left, face = uses_left(plan), plan.ability.recharge
    if face and not plan.ability.uses:
        faces = f"{face}–6" if face < 6 else str(face)
        return f"recharge {faces}" if left else f"spent until a {faces}"
    return "" if left is None else f"{left} left"
