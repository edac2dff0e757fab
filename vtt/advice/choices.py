"""The one list of what a creature could do. The panel, the prompts and the look-ahead all read it."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from vtt.advice.allowed import why_not, why_not_at_hand, why_not_unaimed
from vtt.combat.conditions.bonds import holders_of
from vtt.combat.facts.situation import Situation
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.victims import blows_of
from vtt.errors import BadLine
from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.memo import memo
from vtt.model.abilities import abilities_of, ability_key, follow_ups_of, grows_with_tier, takes_slot
from vtt.model.conditions import causes, rule_for
from vtt.model.creature import Condition, Creature
from vtt.model.game import Game
from vtt.model.gear import in_hand, is_melee, melee_weapons, offered_weapons, weapons_of
from vtt.model.tasks import Use
from vtt.model.traits import hostile
from vtt.rules.abilities import Ability
from vtt.rules.ruleset import Ruleset
from vtt.tactics.cover.grades import TOTAL, light_level
from vtt.turns.limits import open_tiers
from vtt.turns.order import on_turn
from vtt.turns.routines import options


def is_passive(ability: Ability) -> bool:
    return ability.timing == "always" or bool(ability.multiattack)


def offer_key(use: Use) -> str:
    return use.action if use.weapon is None else f"{use.action}:{use.weapon}"


def weapons_for(rules: Ruleset, creature: Creature, ability: Ability) -> list[int | None]:
    """The places of the weapons that it could be made with, those in hand first. Just None if it takes none."""
    if not ability.needs_weapon:
        return [None]
    if ability.weapon:
        return [
            n for n, each in enumerate(weapons_of(rules, creature)) if ability_key(each.name) in options(ability.weapon)
        ]
    if ability.trigger and ability.attack == "melee":
        return list(melee_weapons(rules, creature))
    weapons, held = weapons_of(rules, creature), in_hand(creature)
    fitting = (
        n
        for n in offered_weapons(creature)
        if ability.attack == "any" or weapons[n].melee_too or is_melee(weapons[n]) == (ability.attack == "melee")
    )
    return [*sorted(fitting, key=lambda n: n not in held and n < len(creature.attacks))]


def new_use(game: Game, creature: Creature, key: str, weapon: int | None, target: int | None = None) -> Use:
    earlier = creature.so_far.attacks if creature.so_far.attacks and creature.id in on_turn(game) else 0
    if creature.conditions and not earlier:  # what was readied is as hard to land as it would have been then
        readied = (c.amount for c in creature.conditions if c.amount.isdecimal() and rule_for(game.rules, c).grants)
        earlier = max(map(int, readied), default=0)
    ability = abilities_of(game.rules, creature)[key]
    cause = _cause_of(game.rules, creature, key, ability, target)
    tier = next(iter(open_tiers(creature, ability)), 0) if takes_slot(ability) else ability.at_tier
    variant = next(iter(ability.variants), "") if ability.choose else ""
    return Use(creature.id, key, weapon, target, earlier=earlier, tier=tier, variant=variant, cause=cause)


def _cause_of(rules: Ruleset, creature: Creature, key: str, ability: Ability, target: int | None) -> Condition | None:
    """The condition that gives it the ability, or that the ability is a way out of."""
    if given := follow_ups_of(creature).get(key):
        return given[1]
    if ability.against != "dc":
        return None
    named = [c for c, _ in causes(rules, creature) if f"self:{c.name}" in ability.shown_if]
    return next((c for c in named if c.source is None or target in (None, c.source)), None)


def candidates(game: Game, creature: Creature, trigger: str | None = None, target: int | None = None) -> Iterator[Use]:
    """Its abilities with this trigger, or with none, each with every weapon that fits. Some may not be allowed."""
    for key, ability in _by_trigger(abilities_of(game.rules, creature)).get(trigger, ()):
        if creature.side in ability.sides:
            yield from uses_of(game, creature, key, target)


@memo(256)
def _by_trigger(abilities: dict[str, Ability]) -> dict[str | None, list[tuple[str, Ability]]]:
    found: dict[str | None, list[tuple[str, Ability]]] = {}
    for key, ability in abilities.items():
        if not is_passive(ability):
            found.setdefault(ability.trigger, []).append((key, ability))
    return found


def uses_of(game: Game, creature: Creature, key: str, target: int | None) -> list[Use]:
    """One for each weapon that fits. A manoeuvre with no damage may use bare hands, and its best roll is first."""
    ability = abilities_of(game.rules, creature)[key]
    places = weapons_for(game.rules, creature, ability)
    if not (ability.needs_weapon and ability.no_damage and ability.attack != "ranged"):
        uses = [new_use(game, creature, key, place, target) for place in places]
        if uses[1:] and ability.requires and not ability.trigger:  # a weapon that won't do comes last
            uses.sort(key=lambda use: bool(Plan(game, use).situation.first_unmet(ability.requires)))
        return uses
    plans = (
        Plan(game, new_use(game, creature, key, n, target)) for n in dict.fromkeys((*places, len(creature.attacks)))
    )
    return [plan.use for plan in sorted(plans, key=_worst_last)]


def _worst_last(plan: Plan) -> tuple[bool, int]:
    unusable = why_not_at_hand(plan) or plan.situation.why_out_of_reach("")
    try:
        return bool(unusable), -plan.trial.dice.constant if plan.trial else 0
    except BadLine:
        return True, 0


def answers(
    game: Game, creature: Creature, trigger: str, target: int | None, incoming: Situation | None = None, text: str = ""
) -> list[Plan]:
    """What it could do, and pay for, in answer to this trigger."""
    uses = (use.but(text=text) for use in candidates(game, creature, trigger, target))
    plans = (Plan(game, use.but(variant=variant)) for use in uses for variant in _variants(game, creature, use))
    return [each for plan in plans if not why_not(plan, incoming) for each in (plan, *_at_higher_tiers(plan))]


def answers_for(
    game: Game, others: Iterable[Creature], creature: Creature, trigger: str, incoming: Situation | None = None
) -> list[Plan]:
    """What these others could do about what is happening to the creature."""
    found = []
    for other in (other for other in others if other.id != creature.id):
        whose = "other", "enemy" if other.opposes(creature) else "ally"
        asked = incoming and replace(incoming, who=other, target=creature)
        found += [plan for plan in answers(game, other, trigger, creature.id, asked) if plan.ability.whose in whose]
    return found


def _variants(game: Game, creature: Creature, use: Use) -> Iterable[str]:
    ability = abilities_of(game.rules, creature)[use.action]
    return ability.variants if ability.choose and ability.variants else (use.variant,)


def _at_higher_tiers(plan: Plan) -> list[Plan]:
    if not (takes_slot(plan.ability) and grows_with_tier(plan.ability)):
        return []
    return [Plan(plan.game, plan.use.but(tier=tier)) for tier in open_tiers(plan.who, plan.ability)[1:]]


def unprovoked(rules: Ruleset, mover: Creature) -> set[int | None]:
    """Those from whom it is safe. None among them stands for everyone."""
    safe = ((c, rule) for c, rule in causes(rules, mover) if any(h.no_provoking for h in (rule, *rule.stages)))
    return {None if rule.free_move else c.source for c, rule in safe}


def provoked_by(plan: Plan) -> tuple[Plan, list[Creature]]:
    """The part of a use that provokes, and the enemies who are near enough to answer it."""
    rules, spared = plan.rules, unprovoked(plan.rules, plan.who)
    shots = [blow for blow in blows_of(plan) if blow.ability.attack == "ranged" and rules.attack.ranged_provokes]
    if not (plan.ability.provokes or shots) or None in spared:
        return plan, []
    near = plan.situation.enemies(FEET_PER_SQUARE if rules.grid.provoke == "leave_adjacent" else None)
    return (shots or [plan])[0], [enemy for enemy in near if enemy.id not in spared]


def would_react(game: Game, foe: Creature, mover: Creature) -> bool:
    """Whether the foe would have an answer if the mover provoked it, standing as given and within its reach."""
    if (
        not hostile(game.rules, foe, mover)
        or mover.id in holders_of(game, foe)
        or light_level(game, foe, mover) == TOTAL
    ):
        return False
    uses = candidates(game, game.scene.creature(foe.id), "provoked", mover.id)
    return not game.rules.actions or any(not why_not_unaimed(Plan(game, use, supposed=mover)) for use in uses)
