"""Questions, in the middle of an ability, about whom it is for."""

from collections.abc import Sequence

from vtt.advice.aiming import why_not_aimed
from vtt.combat.play import Play
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.victims import victims
from vtt.model.abilities import ability_key
from vtt.model.creature import Creature
from vtt.model.tasks import Option, Use
from vtt.model.traits import hostile, traits
from vtt.resolution.reactions import DECLINE


def pick(play: Play, key: str, who: int, text: str, creatures: Sequence[Creature], decline: str = "") -> int | None:
    """With no words for `decline`, going on with the game takes the last."""
    keys = [ability_key(creature.name) for creature in creatures]
    named = {k if keys.count(k) == 1 else f"{k}_{c.id}": c for k, c in zip(keys, creatures, strict=True)}
    options = [Option(name, creature.name) for name, creature in named.items()]
    if not options:
        return None
    chosen = play.ask(key, who, text, [*options, Option(DECLINE, decline)] if decline else options)
    return named[chosen].id if chosen in named else None


def enemies_of(plan: Plan) -> list[Creature]:
    """Those that it knows of, but for whom it is aimed at or has been."""
    rules, tried = plan.rules, (plan.use.target, *plan.use.targets)
    others = (c for c in plan.game.scene.creatures if c.id not in tried and hostile(rules, plan.who, c))
    return [c for c in others if not (c.hidden or traits(rules, c).gone or plan.who.id in c.detection)]


def another_target(play: Play, plan: Plan) -> Use | None:
    alone = Plan(play.game, plan.use.but(targets=()))
    others = [other for other in enemies_of(plan) if not why_not_aimed(alone.at(other.id))]
    text = f"Does {plan.who.name} turn {plan.label} on another?"
    id = pick(play, "retarget", plan.who.id, text, others, "Let it be wasted")
    return None if id is None else plan.use.but(target=id)


def narrowed(play: Play, plan: Plan) -> Use:
    """Its area has caught more than it can affect, so its user leaves some out."""
    ids, most = [victim.id for victim in victims(plan)], max(1, plan.dice(plan.ability.targets).constant)
    if len(ids) <= most:
        return plan.use
    while len(ids) > most:
        text = f"{plan.full_name} has {len(ids)} in its area, and takes {most}. Who is left out?"
        ids.remove(pick(play, f"leave out {len(ids)}", plan.who.id, text, play.present(ids)) or ids[-1])
    return plan.use.but(caught=tuple(ids))
