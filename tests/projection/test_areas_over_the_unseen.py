"""An area that catches a creature whom the party can't see shows them what it would with nobody there."""

import pytest

from tests.fights import Fight, arms
from vtt.combat import play
from vtt.dice.rolling import from_faces
from vtt.projection.players.view import player_view
from vtt.rulesets.loading import bundled_names

BLAST = {"range": 60, "shape": "blast", "feet": 5, "bonus": 2, "tags": ["scatters"]}
THROWER = {"hp": 90, "attacks": arms(("Bomb", "2d6", BLAST), ("Gas", "2d6", BLAST | {"save": "dex", "dc": 30}))}
UNSEEN = ({"hidden": True}, {"conditions": ["invisible"]})


def shown(rules, row, weapon, **tokens):
    """Each view up to the end of the attack, and the creatures afterwards."""
    fight = Fight(row, rules, A=THROWER, **tokens)
    fight("rolls players on", f"attack A with {weapon} at 8,0")
    views = [player_view(fight.game)]
    while fight.game.scene.pending:
        prompt = fight.game.scene.pending.prompt
        fight(f"answer {prompt.options[-1].key}" if prompt.options else "answer")
        views.append(player_view(fight.game))
    return views, fight


@pytest.fixture(params=["high", "low"])
def high(request, monkeypatch):
    """Every die shows one short of its top, or else a 1."""
    is_high = request.param == "high"

    def roll(dice, seed, rolled):
        return from_faces(dice, [max(1, (sides - 1) * is_high) for sides in dice.sides])

    monkeypatch.setattr(play, "roll", roll)
    return is_high


@pytest.mark.parametrize("rules", bundled_names())
def test_alone_or_beside_an_ally(rules, high):
    for weapon in ("Bomb", "Gas") if rules == "dnd5e" else ("Bomb",):
        for others in ("A.......", "A......B"):
            ally = {"B": {"hp": 90}} if "B" in others else {}
            without, _ = shown(rules, f"{others}...", weapon, **ally)
            for way in UNSEEN if rules == "dnd5e" else UNSEEN[:1]:
                views, fight = shown(rules, f"{others}c..", weapon, c={"hp": 90, **way}, **ally)
                assert views == without
                assert not (high and rules == "dnd5e") or fight.hp("c") < 90  # it is hurt all the same
