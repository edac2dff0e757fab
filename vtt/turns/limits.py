"""Uses, spell slots, and what may be done only once a turn: what is left, spending it, and getting it back."""

from collections.abc import Collection

from vtt.combat.play import Play
from vtt.combat.rolls.plans import Plan
from vtt.combat.this_turn import note
from vtt.dice.notation import parse
from vtt.model.abilities import abilities_of, is_own, takes_slot
from vtt.model.creature import Creature
from vtt.model.stats import own_dice
from vtt.rules.abilities import Ability
from vtt.rules.ruleset import Ruleset

SLOT = "slot"  # a turn's use of one is noted under this name, after each tag of the ability


def most_uses(rules: Ruleset, creature: Creature, ability: Ability) -> int | None:
    """None where there is no limit."""
    if isinstance(ability.uses, str):
        return max(0, own_dice(rules, creature, ability.uses).constant)
    return ability.uses or (1 if ability.recharge else None)


def left_of(rules: Ruleset, creature: Creature, key: str, ability: Ability) -> int | None:
    """None where there is no limit. One that has been depleted has none."""
    most, spent = most_uses(rules, creature, ability), creature.spent.get(ability.counter or key, 0)
    return None if most is None and not spent else max(0, (most or 0) - spent)


def uses_left(plan: Plan) -> int | None:
    return left_of(plan.rules, plan.who, plan.use.action, plan.ability)


def slots_left(creature: Creature) -> list[int]:
    """From the first tier up."""
    return [max(0, most - creature.spent.get(_slot_key(tier), 0)) for tier, most in enumerate(creature.slots, 1)]


def open_tiers(creature: Creature, ability: Ability) -> list[int]:
    """Those at which it has a slot left for the ability."""
    return [tier for tier, left in enumerate(slots_left(creature), 1) if left and tier >= ability.tier]


def _slot_key(tier: int) -> str:
    return f"{SLOT} {tier}"


def _cooling(key: str) -> str:
    return f"{key} cooling"


def _taken(plan: Plan) -> int:
    takes = plan.ability.takes
    return takes if isinstance(takes, int) else max(0, plan.dice(takes).constant)


def why_not_left(plan: Plan) -> str:
    who, ability, word = plan.who, plan.ability, plan.rules.tier_name
    if (left := uses_left(plan)) is not None and left < max(1, _taken(plan)):
        if left:
            return f"{who.name}'s {ability.label} takes {_taken(plan)}, and has {left} left."
        state = "waiting to recharge" if ability.recharge else "used up" if ability.uses else "depleted"
        return f"{who.name}'s {ability.label} is {state}."
    if _cooling(plan.use.action) in who.spent:
        return f"{who.name} can't use {ability.label} again until its turn starts."
    if ability.once and ability.once in plan.situation.fight.so_far(who.id).used:
        return f"{who.name} has had its {ability.once} in this turn."
    if takes_slot(ability) and plan.tier not in open_tiers(who, ability):
        return f"{who.name} has no slot of {word} {plan.tier} left."
    if ability.slot and not takes_slot(ability) and plan.tier > max(ability.tier, ability.at_tier):
        return f"{who.name} has {ability.label} only at {word} {max(ability.tier, ability.at_tier)}."
    return ""


def spend(play: Play, plan: Plan) -> None:
    ability, key, spent = plan.ability, plan.use.action, dict(play.creature(plan.who.id).spent)
    if most_uses(play.rules, plan.who, ability) is not None:
        spent[ability.counter or key] = spent.get(ability.counter or key, 0) + _taken(plan)
    if takes_slot(ability):
        spent[_slot_key(plan.tier)] = spent.get(_slot_key(plan.tier), 0) + 1
    if ability.cooldown and play.game.scene.fight:
        spent[_cooling(key)] = 1
    play.change(plan.who.id, spent=spent)
    slots = (f"{tag} {SLOT}" for tag in ability.tags if takes_slot(ability))
    note(play, plan.who.id, used=tuple(filter(None, (ability.once, *slots))))


def refund_use(play: Play, plan: Plan) -> None:
    _give_back(play, plan.who.id, {plan.ability.counter or plan.use.action: _taken(plan)})


def refund_slot(play: Play, plan: Plan) -> None:
    if takes_slot(plan.ability):
        _give_back(play, plan.who.id, {_slot_key(plan.tier): 1})


def restore_slots(play: Play, who: int, tiers: int | None = None) -> None:
    """All of them, or the highest that add up to no more than so many tiers."""
    creature, back = play.creature(who), {}
    for tier in range(len(creature.slots), 0, -1):
        spent = creature.spent.get(_slot_key(tier), 0)
        back[_slot_key(tier)] = spent if tiers is None else min(spent, tiers // tier)
        tiers = None if tiers is None else tiers - back[_slot_key(tier)] * tier
    if any(back.values()):
        _give_back(play, who, back)
        play.say(f"{creature.name} has its spell slots at {'/'.join(map(str, slots_left(play.creature(who))))}.")


def refresh(play: Play, who: int, moments: Collection[str]) -> list[str]:
    """Restores the abilities whose `refresh` is one of these, and returns their names."""
    creature, back, names = play.creature(who), {}, []
    for key, ability in abilities_of(play.rules, creature).items() if creature.spent else ():
        counted, rested = ability.counter or key, bool(ability.recharge) and "short" in moments
        back[_cooling(key)] = 1
        if counted in creature.spent and (ability.refresh in moments or rested):
            back[counted] = 1 if ability.refresh == "short_one" and "long" not in moments else creature.spent[counted]
            names += [ability.label] * is_own(creature, key)
    _give_back(play, who, back)
    return names


def recharge(play: Play, who: int) -> None:
    """As its turn starts."""
    refresh(play, who, ("turn",))
    creature = play.creature(who)
    waiting = {a.counter or key: (key, a) for key, a in creature.abilities.items() if a.recharge and creature.spent}
    for key, ability in waiting.values():
        if (ability.counter or key) in creature.spent:
            rolled = play.roll(f"recharge {key}", who, parse("1d6"), "Recharge", secret=True).total
            if ready := rolled >= ability.recharge:
                _give_back(play, who, {ability.counter or key: creature.spent[ability.counter or key]})
            verdict = "recharges" if ready else "doesn't recharge"
            play.say(f"{creature.name}'s {ability.label} {verdict}.", [f"Roll: {rolled}."], secret=True)


def _give_back(play: Play, who: int, back: dict[str, int]) -> None:
    spent = play.creature(who).spent
    play.change(who, spent={key: n - back.get(key, 0) for key, n in spent.items() if n > back.get(key, 0)})
