"""Words that the stat blocks and the character sheets of d20 games share."""

SCORES = ("str", "dex", "con", "int", "wis", "cha")
MODES = ("walk", "fly", "swim", "climb", "burrow")
PHYSICAL = ("bludgeoning", "piercing", "slashing")
