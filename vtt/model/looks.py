"""The look of an ability, from its keys."""

from vtt.rules.abilities import Ability, Zone
from vtt.rules.looks import Look, look_meant


def look_of(ability: Ability | None) -> Look:
    if ability is None:
        return ""
    if look := ability.look or look_meant((*(part.type for part in ability.damage), *ability.tags)):
        return look
    zone = ability.stays or Zone()
    if zone.dark:
        return "darkness"
    if zone.light:
        return "radiance"
    if zone.obscures:
        return "fog"
    return "earth" if zone.difficult else ""
