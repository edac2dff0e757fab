"""One fight, played twice with different secrets, gives one story, one party's strip and the same beats on the map."""

import random

import pytest

from tests.fights import Fight, arms
from vtt.combat import play
from vtt.dice.rolling import from_faces
from vtt.projection.players.story import public_beats
from vtt.projection.players.view import player_view
from vtt.rulesets.loading import bundled_names

STEPS = 30
BLAST = {"range": 60, "shape": "blast", "feet": 10, "damage_type": "fire"}
HERO = {"hp": 400, "attacks": arms(("Sword", "1d8", {"bonus": 30}), ("Flask", "2d6", {**BLAST, "bonus": 30}))}
OPEN_DEEDS = (
    "force attack A b with Sword",
    "force attack A at 3,1 with Flask",
    "force attack b A",
    "force attack b at 1,1 with {breath}",
    "resolve blast 10 at 3,1 damage 2d6 fire",
    "damage A b 7 fire",
    "heal A b 2",
    "condition A prone",
    "next",
    "next",
)
SECRET_DEEDS = (
    "damage c 3",
    "force heal c 1",
    "condition c prone",
    "damage d 999",
    "roll 1d20 secret",
    "roll 1d20 for c",
)


def fight_with(rules, secrets):
    """No blow shows in the ogre's bar. The secrets are its name and stat block, and two who lurk inside the blasts."""
    claw, breath = ("Venom", "Hellfire") if secrets else ("Claw", "Breath")
    attacks = arms((claw, "1d6", {"bonus": 30}), (breath, "1d6", {**BLAST, "bonus": 30}))
    ogre = {"name": "Ogre", "hp": 9000, "attacks": attacks}
    if secrets:
        ogre |= {"name": "The Duke", "public_name": "Ogre", "hp": 8000, "resist": ["fire"], "dr": 1}
    lurkers = {key: {"hidden": True, "hp": 20} for key in "cd" if secrets}
    grid = "Ab.cd.. B......" if secrets else "Ab..... B......"
    fight = Fight(grid, rules, A=HERO, B={"hp": 400}, b=ogre, **lurkers)
    fight("start A=20 B=15 b=10", "defences off", *["leave c d"] * secrets)
    return fight, breath


def watched(rules, secrets, monkeypatch):
    """All dice of one step show the same share of their top, as a secret changes how many are rolled."""
    choice, share, beats, seen = random.Random(rules), 0.5, [], []

    def roll(dice, seed, rolled):
        return from_faces(dice, [max(1, round(sides * share)) for sides in dice.sides])

    monkeypatch.setattr(play, "roll", roll)
    fight, breath = fight_with(rules, secrets)
    fight.session.listeners.append(lambda events: beats.extend(public_beats(fight.game, events)))
    for _ in range(STEPS):
        line, aside = choice.choice(OPEN_DEEDS).format(breath=breath), choice.choice(SECRET_DEEDS)
        share = choice.choice((0.3, 0.6, 1))
        fight(line)
        while pending := fight.game.scene.pending:
            if fight.game.scene.creature(pending.prompt.who).side == "party":
                seen.append((line, player_view(fight.game), tuple(beats)))
            fight("answer")
        if secrets:
            fight(aside)
        seen.append((line, player_view(fight.game), tuple(beats)))
        beats.clear()
    return seen


@pytest.mark.parametrize("rules", bundled_names())
def test_a_secret_changes_nothing_that_is_told_or_played(rules, monkeypatch):
    plain, secret = (watched(rules, secrets, monkeypatch) for secrets in (False, True))
    assert {"attack", "use", "damage"} <= {beat.kind for _, _, beats in plain for beat in beats}
    assert len({view.turn.story for _, view, _ in plain}) > 10 < len({view.turn.party for _, view, _ in plain})
    for (line, view, beats), (_, other, other_beats) in zip(plain, secret, strict=True):
        assert view.turn == other.turn, line
        assert beats == other_beats, line
        assert view == other, line
