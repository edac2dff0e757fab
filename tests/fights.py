"""Reading a fight that is played through command-box lines."""

import pytest

from tests.sketches import table
from vtt.errors import AgainstRules


class Fight:
    """`Fight("Ab", "gloom", A={"hp": 12})`. Calling it runs lines."""

    def __init__(self, *args, **kwargs):
        self.say = table(*args, **kwargs)
        self.session = self.say.session

    def __call__(self, *lines):
        return self.say(*lines)

    @property
    def game(self):
        return self.session.game

    @property
    def ready(self):
        return self("turn")["ready"]

    @property
    def when(self):
        turn = self("turn")
        return turn["round"], turn["phase"]

    @property
    def options(self):
        waiting = self("turn")["waiting"]
        return waiting and waiting["options"]

    @property
    def log(self):
        return "\n".join(line for entry in self.game.log for line in (entry.text, *entry.why))

    def hp(self, who):
        return self(f"show {who}")["hp"]

    def at(self, who):
        return tuple(self(f"show {who}")["at"])

    def pools(self, who):
        return self(f"show {who}")["pools"]

    def conditions(self, who):
        return set(self(f"show {who}")["conditions"])

    def level(self, who, condition):
        return self(f"show {who}")["levels"].get(condition, 0)

    def modifiers(self, line):
        return set(self(f"odds {line}")["modifiers"])

    def refuses(self, line, because):
        before = self.game
        with pytest.raises(AgainstRules, match=because):
            self(line)
        assert self.game is before


def arms(*attacks):
    """`arms(("Bow", "1d8", {"range": 60}))`, for a token's `attacks`."""
    return [{"name": name, "damage": damage, **(more[0] if more else {})} for name, damage, *more in attacks]


def duel(grid="Ab.......", **tokens):
    """Under skirmish, on A's turn. A and b have 40 hit points and a club."""
    fight = Fight(
        grid, **{who: {"hp": 40, "attacks": arms(("Club", "1d6")), **tokens.pop(who, {})} for who in "Ab"}, **tokens
    )
    fight("start A=20 b=10" + "".join(f" {c.key}={9 - c.id}" for c in fight.game.scene.creatures if c.key not in "Ab"))
    return fight
