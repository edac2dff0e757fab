"""One fight, played out to its end."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Literal

from vtt.engine.apply import apply
from vtt.engine.command import Command
from vtt.engine.play.fight import NextTurn, StartFight
from vtt.geometry.squares import Square
from vtt.model import events
from vtt.model.abilities import abilities_of
from vtt.model.fight import TableRolls
from vtt.model.floors import by_itself
from vtt.model.fog import Fog
from vtt.model.game import Game, new_game
from vtt.model.record import Record, find
from vtt.model.traits import is_down
from vtt.tactician.answers import answer_to
from vtt.tactician.turns import PlayTurn
from vtt.turns.fighters import fighters, in_fight
from vtt.turns.order import may_begin
from vtt.turns.queries import ready

MOST_ROUNDS = 40
_IDLE_ROUNDS = 6  # in which nobody's health changes: neither side can get at the other
_MOST_ANSWERS = 2_000

Winner = Literal["party", "foes", "nobody"]
Tactics = Callable[[Game, int], Command]


class Outcome(Record, frozen=True):
    seed: int
    winner: Winner
    rounds: int
    turns: int
    dropped: dict[int, Square]  # where each first fell
    died: tuple[int, ...]
    dealt: dict[int, int]


def staged(game: Game) -> Game:
    """Its present scene alone, with nobody hidden from the table and every die the app's to roll."""
    scene = by_itself(game)
    creatures = tuple(c.but(hidden=False, picture="") if c.hidden or c.picture else c for c in scene.creatures)
    scene = scene.but(creatures=creatures, fog=Fog(), backdrop=None, strokes=(), labels=(), notes=())
    return new_game(game.rules, scene).but(rolls=TableRolls())


def suggested(_: Game, id: int) -> Command:
    return PlayTurn((id,))


class Run:
    """`game` is one that `staged` gave."""

    def __init__(self, game: Game, seed: int, tactics: Tactics = suggested) -> None:
        self.game, self._seed, self._tactics = game.but(seed=seed, dice_rolled=0), seed, tactics
        self._dropped: dict[int, Square] = {}
        self._dealt: Counter[int] = Counter()
        self._turns = 0

    def outcome(self) -> Outcome:
        for _ in self.turns():
            pass
        scene, dead = self.game.scene, self.game.rules.dying.dead
        died = tuple(creature.id for creature in scene.creatures if creature.has(dead))
        rounds = scene.fight.round if scene.fight else 0
        return Outcome(
            self._seed, self._winner() or "nobody", rounds, self._turns, self._dropped, died, dict(self._dealt)
        )

    def turns(self) -> Iterator[Game]:
        """The game as the fight begins, and after each turn in which anything happened."""
        order = random.Random(self._seed)
        if self.game.scene.fight is None:
            self._do(StartFight())
        self._answer()
        yield self.game
        first = max(1, self.game.scene.fight.round if self.game.scene.fight else 1)
        health, changed = self._health(), first
        while (fight := self.game.scene.fight) and fight.round < first + MOST_ROUNDS and not self._winner():
            if (now := self._health()) != health:
                health, changed = now, fight.round
            elif fight.round > changed + _IDLE_ROUNDS:
                return
            # Where the table chooses who goes next, anyone is as likely as another.
            waiting = [id for id in ready(self.game) if may_begin(self.game, id)]
            if waiting and not fight.acting and fight.picked is None:
                self._do(NextTurn(order.choice(waiting)))
            for id in self._up():
                before = self.game
                self._take_turn(id)
                if self.game.scene is not before.scene:
                    yield self.game
                if self._winner():
                    return
            self._do(NextTurn())

    def _up(self) -> Iterator[int]:
        """Whoever's turn it is, then those who may answer that, then those with something to do as any turn ends."""
        game, fight = self.game, self.game.scene.fight
        able = ready(game)
        yield from sorted(able, key=lambda id: fight is None or id not in fight.acting)
        for creature in fighters(game):
            if creature.id not in able and creature.abilities:
                own = (abilities_of(game.rules, creature)[key] for key in creature.abilities)
                yield from [creature.id] if any(a.timing == "any" and a.refresh == "turn" for a in own) else ()

    def _take_turn(self, id: int) -> None:
        self._turns += 1
        for _ in range(_MOST_ANSWERS):
            creature = find(self.game.scene.creatures, id)
            if creature is None or not in_fight(self.game, id) or not self._do(self._tactics(self.game, id)):
                return

    def _do(self, command: Command) -> bool:
        """Whether it stopped for a question, which has been answered."""
        self._apply(command)
        return self._answer()

    def _answer(self) -> bool:
        asked = self.game.scene.pending is not None
        for _ in range(_MOST_ANSWERS):
            if (pending := self.game.scene.pending) is None:
                return asked
            self._apply(answer_to(pending.prompt))
        raise RuntimeError("The rules never stop asking.")

    def _apply(self, command: Command) -> None:
        applied = apply(self.game, command, watched=False)
        self.game = applied.game
        for event in applied.events:
            if isinstance(event, events.Damaged) and event.source:
                self._dealt[event.source] += event.amount
            elif isinstance(event, events.Dropped | events.Died) and (
                who := find(self.game.scene.creatures, event.who)
            ):
                self._dropped.setdefault(who.id, who.at)

    def _health(self) -> list[tuple[int, int]]:
        return [(creature.id, creature.hp) for creature in self.game.scene.creatures]

    def _winner(self) -> Winner | None:
        standing = {c.side == "foe" for c in fighters(self.game) if not is_down(self.game.rules, c)}
        return None if len(standing) == 2 else "foes" if True in standing else "party" if standing else "nobody"
