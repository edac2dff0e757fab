"""Carrying out an action: the roll, the defender's answer, the damage."""

from msgspec.structs import replace

from vtt.combat.conditions.lifetime import end_on, gain
from vtt.combat.facts.situation import Situation
from vtt.combat.harm.health import change_field, hurt, roll_damage
from vtt.combat.play import Play
from vtt.combat.rolls.modifiers import degree_name, tally
from vtt.combat.rolls.odds import PLAIN_HIT, chance_of, save_for
from vtt.combat.rolls.plans import Plan, Trial, hits
from vtt.combat.rolls.telling import expected_dice, is_open
from vtt.dice.notation import Dice, Term, parse
from vtt.geometry.squares import Point
from vtt.model.creature import Attack, Condition, Creature
from vtt.model.fight import Underway
from vtt.model.game import Game
from vtt.model.stats import formula, number
from vtt.model.tasks import Deed, Hazard, Land, Perform, Sweep
from vtt.model.traits import traits
from vtt.resolution.allowed import bill_for, carries, why_not_aimed
from vtt.resolution.movement.forced import roll_direction
from vtt.resolution.reactions import choose
from vtt.resolution.trials import attempt, report
from vtt.rules.actions import ActionRule, Degree
from vtt.rules.effects import Effects
from vtt.tactics.areas.catch import area_ruling
from vtt.tactics.reach import in_reach
from vtt.turns.fighters import in_fight
from vtt.turns.underway import put_off


def perform(play: Play, task: Perform) -> None:
    deed = task.deed
    play.creature(deed.who)
    if deed.action not in play.rules.actions or (
        deed.target is not None and not deed.area and not play.present([deed.target])
    ):
        return
    plan = Plan(play.game, deed)
    by_itself = plan.action.bookkeeping or plan.action.trigger == "automatic"
    if not (by_itself or deed.overruled) and not traits(play.rules, plan.who).can_act:
        play.say(f"{plan.who.name}'s {plan.label} comes to nothing.")
    elif task.late and not deed.overruled and (why := why_not_aimed(plan)):
        play.say(f"{plan.who.name}'s {plan.label} comes to nothing.", [why])
    elif task.slow_die:
        rolled = play.roll("slow", deed.who, parse(task.slow_die), "Turns that the action takes")
        put_off(play, Underway(deed, "turns", max(1, rolled.total)))
    elif plan.attack:
        _attack(play, plan, plan.attack)
    elif plan.trial:
        check(play, plan, plan.trial)
    elif plan.action.attack is None:
        at = f" on {plan.target.name}" if plan.target and plan.target.id != deed.who else ""
        if plan.action.trigger != "automatic":
            play.say(f"{plan.who.name}: {plan.label}{at}{f' ({deed.text})' if deed.text else ''}.")
        play.then_apply(plan.action.effects + plan.variant.effects + plan.action.outcomes.get("success", ()), deed)


def check(play: Play, plan: Plan, trial: Trial) -> Degree:
    result = attempt(play, trial)
    report(play, trial, result, f" on {plan.target.name}" if plan.target else "")
    play.then_apply(plan.action.effects + plan.variant.effects, plan.deed)
    _outcome(play, plan, result.degree)
    return result.degree


def _outcome(play: Play, plan: Plan, degree: Degree) -> None:
    play.then_apply(_effects_at(plan.action, degree) + degree.effects, plan.deed)


def _effects_at(action: ActionRule, degree: Degree) -> Effects:
    return action.outcomes.get(degree.key, action.outcomes.get("success" if degree.success else "failure", ()))


def _attack(play: Play, plan: Plan, attack: Attack) -> None:
    # One-off bonuses are used up by the roll, but must still count when the damage comes.
    deed = plan.deed.but(switches={modifier.key: modifier.on for modifier in plan.tally.modifiers})
    if not plan.deed.struck:
        play.then_apply(plan.action.effects + plan.variant.effects, deed)
    if attack.shape or attack.save:
        _area_attack(play, plan, attack)
    elif plan.target and plan.unrolled:
        _unrolled(play, plan, deed, plan.target)
    elif plan.target and plan.trial:
        _rolled(play, plan, deed, plan.trial, plan.target)
    end_on(play, deed.who, "attack", deed.target)
    wielded = Plan(play.game, plan.deed).situation.wielded
    if plan.deed.struck + 1 < len(wielded):
        play.then(Perform(plan.deed.but(struck=plan.deed.struck + 1)))


