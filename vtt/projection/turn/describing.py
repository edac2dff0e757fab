"""An ability in words, made from what it does, so that the text can't disagree with what runs."""

from vtt.advice.allowed import happens_by_itself
from vtt.combat.facts.situation import ANYWHERE
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.trial import PLAIN_HIT
from vtt.dice.notation import Dice
from vtt.model.abilities import of_its_kind
from vtt.model.conditions import rule_for, rule_of
from vtt.model.creature import Condition, Creature
from vtt.model.game import Game
from vtt.model.tasks import Use
from vtt.rules import effects
from vtt.rules.abilities import Ability
from vtt.rules.ruleset import Ruleset
from vtt.tactics.wording import counted
from vtt.turns.limits import most_uses
from vtt.turns.pools import cost_text, in_own_pools

# When an ability is used: by its trigger, or else by its timing.
MOMENTS = {
    "turn": "On its turn",
    "any": "On anyone's turn",
    "reaction": "As a reaction",
    "hit": "When an attack hits it",
    "provoked": "When an enemy provokes it",
    "damaged": "When it takes damage",
    "turn_start": "As its turn starts",
    "turn_end": "As its turn ends",
    "dropped": "When it drops to 0 HP",
    "died": "When it dies",
}
_SUPPOSED = "supposed"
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
    parts = (*_rolls(plan), damage and f"{damage} damage", *(effect_words(plan, each) for each in done), _where(plan))
    return _sentence(", ".join(filter(None, parts)))


def headline(plan: Plan) -> str:
    """The bare figures, such as "+7, 2d6+4 slashing" or "Dex 17, 16d6 fire, 30-ft cone"."""
    ability, area = plan.ability, plan.ability.area
    parts = (
        f"{plan.trial.base.constant:+}" if plan.is_attack and plan.trial else "",
        ability.save and f"{save_name(plan, ability.save).removesuffix(' save')} {plan.dc}",
        damage_text(plan),
        area and f"{plan.rules.grid.length(area.feet).replace(' ', '-')} {area.shape}",
    )
    return ", ".join(filter(None, parts))


def condition_text(rules: Ruleset, creature: Creature, condition: Condition) -> str:
    """What a condition that the creature has does to it."""
    return rule_for(rules, condition).text or (f"From {condition.origin.label}." if condition.origin else "")


def supposed(game: Game, creature: Creature, ability: Ability) -> Plan:
    """The use of an ability that isn't in the game yet, by a creature that needn't be on the map."""
    user = creature.but(id=game.next_creature_id(), abilities={_SUPPOSED: ability}, carried_by=None, summoner=None)
    weapon = 0 if of_its_kind(game.rules, ability).needs_weapon else None
    return Plan(game.with_creature(user), Use(user.id, _SUPPOSED, weapon))


def in_full(plan: Plan) -> str:
    """When it is used, its price, what it does, and what limits it."""
    rules, ability = plan.rules, plan.ability
    moment = ability.trigger or ability.timing
    price = cost_text(rules, in_own_pools(rules, plan.who, plan.cost))
    how = "by itself" if happens_by_itself(plan) else f"for {price}" if price else "at no cost"
    halves = (
        f"a save {'halves' if ability.half else 'cancels'} the damage" if ability.save and plan.deals_damage else ""
    )
    limits = (
        ability.tier and f"tier {ability.tier}",
        ability.tier and ability.upcast and f"each higher tier adds {plan.dice(ability.upcast)} damage",
        ability.uses and counted(most_uses(rules, plan.who, ability) or 0, "use"),
    )
    sentences = (
        _sentence(f"{MOMENTS.get(moment, moment.replace('_', ' '))}, {how}"),
        described(plan) or "It has no effect of its own: you say what it does.",
        _sentence(halves),
        _sentence(", ".join(str(limit) for limit in limits if limit)),
    )
    return " ".join(filter(None, sentences))


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}." if text else ""


def _rounds(dice: Dice) -> str:
    return f"{dice} rounds" if dice.terms else counted(dice.constant, "round")


def _rolls(plan: Plan) -> list[str]:
    ability, trial = plan.ability, plan.trial
    if plan.unrolled:
        return [f"Attack value {plan.unrolled_value}"]
    rolls = [f"{trial.base} {'to hit' if plan.is_attack else f'against {trial.against}'}"] if trial else []
    return rolls + ([f"{save_name(plan, ability.save)} against {plan.dc}"] if ability.save else [])


def _where(plan: Plan) -> str:
    ability, length = plan.ability, plan.rules.grid.length
    shape = f"{length(ability.area.feet)} {ability.area.shape}" if ability.area else ""
    shape += f" with {length(ability.area.splash)} splash" if ability.area and ability.area.splash else ""
    if ability.range and ability.range != ANYWHERE and ability.attack != "melee":
        return ", ".join(filter(None, (shape, f"range {length(plan.situation.range or plan.situation.carries)}")))
    touches = (plan.is_attack or ability.target == "creature") and ability.range != ANYWHERE
    return shape or (f"reach {length(plan.situation.carries)}" if touches else "")


def effect_words(plan: Plan, effect: effects.AnyEffect) -> str:
    """Empty for one that only keeps the rules' books."""
    lasts, aimed = "", bool(plan.is_attack or plan.ability.area or plan.ability.target == "creature")
    you = " you" if aimed and effect.to == "self" else ""
    if isinstance(effect, effects.Lasting) and effect.rounds:
        lasts = f" for {_rounds(plan.dice(effect.rounds))}"
    elif isinstance(effect, effects.Lasting) and effect.until:
        lasts = f" {_ENDS[effect.until]}"
    match effect:
        case effects.Together():
            return ", ".join(filter(None, (effect_words(plan, each) for each in effect.together)))
        case effects.Add():
            level = f" {plan.dice(effect.level)}" if effect.level else ""
            verb = "gives" if rule_of(plan.rules, effect.add).noun else "leaves"
            return f"{verb} {'the target' if aimed and not you else 'you'} {effect.add}{level}{lasts}"
        case effects.Remove():
            return f"ends {' and '.join(effect.remove)}"
        case effects.Heal():
            return f"heals{you} {plan.dice(effect.heal).with_more(plan.dice(effect.dice_times).constant)}"
        case effects.Temp():
            return f"gives{you} {plan.dice(effect.temp)} temporary HP{lasts}"
        case effects.Damage():
            return f"deals{you} {plan.dice(effect.damage)} {effect.type}".rstrip() + " damage"
        case effects.Change():
            fields = plan.rules.fields
            names = {key: fields[key].label if key in fields else key.replace("_", " ") for key in effect.change}
            return " and ".join(f"adds {plan.dice(text)} to {names[key]}" for key, text in effect.change.items())
        case effects.Summon() if any(rule_of(plan.rules, name).bodiless for name in effect.conditions):
            return f"places a sensor{lasts}"
        case effects.Summon():
            return f"summons {effect.summon}{lasts}"
        case effects.Shift():
            return f"takes the shape of {effect.shift}{lasts}"
        case effects.Light():
            return f"gives light to {plan.rules.grid.length(max(effect.light))}"
        case effects.Do(do="push"):
            return f"pushes {plan.rules.grid.length(plan.dice(effect.level or '5').constant)}"
        case effects.Do(do="linger"):
            return f"stays for {_rounds(plan.dice(effect.level))}" if effect.level else "stays until dismissed"
    return ""
