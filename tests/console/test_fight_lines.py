import pytest

from tests.fights import Fight
from vtt.errors import VttError


@pytest.mark.parametrize(
    "line",
    [
        *(
            "start A=",
            "start A=x",
            "start Z=3",
            "start A=99999999",
            "next",
            "end",
            "damage A",
            "damage A -3",
            "damage A 1d0",
        ),
        *("damage A 9999d6", "heal A lots", "move A", "move A 9,9", "roll", "roll 2d", "roll 1d6+nonsense", "answer"),
        *(
            "attack A",
            "attack A b with spoon",
            "attack A b as twirl",
            "attack A b dice 21",
            "attack A b at 1,1",
            "do A fly",
        ),
        *("condition A", "condition A prone off", "pool A luck 1", "number floor 2", "rules chess", "linger end 4"),
        *("resolve blast 5 at 1,1", "resolve blast 5 at 1,1 damage 1d6 save luck 3", "shift A", "summon A A", "join A"),
    ],
)
def test_a_bad_line_is_refused_and_changes_nothing(line):
    fight = Fight("Ab.")
    before = fight.game
    with pytest.raises(VttError):
        fight(line)
    assert fight.game is before
