"""The random choices that a map is made of."""

import colorsys
import random

import numpy as np
from numpy.typing import NDArray

Colour = NDArray[np.float64]  # red, green and blue, from 0 to 1
BLACK, WHITE = np.zeros(3), np.ones(3)

# The ranges of hue, saturation and value.
_STUFFS = {
    "stone": ((0, 1), (0, 0.18), (0.25, 0.8)),
    "sand": ((0.07, 0.15), (0.1, 0.4), (0.4, 0.9)),
    "wood": ((0.04, 0.11), (0.3, 0.8), (0.25, 0.8)),
    "earth": ((0.05, 0.13), (0.15, 0.55), (0.18, 0.6)),
    "grass": ((0.14, 0.36), (0.3, 0.85), (0.2, 0.75)),
    "water": ((0.47, 0.66), (0.3, 0.8), (0.25, 0.75)),
    "cloth": ((0, 1), (0.25, 0.85), (0.25, 0.85)),
    "pale": ((0, 1), (0, 0.12), (0.75, 1)),
    "dark": ((0, 1), (0, 0.45), (0.02, 0.2)),
}


class Chance(random.Random):
    def odds(self, probability: float) -> bool:
        return self.random() < probability

    def colour(self, stuffs: str) -> Colour:
        """Of one of some stuffs, which are parted by spaces."""
        hue, saturation, value = (self.uniform(*span) for span in _STUFFS[self.choice(stuffs.split())])
        return np.array(colorsys.hsv_to_rgb(hue, saturation, value))

    def near(self, colour: Colour, spread: float = 0.12) -> Colour:
        return colour * self.uniform(1 - spread, 1 + spread)
