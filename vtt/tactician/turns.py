"""A whole turn: the one that is suggested beforehand, and the command that plays it."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from vtt.advice.routes.finding import route
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.victims import victims
from vtt.engine.apply import apply
from vtt.engine.command import Command
from vtt.engine.floors.travel import Travel
from vtt.engine.map.walls import ToggleDoor
from vtt.engine.play.actions import TakeOffer
from vtt.engine.play.move import Elevate, Move
from vtt.errors import VttError
from vtt.model.draft import Draft
from vtt.model.fight import TableRolls
from vtt.model.game import Game
from vtt.model.record import find
from vtt.resolution.upkeep import keep_up
from vtt.tactician.choosing import next_steps
from vtt.tactician.options import Option
from vtt.tactician.reasons import keeping_back, reasons
from vtt.tactician.sharing import Shares, fair_shares
from vtt.tactician.supposing import after_attacking, after_paying, after_walking, as_known
from vtt.tactics.areas.catch import area_ruling
from vtt.turns.fighters import in_fight, phase_of
from vtt.turns.order import on_turn

Step = tuple[Command, ...]

MOST_STEPS = 12
_MOST_SUGGESTIONS = 5
_LEAST_CHANCE = 0.15  # for any but the first of them


class Suggestion(NamedTuple):
    who: int
    steps: tuple[Step, ...]  # the whole turn, if no blow fells anyone and nobody reacts
    why: tuple[str, ...]

    @property
    def commands(self) -> tuple[Command, ...]:
        return tuple(chain.from_iterable(self.steps))


def suggestions(game: Game, id: int) -> Iterator[Suggestion]:
    """Best first, each with another first step."""
    who = game.scene.creature(id)
    if game.scene.pending or not in_fight(game, id):
        return
    known, shares = as_known(game, who), fair_shares(game, who)
    seen, told = set[tuple[object, ...]](), set[tuple[str, ...]]()
    for option in next_steps(known, id, shares, _MOST_SUGGESTIONS):
        plan = option.plan
        gist = (plan.use.action, plan.use.weapon, plan.use.target, option.worth.caught) if plan else (option.why,)
        hopeless = told and option.worth.chance < _LEAST_CHANCE
        if gist not in seen and not hopeless and is_allowed(game, option.commands):
            seen.add(gist)
            if (found := _played_through(known, id, shares, option)).why not in told:  # or it would seem the same
                told.add(found.why)
                yield found
        if len(seen) == _MOST_SUGGESTIONS:
            return


def is_allowed(game: Game, commands: tuple[Command, ...]) -> bool:
    """Something that it doesn't know of may be in the way. Only the refusal is looked at, never the outcome."""
    try:
        for command in commands:
            game = apply(game, command, watched=False).game
            if _was_cut_short(game, command):
                break
    except VttError:
        return False
    return True


def _played_through(game: Game, id: int, shares: Shares, first: Option) -> Suggestion:
    steps, used = [first], set[str]()
    for _ in range(MOST_STEPS):
        if (after := _supposed(game, id, steps[-1], used)) is None:
            break
        found = next_steps(game := after, id, shares, used=used)
        following = next((each for each in found if not (each.plan and each.plan.use.action in used)), None)
        if following is None:
            break
        steps.append(following)
    why = (*reasons(steps), *keeping_back(game, game.scene.creature(id))) if after else reasons(steps)
    return Suggestion(id, tuple(step.commands for step in steps), why)


def _supposed(game: Game, id: int, option: Option, used: set[str]) -> Game | None:
    """Once the step is paid for, and has done its likely harm short of a fall. None if the rest can't be known.

    An ability whose effects can't be supposed is added to those `used`, as it would seem as worth using again.
    """
    phase = phase_of(game)
    announces = bool(phase and phase.declares)
    for command in option.commands:
        who = game.scene.creature(id)
        if isinstance(command, Move) and (way := route(game, who, command.waypoints)):
            game = after_walking(game, who, command.waypoints[-1], way.feet, way)
        elif isinstance(command, TakeOffer):
            plan = Plan(game, command.use(game))
            rolled = plan.is_attack or plan.trial or plan.ability.save or plan.deals_damage or plan.ability.area
            after = None if rolled and not announces else _with_other_dice(game, command)
            used.update(() if after or plan.deals_damage else [plan.use.action])
            game = after or (after_attacking if plan.is_attack else after_paying)(plan)
        elif isinstance(command, ToggleDoor | Elevate):
            if (after := without_dice(game, command)) is None:
                return None
            game = after
        elif isinstance(command, Travel):
            return None
    for victim, loss in () if announces else option.worth.losses:
        if (hurt := find(game.scene.creatures, victim)) and hurt.hp > 1:
            game = game.with_creature(hurt.but(hp=max(1, hurt.hp - round(loss))))
    return game if find(game.scene.creatures, id) and id in on_turn(game) else None


