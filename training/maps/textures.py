"""Floors, ground and masonry, as brushes that repeat."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QBrush, QTransform
from scipy.spatial import KDTree

from training.maps.canvas import FINE, Field, image_of
from training.maps.chance import Chance, Colour

_SQUARES = 4
_SIDE = _SQUARES * FINE
_Y, _X = (np.mgrid[:_SIDE, :_SIDE] + 0.25) / FINE

LAID = "tiles tiles tiles bond planks planks planks herringbone checks diamonds diamonds cobbles cobbles insets plain"


@cache
def _noise(slope: float, variant: int) -> Field:
    waves = np.hypot(*np.meshgrid(*[np.fft.fftfreq(_SIDE, 1 / _SIDE)] * 2))
    white = np.random.default_rng(variant).normal(size=waves.shape)
    field = np.fft.ifft2(np.fft.fft2(white) * (waves > 0) / np.maximum(waves, 2) ** slope).real
    return np.asarray(field / field.std(), np.float32)


def noise(chance: Chance, slope: float) -> Field:
    """The steeper the slope, the broader the blotches."""
    return np.roll(_noise(slope, chance.randrange(12)), (chance.randrange(_SIDE), chance.randrange(_SIDE)), (0, 1))


@cache
def _pieces(pattern: str, size: float, variant: int) -> tuple[NDArray[np.intp], Field]:
    """The piece that each pixel is in, and how many squares it is from a joint."""
    rng, x, y = np.random.default_rng(variant), _X / size, _Y / size
    if pattern in ("cobbles", "strata"):
        squash = 1 if pattern == "cobbles" else 6
        seeds = rng.random((int((_SQUARES / size) ** 2 * squash) + 3, 2)) * (_SQUARES, _SQUARES * squash)
        tree = KDTree(seeds, boxsize=np.array([_SQUARES, _SQUARES * squash]))
        far, which = (np.asarray(found) for found in tree.query(np.stack([_X, _Y * squash], -1), k=2))
        return which[..., 0] % 256, np.asarray((far[..., 1] - far[..., 0]) / 2 / squash, np.float32)
    long, high = 1.0, 1.0
    if pattern == "bond":
        y, high = y * 2, 0.5
        x = x + np.floor(y) / 2
    elif pattern == "planks":
        y, high, long = y * 3, 1 / 3, 2 / size
        x = _X / 2 + rng.random(256)[y.astype(int)]
    elif pattern == "herringbone":
        y, high = (y + np.abs(x % 2 - 1)) * (variant + 1), 0.7 / (variant + 1)
    elif pattern == "diamonds":
        x, y, long, high = x + y, x - y + 64, 0.7, 0.7
    joint = np.minimum((0.5 - np.abs(x % 1 - 0.5)) * long, (0.5 - np.abs(y % 1 - 0.5)) * high) * size
    return (x.astype(np.intp) + 17 * y.astype(np.intp)) % 256, joint.astype(np.float32)


def texture(chance: Chance, colour: Colour, patterns: str = "plain", size: float = 0, turned: bool = False) -> QBrush:
    pattern = chance.choice(patterns.split())
    grain = noise(chance, 0.6) * chance.uniform(0, 0.3) ** 1.7 + noise(chance, 1.5) * chance.uniform(0, 0.09)
    tint = np.asarray(colour, np.float32)
    if pattern != "plain":
        size = size or chance.choice(
            [0.25, 0.5, 0.5, 0.5, 2 / 3, 1, 1, 1] if pattern != "planks" else [0.5, 2 / 3, 1, 4 / 3]
        )
        piece, joint = _pieces(pattern, size, chance.randrange(3))
        tones = np.random.default_rng(chance.getrandbits(32)).normal(1, chance.uniform(0.01, 0.14), (256, 1)) * colour
        if pattern in ("checks", "diamonds") and chance.odds(0.8):
            tones[::2] = chance.colour("pale pale dark stone cloth")
        tint = tones.astype(np.float32)[piece]
        joint = np.abs(joint - size * 0.22) if pattern == "insets" else joint
        joint = joint + noise(chance, 1.2) * chance.choice([0, 0.006, 0.014])
        line = np.clip((chance.uniform(0.015, 0.055) - joint) * FINE + 0.3, 0, 1)
        grain += line * (chance.uniform(-0.85, -0.15) if chance.odds(0.9) else chance.uniform(0.1, 0.5))
        if chance.odds(0.25):
            grain += np.minimum(joint, 0.12) * chance.uniform(1, 3) - 0.2
    brush = QBrush(image_of(tint * (1 + grain)[..., None]))
    degrees = chance.uniform(0, 360) if turned or chance.odds(0.05) else chance.choice([0, 90])
    slip = chance.choice([0, 0, 1, -1, 2]) / FINE
    brush.setTransform(QTransform().translate(slip, slip).rotate(degrees).scale(1 / FINE, 1 / FINE))
    return brush


@cache
def hatching(variant: int) -> QBrush:
    """Clumps of parallel pen strokes."""
    piece, _ = _pieces("cobbles", (0.35, 0.5, 0.65)[variant % 3], variant % 2)
    rng = np.random.default_rng(variant)
    angle = rng.uniform(0, np.pi, 256)[piece]
    wave = np.cos((_X * np.cos(angle) + _Y * np.sin(angle)) * rng.uniform(32, 60))
    layer = np.zeros((_SIDE, _SIDE, 4), np.float32)
    layer[..., 3] = (wave - rng.uniform(-0.2, 0.4)) * 2
    brush = QBrush(image_of(layer))
    brush.setTransform(QTransform().scale(1 / FINE, 1 / FINE))
    return brush
