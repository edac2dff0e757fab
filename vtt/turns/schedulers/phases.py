"""Sides take their turns together, in the phases that the ruleset lists."""

from vtt.combat.play import Play
from vtt.model.creature import Creature
from vtt.model.fight import Fight
from vtt.model.game import Game
from vtt.model.stats import number
from vtt.model.tasks import Moment, Open, Perform
from vtt.model.traits import traits
from vtt.rules.turns import Phase
from vtt.turns.fighters import fighters, followers, phase_of, sits_out
from vtt.turns.schedulers.scheduler import Moments, Scheduler, check_spaces
from vtt.turns.turn import begin_turns, end_turns, is_untouched, put_back


class Phases(Scheduler):
    has_initiative = False

    def may_begin(self, game: Game, fight: Fight) -> list[int]:
        """Where they go one by one, a turn starts when its owner is named or acts."""
        phase = phase_of(game)
        if phase is None or not phase.one_by_one or fight.picked is not None:
            return []
        return [c.id for c in _still_to_go(game, phase) if c.id not in fight.acting]

    def on_the_floor(self, game: Game, fight: Fight) -> tuple[int, ...]:
        """The one whom the GM has named, or else those who have begun to act."""
        phase = phase_of(game)
        if phase is None or not phase.one_by_one:
            return ()
        if fight.picked is not None:
            return (fight.picked,)
        return tuple(c.id for c in fighters(game) if c.id in fight.acting and (c.so_far.acted or c.so_far.moved))

    def pickable(self, game: Game, fight: Fight) -> set[int]:
        phase = phase_of(game)
        left = _still_to_go(game, phase) if phase and phase.one_by_one else []
        return {c.id for c in left if c.id != fight.picked} if len(left) > 1 else set()

    def next_label(self, game: Game, fight: Fight) -> str:
        sides = {creature.side for creature in fighters(game) if not traits(game.rules, creature).gone}
        later = game.rules.turns.phases[fight.phase + 1 :]
        left = [phase for phase in later if not phase.opening and (not phase.skip_empty or sides & set(phase.sides))]
        return f"Next: {left[0].name}" if left else "Next round"

    def rolls_for(self, task: Open) -> bool:
        return not task.joining

    def open(self, play: Play, task: Open, creatures: list[Creature]) -> None:
        turns = play.rules.turns
        opening = next((phase for phase in turns.phases if phase.opening), None)
        alert = [c for c in creatures if opening and c.side in opening.sides and c.id not in task.surprised]
        if turns.opening_target:
            rolled = (c for c in alert if c.id in task.totals and traits(play.rules, c).can_act)
            early = [c.id for c in rolled if task.totals[c.id] >= number(play.rules, c, turns.opening_target)]
            passed = ", ".join(c.name for c in play.anywhere(early)) or "nobody"
            play.say(f"{turns.roll_name} passed by {passed}.")
        else:
            surprised = [c for c in creatures if c.id in task.surprised]
            early = [c.id for c in alert if any(map(c.opposes, surprised))]
        first = next(index for index, phase in enumerate(turns.phases) if phase.opening == bool(early))
        play.change_fight(early=tuple(early), phase=first)
        if not early:
            play.then(Moment("refill_round"))
        play.then(Moment("enter_phase"))

    def joined(self, play: Play, id: int) -> None:
        phase = phase_of(play.game)
        if phase and not phase.one_by_one and id in _members(play.game, phase):
            begin_turns(play, [id])

    def rejoined(self, play: Play, id: int) -> None:
        phase = phase_of(play.game)
        if phase and phase.one_by_one:
            super().rejoined(play, id)
        else:
            play.change_fight(begun=(*play.fight.begun, id))
            self.joined(play, id)

    def merged(self, play: Play, other: Fight) -> None:
        if other.phase == play.fight.phase:
            play.change_fight(acting=play.fight.acting + other.acting)
            super().merged(play, other.but(acting=()))
        else:
            for slot in other.order:
                self.joined(play, slot.id)

    def pass_turn(self, play: Play, who: int | None) -> None:
        fight, phase = play.fight, phase_of(play.game)
        if phase and phase.one_by_one:
            others = [c.id for c in _still_to_go(play.game, phase) if c.id != fight.picked]
            if who in others or (fight.picked is not None and others and who is None):
                self._give_floor(play, who)
                return
            if who is not None and who in (*fight.done, fight.picked) and others:
                play.draft.against_rules(f"{play.anyone(who).name} has had a turn in this phase.")
        elif phase and phase.turns and who in fight.acting:
            play.say(f"{play.anyone(who).name} may act now: this phase has no order.")
            return
        check_spaces(play)
        end_turns(play, fight.acting)
        unused = _members(play.game, phase) if phase and phase.one_by_one else []
        play.then(*(Moment("unused_turn", id) for id in unused), Moment("next_phase"), Moment("pick", who))

    def hand_on(self, play: Play, who: int | None) -> None:
        floor, phase = self.on_the_floor(play.game, play.fight), phase_of(play.game)
        others = [c.id for c in _still_to_go(play.game, phase) if c.id not in floor] if phase and floor else []
        if who is None and others:
            self._give_floor(play, None if others[1:] else others[0])
            return
        if who in others and is_untouched(play, floor):
            put_back(play, floor)
        self.pass_turn(play, who)

    def _give_floor(self, play: Play, who: int | None) -> None:
        for creature in play.anywhere(id for id in self.on_the_floor(play.game, play.fight) if id != who):
            play.say(f"{creature.name}'s turn ends.")
            end_turns(play, [creature.id])
            play.change_fight(opening_given=True)
        play.then(Moment("pick", who))

    def moments(self) -> Moments:
        return {"next_phase": _next_phase, "enter_phase": _enter_phase, "pick": _pick, "unused_turn": _unused_turn}


