"""Where an ability's area goes when it is aimed at a creature."""

from vtt.model.area import Area
from vtt.model.creature import Creature
from vtt.rules.abilities import Ability


def starts_from_user(ability: Ability) -> bool:
    return ability.area is not None and (not ability.range or ability.area.shape in ("burst", "cone", "line"))


def area_at(ability: Ability, who: int, target: Creature | None) -> Area | None:
    """None if it has no area, or needs an aim and has none."""
    template = ability.area
    if template is None or (target is None and template.shape != "burst"):
        return None
    area = Area(template.shape, template.feet, caster=who, splash=template.splash)
    if target is None:
        return area
    if starts_from_user(ability):
        return area.but(toward=target.centre)
    return area.but(at=target.centre, elevation=target.elevation)
