"""A small U-Net that tells how likely each spot of a picture is to be wall. `training` makes its weights."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from vtt.resources import ASSETS

Pixels = NDArray[np.uint8]  # rows, columns, RGB
Planes = NDArray[np.float32]  # rows, columns, channels

WEIGHTS = ASSETS / "tracing" / "walls.npz"
PIXELS_IN, PIXELS_OUT = 16, 8  # a square
WALL, DOOR, PILLAR = range(3)  # a door is also wall; a fourth plane, floor, only helps it learn


class Layer(NamedTuple):
    inputs: int
    outputs: int
    kernel: int = 3
    stride: int = 1
    rectified: bool = True

    @property
    def padding(self) -> int:
        return (self.kernel - self.stride) // 2


# Each is named for its spots to a square.
LAYERS = {
    "down8": Layer(4, 32, 4, 2),
    "at8": Layer(32, 16),
    "down4": Layer(16, 48, 4, 2),
    "at4": Layer(48, 48),
    "down2": Layer(48, 64, 2, 2),
    "at2": Layer(64, 64),
    "down1": Layer(64, 80, 2, 2),
    "at1": Layer(80, 80),
    "again1": Layer(80, 80),
    "last1": Layer(80, 64),
    "up2": Layer(64, 48),
    "up4": Layer(48, 32),
    "narrow4": Layer(32, 16, 1),
    "up8": Layer(16, 16),
    "out": Layer(16, 4, 1, rectified=False),
}


def forward(x: Any, layer: Callable[[str, Any], Any], doubled: Callable[[Any], Any]) -> Any:
    """The wiring, which numpy and PyTorch share."""
    eight = layer("at8", layer("down8", x))
    four = layer("down4", eight)
    four = four + layer("at4", four)
    two = layer("down2", four)
    two = two + layer("at2", two)
    one = layer("down1", two)
    one = one + layer("again1", layer("at1", one))
    two = layer("up2", two + doubled(layer("last1", one)))
    four = layer("narrow4", layer("up4", four + doubled(two)))
    return layer("out", layer("up8", eight + doubled(four)))


def standardised(pixels: Pixels) -> Planes:
    """Colour against the few squares around, so that a dark corner reads like a lit hall; and plain brightness."""
    light = np.sqrt(np.ascontiguousarray(pixels.transpose(2, 0, 1), np.float32) / 255)
    down, across = _spread(pixels.shape[0]), _spread(pixels.shape[1])

    def around(planes: Planes) -> Planes:
        coarse = (down / down.sum(0)).T @ planes @ (across / across.sum(0))
        return np.asarray(down @ coarse @ across.T, np.float32)

    colour = light - around(light)
    colour /= np.sqrt(around((colour * colour).mean(0))) + 0.03
    return np.stack([*colour, 3 * light.mean(0) - 1.5], axis=-1)


def _spread(length: int) -> Planes:
    """Each pixel's share in each square of its row."""
    apart = (np.arange(length)[:, None] + 0.5) / PIXELS_IN - np.arange(length // PIXELS_IN) - 0.5
    shares = np.exp(-np.minimum(apart**2 / 8, 20))
    return np.asarray(shares / shares.sum(1, keepdims=True), np.float32)


def likelihoods(pixels: Pixels) -> Planes:
    """For a picture of whole squares. The mean of four views of it is steadier than one."""
    planes, total = standardised(pixels), np.zeros((), np.float32)
    for turns in range(4):
        side = 1 - 2 * (turns % 2)
        logits = forward(np.rot90(planes, turns)[:, ::side], _convolved, lambda x: x.repeat(2, 0).repeat(2, 1))
        total = total + np.rot90(np.tanh(logits / 2)[:, ::side], -turns)
    return np.asarray(total / 8 + 0.5, np.float32)


@cache
def _weights() -> dict[str, Planes]:
    with np.load(WEIGHTS) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def _convolved(name: str, x: Planes) -> Planes:
    layer, kernel = LAYERS[name], _weights()[name]
    padded = np.pad(x, [(layer.padding,) * 2, (layer.padding,) * 2, (0, 0)])
    windows = sliding_window_view(padded, kernel.shape[:3])[:: layer.stride, :: layer.stride, 0]
    matrix = kernel.reshape(-1, layer.outputs)
    out = np.empty((*windows.shape[:2], layer.outputs), np.float32)
    rows = max(1, 1024 // out.shape[1])  # as many as stay in the processor's cache
    for top in range(0, len(out), rows):
        band = out[top : top + rows].reshape(-1, layer.outputs)
        np.matmul(windows[top : top + rows].reshape(len(band), -1), matrix, out=band)
    out += _weights()[f"{name}.bias"]
    return np.maximum(out, 0, out=out) if layer.rectified else out
