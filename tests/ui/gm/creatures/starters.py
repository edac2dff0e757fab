from vtt.rulesets import compendium
from vtt.rulesets.loading import bundled_names
from vtt.storage import bestiary


def starters_abilities():
    """Those of every ruleset, by key. Of a compendium's, which have a test of their own, a dozen."""
    abilities = {}
    for name in bundled_names():
        own = [pair for creature in bestiary.starters(name).values() for pair in creature.abilities.items()]
        abilities |= own[:: len(own) // 12 if compendium.names(name, "creatures") else 1]
    return abilities
