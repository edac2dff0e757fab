"""An area as it lands: its stuff spreads from where it starts, billows, and clears."""

import math
from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QRegion

from vtt.geometry.squares import Point
from vtt.ui.board.effects.blows import eased, fading, put
from vtt.ui.board.effects.motifs import STUFFS, glowing, jagged
from vtt.ui.board.effects.textures import mote, puff
from vtt.ui.board.ink import tint
from vtt.ui.board.marks import look_brushes
from vtt.ui.board.scenery.shapes import row_runs
from vtt.ui.board.stamps import Surface, saved
from vtt.view.cues import Cue

_MOST_PUFFS = 26
_SPREAD = 0.3  # of its time


class _Plan(NamedTuple):
    runs: list[QRectF]  # in squares
    box: QRectF
    reach: float  # from where it starts
    puffs: list[Point]  # the furthest first
    size: float  # of one


@lru_cache(maxsize=8)
def _plan(cue: Cue) -> _Plan:
    cells = np.array(cue.squares)
    low, sides = cells.min(axis=0), np.ptp(cells, axis=0) + 1
    mask = np.zeros(sides[::-1], bool)
    mask[tuple((cells - low).T[::-1])] = True
    (x, y), chance = low.tolist(), Random(2)
    rows = zip(*(part.tolist() for part in row_runs(mask)), strict=True)
    runs = [QRectF(x + left, y + row, right - left, 1) for row, left, right in rows]
    reach = float(np.hypot(*(cells + 0.5 - cue.source).T).max()) + 0.8
    count = min(_MOST_PUFFS, len(cells))
    chosen = (cue.squares[int((n + chance.random()) * len(cells) / count)] for n in range(count))
    puffs = [(x + chance.uniform(0.3, 0.7), y + chance.uniform(0.3, 0.7)) for x, y in chosen]
    puffs.sort(key=lambda at: -math.dist(at, cue.source))
    return _Plan(runs, QRectF(x, y, *sides.tolist()), reach, puffs, min(1.5, 1.05 * math.sqrt(len(cells) / count)))


def burst_box(cue: Cue) -> QRectF:
    """In squares."""
    plan = _plan(cue)
    spill = plan.size + 0.4
    return (plan.box | QRectF(*cue.source, 0.01, 0.01)).adjusted(-spill, -spill, spill, spill)


def burst_ground(painter: QPainter, cue: Cue, done: float, screen: Surface) -> None:
    """In the screen's pixels, for the texture to lie as it will if the area stays."""
    plan, camera, ground = _plan(cue), screen.camera, QRegion()
    for run in plan.runs:
        ground += camera.transform.mapRect(run).toRect()
    with saved(painter):
        painter.setRenderHints(painter.renderHints(), False)
        painter.setClipRegion(ground, Qt.ClipOperation.IntersectClip)
        painter.setOpacity(0.75 if cue.still else fading(done, 0.45))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(look_brushes(cue.look, screen)[0])
        if done >= _SPREAD:
            painter.drawRect(ground.boundingRect())
            return
        radius = plan.reach * eased(done / _SPREAD) * camera.scale
        painter.drawEllipse(camera.to_screen(cue.source), radius, radius)
        painter.setOpacity(1)
        painter.setBrush(tint(STUFFS[cue.look].bright, 0.55 * (1 - done / _SPREAD)))
        painter.drawEllipse(camera.to_screen(cue.source), radius, radius)


def burst(painter: QPainter, cue: Cue, done: float) -> None:
    plan, stuff, (x, y) = _plan(cue), STUFFS[cue.look], cue.source
    painter.translate(-cue.at[0], -cue.at[1])
    if cue.look == "lightning":
        painter.setOpacity(fading(min(1, done / 0.65), 0.6))
        chance, grown = Random(int(done * 14)), min(1, 0.2 + done * 8)
        for to_x, to_y in plan.puffs[:10:2] if done < 0.65 else ():
            end = x + (to_x - x) * grown, y + (to_y - y) * grown
            glowing(painter, jagged(cue.source, end, chance, 0.8), stuff, 0.06)
        return
    billows = cue.look not in ("web", "thorns")
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for n, (to_x, to_y) in enumerate(plan.puffs):
        age = (done - 0.1 * (n * 0.37 % 1)) / 0.62
        if 0 < age < 1:
            gone = eased(age * 1.9)
            at = x + (to_x - x) * gone, y + (to_y - y) * gone - 0.35 * age * stuff.rises
            if billows and (n % 3 or not stuff.motif):
                put(painter, puff(cue.look, n % 4), at, plan.size * (0.45 + 0.55 * gone), fading(age, 0.3))
            else:
                put(painter, mote(cue.look), at, plan.size * (0.2 + 0.3 * gone), fading(age, 0.5))
