"""The last stages: damage is rolled once, and then each victim saves, takes it, and suffers what comes with it."""

from itertools import takewhile

from msgspec.structs import replace

from vtt.combat.conditions.lifetime import gain
from vtt.combat.facts.of_use import damage_types
from vtt.combat.harm.defences import Harm, is_proof
from vtt.combat.harm.health import hurt, roll_damage
from vtt.combat.play import Play
from vtt.combat.rolls.modifiers import degree_name
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.trial import PLAIN_HIT
from vtt.combat.rolls.victims import against, degree_of_blow
from vtt.combat.this_turn import note
from vtt.combat.triggers import emit
from vtt.combat.wording import shown_in
from vtt.dice.notation import Dice
from vtt.model.conditions import held, listed
from vtt.model.creature import Condition, Creature
from vtt.model.events import DamageRolled, HitTarget, WasHit
from vtt.model.tasks import Apply, Blow, Deal, Rolled, Suffer, Use
from vtt.model.traits import traits
from vtt.resolution.effects.applying import apply_effect, shared_heal
from vtt.resolution.effects.context import Doing
from vtt.resolution.pipeline.performing import effects_at
from vtt.resolution.reactions import choose
from vtt.resolution.trials import at_degree, attempt, report
from vtt.rules.effects import Add, Effects
from vtt.rules.rolls import Degree
from vtt.tactics.areas.origin import cover_against
from vtt.turns.bills import bill


class _Damage:
    """The rolls of one use. Victims whose dice are the same share them, unless each is struck in turn."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._rolls: dict[tuple[str, Dice], tuple[Rolled, list[str]]] = {}
        self._first: int | None = None  # whom they were first rolled for
        self.faces: list[int] = []

    def of(self, plan: Plan, degree: Degree, blow: Blow) -> tuple[list[Rolled], list[str]]:
        parts, why, use = [], [], plan.use
        for index, (dice, types) in enumerate(plan.damage(degree, blow.extra)):
            key = "damage" + (f" part {index}" if index else "") + (f" {blow.who}" if plan.variant.all_in_reach else "")
            if (key, dice) not in self._rolls:
                expected = None if use.given else plan.expected_damage(degree, blow.extra, index)
                others = sum(earlier == key for earlier, _ in self._rolls)
                step, who = f"{key} again {others}" if others else key, use.who or None
                further = self._first not in (None, blow.who) and self._play.creature(blow.who).hidden
                more = 0 if index else plan.dice(plan.ability.explodes).constant
                with self._play.behind_the_screen(further or self._play.caught_unseen(use, blow.who)):
                    rolled, faces, reasons = roll_damage(self._play, step, who, dice, types, plan.label, expected, more)
                self._rolls[key, dice], self.faces = (rolled, reasons), self.faces + faces
            parts.append(self._rolls[key, dice][0])
            why += self._rolls[key, dice][1]
        self._first = self._first or blow.who
        return parts, why


def _ownerless(play: Play, use: Use) -> Use:
    """An area whose owner isn't here. It keeps the figures of one who is on another floor."""
    if play.game.home_of(use.who) is None:
        return use.but(who=0)
    plan = Plan(play.game, use)
    damage = tuple(replace(part, dice=str(plan.dice(part.dice))) if part.dice else part for part in plan.ability.damage)
    return use.but(who=0, given=replace(plan.ability, dc=str(plan.dc), damage=damage, higher={}))


