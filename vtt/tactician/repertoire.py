"""Which of a creature's abilities its tactics think of, and what each is for."""

from collections.abc import Container, Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from vtt.advice.choices import is_passive, uses_of
from vtt.combat.facts.situation import Situation
from vtt.combat.rolls.plans import Plan
from vtt.errors import VttError
from vtt.memo import memo
from vtt.model.abilities import abilities_of
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.gear import in_hand, is_item, is_melee
from vtt.model.tasks import Use
from vtt.rules.abilities import Ability
from vtt.rules.effects import Add, Heal, Remove, Summon
from vtt.rules.ruleset import Ruleset
from vtt.tactician.worth import can_judge, flattened
from vtt.turns.bills import bill

_Cost = frozenset[tuple[str, int]]
Purpose = Literal[
    "harms",
    "improvised",  # it harms too, but with whatever is lying about
    "aims",  # all that it gives ends with this turn, so it is of use only before a blow
    "frees",  # it rids its user of a condition, which is best done before a blow
    "guards",  # one of everyone's actions that only puts its user on guard, or the like
    "other",
]


class _Entry(NamedTuple):
    key: str
    ability: Ability
    purpose: Purpose
    cost: _Cost


def repertoire(game: Game, who: Creature, purposes: Container[Purpose]) -> Iterator[tuple[Purpose, Plan]]:
    """Not aimed yet, and some may not be allowed."""
    concentrating = who.has(game.rules.turns.concentration)
    # What it can't afford needs no plan, unless an effect has allowed it something.
    plain = game.scene.fight and not game.scene.fight.so_far(who.id).allowed
    for key, ability, purpose, cost in _considered(game.rules, abilities_of(game.rules, who), who.side):
        if (
            purpose not in purposes
            or (ability.concentration and concentrating)
            or (plain and cost and _too_dear(game, who, cost))
        ):
            continue
        # Most of everyone's actions are ways out of a condition, which is far quicker to ask about than to plan.
        hidden = ability.shown_if and not ability.needs_weapon and not who.conditions
        if hidden and Situation(game, who, None, ability, Use(who.id, key)).first_unmet(ability.shown_if):
            continue
        with suppress(VttError):  # a mistake in its stat block, which its card shows
            plans = [Plan(game, use) for use in uses_of(game, who, key, None)]
            advised = (plan for plan in plans if plan.situation.holds(plan.ability.advised_if))
            yield from [(purpose, each) for plan in advised for each in _with_variants(plan)]


@memo(16)
def _too_dear(game: Game, who: Creature, cost: _Cost) -> bool:
    return bool(bill(game, who, dict(cost)).why_not)


def _purpose(ability: Ability, *, own: bool) -> Purpose:
    if (ability.needs_weapon or any(part.dice for part in ability.damage)) and not ability.no_damage:
        return "harms" if ability.needs_weapon or own else "improvised"
    if ability.attack or ability.area or ability.target == "creature":
        return "other"
    effects = list(flattened(ability.effects))
    if effects and all(isinstance(effect, Add) and effect.until == "turn" for effect in effects):
        return "aims"
    if effects and all(isinstance(effect, Add) for effect in effects) and not own:
        return "guards"
    return "frees" if any(isinstance(effect, Remove) and effect.to == "self" for effect in effects) else "other"


def is_considered(ability: Ability) -> bool:
    """These tactics can tell what it is worth, and need no words or number from the GM for it."""
    if ability.timing not in ("turn", "any") or ability.long or not can_judge(ability):
        return False
    if ability.manual and not (ability.damage or ability.save or ability.target == "creature"):
        return False  # what it does for itself is mostly the GM's to say
    if ability.target == "text" or (ability.ask and not ability.optional):
        return False
    return ability.target != "square" or any(isinstance(e, Summon) for e in flattened(ability.effects))


@memo(256)
def _considered(rules: Ruleset, abilities: dict[str, Ability], side: str) -> tuple[_Entry, ...]:
    """One of everyone's manoeuvres costs an attack, and seldom pays for that. Monsters give no first aid."""
    usable = {k: a for k, a in abilities.items() if side in a.sides and not (a.trigger or is_passive(a))}
    common = {key: each for key, each in usable.items() if each is rules.actions.get(key)}
    unused = {key for key, each in common.items() if _is_manoeuvre(each) or (side == "foe" and _is_aid(each))}
    timely = ((key, each) for key, each in usable.items() if key not in unused and each.timing in ("turn", "any"))
    return tuple(
        _Entry(key, each, _purpose(each, own=key not in common), _sure_cost(rules, abilities, each))
        for key, each in timely
        if each.attack or is_considered(each)
    )


def _sure_cost(rules: Ruleset, abilities: dict[str, Ability], ability: Ability) -> _Cost:
    """Empty for what may be paid for already, or priced by its weapon."""
    if ability.attack or ability.strike or ability.timing != "turn" or any(a.multiattack for a in abilities.values()):
        return frozenset()
    return frozenset(
        (key, points) for key, points in ability.cost.items() if key in rules.pools and isinstance(points, int)
    )


def _is_aid(ability: Ability) -> bool:
    heals = any(isinstance(effect, Heal) for effect in flattened(ability.effects))
    return not (ability.attack or ability.shown_if) and (heals or ability.target == "creature")


def _is_manoeuvre(ability: Ability) -> bool:
    at_anyone = ability.target == "creature" and not (ability.shown_if or ability.requires)
    return bool(ability.no_damage or ability.save or (ability.against and at_anyone))


def _with_variants(plan: Plan) -> list[Plan]:
    ability, held = plan.ability, (plan.who.attacks[place] for place in in_hand(plan.who))
    if not ability.variants:
        return [plan]
    # A fist or a bite beside a sword is allowed, but nobody expects it.
    armed = sum(is_item(each) and is_melee(each) for each in held) > 1 and ability.attack == "melee"
    many = {key for key, each in ability.variants.items() if (each.weapons > 1 and armed) or each.all_in_reach}
    useful = [key for key in ability.variants if ability.choose or key in many]
    return [Plan(plan.game, plan.use.but(variant=key)) for key in useful[:4]] + ([] if ability.choose else [plan])
