"""Whatever a spoiled creature list yields must fit the library and be playable. `FUZZ_LISTS=20000` runs longer."""

import json
import os
import random

import pytest

from tests.fuzz.mutation import mutated, scrambled
from tests.fuzz.targets import check_game
from tests.importers.creatures.test_lists import BITE, BITS, IMPROVED, OPEN5E_1, OPEN5E_2
from tests.sketches import sketch
from vtt import dice
from vtt.engine.apply import apply
from vtt.engine.creatures.roster import AddCreature
from vtt.errors import FileProblem
from vtt.importers.creatures import read_creatures
from vtt.projection.turn.view import offers
from vtt.storage.importing_again import importing

BREATH = "Each creature in a 30-foot cone makes a DC 12 Dexterity saving throw, taking 9 (2d8) acid damage."
PROSE = {
    "special_abilities": {
        "Spellcasting": "It is a 3rd-level spellcaster (spell save DC 12).\n1st level (2 slots): sleep\n1/day: web",
        "Mending": "It regains 3 hit points at the start of its turn.",
        "Glow": "It sheds bright light in a 10-foot radius and dim light for an additional 10 feet.",
    },
    "actions": {
        "Multiattack": "It makes 2 bite attacks.",
        "Bite": f"{BITE} It must make a DC 11 Strength save or be pushed 10 feet and stunned for 2 hours.",
        "Sting (Recharge 5-6)": f"{BITE} It is grappled (escape DC 12).",
    },
    "reactions": {"Parry": "It adds 2 to its AC against one melee attack that would hit it."},
    "legendary_actions": {"Snap (Costs 2 Actions)": "It makes one bite attack."},
}
DOCUMENTS = [
    [
        BITS
        | {"actions": [{"name": "Breath", "desc": BREATH}, {"name": "Claw", "attack_bonus": 2, "damage_dice": "1d4"}]}
    ],
    [BITS | {key: [{"name": name, "desc": text} for name, text in listed.items()] for key, listed in PROSE.items()}],
    {"results": [OPEN5E_1, OPEN5E_2]},
    [IMPROVED],
    {"Creatures.a": json.dumps(IMPROVED), "PersistentCharacters.b": {"Name": "Zoë", "StatBlock": IMPROVED}},
]
TABLE = (
    "Name;Size;HP;AC;Speed (m);CR;Dex;Weapon;Damage;Range;Reach;DR;Senses;Grit;Actions\n"
    f"Ox;Large;20 (3d10+4);10;7,5;1/4;8,0;Horn +3;1d6+1 piercing;30;10;1;darkvision 60 ft.;2;"
    f"Bite. {BITE} | Spit. {BREATH}\n"
)
ODD_NUMBERS = ("0", "-1", "9999", "1001", "9" * 30, "٣", "²", "1e308", "0,0", "1d0")


def spoiled(rng):
    text = TABLE if rng.random() < 0.3 else json.dumps(mutated(rng.choice(DOCUMENTS), rng))
    digits = [at for at, character in enumerate(text) if character.isdigit()]
    if digits and rng.random() < 0.5:
        at = rng.choice(digits)
        text = text[:at] + rng.choice(ODD_NUMBERS) + text[at + 1 :]
    return scrambled(text.encode(), rng) if rng.random() < 0.2 else text.encode()


@pytest.mark.parametrize("rules", ["dnd5e", "skirmish"])
def test_a_spoiled_list_is_refused_or_gives_creatures_that_play(rules):
    field, played = sketch("A...... " + "....... " * 5, rules), 0
    for seed in range(int(os.environ.get("FUZZ_LISTS", "60"))):
        try:
            creatures, warnings = read_creatures(spoiled(random.Random(f"{rules}{seed}"))) or ((), ())
        except FileProblem:
            continue
        " ".join(warnings).encode()
        for creature in importing({}, {}, creatures).change.put.values():
            game = apply(field, AddCreature(creature, (2, 1), rolled=True)).game
            assert all(dice.parse(attack.damage or "0") for attack in creature.attacks)
            assert offers(game, game.scene.creatures[-1].id)
            check_game(game)
            played += 1
    assert played > 20
