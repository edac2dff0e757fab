"""Taking an offer, answering a prompt, and rolling dice."""

from vtt.advice.areas import area_at, unaimed
from vtt.advice.choices import new_use, uses_of
from vtt.combat.play import Play, dice_typed
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.telling import is_open
from vtt.combat.rolls.victims import most_targets
from vtt.dice.notation import parse
from vtt.dice.rolling import Roll, from_faces
from vtt.engine.command import Command
from vtt.engine.play.areas import check_area
from vtt.engine.play.fight import fight_of
from vtt.engine.play.move import Move
from vtt.errors import BadLine, Refusal
from vtt.geometry.squares import Square
from vtt.model.abilities import ability_of, is_own
from vtt.model.area import Area
from vtt.model.conditions import causes
from vtt.model.creature import Creature
from vtt.model.draft import Draft
from vtt.model.fight import TableRolls
from vtt.model.game import Game
from vtt.model.gear import is_melee, weapons_of
from vtt.model.record import find
from vtt.model.stats import NOBODY, formula
from vtt.model.story import OpenRoll
from vtt.model.tasks import Prompt, Reply, Use
from vtt.resolution.acting import take
from vtt.resolution.movement.forced import away_from
from vtt.resolution.runner import answer, need_quiet, playing, take_the_floor
from vtt.rules.abilities import Ability
from vtt.rules.effects import Do
from vtt.tactics.wording import counted

_MOST_NUMBER = 10_000