def _rolled(play: Play, plan: Plan, deed: Deed, trial: Trial, target: Creature) -> None:
    result = attempt(play, trial)
    allies = plan.bystanders()
    if 0 < result.natural <= min(len(allies), play.rules.attack.stray_shots):
        pick = play.roll("stray", deed.who, Dice((Term(1, len(allies)),)), "Which ally").total if len(allies) > 1 else 1
        ally = allies[min(max(pick, 1), len(allies)) - 1]
        report(play, trial, result, f" at {target.name}", f"the shot strays and hits {ally.name}")
        play.then(Land(deed.but(target=ally.id), None, "", ""))
        return
    degree = plan.counts(result.degree)
    report(play, trial, result, f" at {target.name}", degree_name(degree))
    if not (hits(degree) or plan.action.sure_hit):
        _outcome(play, plan, degree)
        return
    struck = [target]
    if plan.variant.all_in_reach:
        others = (
            c for c in play.game.scene.creatures if c.id not in (deed.who, target.id) and not traits(play.rules, c).gone
        )
        struck += [c for c in others if in_reach(play.game, plan.who, c, carries(plan))]
    extra = trial.tally.spare if result.margin >= trial.tally.spare else 0
    total = None if plan.action.sure_hit else result.total
    play.then(*(Land(deed.but(target=c.id), total, trial.scale_name, degree.key, extra) for c in struck))


def _unrolled(play: Play, plan: Plan, deed: Deed, target: Creature) -> None:
    save = None if deed.caught_by else save_for(play.game, target, play.rules.attack.unrolled_save)
    if save is None or not traits(play.rules, target).can_act:
        play.say(f"{plan.who.name}'s {plan.label} hits {target.name}.")
        play.then(Land(deed, None, "", ""))
        return
    trial = plan.evasion(save)
    result = attempt(play, trial)
    report(play, trial, replace(result, why=result.why + plan.tally.why))
    play.then_apply(result.degree.effects, Deed(target.id, "", target=deed.who))
    if not result.degree.success:
        play.then(Land(deed, None, save.scale, result.degree.key))


def _area_attack(play: Play, plan: Plan, attack: Attack) -> None:
    deed, area, rules = plan.deed, plan.deed.area, play.rules
    caught, splashed = deed.caught, deed.splashed
    if caught is None and area:
        ruling = area_ruling(play.game, area)
        caught, splashed = ruling.caught, ruling.splashed
    caught = tuple(c.id for c in play.present([deed.target])) if caught is None else caught
    degree, save, dc = PLAIN_HIT, attack.save or rules.attack.unrolled_save, attack.dc
    aimed = play.present([deed.target]) or sorted(
        play.present(caught + splashed), key=lambda c: not c.opposes(plan.who)
    )
    if not attack.save and plan.unrolled:
        dc = plan.unrolled_value
    elif not attack.save and aimed and (trial := Plan(play.game, deed.but(target=aimed[0].id)).trial):
        result = attempt(play, trial)
        report(play, trial, result, f" at {aimed[0].name}")
        degree, dc = result.degree, result.total
        play.then_apply(degree.effects, deed.but(target=aimed[0].id))
        if not hits(degree):
            if not (area and area.at and rules.attack.scatter_tag in attack.tags):
                return
            at = _scattered(play, plan.who, area.at)
            ruling, degree = area_ruling(play.game, area.but(at=at)), PLAIN_HIT
            caught, splashed = ruling.caught, ruling.splashed
            play.say(f"{plan.label} scatters, and lands at {at[0]:g},{at[1]:g}.")
    damage = str(plan.damage(degree)) if attack.damage.strip() else ""
    hazard = Hazard(damage, attack.damage_type, save, dc, attack.half, attack.inflicts, deed.declared)
    told = damage and is_open(play.game, plan.who)
    public = str(expected_dice(play.game, plan.who, plan.expected_damage(degree))) if told else ""
    play.then(Sweep(f"{plan.who.name}'s {plan.label}", hazard, caught, splashed, deed.who, public))


def _scattered(play: Play, thrower: Creature, aim: Point) -> Point:
    """Where a miss lands: no further out than the centres of the map's outermost squares."""
    _, (dx, dy) = roll_direction(play, thrower.id)
    far = play.roll("far", thrower.id, formula(play.rules, thrower, play.rules.attack.scatter_squares), "Squares").total
    scene = play.game.scene
    return min(max(aim[0] + dx * far, 0.5), scene.columns - 0.5), min(max(aim[1] + dy * far, 0.5), scene.rows - 0.5)