def _next_phase(play: Play, _: int | None) -> None:
    phases, leaving = play.rules.turns.phases, phase_of(play.game)
    later = [index for index in range(play.fight.phase + 1, len(phases)) if not phases[index].opening]
    if not later:
        if not any(phase.ends_round for phase in phases):
            play.then(Moment("round_end"))
        play.then(Moment("round_start"))
    elif leaving and leaving.opening:
        # Whole turns make a round of their own. An opening with its own pools is only a head start on the first.
        play.then(*([] if leaving.pools else [Moment("round_end")]), Moment("refill_round"))
    first = next(index for index, phase in enumerate(phases) if not phase.opening)
    play.change_fight(phase=later[0] if later else first, acting=(), done=(), picked=None, opening_given=False)
    play.change_fight(absent={id: gone.but(had_turn=False) for id, gone in play.fight.absent.items()})
    play.then(Moment("enter_phase"))


def _members(game: Game, phase: Phase) -> list[int]:
    early = game.scene.fight.early if game.scene.fight else ()
    return [c.id for c in fighters(game) if c.side in phase.sides and (c.id in early or not phase.opening)]


def _still_to_go(game: Game, phase: Phase) -> list[Creature]:
    over = {*(game.scene.fight or Fight()).done, *followers(game)}
    return [c for id in _members(game, phase) if id not in over and not sits_out(game, c := game.anyone(id))]


def _unused_turn(play: Play, who: int | None) -> None:
    """It passes, but what starts and ends with its turn still happens."""
    if who is not None and who not in play.fight.done and who not in followers(play.game):
        begin_turns(play, [who])
        end_turns(play, [who])


def _enter_phase(play: Play, _: int | None) -> None:
    phase = phase_of(play.game)
    if phase is None:
        return
    ids = _members(play.game, phase)
    skippable = phase.skip_empty and not all(other.skip_empty or other.opening for other in play.rules.turns.phases)
    if skippable and all(traits(play.rules, creature).gone for creature in play.anywhere(ids)):
        play.then(Moment("next_phase"))
        return
    play.say(f"Phase: {phase.name}.")
    if phase.resolves:
        play.then(*map(Perform, play.fight.declared))
        play.change_fight(declared=())
    if phase.ends_round:
        play.then(Moment("round_end"))
    if not phase.one_by_one or len(ids) == 1:
        begin_turns(play, ids)


def _pick(play: Play, who: int | None) -> None:
    phase = phase_of(play.game)
    if phase and phase.one_by_one and who in _members(play.game, phase) and who not in play.fight.done:
        play.change_fight(picked=who)
        play.say(f"{play.anyone(who).name}'s turn.")
        if who not in play.fight.acting:
            begin_turns(play, [play.anyone(who).id])