class TakeOffer(Command, frozen=True):
    who: int
    key: str  # an ability's, followed for one made with a weapon by a colon and that weapon's place
    target: int | None = None
    area: Area | None = None
    square: Square | None = None
    text: str = ""
    number: int = 0
    variant: str = ""
    switches: dict[str, bool] = {}
    turns: int = 0  # a slow action takes effect at the end of this many turns, counting this one
    dice: tuple[int, ...] = ()
    tier: int = 0  # to use it at a higher one than its own
    other_weapons: tuple[int, ...] = ()  # where it strikes with several, by their places; by default the likest
    other_targets: tuple[int, ...] = ()  # of those, if not the same

    @property
    def label(self) -> str:
        return self.key.partition(":")[0].replace("_", " ")

    def use(self, game: Game) -> Use:
        name, creature = self.key.partition(":")[0], game.scene.creature(self.who)
        ability = ability_of(game.rules, creature, name)
        if self.variant and self.variant not in ability.variants:
            raise Refusal(f"{ability.label} has no variant called {self.variant}.")
        target = _sole_source(game, creature, ability) if self.target is None else game.scene.creature(self.target)
        weapon, others = self._weapon(game, creature, ability), self.other_weapons
        use = new_use(game, creature, name, weapon, target.id if target else None)
        use = use.but(
            square=self.square,
            text=self.text,
            number=self.number,
            variant=self.variant or use.variant,
            switches=self.switches,
            tier=self.tier or use.tier,
            weapons=(weapon, *others) if others and weapon is not None else (),
            targets=tuple(game.scene.creature(id).id for id in self.other_targets),
        )
        plan = Plan(game, use)
        unknown = self.switches.keys() - game.rules.modifiers.keys()
        if unknown := unknown and unknown - {modifier.key for modifier in plan.tally.modifiers}:
            raise Refusal(f"These rules have no modifier called {min(unknown)}.")
        if self.area is None:
            return use.but(area=area_at(plan, target))
        sized = unaimed(plan) or self.area
        return use.but(area=self.area.but(caster=self.who, feet=sized.feet, width=sized.width, high=sized.high))

    def _weapon(self, game: Game, creature: Creature, ability: Ability) -> int | None:
        place, weapons = self.key.partition(":")[2], weapons_of(game.rules, creature)
        if not place and (offered := uses_of(game, creature, self.key.partition(":")[0], self.target)):
            return offered[0].weapon
        for index, weapon in enumerate(weapons if ability.needs_weapon else ()):
            if place == str(index) and (
                weapon.melee_too or ability.attack in ("any", "melee" if is_melee(weapon) else "ranged")
            ):
                return index
        raise Refusal(f"{creature.name} has no such attack to use for {ability.label}.")

    def as_move(self, game: Game) -> Move | None:
        """Forcing a way past a creature is a move through it."""
        if self.key.partition(":")[0] != game.rules.grid.passing.force_action or self.target is None:
            return None
        mover, other = game.scene.creature(self.who), game.scene.creature(self.target)
        return Move((self.who,), (other.at, self.square or _beyond(mover, other)), dice=self.dice)

    def run(self, draft: Draft) -> None:
        plan = Plan(draft.game, self.use(draft.game))
        ability = plan.ability
        self._check(draft, plan)
        if move := self.as_move(draft.game):
            move.run(draft)
            return
        if ability.timing != "gm":
            need_quiet(draft)
            delays = any(isinstance(effect, Do) and effect.do == "delay" for effect in ability.effects)
            if not (delays or ability.is_reaction or take_the_floor(draft, self.who)):
                return
        with playing(draft, self.dice) as play:
            take(play, self.use(draft.game), self.turns)
        fight = draft.scene.fight
        waiting = (*fight.declared, *(under.use for under in fight.underway)) if fight else ()
        if play.real_dice.fresh and any(use.who == self.who for use in waiting):
            raise Refusal("Nothing is rolled for that yet. Give the dice with the line that rolls them, such as next.")

    def _check(self, draft: Draft, plan: Plan) -> None:
        use, ability, word = plan.use, plan.ability, plan.rules.tier_name
        if not all(0 <= number <= _MOST_NUMBER for number in (self.number, self.turns, self.tier)):
            raise Refusal(f"That takes a number from 0 to {_MOST_NUMBER}.")
        if self.turns:
            fight_of(draft)
        if use.area:
            check_area(draft, use.area)
        if self.square and not draft.scene.holds(self.square):
            raise Refusal("That is off the map.")
        if self.tier and not 0 < ability.tier <= self.tier:
            raise Refusal(
                f"{ability.label} {f'starts at {word} {ability.tier}' if ability.tier else f'has no {word}s'}."
            )
        if len(self.other_weapons) >= max(1, plan.variant.weapons):
            raise Refusal(f"{plan.label} doesn't strike with so many weapons.")
        if len(self.other_targets) >= most_targets(plan):
            raise Refusal(f"{plan.label} has {counted(most_targets(plan), 'target')} at most.")
        if ability.targets and len({use.target, *use.targets}) <= len(use.targets):
            raise Refusal(f"{plan.label} takes each creature once.")
        aimed = plan.is_attack or ability.area or (ability.target == "creature" and not ability.optional)
        if aimed and use.target is None and use.area is None:
            raise Refusal(f"{plan.label if ability.area else ability.label} needs a target.")
        if (
            not aimed
            and ability.target == "none"
            and self.target not in (None, self.who)
            and is_own(plan.who, use.action)
        ):
            raise Refusal(f"{ability.label} takes no target.")
        if ability.target == "square" and not ability.optional and self.square is None and use.area is None:
            raise Refusal(f"{ability.label} needs a square.")
        counts = not ability.optional if ability.target == "number" else ability.ask and ability.takes == "number"
        if counts and not self.number:
            raise Refusal(f"{ability.label} needs a number: {ability.ask}")


def _sole_source(game: Game, creature: Creature, ability: Ability) -> Creature | None:
    """A way out of a condition, such as Escape, needs no target where only one creature causes it."""
    sources = {c.source for c, _ in causes(game.rules, creature) if f"self:{c.name}" in ability.shown_if}
    return find(game.scene.creatures, sources.pop()) if len(sources) == 1 and ability.target == "creature" else None


def _beyond(mover: Creature, other: Creature) -> Square:
    """The place on the far side of another's space."""
    (dx, dy), (x, y) = away_from(mover.centre, other.centre), other.at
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
