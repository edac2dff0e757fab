"""Pictures of each stuff: a seamless one for the ground that it covers, and the puffs that it flies in."""

import math
from itertools import product
from random import Random

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from vtt.ui.board.effects.motifs import STUFFS as STUFFS
from vtt.ui.board.effects.motifs import Stuff
from vtt.ui.board.scenery.noise import Field, noise_grid
from vtt.ui.board.stamps import blank, painting, saved
from vtt.ui.image_cache import image_cache

_SQUARES = 4  # a side of the texture
_CLOUD = 128  # pixels a side of the noise under its motifs
_PUFF = 96


def texture(look: str, scale: float) -> QImage:
    """For about `scale` device pixels a square: a few sizes serve every zoom."""
    return _texture(look, round(2 ** (round(math.log2(min(max(scale, 16), 256)) * 3) / 3)))


@image_cache(megabytes=16)
def _texture(look: str, scale: int) -> QImage:
    stuff, image, chance = STUFFS[look], blank(scale * _SQUARES, scale * _SQUARES), Random(3)
    billows = _billows(np.arange(-1, _CLOUD + 1) / _CLOUD)  # with a rim, for the smoothing to wrap round
    count, rim = round(_SQUARES / stuff.spacing), _SQUARES / _CLOUD
    with painting(image) as painter:
        painter.scale(scale, scale)
        alpha = stuff.thickness + (billows - 0.5) * min(0.4, 1.2 * (1 - stuff.thickness))
        painter.drawImage(QRectF(-rim, -rim, _SQUARES + 2 * rim, _SQUARES + 2 * rim), _coloured(stuff, billows, alpha))
        for column, row in product(range(count), repeat=2):
            x, y = ((n + chance.uniform(0.2, 0.8)) * _SQUARES / count for n in (column + row % 2 / 2, row))
            size, seed = stuff.size * chance.uniform(0.65, 1.1), chance.random()
            for dx, dy in product((-_SQUARES, 0, _SQUARES), repeat=2):
                if stuff.motif and all(-size < place < _SQUARES + size for place in (x + dx, y + dy)):
                    with saved(painter):
                        painter.translate(x + dx, y + dy)
                        painter.scale(size, size)
                        stuff.motif(painter, stuff, Random(seed))
    return image


@image_cache(megabytes=3)
def puff(look: str, variant: int = 0) -> QImage:
    """A ragged cloud, brightest in the middle."""
    stuff, places = STUFFS[look], np.linspace(0, 1, _PUFF)
    inside = 1 - np.hypot(*np.meshgrid(places * 2 - 1, places * 2 - 1))
    heat = inside.clip(0) * (2.3 * _billows(places * 0.8 + variant * 0.27) - 0.2).clip(0.15)
    core = stuff.colour if look == "darkness" else stuff.bright
    return _coloured(stuff, 0.35 + heat * 3.2, (heat * 2.3).clip(0, 1) ** 1.2 * 0.92, core)


@image_cache(megabytes=3)
def mote(look: str) -> QImage:
    """Its motif alone, or a puff if it has none."""
    stuff, image = STUFFS[look], blank(_PUFF, _PUFF)
    if stuff.motif is None:
        return puff(look)
    with painting(image, centred=True) as painter:
        painter.scale(_PUFF / 2.1, _PUFF / 2.1)
        stuff.motif(painter, stuff, Random(1))
    return image


def _billows(places: Field) -> Field:
    """From 0 to 1, repeating each unit."""
    layers = (
        noise_grid(places * bumps, places * bumps, bumps) * share for bumps, share in ((4, 1), (9, 0.6), (19, 0.3))
    )
    return np.asarray(0.5 + 0.42 * sum(layers)).clip(0, 1)


def _coloured(stuff: Stuff, heat: Field, alpha: Field, core: str = "") -> QImage:
    """Dark at a heat of 0, its own colour at 1, and `core` at 2.5."""
    colours = [QColor(name) for name in (stuff.dark, stuff.colour, core or stuff.colour)]
    ramps = np.array([(colour.blue(), colour.green(), colour.red(), 255) for colour in colours]).T
    planes = [np.interp(heat, (0, 1, 2.5), ramp) * alpha.clip(0, 1) for ramp in ramps]
    pixels = np.ascontiguousarray(np.dstack(planes), np.uint8)
    return QImage(pixels.data, heat.shape[1], heat.shape[0], QImage.Format.Format_ARGB32_Premultiplied).copy()
