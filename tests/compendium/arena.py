"""A small fight in which any ability can be tried: `a` uses it, on `B` beside it or on its ally `c`."""

from tests.sketches import sketch
from vtt.advice.areas import starts_from_user, unaimed
from vtt.advice.choices import candidates, is_passive, offer_key
from vtt.combat.rolls.plans import Plan
from vtt.engine.apply import apply
from vtt.engine.command import Command
from vtt.engine.play.actions import AnswerPrompt, TakeOffer
from vtt.engine.play.fight import NextTurn, StartFight
from vtt.engine.play.health import Damage
from vtt.model.abilities import abilities_of, follow_ups_of
from vtt.model.tasks import Perform, Use
from vtt.resolution.reactions import as_aimed
from vtt.resolution.runner import playing

GRID = " ".join(["....aB......", *["............"] * 8, "....c......."])
_SURE_TO_FAIL = {f"{key}_save": -30 for key in ("str", "dex", "con", "int", "wis", "cha")}
_CLUB = [{"name": "Club", "bonus": 40, "damage": "1d4", "damage_type": "bludgeoning"}]
CASTER = {"level": 20, "hp": 200, "spell_mod": 5, "spell_slots": [4] * 9, "attacks": _CLUB}


def arena(user):
    """On the turn of `a`, whose table is `user`. All three are hurt, and `B` is sure to be hit and to fail."""
    victim = {"hp": 900, "max_hp": 999, "ac": -30, "attacks": _CLUB, **_SURE_TO_FAIL}
    game = sketch(GRID, "dnd5e", a=user, B=victim, c={"hp": 20, "max_hp": 99})
    a, b, c = game.scene.creatures
    game = game.with_creature(a.but(at=(5 - a.span, 0), hp=max(1, a.hp - 1))).with_creature(c.but(at=(4, a.span)))
    return settled(game, StartFight({a.id: 30, b.id: 20, c.id: 10}))


def settled(game, command):
    """Overruling any refusal, and taking every offer of a reaction."""
    game = apply(game, command, force=True).game
    for _ in range(100):
        if (pending := game.scene.pending) is None:
            return game
        game = apply(game, AnswerPrompt(pending.prompt.options[0].key), force=True).game
    raise AssertionError(f"It goes on asking: {game.scene.pending.prompt.text}")


class _SetOff(Command, frozen=True):
    use: Use

    def run(self, draft):
        with playing(draft) as play:
            play.then(Perform(as_aimed(Plan(draft.game, self.use))))


def ways_to_use(game, who, keys):
    """A command for each of these abilities of its own, with each weapon and each variant."""
    user, triggers = (
        game.scene.creature(who),
        {each.trigger for each in abilities_of(game.rules, game.scene.creature(who)).values()},
    )
    other = 2 if who != 2 else 1
    for use in (use for trigger in sorted(triggers, key=str) for use in candidates(game, user, trigger, other)):
        plan = Plan(game, use)
        ability = plan.ability
        if use.action not in keys or is_passive(ability):
            continue
        for variant in ability.variants if ability.choose else ("", *ability.variants):
            if ability.trigger:
                yield _SetOff(use.but(variant=variant))
                continue
            offer = TakeOffer(
                who, offer_key(use), variant=variant, number=int("number" in (ability.target, ability.takes))
            )
            if area := unaimed(plan):
                aim = game.scene.creature(other).centre
                toward = aim if starts_from_user(ability) else (9.5, 0.5) if area.shape == "line" else None
                yield offer.but(area=area.but(at=None if starts_from_user(ability) else aim, toward=toward))
            elif ability.target == "square":
                yield offer.but(square=(7, 4))
            else:
                yield offer.but(target=other if plan.is_attack or ability.target == "creature" else None)


def played_out(game):
    """With everything that its conditions let anyone do, a blow each way, and two rounds for the timers and saves."""
    for creature in game.scene.creatures:
        for command in ways_to_use(game, creature.id, follow_ups_of(creature)):
            settled(game, command)
    for command in (TakeOffer(2, "attack", 1), TakeOffer(1, "attack", 2), Damage((2,), 1), *[NextTurn()] * 6):
        if {1, 2} <= {creature.id for creature in game.scene.creatures}:
            game = settled(game, command)
    return game
