"""The exact odds of a plan."""

from collections import defaultdict

from msgspec.structs import replace

from vtt.combat.facts.situation import Situation
from vtt.combat.harm.defences import type_rule, types_in
from vtt.combat.rolls.plans import Plan, Trial, harm_to, hits, save_trial
from vtt.dice.odds import distribution, naturals
from vtt.errors import BadLine
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.traits import held
from vtt.rules.actions import Degree, SaveRule

PLAIN_HIT = Degree("hit", success=True)


def save_for(game: Game, creature: Creature, key: str) -> SaveRule | None:
    """The save, if the creature gets to roll it as things stand."""
    save = game.rules.saves.get(key)
    return save if save and creature.side in save.sides and (not save.needs or creature.has(save.needs)) else None


def share_after_save(degree: Degree, half: bool) -> float:
    if degree.share is not None and (half or not degree.success):
        return degree.share
    return 1 if not degree.success else 0.5 if half else 0


def odds(plan: Plan, victim: Creature | None = None, part: int = 1) -> tuple[float, float]:
    """The chance of success, and the hit points that the target can expect to lose, leaving out its reactions."""
    outcomes = _outcomes(plan)
    chance = sum(p for (_, _, success), p in outcomes.items() if success)
    target, attack = victim or plan.target, plan.attack
    if not (plan.deals_damage and target and attack) or any(rule.absorbs_hits for _, rule in held(plan.rules, target)):
        return chance, 0
    lost: dict[tuple[int, bool], float] = defaultdict(float)
    for (degree, extra, _), p in outcomes.items():
        for rolled, q in distribution(plan.damage(degree)).items() if degree.share != 0 else ():
            lost[plan.dealt(degree, rolled + extra) // part, degree.pierces or plan.variant.pierces] += p * q
    harms = (
        (harm_to(plan.game, target, amount, attack.damage_type, direct=direct), p)
        for (amount, direct), p in lost.items()
    )
    return chance, sum(harm.lost * p for harm, p in harms)


def chance_of(trial: Trial) -> str:
    """Such as "45%"; empty with too many dice to work it out."""
    try:
        return f"{sum(p for _, _, degree, p in _results(trial) if degree.success):.0%}"
    except BadLine:
        return ""


def area_odds(plan: Plan, caught: tuple[int, ...], splashed: tuple[int, ...]) -> tuple[float, float]:
    """The chance against the one aimed at, and the hit points that all those in the area can expect to lose."""
    victims = sorted(map(plan.game.scene.creature, caught + splashed), key=lambda c: not c.opposes(plan.who))
    one_roll = not (plan.unrolled or (plan.attack and plan.attack.save))
    each = []
    for victim in victims:
        aimed = (plan.target or victims[0]) if one_roll else victim
        each.append(odds(Plan(plan.game, plan.deed.but(target=aimed.id)), victim, 1 + (victim.id in splashed)))
    return each[0][0] if each else 0, sum(lost for _, lost in each)


def has_extras(plan: Plan) -> bool:
    """Whether top faces can add damage that the forecast leaves out."""
    kinds = [type_rule(plan.rules, kind) for kind in types_in(plan.attack.damage_type if plan.attack else "")]
    return any(kind.explodes or kind.top_face for kind in kinds)


def _key(degree: Degree, share: float | None) -> Degree:
    """Effects hold dicts, which can't be hashed."""
    return replace(degree, share=share, effects=())


def _outcomes(plan: Plan) -> dict[tuple[Degree, int, bool], float]:
    """The chance of each way of dealing damage: the degree, what help adds to it, and whether it counts as a hit."""
    found: dict[tuple[Degree, int, bool], float] = defaultdict(float)
    attack, target = plan.attack, plan.target
    if attack and (attack.save or plan.unrolled):
        save = save_for(plan.game, target, attack.save or plan.rules.attack.unrolled_save) if target else None
        if save is None or target is None:
            return {(PLAIN_HIT, 0, True): 1.0}
        trial = (
            save_trial(Situation(plan.game, target, plan.who), save, attack.dc) if attack.save else plan.evasion(save)
        )
        half = attack.half and bool(attack.save or attack.shape)
        for _, _, degree, p in _results(trial):
            found[_key(degree, share_after_save(degree, half)), 0, not degree.success] += p
    elif plan.trial:
        stray = min(plan.rules.attack.stray_shots, len(plan.bystanders()))
        for natural, margin, degree, p in _results(plan.trial):
            landed = (hits(degree) or plan.action.sure_hit if attack else degree.success) and not 0 < natural <= stray
            degree = plan.counts(degree)
            extra = plan.tally.spare if margin >= plan.tally.spare else 0
            found[_key(degree, degree.share if landed else 0), extra, landed] += p
    return found


def _results(trial: Trial) -> list[tuple[int, int, Degree, float]]:
    margins: dict[tuple[int, int], float] = defaultdict(float)
    for natural, total, p in naturals(trial.dice):
        for against, q in distribution(trial.against).items():
            margins[natural, total - against] += p * q
    return [(natural, margin, trial.degree(natural, margin), p) for (natural, margin), p in margins.items()]
