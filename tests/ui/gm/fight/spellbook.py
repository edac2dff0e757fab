"""Small 5e fights for the tests of the stat block and of aiming."""

from tests.sketches import sketch
from vtt.engine.play.fight import StartFight

SURE = [{"name": "Sword", "bonus": 60, "damage": "5", "damage_type": "slashing"}]
DUMMY = {"hp": 500, "ac": 0, "critical_immunity": True, "dex_save": -40, "wis_save": -40, "con_save": -40}
DRAGON = {"from": "Adult Red Dragon"}


def caster(*spells, slots=(4, 3, 2), **more):
    return {"level": 5, "hp": 90, "spell_mod": 4, "spell_slots": list(slots), "spells": list(spells), **more}


def fight(gm, grid, order="A", **tokens):
    """Those in `order` go first, in that order."""
    gm.open(sketch(grid, "dnd5e", **tokens))
    totals = {creature.id: 0 for creature in gm.game.scene.creatures}
    gm.desk.do(StartFight(totals | {gm.who(key).id: 30 - place for place, key in enumerate(order)}))
    gm.settle()
    gm.gestures = 0
    return gm


def lost(gm, keys):
    return [gm.who(key).max_hp - gm.who(key).hp for key in keys]
