"""Where an ability's area goes when it is aimed."""

from vtt.combat.rolls.plans import Plan
from vtt.model.area import Area
from vtt.model.creature import Creature
from vtt.rules.abilities import Ability


def starts_from_user(ability: Ability) -> bool:
    template = ability.area
    return (
        template is not None
        and not template.placed
        and (not ability.range or template.shape in ("burst", "cone", "line"))
    )


def unaimed(plan: Plan) -> Area | None:
    """Its area at the tier that it is used at, starting from its user."""
    if (template := plan.ability.area) is None:
        return None
    feet = template.feet + template.more_feet * (plan.tier - plan.ability.tier)
    return Area(
        template.shape, feet, caster=plan.who.id, splash=template.splash, width=template.width, high=template.high
    )


def area_at(plan: Plan, target: Creature | None) -> Area | None:
    """None if it has no area, or needs an aim and has none."""
    area = unaimed(plan)
    if area is None or target is None:
        return area if area and area.shape == "burst" else None
    if starts_from_user(plan.ability):
        return area.but(toward=target.centre)
    return area.but(at=target.centre, elevation=target.elevation)
