"""Every ability of the starter creatures, and of those on the bundled maps, is used once from the Fight panel.

The SRD's are tried in tests/compendium.
"""

from pathlib import Path

import pytest

from tests.sketches import sketch
from vtt.engine.apply import apply
from vtt.engine.creatures.roster import AddCreature
from vtt.importers.sketch.reading import read_sketch
from vtt.model.abilities import ability_key
from vtt.projection.turn.view import offers
from vtt.rulesets.checking import ability_problem
from vtt.storage import bestiary

RULESETS = ("skirmish", "crawler", "scribe", "frames", "gloom")
MAPS = [read_sketch(path.read_text("utf-8")) for path in sorted((Path(__file__).parents[4] / "maps").glob("*.toml"))]
OWNERS = [
    *((rules, creature) for rules in RULESETS for creature in bestiary.starters(rules).values()),
    *((game.rules.name, creature) for game in MAPS if game.rules.name in RULESETS for creature in game.scene.creatures),
]
CASES = [pytest.param(rules, c, key, id=f"{rules}-{c.name}-{key}") for rules, c in OWNERS for key in c.abilities]
FIELD = "......... ......... ......... ....Ab... ......... ........."


def state(game):
    bodies = [(c.at, c.hp, c.temp_hp, c.conditions, c.light, c.true_form) for c in game.scene.creatures]
    return bodies, game.scene.areas


@pytest.mark.parametrize(("rules", "creature", "key"), CASES)
def test_it_is_sound_and_does_something(gm, rules, creature, key):
    ability, side = creature.abilities[key], {"side": creature.side, "hp": 50, "max_hp": 500}
    feeble = dict.fromkeys(("ac", "evade", "df", "defence", "dodge", "endurance", "body", "agility", "grit"), -40)
    field = sketch(FIELD, rules, A=side | feeble, b={"hp": 500})
    assert key == ability_key(ability.label) and not ability_problem(field.rules, ability)
    sure = creature.but(hp=1, gear={}, fields=creature.fields | {"soul": 30})
    gm.open(apply(field, AddCreature(sure, (4 - creature.span, 3))).game)
    who = gm.game.scene.creatures[-1].id
    if "poisoned" in repr(ability):
        gm.line(f'condition "{creature.name}" poisoned')
    gm.desk.select((who,))
    gm.settle()
    offer, before = next(offer for offer in offers(gm.game, who) if offer.key == key), gm.game
    assert offer.enabled and offer.text
    gm.push(ability.label)
    if not offer.at_once:
        gm.click((4, 4) if offer.target == "square" else "A")
    assert state(gm.game) != state(before), gm.toasts
    for summoned in gm.game.scene.creatures[3:]:
        assert summoned.has("sensor") or summoned.attacks == creature.forms[summoned.name].attacks
