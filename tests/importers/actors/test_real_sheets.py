"""Other people's sheets. Each figure was worked out from the sheet by the rules of its game."""

import os
from pathlib import Path

import pytest

from vtt.importers.opening import open_file

SAMPLES = Path(os.environ.get("VTT_SAMPLES", "no samples"))
FIGURES = {
    "characters/dndbeyond.json": (67, 17, 45, (), {"con_save": 6, "religion": 3}, ("10", "1d6+7")),
    "characters/foundry-akra-dragonborn-cleric.json": (9, 16, 30, (2,), {"spell_dc": 12}, ("5", "1d6+3")),
    "characters/foundry-randal-human-fighter.json": (12, 19, 30, (), {"str_save": 5}, ("5", "1d8+3")),
    "characters/foundry-riswynn-dwarf-rogue.json": (11, 13, 25, (), {"stealth": 6}, ("4", "1d8+2")),
    "characters/foundry-zanna-gnome-wizard.json": (8, 11, 25, (2,), {"spell_attack": 5}, ("1", "1d6-1")),
    "characters/pathbuilder.json": (106, 27, 30, (1, 3, 3, 2), {"will": 15, "spell_dc": 23}, ("17", "2d10+6")),
    "creatures/foundry-ogre.json": (59, 11, 40, (), {"str_mod": 4}, ("6", "2d8+4")),
    "creatures/foundry-ogre-2024.yml": (68, 11, 40, (), {"dex_mod": -1}, ("6", "2d8+4")),
}


@pytest.mark.parametrize("name", FIGURES)
def test_a_real_sheet_has_its_figures(name):
    if not (SAMPLES / name).is_file():
        pytest.skip("VTT_SAMPLES doesn't name the folder of sample files")
    (who,) = open_file(SAMPLES / name).creatures
    fields, first = {key: who.fields[key] for key in FIGURES[name][4]}, who.attacks[0]
    assert (who.max_hp, who.fields["ac"], who.speed, who.slots, fields, (first.bonus, first.damage)) == FIGURES[name]
