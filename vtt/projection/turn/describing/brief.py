"""The short forms: a line for a button, and the figures for a row of a stat block."""

from vtt.advice.choices import weapons_for
from vtt.combat.facts.situation import ANYWHERE
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.trial import PLAIN_HIT
from vtt.model.abilities import of_its_kind
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.tasks import Use
from vtt.projection.turn.describing.abilities import with_parties
from vtt.projection.turn.describing.aiming import shape
from vtt.projection.turn.describing.effects import choices, happening
from vtt.projection.turn.describing.grammar import said, sentence, signed
from vtt.projection.turn.describing.rolls import answer, reaching
from vtt.projection.turn.describing.voice import voice_of
from vtt.rules.abilities import Ability
from vtt.rules.effects import AnyEffect, Heal, Note, Save

_SUPPOSED = "supposed"


def supposed(game: Game, creature: Creature, ability: Ability) -> Plan:
    """The use of an ability that isn't in the game yet, by a creature that needn't be on the map."""
    traits = {key: each for key, each in creature.abilities.items() if each.passive and each.label != ability.label}
    user = creature.but(
        id=game.next_creature_id(), abilities=traits | {_SUPPOSED: ability}, carried_by=None, summoner=None
    )
    whole = of_its_kind(game.rules, ability)
    weapon = next(iter(weapons_for(game.rules, user, whole)), 0)
    variant = next(iter(whole.variants), "") if whole.choose else ""
    return Plan(game.with_creature(user), Use(user.id, _SUPPOSED, weapon, tier=whole.at_tier, variant=variant))


def save_name(plan: Plan, key: str) -> str:
    return plan.rules.saves[key].label if key in plan.rules.saves else key


def damage_text(plan: Plan) -> str:
    parts = plan.damage(PLAIN_HIT) if plan.deals_damage else []
    return " + ".join(
        f"{dice if dice.terms else max(dice.constant, plan.least_damage(index))} {types}".strip()
        for index, (dice, types) in enumerate(parts)
    )


def effect_words(plan: Plan, effect: AnyEffect) -> str:
    return happening(with_parties(voice_of(plan)), (effect,))


def described(plan: Plan) -> str:
    """Such as "1d20+5 to hit, 1d8+3 slashing damage, reach 5 ft"."""
    ability, damage, voice = plan.ability, damage_text(plan), with_parties(voice_of(plan))
    figures = said(*_rolls(plan), damage and f"{damage} damage{' each' * bool(ability.darts)}", *_where(plan))
    done = (*ability.on_hit, *ability.after_save.get("failure", ()), *ability.outcomes.get("success", ()))
    does = happening(reaching(voice), (each for each in (*done, *ability.effects) if not isinstance(each, Note)))
    routines = "; or ".join(map(choices, ability.multiattack))
    return sentence("; ".join(said(", ".join(figures), *answer(voice), does, routines)))


def headline(plan: Plan) -> str:
    """The bare figures, such as "+7, 2d6+4 slashing" or "Dex 17, 16d6 fire, 30-ft cone". Empty if it has none."""
    ability, voice, damage = plan.ability, voice_of(plan), damage_text(plan)
    done = (*ability.on_hit, *ability.effects)
    saves = [(ability.save, ability.dc)] if ability.save else []
    riders = [(each.save, each.dc) for each in ability.on_hit if isinstance(each, Save)]
    to_hit = str(plan.trial.base).removeprefix("1d20") or "+0" if plan.is_attack and plan.trial else ""
    dcs = [f"{voice.save(key).removesuffix(' save')} {voice.figure(dc)}" for key, dc in (*saves, *riders)]
    return ", ".join(
        said(
            f"value {plan.unrolled_value}" if plan.unrolled else to_hit,
            *dcs[: len(saves)],
            f"{voice.figure(ability.darts)} × {damage}" if ability.darts and damage else damage,
            *dcs[len(saves) :],
            *(
                f"heals {voice.figure(e.heal)}"
                for e in done
                if isinstance(e, Heal) and e.dice_times == "1" and not e.when
            ),
            ability.guard and f"{signed(voice.figure(ability.guard))} {plan.rules.attack.defence_name}",
            ability.area and shape(voice, ability.area),
            ", or ".join(choices(routine, terse=True) for routine in ability.multiattack),
        )
    )


def _rolls(plan: Plan) -> list[str]:
    ability, trial = plan.ability, None if plan.ability.trigger == "failing" else plan.trial
    if plan.unrolled:
        return [f"Attack value {plan.unrolled_value}"]
    rolls = [f"{trial.base} {'to hit' if plan.is_attack else f'against {trial.against}'}"] if trial else []
    return rolls + ([f"{save_name(plan, ability.save)} against {plan.dc}"] if ability.save else [])


def _where(plan: Plan) -> list[str]:
    ability, length, voice = plan.ability, plan.rules.grid.length, voice_of(plan)
    area = shape(voice, ability.area) if ability.area else ""
    area += f" with {length(ability.area.splash)} splash" if ability.area and ability.area.splash else ""
    several = said(
        ability.darts and f"{voice.figure(ability.darts)} blows",
        ability.targets and voice.number(ability.targets) != 1 and f"up to {voice.figure(ability.targets)} targets",
    )
    if ability.range and ability.range != ANYWHERE and ability.attack != "melee":
        return [*several, area, f"range {length(plan.situation.range or plan.situation.carries)}"]
    touches = (plan.is_attack or ability.target == "creature") and ability.range != ANYWHERE
    return [*several, area or (f"reach {length(plan.situation.carries)}" if touches else "")]
