"""What the look-ahead says is what really doing it gives."""

import itertools
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.advice.tangles import ARMS, declined, tangles
from vtt.combat.rolls.plans import Plan
from vtt.console.lines import run_line
from vtt.dice.notation import parse
from vtt.dice.rolling import from_faces
from vtt.engine.apply import apply
from vtt.engine.play.actions import AnswerPrompt, SetRolls, TakeOffer
from vtt.engine.play.health import AddCondition
from vtt.engine.play.move import Move
from vtt.errors import VttError
from vtt.model import events
from vtt.model.area import Area
from vtt.model.conditions import causes
from vtt.model.creature import Until
from vtt.model.fight import TableRolls
from vtt.projection.turn.view import forecast, offers
from vtt.session.session import Session
from vtt.tactics.areas.catch import area_ruling
from vtt.tactics.sight.party import visible_ids

seeds = st.integers(0, 10**6)
often = settings(max_examples=settings().max_examples * 3)


def asked(game, line):
    return run_line(Session(game), line).data


def walked(game, square):
    """Where creature 1 ends, how far it goes, and who is asked to react. None if the move is refused."""
    try:
        applied = apply(game, Move((1,), (square,), new_action=True))
    except VttError:
        return None
    told, reactors = list(applied.events), set()
    while pending := applied.game.scene.pending:
        reactors.add(applied.game.scene.creature(pending.prompt.who).name)
        applied = apply(applied.game, AnswerPrompt())
        told += applied.events
    return sum(event.feet for event in told if isinstance(event, events.Moved)), reactors


def in_plain_sight(game):
    """The party moves by what it knows, and `route` tells the GM all."""
    return all(each.name != "invisible" for c in game.scene.creatures for each, _ in causes(game.rules, c))


@often
@given(tangles().filter(in_plain_sight), seeds)
def test_a_move_costs_and_provokes_what_its_route_said(game, seed):
    squares = list(itertools.product(range(game.scene.columns), range(game.scene.rows)))
    for x, y in random.Random(seed).sample(squares, 8):
        said, done = asked(game, f"route Creature 1 {x},{y}"), walked(game, (x, y))
        assert done is None or done == (said["feet"], set(said["provokes"]))


@often
@given(tangles().filter(in_plain_sight), seeds)
def test_one_move_gets_to_the_reachable_squares_and_to_no_others(game, seed):
    said = asked(game, "reachable Creature 1")
    squares = list(itertools.product(range(game.scene.columns), range(game.scene.rows)))
    for square in random.Random(seed).sample(squares, 8):
        done = walked(game, square)
        assert (list(square) in said["squares"]) == (done is not None and done[0] <= said["feet"]) or done == (0, set())


@often
@given(tangles())
def test_the_best_aim_is_allowed_and_catches_whom_it_said(game):
    said = asked(game, "aim Creature 1 blast 5 range 30")
    flask = next((offer for offer in offers(game, 1) if offer.label == "Flask"), None)
    if said["at"] and flask and flask.enabled:
        area = Area("blast", 5, tuple(said["at"]), caster=1)
        assert forecast(game, TakeOffer(1, flask.key, area=area)).why_not == ""
        assert [game.scene.creature(id).name for id in area_ruling(game, area).caught] == said["caught"]


def mean_loss(game, chance=1.0):
    """Of everyone's hit points, over every way that the dice can fall, with every choice declined."""
    pending = game.scene.pending
    if pending is None or chance < 1e-6:
        return chance * sum(c.max_hp - c.hp for c in game.scene.creatures)
    if pending.prompt.options:
        return mean_loss(apply(game, AnswerPrompt(), watched=False).game, chance)
    dice = parse(pending.prompt.dice)
    ways, by_sum = list(itertools.product(*(range(1, sides + 1) for sides in dice.sides))), {}
    sums = Counter(by_sum.setdefault(tuple(sorted(from_faces(dice, faces).kept)), faces) for faces in ways)
    return sum(
        mean_loss(apply(game, AnswerPrompt(faces=faces), watched=False).game, chance * n / len(ways))
        for faces, n in sums.items()
    )


def healed(game):
    everyone = tuple(c.but(hp=c.max_hp) for c in game.scene.creatures)
    return apply(game.with_scene(game.scene.but(creatures=everyone)), SetRolls(TableRolls(True, True))).game


