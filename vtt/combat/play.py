"""A draft while tasks run on it: the dice, the questions to the table, and what follows next."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import islice
from typing import Any

from vtt.combat.real_dice import RealDice
from vtt.combat.rolls.telling import Expected, expected_dice, is_open, told, with_secrets
from vtt.combat.wording import sentence
from vtt.dice.notation import Dice
from vtt.dice.rolling import Roll, from_faces, from_total, roll
from vtt.errors import Refusal
from vtt.model.creature import Creature
from vtt.model.draft import Draft
from vtt.model.events import Happened
from vtt.model.fight import Fight
from vtt.model.floors import everyone
from vtt.model.game import Game
from vtt.model.log import LogEntry
from vtt.model.record import find
from vtt.model.story import OpenRoll
from vtt.model.tasks import AnyTask, Apply, Option, Prompt, Reply, Use, Waiting
from vtt.rules.effects import AnyEffect
from vtt.rules.ruleset import Ruleset
from vtt.tactics.sight.party import visible_ids

_ROLLS_KEPT = 12


class Wait(Exception):
    """The task needs an answer. It is taken back, and runs again from its start once the answer is in."""

    def __init__(self, prompt: Prompt, depth: int) -> None:
        self.prompt, self.depth = prompt, depth


class Vanished(Refusal):
    """A task names a creature that has left the map, so it is dropped."""


class Play:
    def __init__(self, draft: Draft, typed: Sequence[int] = (), *, unattended: bool = False) -> None:
        self.draft = draft
        self.real_dice = RealDice(typed, draft.scene.pending.typed if draft.scene.pending else ())
        self.depth = 0  # how many reactions the running task is inside
        self.unattended = unattended  # decline every choice and make every roll
        self.screened = False
        self.replies: dict[str, Reply] = {}  # to the running task
        self.following: list[Waiting] = []
        self.untold: list[Callable[[], OpenRoll | None]] = []  # rolls that the players may yet be shown
        self.began_round = False
        self.floor = draft.game.current  # where the GM is left once the tasks have run
        self.between_turns = draft.scene.pending is not None and draft.scene.pending.between_turns

    @property
    def game(self) -> Game:
        return self.draft.game

    @property
    def rules(self) -> Ruleset:
        return self.draft.game.rules

    @property
    def fight(self) -> Fight:
        fight = self.draft.game.scene.fight
        if fight is None:
            raise Vanished("No fight is under way. Start one first.")
        return fight

    def creature(self, id: int | None) -> Creature:
        creature = find(self.draft.game.scene.creatures, id)
        if creature is None:
            raise Vanished("That creature is not on this map.")
        return creature

    def present(self, ids: Iterable[int | None]) -> list[Creature]:
        creatures = self.draft.game.scene.creatures
        return [creature for id in ids if (creature := find(creatures, id))]

    def anyone(self, id: int | None) -> Creature:
        """On any floor of the fight."""
        return find(everyone(self.game), id) or self.creature(id)

    def anywhere(self, ids: Iterable[int | None]) -> list[Creature]:
        creatures = everyone(self.game)
        return [creature for id in ids if (creature := find(creatures, id))]

    def change(self, id: int, /, **changes: Any) -> Creature:
        creature = self.creature(id)
        if all(getattr(creature, name) == value for name, value in changes.items()):
            return creature
        return self.draft.change_creature(id, **changes)

    def change_fight(self, **changes: Any) -> None:
        self.draft.change_scene(fight=self.fight.but(**changes))

    def then(self, *tasks: AnyTask) -> None:
        """These run in order once the present task is over, ahead of whatever was already waiting."""
        self.following += [Waiting(task, depth=self.depth) for task in tasks]

    def then_apply(self, effects: Iterable[AnyEffect], use: Use) -> None:
        self.then(*(Apply(effect, use) for effect in effects))

    @contextmanager
    def reacting(self) -> Iterator[None]:
        """What is rolled or queued in here is a reaction's, and leaves alone the dice typed for what it answers."""
        self.depth += 1
        self.real_dice.answer_at(self.depth)
        try:
            yield
        finally:
            self.depth -= 1

    @contextmanager
    def behind_the_screen(self, on: bool = True) -> Iterator[None]:
        """For what the party mustn't know is happening: they are asked nothing, and shown no roll."""
        was, self.screened = self.screened, self.screened or on
        try:
            yield
        finally:
            self.screened = was

    def tell(self, event: Happened, why: Iterable[str] = ()) -> None:
        """Record it, and log it. `triggers.emit` also tells those who listen for it."""
        self.draft.record(event)
        if said := sentence(self.game, event):
            self.say(said.text, why, secret=said.secret)

    def say(self, text: str, why: Iterable[str] = (), *, secret: bool = False) -> None:
        reasons = tuple(why)
        secret = secret or self.draft.census.names_someone_hidden(" ".join((text, *reasons)))
        self.draft.say(text, reasons, secret=secret)

    def sum_up(self, since: int, text: str) -> None:
        """One entry in place of all those among the draft's events from `since` on, which become its reasons."""
        draft = self.draft
        entries = [event for event in draft.events[since:] if isinstance(event, LogEntry)]
        draft.events[since:] = [event for event in draft.events[since:] if not isinstance(event, LogEntry)]
        why = (line for entry in entries for line in (entry.text, *entry.why))
        self.say(text, why, secret=any(entry.secret for entry in entries))

    def ask(
        self,
        key: str,
        who: int,
        text: str,
        options: Sequence[Option],
        why: Iterable[str] = (),
        *,
        passing: bool = False,
    ) -> str:
        """The key of the option chosen. The last one is for declining."""
        reply = self.replies.get(key)
        if reply is not None and any(option.key == reply.option for option in options):
            return reply.option
        if self.unattended or (self.screened and any(c.side == "party" for c in self.present([who]))):
            return options[-1].key
        raise Wait(Prompt(key, who, text, tuple(why), tuple(options), passing=passing), self.depth)

    def roll(
        self,
        key: str,
        who: int | None,
        dice: Dice,
        label: str,
        why: Iterable[str] = (),
        *,
        secret: bool = False,
        about: str = "",
        purpose: str = "",
        expected: Expected | None = None,
    ) -> Roll:
        """`key` tells it from the task's other rolls. `label` names no creature, since the players may see it.

        Dice that anything but the roller's own stat block bears on come with `expected`.
        """
        if not dice.terms:
            return Roll(dice, (), dice.constant)
        roller = find(self.draft.game.scene.creatures, who)
        party = roller is not None and roller.side == "party"
        game = self.game
        public = cache(lambda: expected_dice(game, roller, expected) if expected else dice)
        key = f"{key} {dice}"
        if key not in self.replies and (faces := self.real_dice.take(dice.count, self.depth)):
            self.replies[key] = Reply(faces=faces)
        by_hand = (self.game.rolls.players_roll and not self.screened) if party else self.game.rolls.gm_rolls
        if key not in self.replies and by_hand and not self.unattended:
            text, why = f"{roller.name}: {label}{about}" if roller else label, tuple(why)
            if party and public() != dice:
                why = (f"The players are asked for {public()}. Type what they roll, and Fivefoot does the rest.", *why)
            theirs_to_roll = str(public()) if party else ""
            prompt = Prompt(key, who, text, why, dice=str(dice), public_dice=theirs_to_roll, purpose=purpose or label)
            raise Wait(prompt, self.depth)
        reply = self.replies.get(key, Reply())
        theirs = _players_roll(public(), dice, reply) if party and by_hand else None
        if theirs:
            rolled = with_secrets(
                theirs, dice, lambda more: self._own_roll(key if more == dice else f"{key} {more}", more)
            )
        else:
            rolled = _read(dice, reply) or self._own_roll(key, dice)

        def tell() -> OpenRoll | None:
            return OpenRoll(who, f"{label}: {told(theirs or rolled, public())}") if is_open(game, roller) else None

        if not (secret or self.screened):
            self.untold.append(tell)
        return rolled

    def _own_roll(self, key: str, dice: Dice) -> Roll:
        """Kept with the replies, so that a task which runs again finds the same faces."""
        key = f"{key} rolled"
        if key not in self.replies:
            self.replies[key] = Reply(faces=roll(dice, self.game.seed, self.game.dice_rolled).faces)
            self.draft.change_game(dice_rolled=self.game.dice_rolled + dice.count)
        return from_faces(dice, self.replies[key].faces)

    def caught_unseen(self, use: Use, who: int) -> bool:
        """As `victims.caught_unseen`, but settled once for all whom an area catches, however many of them fall."""
        if use.area is None:
            return False
        if self.draft.in_sight is None:
            self.draft.in_sight = visible_ids(self.game)
        return who not in self.draft.in_sight

    def tell_rolls(self) -> None:
        """Only the last few are worked out for the players, as each means going over everyone on the map."""
        untold, self.untold = self.untold, []
        if untold and self.draft.watched:
            latest = list(islice(filter(None, (tell() for tell in reversed(untold))), _ROLLS_KEPT))
            self.show_rolls(*reversed(latest))

    def show_rolls(self, *rolls: OpenRoll) -> None:
        self.draft.events += rolls


def dice_typed(public: Dice, dice: Dice, faces: Sequence[int]) -> Dice:
    """Those that the players were asked for, unless the count shows that the GM gave the true ones."""
    return dice if len(faces) == dice.count != public.count else public


def _players_roll(public: Dice, dice: Dice, reply: Reply) -> Roll | None:
    """None unless they were asked for other dice than the true ones, and those are what was typed."""
    return None if dice_typed(public, dice, reply.faces) == dice else _read(public, reply)


def _read(dice: Dice, reply: Reply) -> Roll | None:
    if reply.total is not None:
        return from_total(dice, reply.total)
    return from_faces(dice, reply.faces) if reply.faces else None
