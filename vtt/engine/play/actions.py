"""Taking an offer, answering a prompt, and rolling dice."""

from vtt.combat.play import Play, dice_typed
from vtt.combat.rolls.plans import action_of
from vtt.combat.rolls.telling import is_open
from vtt.dice.notation import parse
from vtt.dice.rolling import Roll, from_faces
from vtt.engine.command import Command
from vtt.engine.play.areas import check_area
from vtt.engine.play.fight import fight_of
from vtt.engine.play.move import Move
from vtt.errors import BadLine, Refusal
from vtt.geometry.squares import Square
from vtt.model.area import Area
from vtt.model.creature import Creature
from vtt.model.draft import Draft
from vtt.model.fight import OpenRoll, TableRolls
from vtt.model.game import Game
from vtt.model.stats import NOBODY, formula
from vtt.model.tasks import Deed, Prompt, Reply
from vtt.model.traits import attacks_of
from vtt.resolution.acting import take
from vtt.resolution.allowed import weapons_for
from vtt.resolution.movement.forced import away_from
from vtt.resolution.runner import answer, need_quiet, playing, take_the_floor
from vtt.rules.actions import ActionRule
from vtt.turns.order import on_turn

_MOST_NUMBER = 10_000


class TakeOffer(Command, frozen=True):
    who: int
    key: str  # an action's, followed for an attack by a colon and its place in the stat block
    target: int | None = None
    area: Area | None = None
    square: Square | None = None
    text: str = ""
    number: int = 0
    variant: str = ""
    switches: dict[str, bool] = {}
    turns: int = 0  # a slow action takes effect at the end of this many turns, counting this one
    dice: tuple[int, ...] = ()

    @property
    def label(self) -> str:
        return self.key.partition(":")[0].replace("_", " ")

    def deed(self, game: Game) -> Deed:
        name, _, place = self.key.partition(":")
        creature, action = game.scene.creature(self.who), action_of(game.rules, name)
        weapon = next((w for w in weapons_for(game, creature, action) if place in ("", str(w))), -1)
        if weapon == -1:
            raise Refusal(f"{creature.name} has no such attack to use for {action.label}.")
        if self.variant and self.variant not in action.variants:
            raise Refusal(f"{action.label} has no variant called {self.variant}.")
        if unknown := self.switches.keys() - game.rules.modifiers.keys():
            raise Refusal(f"These rules have no modifier called {min(unknown)}.")
        target = None if self.target is None else game.scene.creature(self.target).id
        earlier = creature.so_far.attacks if self.who in on_turn(game) and not action.trigger else 0
        area = self.area and self.area.but(caster=self.who)
        attack = None if weapon is None else attacks_of(game.rules, creature)[weapon]
        if attack and attack.shape and area is None and target is not None:
            spot = game.scene.creature(target).centre
            at, toward = (spot, None) if attack.range and attack.shape in ("blast", "cube") else (None, spot)
            area = Area(attack.shape, attack.feet, at, self.who, toward, attack.splash)
        elif attack and attack.shape == "burst" and area is None:
            area = Area("burst", attack.feet, caster=self.who, splash=attack.splash)
        return Deed(
            self.who,
            name,
            weapon,
            target,
            area,
            self.square,
            self.text,
            self.number,
            self.variant,
            self.switches,
            earlier,
        )

    def as_move(self, game: Game) -> Move | None:
        """Forcing a way past a creature is a move through it."""
        if self.key.partition(":")[0] != game.rules.grid.passing.force_action or self.target is None:
            return None
        mover, other = game.scene.creature(self.who), game.scene.creature(self.target)
        return Move((self.who,), (other.at, self.square or _beyond(mover, other)), dice=self.dice)

    def run(self, draft: Draft) -> None:
        deed = self.deed(draft.game)
        action = draft.rules.actions[deed.action]
        self._check(draft, deed, action)
        if move := self.as_move(draft.game):
            move.run(draft)
            return
        if not action.bookkeeping:
            need_quiet(draft)
            delays = any(effect.do == "delay" for effect in action.effects)
            if not (delays or action.trigger or action.any_time or take_the_floor(draft, self.who)):
                return
        with playing(draft, self.dice) as play:
            take(play, self.deed(draft.game), self.turns)
        if self.dice and len(play.typed) == len(self.dice) and draft.scene.pending is None:
            raise Refusal("Nothing is rolled for that yet. Give the dice with the line that rolls them, such as next.")

    def _check(self, draft: Draft, deed: Deed, action: ActionRule) -> None:
        if not (0 <= self.number <= _MOST_NUMBER and 0 <= self.turns <= _MOST_NUMBER):
            raise Refusal(f"That takes a number from 0 to {_MOST_NUMBER}.")
        if self.turns:
            fight_of(draft)
        if deed.area:
            check_area(draft, deed.area)
        if self.square and not draft.scene.holds(self.square):
            raise Refusal("That is off the map.")
        if (action.attack or action.target == "creature") and deed.target is None and deed.area is None:
            raise Refusal(f"{action.label} needs a target.")
        if action.target == "square" and self.square is None and deed.area is None:
            raise Refusal(f"{action.label} needs a square.")
        if action.target == "number" and not self.number:
            raise Refusal(f"{action.label} needs a number: {action.ask}")


