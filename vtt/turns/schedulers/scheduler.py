"""What every turn structure answers. A scheduler holds no state: all of that is in the `Fight`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping

from vtt.combat.play import Play
from vtt.model.creature import Creature
from vtt.model.fight import Fight, Slot
from vtt.model.floors import beside
from vtt.model.game import Game
from vtt.model.tasks import Open
from vtt.tactics.movement.space import crowding
from vtt.turns.fighters import fighters, followers, idle_followers, sits_out

Moments = Mapping[str, Callable[[Play, int | None], None]]


class Scheduler(ABC):
    has_initiative = True
    has_conflicts = False  # initiative is rolled only among those whose actions oppose each other

    def on_turn(self, game: Game, fight: Fight) -> tuple[int, ...]:
        """Who may spend from their own pools, or from their side's."""
        ids = {*(fight.acting if fight.picked is None else (fight.picked,)), *self.may_begin(game, fight)}
        led, side = followers(game), game.rules.turns.answering_side
        ids = ids - led.keys() | led.keys() - idle_followers(game) if led else ids
        answers = fight.opening_given and any(fight.shared.values())
        able = [c for c in fighters(game) if c.id in ids or (answers and c.side == side and c.id not in led)]
        able.sort(key=lambda c: (c.id not in ids, c.id in led))
        return tuple(c.id for c in able if not sits_out(game, c))

    def may_begin(self, game: Game, fight: Fight) -> list[int]:
        """Those who could start a turn of their own just by acting."""
        return []

    def on_the_floor(self, game: Game, fight: Fight) -> tuple[int, ...]:
        """Where several have their turn at once but go one by one, those who are going now."""
        return ()

    def pickable(self, game: Game, fight: Fight) -> set[int]:
        """Those among whom the GM chooses who is next."""
        return set()

    @abstractmethod
    def next_label(self, game: Game, fight: Fight) -> str:
        """What Next would do, in a few words."""

    @abstractmethod
    def rolls_for(self, task: Open) -> bool:
        """Whether those who open or join a fight make the opening roll."""

    @abstractmethod
    def open(self, play: Play, task: Open, creatures: list[Creature]) -> None:
        """Begin the first round, once everyone is in the order."""

    @abstractmethod
    def joined(self, play: Play, id: int) -> None:
        """It has just been put in the order, in the middle of a round."""

    def rejoined(self, play: Play, id: int) -> None:
        """In place of `joined`, for one who had had its turn when it left."""
        play.change_fight(done=(*play.fight.done, id))

    def merged(self, play: Play, other: Fight) -> None:
        """Those of another fight have just been put in the order. A turn that was under way there goes on later."""
        play.change_fight(done=play.fight.done + other.done, begun=play.fight.begun + other.begun + other.acting)

    @abstractmethod
    def pass_turn(self, play: Play, who: int | None) -> None:
        """What Next does. `who` is in the fight, and is the one whom the GM wants next."""

    def hand_on(self, play: Play, who: int | None) -> None:
        """As `pass_turn`, but where the GM chooses who is next, nobody loses a turn that they have yet to use."""
        self.pass_turn(play, who)

    @abstractmethod
    def moments(self) -> Moments:
        """Its own points of the turn cycle, by the names that a waiting `Moment` has in a save."""

    def after_turn(self, fight: Fight, who: int) -> tuple[Slot, ...]:
        """The order once this creature's turn is over."""
        return fight.order

    def for_new_round(self, game: Game, fight: Fight) -> tuple[Slot, ...]:
        return fight.order

    def dragged(self, slot: Slot, beside: Slot) -> Slot:
        """A slot that the GM has put next to another."""
        return slot

    def delayed(self, slot: Slot, until: Slot) -> Slot | None:
        """A slot whose turn is put off until after another's; None if turns can't be put off."""
        return None

    def heir(self, fight: Fight, id: int) -> int | None:
        """Whose turn marks the same point of the round once this creature has left, if anyone's does."""
        return None


def check_spaces(play: Play) -> None:
    """Before the turns that are under way end."""
    for creature in play.anywhere(play.fight.acting) if play.rules.grid.passing.end_turn_only else ():
        if creature.so_far.moved and (others := crowding(beside(play.game, creature.id), creature)):
            play.draft.against_rules(f"{creature.name} can't end a turn in {others[0].name}'s space.")
