"""Decides when the players' screen must go black: when a change that is no reveal would show them more."""

from vtt.model.draft import Event, Rewound
from vtt.model.floors import other_floors
from vtt.model.fog import FogMode
from vtt.model.game import Game
from vtt.model.record import find
from vtt.projection.players.exposure import Exposure, exposure, lies_open, shows_more
from vtt.projection.players.view import on_screen

_MORE = "would show the players more, so their screen is black."
_NO_FOG = "This scene has no fog, so the players' screen is black until you are ready with it."


class Curtain:
    def __init__(self) -> None:
        self._shown: dict[int, Exposure] = {}  # by scene
        self._passed: Game | None = None
        self._doubt = ""  # why the changes since the last frame may be no deliberate reveal

    def forget(self) -> None:
        self._shown.clear()
        self.lift()

    def lift(self) -> None:
        """Whatever is shown next, the GM has asked for."""
        self._doubt, self._passed = "", None

    def changed(self, before: Game, after: Game, events: tuple[Event, ...]) -> None:
        # The id of a scene that is gone is given out again.
        self._shown = {id: shown for id, shown in self._shown.items() if find(after.scenes, id)}
        same = before.shown == after.shown
        if any(isinstance(event, Rewound) for event in events):
            self._doubt = f"That step through the game's history {_MORE}"
        elif before.rules is not after.rules:
            self._doubt = f"These rules {_MORE}"
        elif not same and lies_open(after.scene_by_id(after.shown)) and not self._is_back(before, after):
            self._doubt = _NO_FOG
        elif same and _picture(before) != _picture(after):
            self._doubt = f"The new picture {_MORE}"
        elif same and (_fog(before), _fog(after)) == ("sight", "hand"):
            # By hand, all explored ground shows as it stands, with whoever is on it.
            self._doubt = f"Fog by hand {_MORE}"

    def _is_back(self, before: Game, after: Game) -> bool:
        """On a floor that they have been shown, with a hero who is there."""
        has_hero = any(c.side == "party" and not c.hidden for c in after.scene_by_id(after.shown).creatures)
        return (
            has_hero
            and after.shown in self._shown
            and any(s.id == before.shown for s in other_floors(on_screen(after)))
        )

    def objection(self, game: Game) -> str:
        """Why this game is not to be shown; if there is no reason, it counts as shown."""
        doubt, self._doubt = self._doubt, ""
        if game is self._passed:
            return ""
        self._passed, game = game, on_screen(game)
        shown = self._shown.get(game.shown, Exposure())
        if doubt:
            # What they had stays on record, so that a move can be undone and made again without a blackout.
            return doubt if shows_more(game, shown) else ""
        self._shown[game.shown] = exposure(game, shown)
        return ""


def _picture(game: Game) -> str:
    backdrop = game.scene_by_id(game.shown).backdrop
    return backdrop.picture if backdrop else ""


def _fog(game: Game) -> FogMode:
    return game.scene_by_id(game.shown).fog.mode
