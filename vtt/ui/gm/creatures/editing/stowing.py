"""Keeping the state of weapons and abilities with them through an edit."""

from collections.abc import Mapping

from vtt.model.creature import Creature, Gear
from vtt.model.gear import IN_HAND

STOWED_TIP = "It is packed away, and has to be drawn or retrieved before it can be used."


def is_stowed(creature: Creature, key: str) -> bool:
    return creature.gear.get(key, IN_HAND).place == "stowed"


def regeared(creature: Creature, moved: Mapping[str, str], stowed: Mapping[str, bool]) -> dict[str, Gear]:
    """`moved` gives the new key of each that was renamed, and an empty one for each that was removed."""
    gear = {new: state for key, state in creature.gear.items() if (new := moved.get(key, key))}
    for key, away in stowed.items():
        state = gear.get(key, IN_HAND)
        if away != (state.place == "stowed"):
            gear[key] = state.but(place="stowed" if away else "held", at=None)
    return {key: state for key, state in gear.items() if state != IN_HAND}
