"""Attacks that are already paid for: by a multiattack, by an action that buys several, or by an effect."""

from collections.abc import Sequence

from vtt.combat.play import Play
from vtt.combat.rolls.plans import Plan
from vtt.combat.this_turn import rewrite
from vtt.memo import memo
from vtt.model.abilities import ability_key
from vtt.model.creature import Creature
from vtt.model.stats import number
from vtt.rules.abilities import Ability
from vtt.turns.order import on_turn


def is_paid_for(plan: Plan) -> bool:
    return not plan.ability.trigger and (_allowance(plan) is not None or _goes_on(plan))


def keep_count(play: Play, plan: Plan) -> None:
    """As it is used, with `plan` from before that."""
    who, so_far = plan.who, plan.situation.fight.so_far(plan.who.id)
    if plan.ability.trigger:
        return
    if (place := _allowance(plan)) is not None:
        rewrite(play, who.id, allowed=so_far.allowed[:place] + so_far.allowed[place + 1 :])
    elif who.id in on_turn(plan.game) and _routines(who):
        earlier = so_far.routine if _goes_on(plan) else ()
        if _fits(who, (*earlier, _name(plan))):
            rewrite(play, who.id, routine=(*earlier, _name(plan)))
    elif who.id in on_turn(plan.game) and plan.counts_as_strike:
        now = play.creature(who.id).so_far
        play.change(who.id, so_far=now.but(flurry=now.flurry + 1))


def _goes_on(plan: Plan) -> bool:
    who = plan.who
    if _routines(who):
        earlier = plan.situation.fight.so_far(who.id).routine
        return bool(earlier) and _fits(who, (*earlier, _name(plan)))
    if not who.so_far.flurry or not plan.counts_as_strike or who.id not in on_turn(plan.game):
        return False
    return who.so_far.flurry % max(1, number(plan.rules, who, plan.rules.attack.per_action)) > 0


def _routines(creature: Creature) -> list[tuple[str, ...]]:
    return _routines_in(creature.abilities) if creature.abilities else []


@memo(256)
def _routines_in(abilities: dict[str, Ability]) -> list[tuple[str, ...]]:
    return [routine for ability in abilities.values() for routine in ability.multiattack]


def _name(plan: Plan) -> str:
    return ability_key(plan.weapon.name) if plan.weapon and plan.is_strike else plan.use.action


def options(slot: str) -> list[str]:
    return [ability_key(name) for name in slot.split("|")]


def _allowance(plan: Plan) -> int | None:
    """The place of the narrowest one that covers it."""
    if not (allowed := plan.situation.fight.so_far(plan.who.id).allowed):
        return None
    names = {_name(plan), plan.use.action}
    fitting = (place for place, slot in enumerate(allowed) if not names.isdisjoint(options(slot)))
    return min(fitting, key=lambda place: allowed[place].count("|"), default=None)


def _fits(creature: Creature, used: Sequence[str]) -> bool:
    return any(_matches(used, routine) for routine in _routines(creature))


def _matches(used: Sequence[str], slots: tuple[str, ...]) -> bool:
    if not used:
        return True
    tried = (slots.index(slot) for slot in dict.fromkeys(slots) if used[0] in options(slot))
    return any(_matches(used[1:], slots[:place] + slots[place + 1 :]) for place in tried)
