import pytest

from tests.ui.gm.creatures.test_abilities_page import ATTACKS, edit, save
from tests.ui.gm.creatures.test_building_a_monster import arena


@pytest.mark.parametrize(
    ("typed", "dice", "kind"),
    [
        ("2d8 Slashing", "2d8", "slashing"),
        ("1d6 + str_mod fire damage", "1d6 + str_mod", "fire"),
        ("level / 2 up", "level / 2 up", "cold"),
    ],
)
def test_damage_may_be_typed_with_its_type(gm, form, typed, dice, kind):
    arena(gm, attacks=[{"name": "Claw", "damage": "1d4", "damage_type": "cold"}])
    edit(gm, form, page=ATTACKS)
    form.fill("Damage", typed)
    save(gm, form)
    attack = gm.who("A").attacks[0]
    assert (attack.damage, attack.damage_type) == (dice, kind)