def deal(play: Play, task: Deal) -> None:
    use = task.use
    if use.who and not play.present([use.who]):
        if use.given is None:
            return
        use = _ownerless(play, use)
    plan, rolls = Plan(play.game, use), _Damage(play)
    blows = [blow for blow in task.blows if play.present([blow.who])]
    unseen = {blow.who for blow in blows if play.caught_unseen(use, blow.who)}
    blows.sort(key=lambda b: b.who in unseen or play.creature(b.who).hidden)  # the open roll is for those in view
    if use.area and plan.ability.save:
        grades = cover_against(play.game, use.area, play.present(blow.who for blow in blows))
        blows = [blow.but(cover=grades[blow.who]) for blow in blows]
    only_unseen = all(blow.who in unseen for blow in blows)
    with play.behind_the_screen(only_unseen):
        use = use.but(healing=_shared_healing(play, plan, blows))
    told: tuple[list[Rolled], list[str]] = [], []
    spent: list[str] = []
    tailored = not plan.is_attack and any("damage" in rule.on for rule in play.rules.modifiers.values())
    tailored = tailored or any(part.when for part in plan.ability.damage)
    for blow in blows:
        marked = any(rule.modifiers for _, rule in held(play.rules, play.creature(blow.who))) and not plan.is_attack
        own = against(plan, blow.who) if (blow.degree and not blow.evaded) or tailored or marked else plan
        degree, damage, why = degree_of_blow(own, blow), tuple[Rolled, ...](), list[str]()
        if plan.deals_damage and degree.share != 0 and not _is_past_harm(play, plan, blow):
            rolled, why = rolls.of(own, degree, blow)
            amounts = own.dealt(degree, [part.amount for part in rolled], splashed=blow.splashed)
            damage = tuple(part.but(amount=amount) for part, amount in zip(rolled, amounts, strict=True))
            spent += [modifier.rule.once for modifier in own.tally.active if modifier.on and modifier.rule.once]
            told = told if told[0] else (rolled, why)
            why = [] if _is_summed_up(plan) or not plan.label else list(why)
            if amounts != [part.amount for part in rolled]:
                why.append(f"{'In the splash' if blow.splashed else degree_name(degree).capitalize()}: {sum(amounts)}.")
        use = use.but(doubles=len(set(rolls.faces)) < len(rolls.faces))
        play.then(Suffer(use, blow, damage, task.total, tuple(why), further=blow is not blows[0]))
    note(play, use.who, used=tuple(spent))
    _tell_of_area(play, plan, blows, *told)
    if use.who and told[0] and not only_unseen:
        emit(play, DamageRolled(use.who), use.but(rolled_one=1 in rolls.faces))


def _shared_healing(play: Play, plan: Plan, blows: list[Blow]) -> int | None:
    """As with damage, one roll serves for all."""
    effect = shared_heal(plan.ability)
    if effect is None or sum(against(plan, blow.who).situation.holds(effect.when) for blow in blows) < 2:
        return None
    return Doing(play, plan.situation, effect, plan.who).amount(effect.heal)


def _is_past_harm(play: Play, plan: Plan, blow: Blow) -> bool:
    """A sure hit that has already killed needs no dice."""
    return plan.ability.sure_hit and play.creature(blow.who).has(play.rules.dying.dead)


def _is_summed_up(plan: Plan) -> bool:
    """Each victim gets one line of the log."""
    return bool(plan.label and (plan.use.area or plan.ability.save))


def _tell_of_area(play: Play, plan: Plan, blows: list[Blow], rolled: list[Rolled], why: list[str]) -> None:
    if _is_summed_up(plan):
        names = ", ".join(play.creature(blow.who).name for blow in blows) or "nobody"
        parts = " and ".join(f"{part.amount} {part.type}".strip() for part in rolled)
        if plan.use.area or plan.use.given:
            play.say(f"{plan.full_name} catches {names}{f': {parts} damage' if parts else ''}.", why)
        elif parts:
            play.say(f"{plan.full_name}: {parts} damage.", why)
    elif not plan.label and why:
        play.say(why[0].replace("Damage:", "Rolled"), why[1:])


def suffer(play: Play, task: Suffer) -> None:
    blow, use = (
        task.blow,
        task.use if task.use.given is None or play.present([task.use.who]) else _ownerless(play, task.use),
    )
    if use.who:
        play.creature(use.who)
    if not blow.evaded:
        _offer_save(play, against(Plan(play.game, use), play.creature(blow.who).id))
    plan, before, since = against(Plan(play.game, use), blow.who), play.creature(blow.who), len(play.draft.events)
    degree, amounts, why = degree_of_blow(plan, blow), [part.amount for part in task.damage], list(task.why)
    saved, critical = None, degree.critical
    save_effects: Effects = ()
    if trial := None if blow.evaded or not plan.save_key else plan.saving(task.total, blow.cover):
        with play.behind_the_screen(play.caught_unseen(use, blow.who)):
            result = attempt(play, trial)
        report(play, trial, result)
        saved, left = result.degree.success, plan.after_save(trial, result.degree, amounts)
        why += [f"The save leaves {sum(left)}."] if left != amounts else []
        amounts, critical = left, critical or result.degree.critical
        save_effects = at_degree(plan.ability.after_save, result.degree)
        play.then_apply(result.degree.effects, Use(blow.who, target=use.who or None))
    harm = Harm()
    if task.damage and saved and not any(amounts):
        play.say(f"{before.name} takes no damage.")
    elif task.damage:
        parts = [part.but(amount=amount) for part, amount in zip(task.damage, amounts, strict=True)]
        harm = _harm(play, plan, blow, degree, parts, why, critical=critical)
    lost, last = harm.lost, harm.parts[-1][0] if harm.parts else 0
    after = Plan(plan.game, plan.use.but(critical=degree.critical, amount=lost, last_amount=last))
    if blow.missed:
        return
    _follow_up(play, after, PLAIN_HIT if blow.evaded else degree, saved, save_effects, further=task.further)
    if _is_summed_up(plan):
        own_words = trial and (trial.scale_name != "save" or any(each.share is not None for each in trial.scale))
        verdict = f", {degree_name(result.degree)}" if own_words else {None: "", True: " saves", False: " fails"}[saved]
        play.sum_up(since, f"{before.name}{verdict}: {_result(play, task, before, lost)}.")