def land(play: Play, task: Land) -> None:
    deed, target = task.deed, play.creature(task.deed.target)
    play.creature(deed.who)
    plan = Plan(play.game, deed)
    attack = plan.attack
    if attack is None:
        return
    if target.has(play.rules.dying.dead) and plan.action.sure_hit:
        return
    degree = plan.counts(next((d for d in play.rules.scale(task.scale) if d.key == task.degree), PLAIN_HIT))
    defence = _defence(play, plan, attack, target, task.total) if task.total is not None else None
    armour = number(play.rules, target, defence.action.armour) if defence else 0
    if defence and defence.action.roll and _wins(play, defence, plan, task.total or 0):
        return
    if plan.deals_damage and degree.share != 0:
        dice = plan.damage(degree) + Dice((), task.extra)
        expected = plan.expected_damage(degree, task.extra)
        rolled, total, tops, why = roll_damage(play, deed.who, dice, attack.damage_type, plan.label, expected)
        amount, direct = plan.dealt(degree, total), degree.pierces or plan.variant.pierces
        why += [f"{degree_name(degree).capitalize()}: {amount}."] if amount != total else []
        if defence and defence.action.armour:
            play.say(f"{target.name}: {defence.label}, {armour:+} {play.rules.damage.dr_name}.")
        lost = hurt(
            play,
            target.id,
            amount,
            attack.damage_type,
            why,
            source=deed.who,
            direct=direct,
            armour=armour,
            critical=degree.critical,
            tops=tops,
        )
        if defence and lost:
            play.then_apply(defence.action.outcomes.get("hurt", ()), defence.deed)
        if attack.range and play.rules.attack.ammunition and any(shown == 1 for shown, _ in rolled.kept):
            change_field(play, deed.who, play.rules.attack.ammunition, -1, ["A damage die showed 1."])
        if attack.inflicts and (lost or not attack.damage_type or attack.damage_type not in target.immune):
            gain(play, target.id, Condition(attack.inflicts, source=deed.who))
    play.then_apply(plan.variant.on_hit, deed)
    if not plan.unrolled:
        _outcome(play, plan, degree)


def _defence(play: Play, plan: Plan, attack: Attack, target: Creature, total: int) -> Plan | None:
    """The reaction that the target pays for, if any. Its requirements are asked of the attack that is coming in."""
    if not in_fight(play.game, target.id) or not traits(play.rules, target).can_act:
        return None
    if target.side == "foe" and not play.game.rolls.foes_defend:
        return None
    incoming = Situation(play.game, target, plan.who, attack)
    actions = {key: action for key, action in play.rules.actions.items() if action.trigger == "hit"}
    plans = [
        Plan(play.game, Deed(target.id, key, target=plan.who.id))
        for key, action in actions.items()
        if target.side in action.sides
        and (action.roll or plan.deals_damage)
        and incoming.holds(action.shown_if + action.requires)
    ]
    text = f"{plan.who.name}'s {plan.label} hits {target.name}, with a roll of {total}."

    def worth(defence: Plan) -> str:
        if defence.action.roll:
            return chance_of(_contest(defence, plan, total))
        armour = defence.action.armour
        return armour and f"{number(play.rules, target, armour):+} {play.rules.damage.dr_name}"

    return choose(play, "defend", [p for p in plans if not bill_for(p).why_not], text, "Take the hit", worth=worth)


def _contest(defence: Plan, plan: Plan, total: int) -> Trial:
    situation = Situation(defence.game, defence.who, plan.who, plan.attack, defence.deed)
    dice = formula(defence.rules, defence.who, defence.action.roll)

    def remake(game: Game) -> Trial:
        return _contest(defence.within(game), plan.within(game), total)

    modifiers, scale = tally(situation, "defence"), defence.action.scale or "contest"
    return Trial(situation, defence.label, modifiers, dice, Dice((), total), scale, remake)


def _wins(play: Play, defence: Plan, plan: Plan, total: int) -> bool:
    trial = _contest(defence, plan, total)
    result = attempt(play, trial, "defence")
    report(play, trial, result)
    play.then_apply(trial.situation.chosen(_effects_at(defence.action, result.degree)), defence.deed)
    return result.degree.success
