"""Every fact that a ruleset may ask about."""

from vtt.combat.facts.fact import Fact, asked_of_target
from vtt.combat.facts.of_creature import OF_CREATURE
from vtt.combat.facts.of_target import OF_TARGET
from vtt.combat.facts.of_use import OF_USE

SHORT_FORMS = {"target": "self", "target_field": "field", "target_helpless": "helpless", "target_down": "down"}

FACTS: dict[str, Fact] = {
    **OF_CREATURE,
    **OF_USE,
    **OF_TARGET,
    **{short: asked_of_target(OF_CREATURE[key]) for short, key in SHORT_FORMS.items()},
    **{f"target.{key}": asked_of_target(fact) for key, fact in OF_CREATURE.items()},
}
