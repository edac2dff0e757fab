"""What passes between two tokens, and what it does. Painters work in squares, about the target's centre."""

import math
from random import Random

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QImage, QLinearGradient, QPainter, QPainterPath, QTransform

from vtt.geometry.squares import Point
from vtt.ui.board.effects.motifs import STUFFS, glowing, jagged, polar, star
from vtt.ui.board.effects.textures import mote, puff
from vtt.ui.board.ink import GOLD, INK, PAPER, disc, icon_shape, outlined, pen, polyline, tint
from vtt.view.cues import STRIKE_LANDS, Cue


def eased(done: float) -> float:
    """Fast, then slow."""
    return 1 - (1 - min(max(done, 0), 1)) ** 3


def fading(done: float, after: float) -> float:
    return min(max((1 - done) / (1 - after), 0), 1)


def put(painter: QPainter, image: QImage, at: Point, radius: float, opacity: float) -> None:
    painter.setOpacity(opacity)
    painter.drawImage(QRectF(at[0] - radius, at[1] - radius, 2 * radius, 2 * radius), image)


def _face(painter: QPainter, cue: Cue) -> float:
    """Turn so that the doer is to the left, and give how far."""
    painter.rotate(math.degrees(math.atan2(cue.at[1] - cue.source[1], cue.at[0] - cue.source[0])))
    return math.dist(cue.at, cue.source)


def pointer(painter: QPainter, cue: Cue, _: float) -> None:
    """In place of anything that flies."""
    far, stuff = _face(painter, cue), STUFFS[cue.look]
    tip = -min(cue.span * 0.3, far / 3)
    path = polyline(((min(0.35 - far, tip), 0), (tip, 0)))
    path.addPath(polyline(((tip - 0.22, -0.17), (tip, 0), (tip - 0.22, 0.17))))
    painter.strokePath(path, pen(INK, 0.14))
    painter.strokePath(path, pen(stuff.bright, 0.07))


def strike(painter: QPainter, cue: Cue, done: float) -> None:
    """A crescent that sweeps across the target, or falls short of it."""
    far, missed, stuff = _face(painter, cue), cue.tone == "miss", STUFFS[cue.look]
    painter.setOpacity(fading(done, 0.65) * (0.7 if missed else 1))
    if far > cue.span / 2 + 1.2:
        thrust = polyline(((0.4 - far, 0), (0.4 - far + (far - 0.7) * eased(done / STRIKE_LANDS), 0)))
        glowing(painter, thrust, stuff, 0.05)
    radius, head = 0.85 + 0.2 * cue.span, -1.15 + 2.3 * eased((done - 0.15) / 0.6)
    tail = -1.15 + 1.7 * max(0, done - 0.5) * 2
    painter.translate(-radius + (-0.45 * cue.span if missed else 0.15), 0)
    angles = [(tail + (head - tail) * n / 14, math.sin(math.pi * (n / 14) ** 1.7)) for n in range(15)]
    outer = [polar(angle, radius) for angle, _ in angles]
    inner = [polar(angle, radius - 0.3 * width) for angle, width in reversed(angles)]
    blade = polyline((*outer, *inner), closed=True)
    painter.strokePath(blade, pen(tint(INK, 0.55), 0.11))
    outlined(painter, blade, stuff.bright, pen(stuff.colour, 0.045))


def missile(painter: QPainter, cue: Cue, done: float) -> None:
    far, stuff = _face(painter, cue), STUFFS[cue.look]
    if cue.tone == "miss":  # it flies wide, and on past
        painter.translate(-far, 0)
        painter.rotate(math.degrees(math.atan2(cue.span * 0.5 + 0.2, far)))
        far += 0.8
        painter.translate(far, 0)
    head = -far * (1 - done)
    if cue.look == "lightning":
        reach = -far * (1 - min(1, done * 3))
        glowing(painter, jagged((-far, 0), (reach, 0), Random(int(done * 6)), 0.55), stuff, 0.07)
        put(painter, puff(cue.look), (reach, 0), 0.5, 1)
        return
    tail = max(-far, head - 3.5)
    streak = QLinearGradient(QPointF(tail, 0), QPointF(head + 1e-3, 0))
    streak.setStops([(0, tint(stuff.colour, 0)), (1, tint(stuff.colour if cue.look else PAPER, 0.95))])
    width = 0.22 if cue.look else 0.1
    painter.fillPath(polyline(((tail, 0), (head, -width), (head, width)), closed=True), QBrush(streak))
    if cue.look:
        for n in range(7, -1, -1):
            if (x := head - n * 0.27) > -far:
                put(painter, puff(cue.look, n % 4), (x, math.sin(x * 5) * 0.02 * n), 0.66 - n * 0.05, 1 - n / 9)
        return
    painter.translate(head, 0)
    half = ((0.15, 0), (-0.2, 0.15), (-0.15, 0.04), (-0.7, 0.04), (-0.8, 0.14), (-1, 0.14), (-0.9, 0))
    outlined(painter, polyline((*half, *((x, -y) for x, y in reversed(half))), closed=True), PAPER, pen(INK, 0.04))


