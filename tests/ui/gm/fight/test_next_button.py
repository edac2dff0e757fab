"""The button that passes the turn, at 1366x768."""

import pytest

from tests.sketches import sketch


@pytest.mark.parametrize(
    ("name", "ending"), [("Orc", "Next: Orc"), ("Adult Red Dragon", "Dragon"), ("Keeper of the Ninth Gate 12", " 12")]
)
def test_its_words_fit_and_keep_the_end_of_the_name(gm, name, ending):
    gm.open(sketch("A.b", "dnd5e", b={"name": name})).line("start A=20 b=3")
    button = gm.find("Next")
    assert button.sizeHint().width() <= button.width() and button.text().endswith(ending)
