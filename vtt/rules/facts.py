"""What a ruleset may ask about a situation. A fact has a count; `not FACT` and `FACT>=N` test it too."""

import re
from functools import lru_cache
from typing import NamedTuple

# {} stands for what follows the colon, as in `target:prone`.
FACTS = {
    "self": "it is {}",
    "target": "the target is {}",
    "source": "it is {} because of the target",
    "caused": "the target has made it {}",
    "field": "it has {}",
    "target_field": "the target has {}",
    "side": "its side is {}",
    "action": "the action is {}",
    "variant": "it chooses {}",
    "tag": "the attack is {}",
    "type": "the attack deals {} damage",
    "wielded": "a weapon in use is {}",
    "wielded_not": "a weapon in use is not {}",
    "cover": "the target has {} cover",
    "covered": "it has {} cover",
    "melee": "it is a melee attack",
    "ranged": "it is a ranged attack",
    "melee_attacks": "it has enough melee weapons",
    "adjacent": "the target is adjacent",
    "ally": "the target is an ally",
    "flanking": "it flanks the target",
    "flanked": "it flanks the target in melee",
    "against_defence": "the roll is made with one of its attacks",
    "can_wield": "it meets the requirement of a melee weapon",
    "can_fly": "it can fly",
    "enemy_adjacent": "an enemy is adjacent",
    "in_enemy_reach": "it is within an enemy's reach",
    "darkness": "the target is in darkness",
    "target_unseen": "it can't see the target",
    "unseen_by_target": "the target can't see it",
    "high_ground": "it stands higher than the target",
    "larger": "the target is larger",
    "smaller": "the target is smaller",
    "past_range": "the target is past the attack's range",
    "range_increments": "the target is past the first range increment",
    "earlier_attacks": "it has already attacked this turn",
    "under_requirement": "it falls short of what the weapon requires",
    "target_resists": "the target resists this damage",
    "target_vulnerable": "the target is vulnerable to this damage",
    "target_helpless": "the target can't act",
    "target_down": "the target has no hit points",
    "target_follows": "the target is its mount or its summon",
    "target_summoned": "the target is its summon",
    "target_declared": "the target has announced an attack",
    "target_threatened": "an attack on the target has been announced",
    "target_waiting": "the target's turn is still to come",
    "down": "it has no hit points",
    "critical": "the blow is a critical hit",
    "squeezing": "it is squeezing",
    "slowed": "its movement is halved or worse",
    "flying": "it is in the air",
    "riding": "it is riding",
    "holding": "it is holding someone",
    "busy": "it is in the middle of an action",
    "shifted": "it is in another shape",
    "owns_area": "it has an area on the map",
    "untouched": "it has not yet done anything this turn",
}

# Those that read a stat block, and whose: the players are never told of one that reads a foe's.
OF_OWN_STAT_BLOCK = frozenset(
    (
        "field",
        "tag",
        "type",
        "wielded",
        "wielded_not",
        "melee_attacks",
        "can_wield",
        "can_fly",
        "under_requirement",
        "shifted",
    )
)
OF_TARGETS_STAT_BLOCK = frozenset(("target_field", "target_resists", "target_vulnerable"))
# These read darkvision, which matters only where the light is poor.
OF_OWN_EYES, OF_TARGETS_EYES = frozenset(("darkness", "target_unseen")), frozenset(("unseen_by_target",))


class Question(NamedTuple):
    fact: str
    about: str
    least: int
    negated: bool

    @property
    def clause(self) -> str:
        text = FACTS[self.fact].format(self.about.replace("_", " "))
        return f"{text} ({self.least} or more)" if self.least > 1 else text


def alternatives(text: str) -> list[list[str]]:
    """`a or b and c` holds if a does, or if both b and c do."""
    return [either.split(" and ") for either in text.split(" or ")]


@lru_cache(1024)
def question(text: str) -> Question | None:
    match = re.fullmatch(r"(not )?([a-z_]+)(?::([^>]+))?(?:>=([0-9]{1,4}))?", text)
    if match is None or match[2] not in FACTS or ("{}" in FACTS[match[2]]) != bool(match[3]):
        return None
    return Question(match[2], match[3] or "", int(match[4] or 1), bool(match[1]))