def _with_other_dice(game: Game, command: Command) -> Game | None:
    """Always the same ones, which say nothing of the game's own."""
    try:
        after = apply(game.but(seed=0, dice_rolled=0, rolls=TableRolls()), command, watched=False).game
    except VttError:
        return None
    return None if after.scene.pending else after


def without_dice(game: Game, command: Command) -> Game | None:
    try:
        after = apply(game, command, watched=False).game
    except VttError:
        return None
    return after if after.dice_rolled == game.dice_rolled and not after.scene.pending else None


class PlayTurn(Command, frozen=True):
    """These creatures' turns, in order. A step is chosen once the last has been rolled. It stops at a question."""

    who: tuple[int, ...]
    shown: tuple[Suggestion, ...] = ()  # each is kept to until a die is rolled, or it no longer makes sense

    @property
    def label(self) -> str:
        return "the suggested turn"

    def run(self, draft: Draft) -> None:
        floor = draft.game.current
        for id in self.who:
            if find(draft.game.scene_by_id(floor).creatures, id) and not draft.scene.pending:
                draft.go_to(floor)  # the one before it may have gone to another
                play_turn(draft, id, next((each.steps for each in self.shown if each.who == id), ()))


def play_turn(draft: Draft, id: int, shown: tuple[Step, ...]) -> None:
    shares, rolled, tried = fair_shares(draft.game, draft.creature(id)), draft.game.dice_rolled, list[Step]()
    for step in shown:
        foreseen = draft.game.dice_rolled == rolled and not draft.scene.pending and _still_stands(draft.game, id, step)
        if not (foreseen and _tried(draft, step, tried)):
            break
    for _ in range(MOST_STEPS):
        who = find(draft.scene.creatures, id)
        if who is None or draft.scene.pending or not draft.scene.fight:
            return
        options = (o.commands for o in next_steps(as_known(draft.game, who), id, shares))
        if not any(_tried(draft, commands, tried) for commands in options if commands not in tried):
            return


def _still_stands(game: Game, id: int, commands: tuple[Command, ...]) -> bool:
    """Those before it have felled nobody whom it was to strike, and have walked into no area or sweep of its own."""
    if (who := find(game.scene.creatures, id)) is None:
        return False
    to = next((command.waypoints[-1] for command in commands if isinstance(command, Move)), who.at)
    for offer in (command for command in commands if isinstance(command, TakeOffer)):
        if offer.variant and _sweeps_an_ally(game.with_creature(who.but(at=to)), offer):
            return False
        ids = area_ruling(game, offer.area).caught if offer.area else filter(None, [offer.target])
        aimed = [find(game.scene.creatures, each) for each in ids]
        if not all(other and (other.hp > 0 if other.opposes(who) else not offer.area) for other in aimed):
            return False
    return True


def _sweeps_an_ally(game: Game, offer: TakeOffer) -> bool:
    with suppress(VttError):  # then it is refused as it is tried
        plan = Plan(game, offer.use(game))
        swept = (game.scene.creature(victim.id) for victim in victims(plan)) if plan.variant.all_in_reach else ()
        return not all(map(plan.who.opposes, swept))
    return False


def _tried(draft: Draft, commands: tuple[Command, ...], refused: list[tuple[Command, ...]]) -> bool:
    """False, with the game as it was, if something that the creature didn't know of is in the way."""
    before, told = draft.game, len(draft.events)
    try:
        _step(draft, commands)
    except VttError:
        draft.game = before
        del draft.events[told:]
        refused.append(commands)
        return False
    return True


def _step(draft: Draft, commands: tuple[Command, ...]) -> None:
    for command in commands:
        before = draft.game
        command.run(draft)
        keep_up(draft, before.at(draft.game.current))
        if _was_cut_short(draft.game, command):
            return


def _was_cut_short(game: Game, command: Command) -> bool:
    """By a question, or by whatever stopped a walk before its end."""
    if game.scene.pending or not isinstance(command, Move):
        return game.scene.pending is not None
    mover = find(game.scene.creatures, command.who[0])
    return not (mover and mover.at == command.waypoints[-1] and mover.hp > 0)
