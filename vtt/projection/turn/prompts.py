"""The open question, with the figures of each answer."""

from msgspec.structs import replace

from vtt.combat.harm.defences import reduction
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.victims import against, degree_of_blow
from vtt.dice.odds import distribution
from vtt.errors import VttError
from vtt.model.abilities import abilities_of, is_own, takes_slot
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.stats import number
from vtt.model.tasks import Defend, Option, Pending, React
from vtt.projection.turn.describing import damage_text, headline, in_full
from vtt.projection.turn.offers import plan_for
from vtt.turns.limits import slots_left
from vtt.view.turn import OptionView, PromptView


def prompt_view(game: Game, pending: Pending) -> PromptView:
    asked = pending.prompt
    options = tuple(_option(game, pending, option) for option in asked.options)
    why = asked.why or (_answering(game, pending, asked.text) if options else ())
    dice = asked.public_dice or asked.dice
    return PromptView(asked.who, asked.text, why, options, dice, asked.passing, _stakes(game, pending))


def _stakes(game: Game, pending: Pending) -> str:
    """The damage that is on its way to the one who is asked, beside what it has left."""
    task, victim = pending.stack[-1].task if pending.stack else None, find(game.scene.creatures, pending.prompt.who)
    if not (isinstance(task, Defend) and victim and pending.prompt.options and victim.id != task.use.who):
        return ""
    try:
        plan, blow = against(Plan(game, task.use), victim.id), next((b for b in task.blows if b.who == victim.id), None)
        if blow is None or not plan.deals_damage:
            return ""
        degree, rules = degree_of_blow(plan, blow), game.rules
        totals = [distribution(dice) for dice, _ in plan.damage(degree, blow.extra)]
        low, high = (sum(plan.dealt(degree, list(map(end, totals)), splashed=blow.splashed)) for end in (min, max))
    except VttError:
        return ""
    stopped = 0 if plan.pierces(degree) else reduction(rules, victim)
    armour = f", less {stopped} {rules.damage.dr_name}" if stopped else ""
    key = rules.dying.wounds if victim.side in rules.dying.sides else ""
    wounds = f" and {number(rules, victim, key)} {rules.fields[key].label}" if key in rules.fields else ""
    amount = f"{low} to {high}" if high > low else str(high)
    return f"At stake: {amount} damage{armour}. {victim.name} has {victim.hp + victim.temp_hp} HP{wounds}."


def _figures(game: Game, who: int, key: str, option: Option) -> str:
    """Of one of everyone's reactions: an attack's damage, or else what the rules say of it."""
    try:
        plan = plan_for(game, who, key)
        return f"{damage_text(plan)} damage" if plan.deals_damage else option.text
    except VttError:
        return ""


def _answering(game: Game, pending: Pending, text: str) -> tuple[str, ...]:
    """What was being done when the event happened, as whether to answer a spell depends on which it is."""
    task = pending.stack[-1].task if pending.stack else None
    if not (isinstance(task, React) and task.about and task.about.who and task.about.action):
        return ()
    try:
        plan = Plan(game, task.about)
        return () if plan.label in text else (": ".join(filter(None, (plan.full_name, headline(plan)))),)
    except VttError:
        return ()


def _option(game: Game, pending: Pending, option: Option) -> OptionView:
    """Its key is that of an offer. One that has come before is followed by a variant or a tier, each after an @."""
    (key, *more), who = option.key.split("@"), find(game.scene.creatures, pending.prompt.who)
    plain, action = OptionView(option.key, option.label, option.text, option.icon), key.partition(":")[0]
    if who is None or (more and not is_own(who, action)):
        return plain
    if not is_own(who, action):
        general = action in abilities_of(game.rules, who)
        return replace(plain, figures=_figures(game, who.id, key, option)) if general else plain
    variant = more.pop(0) if more and more[0] in abilities_of(game.rules, who)[action].variants else ""
    tier = "".join(more)
    if tier and not tier.isdecimal():
        return plain  # it is another's answer, or at another target
    try:
        use = plan_for(game, who.id, key).use
        plan = Plan(
            game, use.but(tier=int(tier or use.tier), variant=variant or use.variant, target=_struck(pending, who.id))
        )
        figures, text = headline(plan), in_full(plan)
    except VttError:
        return plain
    slotted = takes_slot(plan.ability) and plan.tier <= len(who.slots)
    if slotted:
        text += f" Slots of {game.rules.tier_name} {plan.tier} left: {slots_left(who)[plan.tier - 1]}."
    return OptionView(
        option.key, option.label, text, option.icon, 1, plan.tier * slotted, bool(tier), figures, plan.ability.manual
    )


def _struck(pending: Pending, who: int) -> int | None:
    """Whom it has just hit, as what it adds may depend on that."""
    task = pending.stack[-1].task if pending.stack else None
    return task.blows[0].who if isinstance(task, Defend) and task.use.who == who and task.blows else None
