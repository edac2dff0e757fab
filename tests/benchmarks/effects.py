"""A frame of an effect on the players' screen, against a frame of a pan."""

import math
import time
from itertools import product

from PySide6.QtCore import QCoreApplication, QEvent

from tests.benchmarks import gestures, maps
from tests.benchmarks.timing import at_most, timed
from vtt.geometry.squares import centre
from vtt.view.story import BeatView


def frames(rig, _folder):
    rig.open(maps.built("typical"))
    panning = gestures.pan(rig)
    rig.rest()
    tokens = rig.players.view.board.tokens
    hero = next(token for token in tokens if token.at == rig.hero.at)
    here, there = centre(hero.at), (hero.at[0] + 7, hero.at[1])
    others = [token for token in tokens if token is not hero][:4]
    near = product(range(there[0] - 4, there[0] + 4), range(there[1] - 4, there[1] + 4))
    ball = tuple(square for square in near if math.dist(centre(square), there) <= 4)
    harm = [BeatView("damage", hero.key, t.key, here, centre(t.at), amount=28, look="fire") for t in others]
    blow = BeatView("attack", hero.key, others[0].key, here, harm[0].at, success=True, critical=True, reach="melee")
    fireball = BeatView("use", hero.key, None, here, there, types=("fire",), squares=ball, look="fire", shape="blast")
    for what, beats in (("a critical hit", [blow, harm[0]]), ("a 20-ft fireball", [fireball, *harm])):
        yield at_most(f"a frame of {what}, on the players' screen", _played(rig, beats), "a pan", panning, 4)


def _played(rig, beats):
    """Its first and busiest part, frame after frame."""
    effects, times = rig.players.renderer.effects, []

    def frame():
        effects.step()
        QCoreApplication.sendPostedEvents(rig.players, QEvent.Type.UpdateRequest)

    for _ in range(3):
        rig.players.renderer.play(beats)
        until = time.monotonic() + 1.2
        while time.monotonic() < until:
            paints, (took, _) = rig.paints, timed(frame)
            times += [took] if rig.paints > paints else []
        rig.rest()
    return times
