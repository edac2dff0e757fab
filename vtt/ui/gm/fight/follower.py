"""Keeps the GM's attention where the fight is: selects who is next, and says what just happened."""

from vtt.engine.play.fight import JoinFight
from vtt.model.draft import Event, Rewound, Walked
from vtt.model.game import Game
from vtt.model.log import LogEntry
from vtt.model.record import find
from vtt.projection.turn.out_of_turn import owed
from vtt.projection.turn.view import turn_view
from vtt.tactics.sight.party import visible_ids
from vtt.turns.queries import ready, spotlit
from vtt.ui.gm.shell.desk import Desk
from vtt.view.marks import Ring

_LINES = 7
_FOR_THE_GM = "For the GM, "  # how the log begins the part of an ability that isn't played


def digest(lines: list[str]) -> str:
    more = [f"… {len(lines) - _LINES + 1} more in the log"]
    return "\n".join(more + lines[1 - _LINES :] if len(lines) > _LINES else lines)


class Follower:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._before = desk.game
        self._ready: tuple[int, ...] = ()
        self._owed: tuple[int, ...] = ()

    def __call__(self, events: tuple[Event, ...]) -> None:
        desk, game = self._desk, self._desk.game
        before, self._before = self._before, game
        were_ready, self._ready = self._ready, spotlit(game) or ready(game)
        events = tuple(event for event in events if not isinstance(event, Rewound))
        struck = bool(events) and (game.dice_rolled != before.dice_rolled or _hurt(before, game))
        answered = before.scene.pending is not None and game.scene.pending is None
        were_owed, self._owed = self._owed, owed(game)
        paid = any(id in desk.selection and id not in self._owed for id in were_owed)
        if self._ready and (self._ready != were_ready or struck or answered or paid):
            self._select_who_acts()
        self._point_at_prompt()
        if events:
            self._offer_newcomers(before, game)
        lines = [event.text for event in events if isinstance(event, LogEntry)]
        if left_over := [line for line in lines if line.startswith(_FOR_THE_GM)]:
            desk.toasts.show("\n".join(dict.fromkeys(left_over)), stay=True, key="manual")
            lines = [line for line in lines if line not in left_over]
        elif self._ready != were_ready or not events:
            desk.toasts.dismiss("manual")
        # The order of a fight that has just begun is in the panel, and a plain step or a door needs no words.
        began = before.scene.fight is None and game.scene.fight is not None and _has_order(game)
        if lines and not began and (struck or _explained(events) or _underway(game) > _underway(before)):
            desk.toasts.show(digest(lines), key="line")
        else:
            desk.toasts.dismiss("line")

    def _select_who_acts(self) -> None:
        desk = self._desk
        if not desk.selection or not set(desk.selection) <= set(self._ready):
            who = next((id for id in self._ready if id in desk.selection), self._ready[0])
            desk.select((who,))
            desk.canvas.reveal(desk.game.scene.creature(who).centre)

    def _offer_newcomers(self, before: Game, game: Game) -> None:
        """Foes that were under fog when the fight began."""
        fight = game.scene.fight
        if fight is None or before.scene.fight is None or game.scene.fog.mode == "off":
            return
        new = visible_ids(game) - visible_ids(before) - {slot.id for slot in fight.order}
        if foes := [c for c in game.scene.creatures if c.id in new and c.side == "foe" and c.hp > 0]:
            join = ("Join the fight", lambda: self._desk.do(JoinFight(tuple(foe.id for foe in foes))))
            self._desk.toasts.show(f"Now in sight: {', '.join(foe.name for foe in foes)}.", join)

    def _point_at_prompt(self) -> None:
        desk, scene = self._desk, self._desk.game.scene
        prompt = turn_view(desk.game).prompt if scene.pending else None
        asked = find(scene.creatures, prompt.who) if prompt else None
        desk.mark(*([Ring(asked.centre, asked.span / 2 + 0.12, "warning")] if asked else []), owner="prompt")
        if prompt:
            desk.panels.open("Fight")


def _hurt(before: Game, after: Game) -> bool:
    health = {creature.id: (creature.hp, creature.temp_hp) for creature in before.scene.creatures}
    return any(c.id in health and health[c.id] != (c.hp, c.temp_hp) for c in after.scene.creatures)


def _explained(events: tuple[Event, ...]) -> bool:
    walked = any(isinstance(event, Walked) for event in events)
    return not walked and any(isinstance(event, LogEntry) and event.why for event in events)


def _has_order(game: Game) -> bool:
    return any(slot.initiative is not None for slot in turn_view(game).slots)


def _underway(game: Game) -> int:
    return len(game.scene.fight.underway) if game.scene.fight else 0