def charm(painter: QPainter, cue: Cue, done: float) -> None:
    """Motes that weave to the target of something that is no blow."""
    far, look = _face(painter, cue), cue.look or "arcane"
    for n in range(6, -1, -1):
        if (part := done - n * 0.07) > 0:
            at = -far * (1 - part), math.sin(part * 9 + n * 2) * 0.3 * math.sin(part * math.pi)
            put(painter, puff(look) if n == 0 or not cue.look else mote(look), at, 0.36 - n * 0.03, 1 - n / 9)


def impact(painter: QPainter, cue: Cue, done: float) -> None:
    critical, stuff, chance = cue.tone == "critical", STUFFS[cue.look], Random(5)
    size = (0.5 + cue.span * 0.3) * (1.7 if critical else 1)
    painter.scale(size, size)
    if cue.look:
        put(painter, puff(cue.look), (0, 0), 0.7 + 0.7 * eased(done), fading(done, 0.2))
    painter.setOpacity(fading(done, 0.3))
    if critical:
        ring = disc(0, 0, 0.3 + 1.1 * eased(done))
        painter.strokePath(ring, pen(GOLD, 0.14 * (1 - done) + 0.01))
    edge = GOLD if critical else stuff.colour if cue.look else "#ff4530"
    if done < 0.5 and (critical or not cue.look):
        painter.setOpacity(fading(done, 0.15) * fading(done * 2, 0.5))
        flash = 0.5 + 0.45 * eased(done * 3)
        outlined(painter, star(12 if critical else 8, flash * 0.42, flash), "#fffbe8", pen(edge, 0.07))
    for n in range(10):
        angle, reach = (n + chance.random()) * math.tau / 10, chance.uniform(0.8, 1.25) * (0.3 + 0.7 * eased(done))
        if stuff.motif and n % 2:
            put(painter, mote(cue.look), polar(angle, reach), 0.26, fading(done, 0.5))
        else:
            painter.setOpacity(fading(done, 0.5))
            painter.strokePath(
                polyline((polar(angle, reach), polar(angle, reach + 0.25 * (1 - done)))), pen(edge, 0.07)
            )


def guard(painter: QPainter, cue: Cue, done: float) -> None:
    painter.setOpacity(fading(done, 0.4))
    ring = disc(0, 0, cue.span / 2 + 0.02 + 0.16 * eased(done))
    painter.fillPath(ring, tint("#bfe6ff", 0.3))
    glowing(painter, ring, STUFFS["frost"], 0.05)


def mend(painter: QPainter, cue: Cue, done: float) -> None:
    radius = cue.span / 2
    put(painter, puff("healing"), (0, 0), radius + 0.55, 0.6 * math.sin(math.pi * done))
    for n in range(7):
        if 0 < (part := (done - n * 0.06) / 0.6) < 1:
            at = math.sin(n * 2.4) * (radius + 0.1), radius * 0.8 - part * (radius + 0.7)
            put(painter, mote("healing"), at, 0.2, min(1, 2 * math.sin(math.pi * part)))


def fall(painter: QPainter, cue: Cue, done: float) -> None:
    """Dust flies out as a sign is stamped on the token: a skull for the dead, and a pulse for the dying."""
    radius, dead = cue.span / 2, cue.text == "death"
    for n in range(9):
        at = polar(n * math.tau / 9, radius + 0.5 * eased(done))
        put(painter, puff("earth"), at, 0.25 + 0.25 * done, 0.8 * fading(done, 0.1))
    painter.setOpacity(min(1, done * 8) * fading(done, 0.7))
    size = (0.6 + radius * 0.6) * (1 + 0.9 * (1 - eased(done * 4)))
    shape = icon_shape("mdi6.skull" if dead else "mdi6.heart-pulse") or QPainterPath()
    shape = QTransform.fromScale(size, size).map(shape)
    painter.strokePath(shape, pen(INK, 0.16))
    painter.fillPath(shape, tint(PAPER if dead else "#ff4d4d", 1))
