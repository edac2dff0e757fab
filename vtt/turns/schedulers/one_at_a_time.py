"""What a list and a free order share: each creature, or group, has one turn a round, and then the next has its own."""

from abc import abstractmethod

from vtt.combat.play import Play
from vtt.model.creature import Creature
from vtt.model.fight import Fight, Slot
from vtt.model.floors import everyone
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.tasks import Moment, Open
from vtt.model.traits import traits
from vtt.turns.fighters import idle_followers, sits_out, waiting
from vtt.turns.schedulers.scheduler import Moments, Scheduler, check_spaces
from vtt.turns.turn import begin_turns, end_turns


class OneAtATime(Scheduler):
    anyone_opens_a_round = False

    @abstractmethod
    def eligible(self, game: Game) -> list[int]:
        """Who could have the next turn."""

    @abstractmethod
    def give_turn(self, play: Play, eligible: list[int]) -> None:
        """When nobody has one, and the GM has named nobody."""

    @abstractmethod
    def label_before(self, coming: Creature) -> str:
        """For Next, while this creature's turn is still to come."""

    def hand_over(self, play: Play, slot: Slot, slots: list[Slot]) -> None:
        """To the one whom the GM has named."""
        begin_turns(play, group_of(slot, slots))

    def next_label(self, game: Game, fight: Fight) -> str:
        able = self.on_turn(game, fight)
        later = (game.anyone(slot.id) for slot in waiting(game) if slot.id not in able)
        coming = next((creature for creature in later if not sits_out(game, creature)), None)
        return "Next round" if coming is None else self.label_before(coming)

    def open(self, play: Play, task: Open, creatures: list[Creature]) -> None:
        play.then(Moment("refill_round"), Moment("advance"))

    def pass_turn(self, play: Play, who: int | None) -> None:
        game, fight = play.game, play.fight
        check_spaces(play)
        able = self.on_turn(game, fight)
        if not fight.acting and able and who is None:
            begin_turns(play, able[:1], quiet=len(able) == 1)
            if len(able) == 1:
                play.then(*(Moment("turn_end", id) for id in play.fight.acting), Moment("advance"))
            return
        if not fight.acting and fight.picked is not None:
            begin_turns(play, [fight.picked], quiet=True)
            if who == fight.picked:
                return
            game, fight = play.game, play.fight
        why = "" if who is None else self._why_not_next(game, fight, who)
        if why:
            play.draft.against_rules(why)
        end_turns(play, fight.acting)
        if who is not None and who in fight.done + fight.acting:
            if any(not sits_out(game, c) for c in play.anywhere(slot.id for slot in waiting(game))):
                play.then(Moment("reopen", who))
            else:
                play.then(*(Moment("idle_turn", slot.id) for slot in waiting(game)))
        play.then(Moment("advance", who if why or self.anyone_opens_a_round else None))

    def moments(self) -> Moments:
        return {"advance": self._advance, "settle": _settle, "reopen": _reopen, "idle_turn": _idle_turn}

    def _why_not_next(self, game: Game, fight: Fight, who: int) -> str:
        name = game.anyone(who).name
        if sits_out(game, game.anyone(who)):
            return f"{name} can't take a turn now."
        idle = tuple(s.id for s in fight.order if (c := find(everyone(game), s.id)) and sits_out(game, c))
        over = fight.but(acting=(), done=fight.done + fight.acting + idle)
        after = game.with_scene(game.scene.but(fight=over))
        if not waiting(after):
            if self.anyone_opens_a_round:
                return ""
            after = game.with_scene(game.scene.but(fight=over.but(done=idle)))
        elif who in fight.done + fight.acting:
            return f"{name} has had a turn this round."
        choices = self.eligible(after)
        return "" if who in choices or not choices else f"{game.anyone(choices[0]).name} comes before {name}."

    def _advance(self, play: Play, wanted: int | None) -> None:
        """Give out the next turn, if nobody has one."""
        if play.fight.acting or play.fight.picked is not None or not play.fight.order:
            return
        choices, slots = self.eligible(play.game), waiting(play.game)
        if not choices:
            # With everyone down, one Next is one round.
            if not play.began_round:
                play.began_round = True
                play.then(Moment("round_end"), Moment("round_start"), Moment("advance", wanted))
        elif wanted is not None and (slot := find(slots, wanted)):
            self.hand_over(play, slot, slots)
        else:
            self.give_turn(play, choices)


def group_of(slot: Slot, slots: list[Slot]) -> list[int]:
    return [other.id for other in slots if other is slot or 0 != other.group == slot.group]


def _settle(play: Play, _: int | None) -> None:
    """Move on from a turn in which nobody can do anything."""
    idle = idle_followers(play.game)
    acting = play.anywhere(id for id in play.fight.acting if id not in idle)
    if play.fight.picked is not None and not play.fight.acting:
        return
    if all(sits_out(play.game, creature) for creature in acting):
        for creature in acting:
            if creature.hp > 0 and not traits(play.rules, creature).gone:
                play.say(f"{creature.name} loses this turn.")
        end_turns(play, play.fight.acting)
        play.then(Moment("advance"))


def _reopen(play: Play, who: int | None) -> None:
    play.change_fight(done=tuple(id for id in play.fight.done if id != who))


def _idle_turn(play: Play, who: int | None) -> None:
    """The whole turn of one who sits out."""
    if who is not None:
        play.change_fight(acting=(*play.fight.acting, who))
        play.then(Moment("turn_start", who), Moment("turn_end", who))
