"""Random play under every ruleset."""

import contextlib
import random

import msgspec
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tests.sketches import sketch, table
from vtt.engine.apply import apply
from vtt.engine.creatures.roster import AddCreature, RemoveCreatures
from vtt.engine.play import actions, areas, fight, forms, health
from vtt.engine.play.move import Elevate, Move
from vtt.errors import VttError
from vtt.model import abilities
from vtt.model.area import Area
from vtt.model.creature import Attack, Creature, Until
from vtt.model.fight import TableRolls
from vtt.model.game import Game
from vtt.projection.players.turn import public_turn
from vtt.projection.turn.view import forecast, meters, offers, turn_marks, turn_view
from vtt.rulesets.loading import bundled_names
from vtt.storage.validation import validate
from vtt.turns.fighters import fighters, sits_out
from vtt.turns.queries import move_bands, next_turn_feet, ready

GRID = "Ab.~.. B.c=.. Nd..#. ...HH. e..HH."
ARMS = (
    Attack("Sword", "4", "1d8", "slashing", tags=("light",)),
    Attack("Brand", "2", "2d12", "fire"),
    Attack("Bow", "3", "1d10", "lightning", range=20, tags=("firearm",)),
    Attack("Bomb", "3", "2d4", "poison", range=30, shape="blast", feet=5, splash=5, tags=("scatters",)),
)


def arena(rules):
    game = sketch(GRID, rules, N={"side": "npc"}, e={"hidden": True}, **{who: {"hp": 25} for who in "ABbc"})
    for who in "Abc":
        game = game.with_creature(game.who(who).but(attacks=ARMS, fields={"reactive_strike": True}))
    return game


def any_command(game, dice):
    """Mostly what a GM would do next, and sometimes anything at all."""
    rules, ids = game.rules, [creature.id for creature in game.scene.creatures] or [99]
    pick = dice.choice
    who = pick(ready(game) or ids) if dice.random() < 0.75 else pick(ids)
    other, square = pick(ids), (dice.randrange(6), dice.randrange(5))
    area = pick([Area("blast", 10, square, splash=5), Area("burst", 5, caster=who)])
    kind = pick(["", *rules.damage.types])
    hazard = abilities.hazard("2d6", kind, pick(["", *rules.saves]), 12)
    if game.scene.pending and dice.random() < 0.7:
        return actions.AnswerPrompt(pick([o.key for o in game.scene.pending.prompt.options] or [""]))
    if game.scene.fight is None and dice.random() < 0.7:
        return fight.StartFight(surprised=pick([(), (other,)]))
    if who in ids and game.scene.creatures and dice.random() < 0.45:
        offer = pick(offers(game, who))
        return actions.TakeOffer(
            who,
            offer.key,
            other if offer.target in ("creature", "area") else None,
            square=square if offer.target == "square" else None,
            number=dice.randint(1, 5),
            variant=pick(["", *(variant.key for variant in offer.variants)]),
            turns=pick([0] * 9 + [2]),
        )
    usual = [
        Move((who,), (square,), new_action=True),
        Move((who,), (game.scene.creatures[0].at, square)) if game.scene.creatures else None,
        fight.NextTurn(),
        fight.NextTurn(),
    ]
    rare = [
        fight.NextTurn(other),
        Move((who, other), (square,)),
        Elevate(who, pick([0, 10, 20])),
        health.Damage((other,), pick([3, 12, "3d6"]), kind),
        health.Heal((other,), 8),
        health.GiveTempHp((other,), 4),
        health.AddCondition((who,), pick([*rules.conditions]), pick([0, 2]), other, pick([0, 1])),
        health.AddCondition((other,), "marked", until=Until("turn_end", who)),
        health.RemoveCondition((who,), pick([*rules.conditions])),
        fight.SetInitiative(other, dice.randint(1, 20)),
        fight.Reorder(who, other),
        fight.Group((who, other)),
        fight.LeaveFight((who,)),
        fight.JoinFight((other,)),
        fight.Conflict((who, other)),
        fight.AdjustPool(who, pick([*rules.pools]), pick([-9, 1])),
        RemoveCreatures((who,)),
        AddCreature(Creature(0, "Wolf", attacks=ARMS), square),
        areas.ResolveArea(area, hazard),
        areas.PlaceArea(area, hazard=hazard, rounds=2, owner=who),
        areas.MoveArea(1, square),
        forms.SetSummoner(other, who),
        forms.ShiftShape(who, Creature(0, "Bear", size="large")),
        actions.SetRolls(TableRolls(dice.random() < 0.5, dice.random() < 0.3, True)),
        pick([fight.EndFight(), actions.RollDice("2d6", who)]),
    ]
    return pick([command for command in pick([usual, rare]) if command])


