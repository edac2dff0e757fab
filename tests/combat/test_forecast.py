"""The forecast against every way that the dice can fall."""

import itertools

import pytest

from tests.fights import Fight, arms
from vtt.dice.notation import parse
from vtt.engine.apply import apply
from vtt.engine.play.actions import AnswerPrompt, SetRolls, TakeOffer
from vtt.model.fight import TableRolls
from vtt.projection.turn.view import forecast, offers

DAGGER = {"attacks": arms(("Dagger", "1d4+1", {"bonus": "3", "damage_type": "cut"}))}
SLING = {"attacks": arms(("Sling", "1d3", {"range": 30}))}


def mean_loss(game, target):
    """Plays out every face of every roll that is asked for, and declines every choice."""
    pending = game.scene.pending
    if pending is None:
        return target.hp - game.scene.creature(target.id).hp
    if pending.prompt.options:
        return mean_loss(apply(game, AnswerPrompt()).game, target)
    dice = parse(pending.prompt.dice)
    ways = [
        tuple(sorted(faces))
        for faces in itertools.product(*(range(1, t.faces + 1) for t in dice.terms for _ in range(t.count)))
    ]
    if dice.terms[0].keep and dice.count == 2:  # only the kept face matters, so one way of getting it stands for all
        ways = [(faces[dice.terms[0].keep > 0],) * 2 for faces in ways]
    return sum(
        ways.count(faces) * mean_loss(apply(game, AnswerPrompt(faces=faces)).game, target) for faces in set(ways)
    ) / len(ways)


@pytest.mark.parametrize(
    ("rules", "grid", "attacker", "target", "lines"),
    [
        ("skirmish", "AbB", DAGGER, {"dr": 3}, []),
        ("skirmish", "A.bB", SLING, {"crit_immune": True}, []),
        ("crawler", "Ab", DAGGER, {"slots": 20, "vulnerable": ["cut"]}, ["condition A called play 3"]),
        ("scribe", "A=b", SLING | {"mind": 2}, {}, []),
        ("frames", "Ab", DAGGER, {"resist": ["cut"]}, []),
        ("gloom", "Ab", DAGGER, {"dr": 2}, []),
        ("dnd5e", "Ab", SLING, {"conditions": ["paralyzed"], "ac": 19}, []),
        ("pf2e", "AbB", DAGGER, {"ac": 9}, []),
    ],
)
def test_expected_damage_is_what_playing_every_roll_gives(rules, grid, attacker, target, lines):
    fight = Fight(grid, rules, A=attacker, b={"hp": 40, **target})
    fight("turn", *lines)
    game = apply(fight.game, SetRolls(TableRolls(True, True))).game
    attack = TakeOffer(1, offers(game, 1)[0].key, game.who("b").id)
    assert forecast(game, attack).expected == pytest.approx(mean_loss(apply(game, attack).game, game.who("b")))


def test_a_mobs_chance_is_that_of_the_evade_failing():
    fight = Fight("Ab", "crawler", A={"dex_mod": 2})
    assert fight("odds b A")["chance"] == 1
    assert fight("condition A evading", "odds b A")["chance"] == pytest.approx(8 / 20)


def test_a_contest_counts_both_dice():
    game = Fight("Ab").game
    assert forecast(game, TakeOffer(1, "grapple", 2)).chance == pytest.approx(190 / 400)


def test_the_gm_can_switch_any_modifier_and_the_roll_obeys():
    fight = Fight("AbB")
    assert fight("odds A b")["chance"] == pytest.approx(1 - 0.45**2)
    assert fight("odds A b off flanking on cover")["chance"] == pytest.approx(0.35)
    fight("attack A b off flanking on cover dice 13")
    assert "13 against 14, miss" in fight.log and "Flanking: switched off by the GM" in fight.log


def test_each_modifier_that_applies_says_why_and_comes_first():
    first, *others = forecast(Fight("AbB").game, TakeOffer(1, "attack", 2)).modifiers
    assert (first.label, first.effect, first.source, first.on) == (
        "Flanking",
        "advantage",
        "With B on the far side.",
        True,
    )
    assert others and not any(other.on or other.source for other in others)


def test_an_attack_with_mistyped_dice_is_listed_with_its_fault():
    game = Fight("Ab").game
    broken = game.who("A").but(attacks=(Fight("A", A=SLING).game.who("A").attacks[0].but(damage="2d6 +"),))
    assert "not dice notation" in offers(game.with_creature(broken), 1)[0].why_not
