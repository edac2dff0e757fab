"""Random fights in which the rules meet: conditions, gear, mounts, holds and heights."""

import contextlib
import random

from hypothesis import strategies as st

from tests.strategies import random_game
from vtt.engine.apply import apply
from vtt.engine.play.actions import AnswerPrompt, TakeOffer
from vtt.engine.play.fight import NextTurn, StartFight
from vtt.engine.play.gear import ChangeGear
from vtt.engine.play.health import AddCondition
from vtt.errors import VttError
from vtt.model.creature import Attack
from vtt.rulesets.loading import bundled_names
from vtt.tactics.distance import apart
from vtt.turns.queries import ready

ARMS = (
    Attack("Blade", "3", "1d3", tags=("light",)),
    Attack("Brand", "1", "1d12", "fire", reach=10),
    Attack("Sling", "2", "1d3", range=30),
    Attack("Flask", "2", "5", range=30, shape="blast", feet=5, splash=5, tags=("scatters",)),
)
_FIGURES = {"reactive_strike": True, "shield": 1, "slots": 500, "turn_length": 6}
# These would end the test before it began, or kill on their own.
_NOT_GIVEN = ("dead", "defeated", "dying", "sensor", "stable", "staggered", "warded", "slow")


def tangles(rules=None):
    names = st.just(rules) if rules else st.sampled_from(bundled_names())
    return st.builds(tangle, st.integers(0, 10**6), names)


def tangle(seed, rules):
    """On the turn of creature 1, with nothing waiting."""
    dice = random.Random(seed)
    game = random_game(seed, rules, side=(5, 7), creatures=(4, 6), walls=(0, 3), heights=dice.random() < 0.5)
    for creature in game.scene.creatures:
        arms = ARMS if creature.id == 1 else tuple(dice.sample(ARMS, dice.randint(0, 2)))
        speeds = {"fly": 30} if creature.elevation or dice.random() < 0.2 else {}
        figures = {"hp": 500, "max_hp": 500, "dr": dice.choice((0, 0, 1)), "fields": _FIGURES}
        figures |= {"fields": _FIGURES | {"shield": 0}} if creature.id == 1 else {}  # both hands are for weapons
        game = game.with_creature(creature.but(attacks=arms, speeds=speeds, **figures))
    everyone = game.scene.creatures
    for who in everyone:
        near = [other.id for other in everyone if other is not who and apart(who, other) <= 1]
        tie = dice.choice([key for key in ("grapple", "ride", "mount") if key in game.rules.actions] or [""])
        if near and tie and dice.random() < 0.6:
            game = _tried(game, TakeOffer(who.id, tie, dice.choice(near)))
    game = declined(apply(game, StartFight({c.id: 1 if rules == "gloom" else 40 - c.id for c in everyone})).game)
    for _ in range(4):
        game = game if 1 in ready(game) and _may_act(game) else _tried(game, NextTurn())
    for _ in range(dice.randint(1, 5)):
        who, source = dice.sample([creature.id for creature in everyone], 2)
        name = dice.choice([name for name in game.rules.conditions if name not in _NOT_GIVEN])
        name = dice.choice(
            [name, *(each for each in ("charmed", "feared", "blinded") if each in game.rules.conditions)]
        )
        game = _tried(game, AddCondition((who,), name, source=source))
        game = _tried(game, ChangeGear(source, dice.choice(ARMS).name, dice.choice(("dropped", "broken", "held"))))
    return game


def declined(game):
    while game.scene.pending:
        game = apply(game, AnswerPrompt()).game
    return game


def _may_act(game):
    phase = game.rules.turns.phase(game.scene.fight.phase)
    return phase is None or not phase.interrupts


def _tried(game, command):
    with contextlib.suppress(VttError):
        return declined(apply(game, command).game)
    return game
