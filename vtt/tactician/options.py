"""The things that a creature could do next, each with a score: uses of abilities, from here or after a move."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from vtt.advice.allowed import bill_for, why_not, why_not_unaimed
from vtt.advice.areas import area_at, starts_from_user, unaimed
from vtt.advice.choices import offer_key, provoked_by, would_react
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.victims import most_targets, victims
from vtt.engine.command import Command
from vtt.engine.play.actions import TakeOffer
from vtt.engine.play.move import Move
from vtt.errors import VttError
from vtt.geometry.squares import FEET_PER_SQUARE, Square
from vtt.model.area import Area
from vtt.model.creature import Creature
from vtt.model.tasks import Use
from vtt.tactician.costs import bought, held_back, share_of_turn
from vtt.tactician.footing import Footing
from vtt.tactician.leads import LEAST, Lead, preference, targets
from vtt.tactician.restraint import chance_left_alone, holds_back
from vtt.tactician.temperament import blow
from vtt.tactician.worth import HOPE, Worth, worth
from vtt.tactics.areas.best_placement import placements
from vtt.tactics.distance import apart

CLEARLY = 1.5  # times as good

_DOUBT = 0.9  # a guess below this share of the best score so far is not looked into
_BETTER_ODDS = 1.15  # times the best so far, that another attack is hoped to have
_LEADS = 5  # the most that are looked into
_LEAVING = 0.75  # of its worth, for a blow that turns its back on the enemy beside it
_NEEDLESS = 1.5  # times as bad, for a blow that it draws when it could fight another way
_SLIGHT = 0.12  # of what its turn could deal


class Option(NamedTuple):
    score: float
    commands: tuple[Command, ...]
    plan: Plan | None = None  # of its use, from where that is made
    worth: Worth = Worth(0)
    why: str = ""  # where it has no use to tell of
    provokes: tuple[int, ...] = ()  # on the way to it
    draws: tuple[Creature, ...] = ()  # those whom the use itself provokes
    risky: bool = False  # the way to it goes through something harmful

    @property
    def to(self) -> Square | None:
        """Where it walks to, if it does."""
        return first.waypoints[-1] if isinstance(first := self.commands[0], Move) else None


def looked_into(footing: Footing, leads: Iterable[Lead], wanted: int = 1) -> list[Option]:
    """Best first. It stops at those that promise less than it has found, once it has as many as are `wanted`."""
    found: list[Option] = []
    fruitful, best, odds = 0, 0.0, 0.0
    for promise, _, _, plan, target in leads:
        likely = min(1, odds * _BETTER_ODDS / HOPE) if odds and plan.is_attack else 1
        if fruitful >= _LEADS or (promise * likely < best * _DOUBT and fruitful >= wanted):
            continue
        more = []
        with suppress(VttError):
            options = () if why_not_unaimed(plan) else _from_anywhere(footing, plan, target)
            more = [option for option in options if option.worth.value >= LEAST and option.score > 0]
        for option in more:
            best = best if is_slight(footing, plan, option.worth.value) else max(best, option.score)
            odds = max(odds, option.worth.chance) if plan.is_attack else odds
        found, fruitful = found + more, fruitful + bool(more)
    return sorted(found, key=lambda option: -option.score)


def is_slight(footing: Footing, plan: Plan, value: float) -> bool:
    """It is done only with what is left over. A blow of its usual kind never is, as a feeble enemy must be finished."""
    melee = plan.ability.attack == "melee"
    if plan.deals_damage and melee != footing.manner.keeps_off:
        return False
    return value < footing.threat * _SLIGHT * (2.5 if plan.ability.attack == "ranged" else 1)


def _from_anywhere(footing: Footing, plan: Plan, target: Creature | None) -> list[Option]:
    who, ability, places = footing.who, plan.ability, [footing.who.at]
    carries = plan.situation.range or plan.situation.carries
    if ability.area:
        carries = ability.area.feet if starts_from_user(ability) else carries + ability.area.feet
    melee = ability.attack == "melee" or carries <= FEET_PER_SQUARE
    found = list(_from(footing, who.at, plan, None)) if ability.area else []
    # Only an attack, or an area that starts from it, is any the better for being made from somewhere else.
    if anywhere_will_do := not (plan.is_attack or starts_from_user(ability)):
        found += _from(footing, who.at, plan, target) if target or not ability.area else ()
        if any(not option.draws for option in found):
            return found
    if target and not (target.id == who.id or ability.shown_if or ability.from_area):
        places = footing.to_strike(target, carries, melee=melee)
    for at in (at for at in places if at != who.at or not anywhere_will_do):
        straight = list(_from(footing, at, plan, target))
        # Aimed straight at its target, an area may take in an ally.
        found += straight or (_from(footing, at, plan, None) if ability.area and at != who.at else ())
    if not (found or anywhere_will_do or who.at in places) and (ability.range or (places and not melee)):  # a long shot
        found += _from(footing, who.at, plan, target)
    return found


def _from(footing: Footing, at: Square, plan: Plan, target: Creature | None) -> Iterator[Option]:
    who, (there, walked) = footing.who, footing.after_walking(at)
    walk = () if at == who.at else (footing.move_to(at),)
    for use in _aims(footing, Plan(there, plan.use) if walk else plan, target):
        aimed = Plan(there, use)
        if aimed.variant.all_in_reach and sum(there.scene.creature(v.id).hp > 0 for v in victims(aimed)) < 2:
            continue
        if not why_not(aimed) and (found := worth(aimed)).value > 0 and not holds_back(footing, aimed, found):
            drawn, provoked = _drawn(aimed), footing.provoked_at(at)
            comes_off = footing.chance_past((*drawn, *map(footing.game.scene.creature, provoked)))
            comes_off *= chance_left_alone(footing, aimed)
            value = found.value * comes_off * bought(aimed) * preference(footing, aimed, aimed.target)
            value -= held_back(aimed) + _of_drawing(footing, aimed, drawn)
            if walk:
                safer = footing.risk(who.at) + footing.exposure(who.at) - footing.price(at)
                value += min(0, safer) if bill_for(aimed).runs_on or _is_beside_an_enemy(footing, at) else safer
                value *= _LEAVING if target and footing.nearest <= 1 < apart(who, target) else 1
            # Nobody takes a blow for something that is only slightly better.
            score = value / (share_of_turn(aimed) + walked) / (CLEARLY if provoked else 1)
            found = found._replace(value=min(found.value, value))
            risky = bool(walk and footing.risk(at) and footing.hazards(at))
            yield Option(score, (*walk, _command(use)), aimed, found, "", provoked, drawn, risky)


def _aims(footing: Footing, plan: Plan, target: Creature | None) -> list[Use]:
    use, ability = plan.use, plan.ability
    if (area := unaimed(plan)) is None:
        if ability.target == "square":
            return [use.but(square=plan.who.at)]
        aimed = use.but(target=target.id if target else None)
        if not (target and ability.targets):
            return [aimed]
        others = [c.id for c in targets(footing, plan) if c is not target and not c.opposes(target)]
        more = others[: most_targets(plan) - 1]
        return [aimed.but(targets=tuple(more)), aimed] if more else [aimed]
    if target is not None or area.shape == "burst":
        return [use.but(target=target.id if target and plan.is_attack else None, area=area_at(plan, target))]
    return [use.but(area=each) for each in _placed(plan, area)]


def _placed(plan: Plan, area: Area) -> list[Area]:
    if plan.ability.area and (plan.ability.area.placed or (area.shape == "cube" and starts_from_user(plan.ability))):
        return []
    carries = None if starts_from_user(plan.ability) else plan.situation.range or plan.situation.carries
    found = placements(plan.game, plan.who, area.shape, area.feet, carries)[:2]
    return [each.but(splash=area.splash, width=area.width, high=area.high, caster=plan.who.id) for each in found]


def _command(use: Use) -> TakeOffer:
    return TakeOffer(
        use.who, offer_key(use), use.target, use.area, use.square, variant=use.variant, other_targets=use.targets
    )


def _is_beside_an_enemy(footing: Footing, at: Square) -> bool:
    return any(apart(footing.who.but(at=at), enemy) <= 1 for enemy in footing.enemies)


def _drawn(plan: Plan) -> tuple[Creature, ...]:
    return tuple(enemy for enemy in provoked_by(plan)[1] if would_react(plan.game, enemy, plan.who))


def _of_drawing(footing: Footing, plan: Plan, enemies: tuple[Creature, ...]) -> float:
    """Their blows. One that would bring it down comes before the use, and costs it its later turns too."""
    hurt = sum(blow(plan.rules, enemy) for enemy in enemies)
    return hurt * footing.manner.caution * _NEEDLESS + footing.of_falling(hurt)