def _harm(
    play: Play, plan: Plan, blow: Blow, degree: Degree, parts: list[Rolled], why: list[str], *, critical: bool
) -> Harm:
    defence, armour, direct = Plan(play.game, blow.answer) if blow.answer else None, 0, plan.pierces(degree)
    if defence and defence.ability.armour:
        armour = play.roll("armour", blow.who, defence.dice(defence.ability.armour), defence.label).total
        worth = "which this blow ignores" if direct else f"{armour:+} {play.rules.damage.dr_name}"
        play.say(f"{defence.who.name}: {defence.label}, {worth}.")
    if defence and defence.ability.share < 1:
        parts = [part.but(amount=int(part.amount * defence.ability.share)) for part in parts]
        why.append(f"{defence.label} leaves {sum(part.amount for part in parts)}.")
    use, tags = plan.use.but(critical=critical), plan.tags
    harm = hurt(play, blow.who, parts, why, source=use.who or None, direct=direct, armour=armour, blow=use, tags=tags)
    if defence and harm.lost:
        play.then_apply(defence.ability.outcomes.get("hurt", ()), defence.use.but(amount=harm.lost))
    return harm


def _follow_up(
    play: Play, plan: Plan, degree: Degree, saved: bool | None, after_save: Effects, *, further: bool
) -> None:
    """Where the rules say so, what comes with damage of a type that it is proof against doesn't touch it either."""
    use, kinds = plan.use, damage_types(plan.ability) if plan.deals_damage and play.rules.damage.proof_is_whole else []
    proof = bool(kinds) and all(is_proof(play.rules, play.creature(use.target), kind) for kind in kinds)
    effects = (() if saved else (() if proof else plan.ability.on_hit) + plan.variant.on_hit) + after_save
    # The conditions come at once, so that the victim's one line of the log has them.
    at_once = list(takewhile(lambda effect: isinstance(effect, Add), effects)) if _is_summed_up(plan) else []
    for effect in at_once:
        apply_effect(play, Apply(effect, use))
    play.then_apply(effects[len(at_once) :], use)
    if plan.is_attack:
        outcome = plan.ability.outcomes.get("failure", ()) if saved else effects_at(plan.ability, degree)
        play.then_apply((effect for effect in outcome if effect.to != "self" or not further), use)
    if plan.is_attack and not saved and use.who and use.target:
        emit(play, HitTarget(use.who), use)
        emit(play, WasHit(use.target), Use(use.target, target=use.who, given=plan.ability, amount=use.amount))


def _result(play: Play, task: Suffer, before: Creature, lost: int) -> str:
    """Such as "25 fire, 23/48, dead"."""
    now, kinds = play.creature(before.id), " and ".join(dict.fromkeys(part.type for part in task.damage if part.type))
    parts = [f"{lost} {kinds or 'damage'}" if lost else "no damage", f"{now.hp}/{now.max_hp}"] if task.damage else []
    new = {c.name for c in now.conditions if all((c.name, c.source) != (b.name, b.source) for b in before.conditions)}
    gained = [shown_in(play.rules, c) for c in listed(play.rules, now) if c.name in new or not before.has(c.name)]
    return ", ".join(parts + gained) or ("affected" if play.following else "no effect")


def _offer_save(play: Play, plan: Plan) -> None:
    """A save that has to be bought is offered, unless the phase for buying it has just gone by."""
    creature, rule = plan.target, play.rules.saves.get(plan.save_key)
    if not (creature and rule and rule.bought_by) or creature.has(rule.needs) or creature.side not in rule.sides:
        return
    buying = Plan(play.game, Use(creature.id, rule.bought_by))
    due = bill(play.game, creature, buying.cost, any_time=True)
    if plan.use.declared or due.why_not or not traits(play.rules, creature).can_act:
        return
    if choose(play, "buy", [buying], f"{plan.full_name} catches {creature.name}.", "Take it", due=due):
        gain(play, creature.id, Condition(rule.needs), quiet=True)
