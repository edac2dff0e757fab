"""Wrote `states-version-1.json.xz`, games whose state has since changed its meaning, and `journal-version-1`.

It runs only in a checkout of release 1.0.0: `python -m tests.saves.write_states FOLDER`.
"""

import json
import lzma
import shutil
import sys
from pathlib import Path

from vtt.rules.loading import parse_ruleset

from tests.fights import Fight, arms
from tests.storage.tampering import members
from vtt.storage.journal import About, Journal, Snapshot

ARMS = arms(("Bow", "1d8", {"range": 60}), ("Sword", "1d8"), ("Dagger", "1d4", {"tags": ["light"]}))
PISTOL = arms(("Sword", "1d8"), ("Pistol", "1d8", {"range": 60, "tags": ["firearm"]}))
START = "start A=20 b=10"
HOUSE = """extends = "skirmish"
grid.diagonals = "equal"
attack.needs_sight = false
actions.trip = false
actions.drop = { label = "Drop flat", any_time = true, cost = { reaction = 1 }, effects = [{ add = "prone" }] }
conditions.burning.turn_start = [{ damage = "2", type = "fire" }]
"""
WHOLE = """name = "Ours"
pools.action.label = "Action"
actions.attack = { label = "Hit", group = "Attacks", cost = { action = 1 }, attack = "any" }
dying.on_drop = [{ add = "out" }]
conditions.out.incapacitated = true
"""


def played(grid, rules, *lines, file="", **tokens):
    fight = Fight(grid, rules, **tokens)
    if file:
        fight.session.open(fight.game.but(rules=parse_ruleset(file, "ours.toml")))
    for line in lines:
        fight(line)
    return fight.session


def sessions():
    armed, tough = {"attacks": ARMS, "hp": 40}, {"hp": 40}
    two = (START, "rolls players on", "defences off", "attack A b with Sword as two_weapons")
    gunner = {"attacks": PISTOL, "shield": True, "ammunition": 3}
    gloom = ("start A=1 B=1", "next")
    return {
        "broken weapon": played("Ab", "skirmish", START, "condition A broken weapon", A=armed),
        "dropped": played("AbC", "skirmish", START, "damage A 10", "condition C incapacitated"),
        "disengaged": played(".Ab ..c", "skirmish", f"{START} c=5", "do A disengage b dice 20 1"),
        "first of two weapons": played("Ab", "skirmish", *two, A=armed, b=tough),
        "second of two weapons": played("Ab", "skirmish", *two, "answer 1", A=armed, b=tough),
        "second weapon's damage": played("Ab", "skirmish", *two, "answer 1", "answer 18", A=armed, b=tough),
        "typed dice": played("Ab", "skirmish", START, "attack A b with Sword dice 18 7", A=armed, b=tough),
        "poison": played("Ab", "skirmish", START, "condition b poisoned 2", "rolls gm on", "next", b=tough),
        "gloom gear": played(
            "AB..c",
            "gloom",
            "condition A broken gear",
            "condition A unloaded",
            "condition B disarmed",
            A=gunner,
            B=gunner,
        ),
        "gloom armour": played("AB..c", "gloom", *gloom, A={"armour_grit": 3}),
        "gloom phase": played("AB..c", "gloom", *gloom, "next A", "do A drop_prone"),
        "gloom injury": played("A.c", "gloom", "rolls players on", "damage A 10", A={"wounds": 1}),
        "commanded": played("AB....c", "scribe", "summon B A", "start", "do A command B", "move B 2,0"),
        "declared": played("cAB", "crawler", "start", "attack c A", "number floor 3"),
        "underway": played("Ab", "frames", START, "attack A b slow 2", A=armed, b=tough),
        "hazard": played("A...b", "dnd5e", "linger blast 5 at 2,0 damage 3 fire inflicts prone named Embers"),
        "house rules": played("Ab", "skirmish", START, file=HOUSE),
        "whole rules": played("Ab", "skirmish", START, file=WHOLE),
    }


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    games = {name: {key: data.decode() for key, data in members(s.game).items()} for name, s in sessions().items()}
    (folder / "states-version-1.json.xz").write_bytes(lzma.compress(json.dumps(games).encode()))

    lines = ("rules crawler", "number floor 2", "linger blast 5 at 4,0 damage 3 fire", "start", "attack c A", "next")
    history = played("cAB...", "skirmish", *lines, "do A evade", "rolls players on", "next").history
    shutil.rmtree(folder / "journal-version-1", ignore_errors=True)
    journal = Journal(folder / "journal-version-1")
    for step in range(len(history)):
        journal.write(Snapshot(About("Stairs", time=1), tuple(history[: step + 1]), step))