class AnyFight(RuleBasedStateMachine):
    rules_name = "skirmish"

    @initialize(seed=st.integers(0, 10**6))
    def begin(self, seed):
        self.game = arena(self.rules_name).but(seed=seed)

    @rule(seed=st.integers(0, 10**9))
    def play(self, seed):
        dice = random.Random(f"{seed} {len(self.game.log)} {self.game.seed}")
        for _ in range(4):
            command = any_command(self.game, dice)
            with contextlib.suppress(VttError):
                if isinstance(command, actions.TakeOffer) and (odds := forecast(self.game, command)):
                    assert -1e-9 <= odds.chance <= 1 + 1e-9
                self.game = apply(self.game, command, force=dice.random() < 0.25).game

    @invariant()
    def no_pool_is_negative(self):
        scene = self.game.scene
        pools = [creature.pools for creature in scene.creatures] + [scene.fight.shared if scene.fight else {}]
        assert all(points >= 0 for pool in pools for points in pool.values())
        assert all(0 <= creature.hp <= creature.max_hp for creature in scene.creatures)

    @invariant()
    def it_saves_and_loads_at_any_moment(self):
        scenes = msgspec.json.decode(msgspec.json.encode(self.game.scenes), type=Game.__annotations__["scenes"])
        assert scenes == self.game.scenes

    @invariant()
    def it_can_be_shown(self):
        game, ids = self.game, {creature.id: creature.name for creature in self.game.scene.creatures}
        assert {slot.id for slot in turn_view(game).slots} <= ids.keys()
        assert all(slot.meters == meters(game, game.scene.creature(slot.id)) for slot in turn_view(game).slots)
        hash(public_turn(game, ids))
        turn_marks(game, ids)
        for id in ready(game)[:1]:
            assert all(feet > 0 for _, feet in move_bands(game, game.scene.creature(id)))
            assert next_turn_feet(game, game.scene.creature(id)) >= 0

    def teardown(self):
        """No turn is stuck: Next alone reaches a later round."""
        validate(self.game)
        game = apply(self.game, actions.SetRolls(TableRolls())).game
        if game.scene.fight and fighters(game):
            goal = game.scene.fight.round + 2
            for _ in range(4 * len(fighters(game)) + 16):
                game = apply(game, fight.NextTurn(), force=True).game
                able = [c for c in fighters(game) if not sits_out(game, c)]
                assert ready(game) or game.scene.pending or not able or game.rules.turns.phases or game.scene.fight.done
                if game.scene.fight.round >= goal:
                    return
            raise AssertionError("The round never ended.")


@pytest.mark.parametrize("name", bundled_names())
def test_random_commands_never_crash_overdraw_a_pool_or_jam_the_turn(name):
    machine = type("Fight", (AnyFight,), {"rules_name": name})
    run_state_machine_as_test(
        machine, settings=settings(max_examples=settings().max_examples // 10, stateful_step_count=25)
    )


def test_play_does_not_stop_at_a_fallen_summoner_for_the_sake_of_its_summon():
    say = table("AB.sc", "pf2e", s={"side": "npc"})
    say("summon s B", "start A=20 B=10 s=9 c=1", "damage B 10", "next")
    assert ready(say.session.game) == (say.session.game.who("c").id,)
