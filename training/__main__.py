"""`python -m training` teaches the network on generated maps, and writes the weights that the app ships."""

import argparse
import time
from functools import lru_cache
from pathlib import Path

import numpy as np

from training.learning import Learner
from training.maps.canvas import SIDE
from training.maps.painting import sample
from vtt.pictures.tracing.network import PIXELS_IN, PIXELS_OUT, WEIGHTS, Pixels, Planes, standardised

STEPS = 6700
_BATCH, _CROP = 8, 12  # maps, and squares a side
_RECENT = 400  # each step makes one new map, and draws its batch from this many
_MAPS_A_SEED = 10**6


@lru_cache(2 * _RECENT)
def _map(seed: int) -> tuple[Pixels, Planes]:
    return sample(seed)[:2]


def _view(seed: int, rng: np.random.Generator) -> tuple[Planes, Planes]:
    """Part of a map, turned, flipped and recoloured."""
    pixels, answers = _map(seed)
    if rng.random() < 0.15:
        pixels = pixels[..., rng.permutation(3)]
    if rng.random() < 0.5:
        pixels = (255 * np.linspace(0, 1, 256) ** rng.uniform(0.6, 1.3)).astype(np.uint8)[pixels]
    (x, y), turns, side = rng.integers(SIDE - _CROP + 1, size=2), int(rng.integers(4)), int(rng.choice([-1, 1]))

    def cut(planes: Planes, scale: int) -> Planes:
        return np.rot90(planes[y * scale : (y + _CROP) * scale, x * scale : (x + _CROP) * scale], turns)[::side]

    return cut(standardised(pixels), PIXELS_IN), cut(answers, PIXELS_OUT)


def main() -> None:
    parser = argparse.ArgumentParser("python -m training")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--checkpoint", type=Path, default=Path("build/walls.pt"), help="carried on from, if it exists")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    options.checkpoint.parent.mkdir(parents=True, exist_ok=True)
    learner, losses = Learner(options.seed), []
    done = learner.resume(options.checkpoint) if options.checkpoint.exists() else 0
    for step in range(done + 1, options.steps + 1):
        rng = np.random.default_rng([options.seed, step])
        seeds = options.seed * _MAPS_A_SEED + step + rng.integers(_RECENT, size=_BATCH)
        planes, answers = zip(*(_view(seed, rng) for seed in seeds.tolist()), strict=True)
        pace = min(step / 60, 1, 0.02 + (1 - step / options.steps) / 0.6)
        losses.append(learner.learn(np.stack(planes), np.stack(answers), pace))
        if step % 100 == 0 or step == options.steps:
            learner.save(options.checkpoint, step)
            learner.export(options.out)
            print(f"{step:6} {time.process_time():6.0f} s  Dice loss {np.mean(losses[-100:], 0).round(3)}", flush=True)


if __name__ == "__main__":
    main()
