"""The card that tells the GM of traps that have gone off or come into sight, for as long as that is news."""

from vtt.engine.command import Together
from vtt.engine.play.traps import RevealArea
from vtt.model.draft import Event, Rewound, TrapNews
from vtt.model.fight import PlacedArea
from vtt.model.record import find
from vtt.ui.gm.shell.desk import Desk

_KEY = "traps"
_MOST_TOLD = 5


class TrapCard:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._scene = 0
        self._told: list[tuple[TrapNews, PlacedArea]] = []  # each with its trap as that then was
        desk.opened.connect(lambda: self._show([]))

    def follow(self, events: tuple[Event, ...]) -> None:
        scene, toasts = self._desk.game.scene, self._desk.toasts
        found = ((event, find(scene.areas, event.id)) for event in events if isinstance(event, TrapNews))
        new = [(news, placed) for news, placed in found if placed]
        over = scene.id != self._scene or not toasts.has(_KEY) or any(isinstance(event, Rewound) for event in events)
        kept = [
            (news, placed)
            for news, placed in (() if over else self._told)
            if _is_unchanged(placed, find(scene.areas, placed.id)) and all(placed.id != other.id for _, other in new)
        ]
        self._scene = scene.id
        if new or kept != self._told:
            self._show(kept[max(0, len(kept) + len(new) - _MOST_TOLD) :] + new)

    def _show(self, told: list[tuple[TrapNews, PlacedArea]]) -> None:
        self._told = told
        if not told:
            self._desk.toasts.dismiss(_KEY)
            return
        noticed = [placed for news, placed in told if news.kind == "noticed"]
        reveal = Together(tuple(RevealArea(placed.id) for placed in noticed))
        text = "Reveal" if len(told) == 1 else "Reveal the noticed"
        choices = [(text, lambda: self._desk.do(reveal))] if noticed else []
        stays = bool(noticed) or any("\n" in news.text for news, _ in told)
        self._desk.toasts.show("\n".join(news.text for news, _ in told), *choices, stay=stays, key=_KEY)


def _is_unchanged(old: PlacedArea, new: PlacedArea | None) -> bool:
    return bool(new and new.trap and old.trap and (old.hidden, old.trap.state) == (new.hidden, new.trap.state))
