"""One order, by initiative, that holds from round to round."""

from vtt.combat.play import Play
from vtt.model.creature import Creature
from vtt.model.fight import Fight, Slot
from vtt.model.game import Game
from vtt.model.tasks import Open
from vtt.turns.fighters import waiting
from vtt.turns.schedulers.one_at_a_time import OneAtATime, group_of
from vtt.turns.turn import begin_turns


class InitiativeList(OneAtATime):
    def eligible(self, game: Game) -> list[int]:
        slots = waiting(game)
        return group_of(slots[0], slots) if slots else []

    def give_turn(self, play: Play, eligible: list[int]) -> None:
        begin_turns(play, eligible)

    def label_before(self, coming: Creature) -> str:
        return f"Next: {coming.name}"

    def rolls_for(self, task: Open) -> bool:
        return True

    def joined(self, play: Play, id: int) -> None:
        fight = play.fight
        ids = [slot.id for slot in fight.order]
        if any(later in fight.acting for later in ids[ids.index(id) :]):
            play.change_fight(done=(*fight.done, id))  # its place in this round has gone by

    def dragged(self, slot: Slot, beside: Slot) -> Slot:
        return slot.but(initiative=beside.initiative, group=0)

    def delayed(self, slot: Slot, until: Slot) -> Slot:
        return self.dragged(slot, until)

    def heir(self, fight: Fight, id: int) -> int | None:
        ids = [slot.id for slot in fight.order]
        return ids[(ids.index(id) + 1) % len(ids)] if id in ids and len(ids) > 1 else None
