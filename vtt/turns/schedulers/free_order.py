"""No order: whoever acts takes the turn. Initiative settles only a conflict, and only for that round."""

from vtt.combat.play import Play
from vtt.model.creature import Creature
from vtt.model.fight import Fight, Slot
from vtt.model.game import Game
from vtt.model.tasks import Open
from vtt.turns.fighters import fighters, sits_out, waiting
from vtt.turns.schedulers.one_at_a_time import OneAtATime
from vtt.turns.turn import begin_turns, is_untouched, put_back

_NAMED = 4


class FreeOrder(OneAtATime):
    has_conflicts = True
    anyone_opens_a_round = True

    def eligible(self, game: Game) -> list[int]:
        slots = waiting(game)
        ids = {slot.id for slot in slots} | set((game.scene.fight or Fight()).acting)
        unhindered = [slot for slot in slots if slot.after not in ids] or slots
        if due := [slot.id for slot in unhindered if slot.after is not None]:
            return due[:1]
        first = next((slot for slot in unhindered if slot.initiative is not None), None)
        return [slot.id for slot in unhindered if slot.initiative is None or slot is first]

    def may_begin(self, game: Game, fight: Fight) -> list[int]:
        return [] if fight.acting else self.eligible(game) if fight.picked is None else [fight.picked]

    def pickable(self, game: Game, fight: Fight) -> set[int]:
        floor = fight.acting or (() if fight.picked is None else (fight.picked,))
        over = fight.but(acting=(), picked=None, done=fight.done + floor)
        return set(self.on_turn(game.with_scene(game.scene.but(fight=over)), over))

    def give_turn(self, play: Play, eligible: list[int]) -> None:
        able = [c.id for c in play.anywhere(eligible) if not sits_out(play.game, c)]
        if not able:
            begin_turns(play, eligible[:1])
        elif len(able) == 1 and all(slot.initiative is None for slot in play.fight.order if slot.id == able[0]):
            # One whom initiative has reached may still delay, so its turn starts only when it acts.
            begin_turns(play, able)
        else:
            names = [c.name for c in play.anywhere(able[:_NAMED])] + (["others"] if len(able) > _NAMED else [])
            play.say(f"Next to act: {' or '.join(names)}.")

    def hand_over(self, play: Play, slot: Slot, slots: list[Slot]) -> None:
        if slot.initiative is None or len(slots) == 1 or slot.id in play.fight.begun:
            super().hand_over(play, slot, slots)
        else:
            # It may still delay, so nothing that starts with its turn happens until it acts.
            play.change_fight(picked=slot.id)
            play.say(f"{play.anyone(slot.id).name} is up, and may act or delay.")

    def hand_on(self, play: Play, who: int | None) -> None:
        game, fight = play.game, play.fight
        if who is not None and who not in (*fight.acting, fight.picked) and is_untouched(play, fight.acting):
            put_back(play, fight.acting)
            if who not in self.eligible(play.game):  # initiative has it wait for that turn to be over
                play.draft.game = game
        self.pass_turn(play, who)

    def label_before(self, coming: Creature) -> str:
        return "End the turn"

    def rolls_for(self, task: Open) -> bool:
        return task.conflict

    def joined(self, play: Play, id: int) -> None:
        """It may act whenever the floor is free, like anyone else."""

    def after_turn(self, fight: Fight, who: int) -> tuple[Slot, ...]:
        return tuple(
            slot.but(initiative=None, after=None, tie=None) if slot.id == who else slot for slot in fight.order
        )

    def for_new_round(self, game: Game, fight: Fight) -> tuple[Slot, ...]:
        places = {c.id: (c.side != "party", c.side == "foe", c.id) for c in fighters(game)}
        return tuple(sorted(fight.order, key=lambda slot: places.get(slot.id, ())))

    def delayed(self, slot: Slot, until: Slot) -> Slot:
        return slot.but(after=until.id)
