"""How often the grid is found: `python -m tests.benchmarks.grids [--seed N] [--copies N]`.

Real pictures are included when VTT_SAMPLES names the folder of sample files.
"""

import argparse
import base64
import json
import os
import statistics
import time
from collections import defaultdict
from pathlib import Path

import numpy as np

from tests.pictures.painted import FLOORS, LINES, TOLERANCE, Known, painted, worn
from vtt.pictures.decoding import decode
from vtt.pictures.grid_finding import find_grid

# The manifest doesn't say which Universal VTT pictures have a grid drawn on them. Model-labelled.
GRIDLESS = {"dd-sample-origin-objects"}


def real_pictures(samples):
    for entry in json.loads((samples / "MANIFEST.json").read_text("utf-8"))["files"]:
        path, facts = samples / entry["file"], entry["facts"]
        if "grid_drawn" in facts:
            data = path.read_bytes()
        elif path.parent.name == "uvtt" and (facts.get("image") or {}).get("format"):
            data = base64.b64decode(json.loads(path.read_bytes())["image"])
        else:
            continue
        drawn = facts.get("grid_drawn", path.stem not in GRIDLESS)
        yield path.stem, Known(decode(data), (facts["pixels_per_square"],) * 2 if drawn else None)


def cases(seed, copies, samples):
    """Group, name, truth and file of every case."""
    rng = np.random.default_rng(seed)
    for name, known in real_pictures(samples) if samples else ():
        for _ in range(copies):
            yield "real", name, *worn(rng, known)
        for lines in (None, *rng.choice(LINES[:4], copies // 4)):
            yield (
                "lines over real art",
                lines or "none",
                *worn(rng, painted(rng, "bare", lines, background=known.image)),
            )
    for floor in FLOORS:
        # Square tiles with no lines over them are a grid to any eye, so they make no gridless case.
        for lines in (*LINES, *(() if floor == "half tiles" else (None,) * 3)):
            for _ in range(max(1, copies // 4)):
                yield "painted", f"{lines or 'none'} on {floor}", *worn(rng, painted(rng, floor, lines))


def verdict(known, grid):
    if grid is None:
        return "missed" if known.square else "right"
    return "right" if known.square and known.error(grid.square, grid.offset) <= TOLERANCE else "wrong"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=31)
    parser.add_argument("--copies", type=int, default=16, help="worn copies of each real picture")
    options = parser.parse_args()
    samples = os.environ.get("VTT_SAMPLES")
    verdicts, seconds = defaultdict(list), []
    for group, name, known, data in cases(options.seed, options.copies, samples and Path(samples)):
        start = time.process_time()
        grid = find_grid(decode(data))
        seconds.append(time.process_time() - start)
        result = verdict(known, grid)
        verdicts[f"{group}, {'with a grid' if known.square else 'gridless'}"].append(result)
        if result != "right":
            print(f"{result}: {group}, {name}: {known.square} found as {grid and grid.square}")
    for group, results in sorted(verdicts.items()):
        right, missed, wrong = map(results.count, ("right", "missed", "wrong"))
        print(f"{group}: {right} of {len(results)} right, {missed} not found, {wrong} wrong")
    print(f"CPU seconds a picture: median {statistics.median(seconds):.2f}, longest {max(seconds):.2f}")


if __name__ == "__main__":
    main()