def _beyond(mover: Creature, other: Creature) -> Square:
    """The place on the far side of another's space."""
    (dx, dy), (x, y) = away_from(mover, other), other.at
    offsets = {1: other.span, -1: -mover.span}
    return x + offsets[dx] if dx else mover.at[0], y + offsets[dy] if dy else mover.at[1]


class AnswerPrompt(Command, frozen=True):
    """An option; or each face of real dice, their sum, or the total. With nothing, it declines or rolls."""

    option: str = ""
    faces: tuple[int, ...] = ()
    total: int | None = None
    dice: tuple[int, ...] = ()  # for the rolls that follow

    @property
    def label(self) -> str:
        return "the reaction" if self.option else "the roll" if self.faces or self.total is not None else "the answer"

    def run(self, draft: Draft) -> None:
        if draft.scene.pending is None:
            raise Refusal("Nothing is waiting for an answer.")
        prompt = draft.scene.pending.prompt
        keys = [option.key for option in prompt.options]
        if keys and (self.faces or self.total is not None or self.option not in ("", *keys)):
            raise Refusal(f"The answer is one of {', '.join(keys)}.")
        if not keys and self.option:
            raise Refusal(f"This waits for a roll of {prompt.dice}.")
        if abs(self.total or 0) > _MOST_NUMBER * 100:
            raise Refusal(f"{self.total} is too large a total.")
        if self.faces:
            _check_faces(prompt, self.faces)
        answer(draft, Reply(self.option or keys[-1]) if keys else Reply("", self.faces, self.total), self.dice)


def _check_faces(prompt: Prompt, faces: tuple[int, ...]) -> None:
    try:
        from_faces(dice_typed(parse(prompt.public_dice or prompt.dice), parse(prompt.dice), faces), faces)
    except BadLine as error:
        raise BadLine(f"{error} Type ={faces[0]} for a total." if len(faces) == 1 else str(error)) from error


class RollDice(Command, frozen=True):
    """`who` gives meaning to the stats that the dice name."""

    text: str
    who: int | None = None
    secret: bool = False
    dice: tuple[int, ...] = ()

    def result(self, draft: Draft) -> Roll:
        dice = formula(draft.rules, NOBODY if self.who is None else draft.creature(self.who), self.text or "?")
        return Play(draft, self.dice, unattended=True).roll("free", self.who, dice, "Roll", secret=True)

    def run(self, draft: Draft) -> None:
        roller = NOBODY if self.who is None else draft.creature(self.who)
        rolled, play = self.result(draft), Play(draft)
        lead = "Rolled" if self.who is None else f"{roller.name} rolls"
        play.say(f"{lead} {rolled}{' (secret)' if self.secret else ''}.", secret=self.secret)
        if not self.secret and (self.who is None or is_open(draft.game, roller)):
            play.show_rolls(OpenRoll(self.who, f"Roll: {rolled}"))


class SetRolls(Command, frozen=True):
    rolls: TableRolls

    def run(self, draft: Draft) -> None:
        draft.change_game(rolls=self.rolls)
