"""The kinds of fog and light, and a warning when a choice leaves the players with a black screen."""

from vtt.engine.knowledge.fog import SetAmbient, SetFog
from vtt.model.fog import FogMode
from vtt.model.game import Game
from vtt.model.scene import LightLevel
from vtt.tactics.sight.party import public_sources, watchers
from vtt.ui.gm.shell.desk import Desk

FOG_MODES: dict[FogMode, str] = {"off": "No fog", "sight": "Fog by sight", "hand": "Fog by hand"}
LIGHT_LEVELS: dict[LightLevel, str] = {"bright": "Bright light", "dim": "Dim light", "dark": "Darkness"}


def choose(desk: Desk, command: SetFog | SetAmbient, news: str = "") -> None:
    if desk.do(command):
        if text := f"{news} {_why_black(desk.game)}".strip():
            desk.toasts.show(text, key="fog")
        else:
            desk.toasts.dismiss("fog")


def _why_black(game: Game) -> str:
    scene, party = game.scene, watchers(game)
    if scene.fog.mode == "hand" and not scene.fog.explored:
        return "Nothing is revealed yet. Press F and click a room."
    if scene.fog.mode != "sight":
        return ""
    if not party:
        return "Nobody of the party is on this map, so the players see nothing new."
    if scene.ambient == "dark" and not public_sources(scene) and not any(c.darkvision for c in party):
        return "There is no light here. Right-click a hero to give it a torch, or place a light with L."
    return ""