def allowed_attacks(game, weapon, variant=""):
    """At each creature in turn, leaving out those who stand so that a stray shot could hurt another."""
    key = next(offer.key for offer in offers(game, 1) if offer.is_attack).partition(":")[0]
    attacks = (TakeOffer(1, f"{key}:{weapon}", c.id, variant=variant) for c in game.scene.creatures[1:])
    forecasts = ((attack, forecast(game, attack)) for attack in attacks)
    return [(a, odds) for a, odds in forecasts if not odds.why_not and "hits an ally" not in " ".join(odds.lines)]


@pytest.mark.parametrize(
    ("rules", "weapon", "variant"),
    [
        (None, 0, ""),
        (None, 2, ""),
        (None, 3, ""),
        ("skirmish", 1, ""),  # fire explodes
        ("skirmish", 0, "two_weapons"),
        ("gloom", 0, "sweep"),
        ("crawler", 3, ""),  # it scatters
    ],
)
def test_the_expected_damage_is_what_playing_every_roll_gives(rules, weapon, variant):
    tried = []

    @settings(max_examples=max(3, settings().max_examples // 10))
    @given(tangles(rules).map(_with_small_dice if variant else lambda game: game))
    def agrees(game):
        game = healed(game)
        for attack, odds in allowed_attacks(game, weapon, variant)[:1]:
            tried.append(attack)
            assert odds.expected == pytest.approx(mean_loss(apply(game, attack).game), abs=0.01)

    agrees()
    assert tried


_OWN_ENDS = ("needs_source", "until", "ends_if")


def _with_small_dice(game):
    """Several rolls in a row multiply the ways."""
    arms = tuple(weapon.but(damage="2", damage_type="") for weapon in ARMS)
    return game.with_creature(game.scene.creature(1).but(attacks=arms))


@often
@given(tangles(), seeds)
def test_an_area_that_catches_one_creature_does_what_the_single_attack_does(game, seed):
    shot = ARMS[2].but(damage="2d6", damage_type="fire", inflicts="prone")
    game = game.with_creature(game.scene.creature(1).but(attacks=(shot, shot.but(name="Bomb", shape="blast", feet=3))))
    game = game.but(seed=seed)
    singles = {attack.target: attack for attack, _ in allowed_attacks(game, 0)}
    for attack, _ in allowed_attacks(game, 1):
        ruling = area_ruling(game, attack.use(game).area)
        # Where a save can be made against any area, it is not the same attack.
        if ruling.caught == (attack.target,) and attack.target in singles and not _may_evade(game, attack.target):
            if Plan(game, singles[attack.target].use(game)).gate(aimed=True):
                continue  # An area needs no flat check for a target that is hard to see.
            if attack.target not in visible_ids(game):
                continue  # To its user that area is empty, so it can't fumble or run out of shot.
            one, other = (declined(apply(game, each).game) for each in (attack, singles[attack.target]))
            assert _state(one) == _state(other)


def _may_evade(game, who):
    return game.rules.attack.unrolled_save and game.scene.creature(who).has("evading")


def _state(game):
    return [(c.hp, c.at, c.conditions, c.pools, c.fields) for c in game.scene.creatures]


@often
@given(tangles(), seeds)
def test_ending_one_cause_of_a_condition_leaves_the_others(game, seed):
    dice, rules = random.Random(seed), game.rules
    plain = [name for name, rule in rules.conditions.items() if not (rule.on or rule.when or rule.ends_on or rule.gone)]
    name = dice.choice([name for name in plain if not any(getattr(rules.conditions[name], key) for key in _OWN_ENDS)])
    game = apply(game, AddCondition((2,), name, 1, 3, rounds=50)).game
    lasting = {each for each in game.scene.creature(2).conditions if each.name == name and each.source == 3}
    game = declined(apply(game, AddCondition((2,), name, 1, 1, until=Until("round_end"))).game)
    session = Session(game)
    while session.game.scene.fight.round < game.scene.fight.round + 2:
        run_line(session, "force next")
    left = [each for each in session.game.scene.creature(2).conditions if each.name == name]
    assert lasting and any(each.source == 3 for each in left)
    assert not any(each.until == Until("round_end") for each in left)
