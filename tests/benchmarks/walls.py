"""How well walls are traced, and how quickly: `python -m tests.benchmarks.walls [real] [aside] [generated] [time]`.

`real` and `aside` need VTT_SAMPLES to name the folder of sample files.
"""

import argparse
import base64
import json
import os
import time
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely
from PySide6.QtGui import QImage

from tests.pictures.tracings import agreement, drawn, lines_of
from training.maps.canvas import SIDE
from training.maps.painting import sample
from vtt.model.features import Backdrop
from vtt.pictures.decoding import encode, picture_size
from vtt.pictures.tracing.finding import find_walls

CAVES = {"goblins-cave", "warning-sign"}
# Every third building or dungeon by name, and one cave. Never tune on these.
ASIDE = {"city-street", "dd-headmaster-v02", "dead-king", "v07-lost-temple", "warning-sign"}


class Case(NamedTuple):
    name: str
    kind: str
    picture: bytes
    square: float
    walls: shapely.Geometry  # with the doors
    doors: shapely.Geometry
    offset: tuple[float, float] = (0, 0)


def real_cases(samples):
    def case(path, picture, square, walls, doors, offset=(0, 0)):
        walls, doors = (
            shapely.MultiLineString(np.reshape(each, (-1, 2, 2)).tolist()) for each in (walls + doors, doors)
        )
        kind = "caves" if path.stem in CAVES else "buildings and dungeons"
        return Case(path.stem, kind, picture, square, walls, doors, tuple(offset))

    for path in sorted(samples.glob("walls/*.json")):
        known = json.loads(path.read_bytes())
        picture = path.with_name(known["picture"]).read_bytes()
        yield case(path, picture, known["pixels_per_square"], known["walls"], known["doors"], known["grid_offset"])
    for path in sorted(samples.glob("uvtt/dd-*.dd2vtt")):
        known = json.loads(path.read_bytes())
        grid, chains = known["resolution"], known["line_of_sight"] + known.get("objects_line_of_sight", [])
        if chains:
            walls = _pieces(chains, grid["map_origin"])
            doors = _pieces([portal["bounds"] for portal in known["portals"]], grid["map_origin"])
            yield case(path, base64.b64decode(known["image"]), grid["pixels_per_grid"], walls, doors)
    for picture in sorted(samples.glob("foundry/*.webp")):
        known = json.loads(picture.with_suffix(".json").read_bytes())
        walls, doors = (
            [np.divide(wall["c"], known["grid"]) for wall in known["walls"] if bool(wall["door"]) == door]
            for door in (False, True)
        )
        yield case(picture, picture.read_bytes(), known["grid"], walls, doors)


def _pieces(chains, origin):
    points = [[(point["x"] - origin["x"], point["y"] - origin["y"]) for point in chain] for chain in chains]
    return [(*chain[n], *chain[n + 1]) for chain in points for n in range(len(chain) - 1)]


def generated_cases(count=150):
    """Training starts at seed 1,000,000."""
    for seed in range(count):
        made = sample(seed)
        yield Case(str(seed), made.kind, drawn(made.pixels), 16, made.walls, made.doors)


def traced(case):
    pixels = picture_size(case.picture)
    size = [int(np.ceil((side - start) / case.square - 0.01)) for side, start in zip(pixels, case.offset, strict=True)]
    return find_walls(case.picture, Backdrop("", pixels, (case.square,) * 2, case.offset), size), shapely.box(
        0, 0, *size
    )


def report(title, cases, each=True):
    scores, doors = defaultdict(list), np.zeros(4)
    print(f"\n{title}: F1, precision, recall")
    for case in cases:
        found, frame = traced(case)
        if case.walls.intersection(frame).length < 2:
            continue
        score = agreement(lines_of(found), case.walls.intersection(frame))
        doors += agreement(lines_of(w for w in found if w.kind == "door"), case.doors.intersection(frame))
        for kind in (case.kind, "all"):
            scores[kind].append((score.f1, score.precision, score.recall))
        if each:
            print(f"  {case.name:30} {score.f1:.3f} {score.precision:.2f} {score.recall:.2f}", flush=True)
    for kind, rows in sorted(scores.items()):
        print(f"{f'{kind}, mean of {len(rows)}':32}", "{:.3f} {:.2f} {:.2f}".format(*np.mean(rows, axis=0)))
    print(f"{'doors, by their total length':38} {doors[0] / max(doors[1], 1e-9):.2f} {doors[2] / doors[3]:.2f}")


def timed(squares=60, square=70):
    """CPU time, of every thread together, from the picture's file to its walls."""
    tiles = -(-squares // SIDE)
    pixels = np.vstack([np.hstack([sample(row * tiles + n).pixels for n in range(tiles)]) for row in range(tiles)])
    image = QImage.fromData(drawn(pixels[: squares * 16, : squares * 16])).scaledToWidth(squares * square)
    case = Case("", "", encode(image, "jpeg", 90), square, None, None)
    times = []
    for _ in range(3):
        start = time.process_time()
        traced(case)
        times.append(time.process_time() - start)
    print(f"\n{squares} × {squares} squares of {square} pixels: {np.median(times):.1f} s (at worst {max(times):.1f})")


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks.walls")
    parser.add_argument("parts", nargs="*", help="any of: real aside generated time (default: all)")
    parts = parser.parse_args().parts or ("real", "aside", "generated", "time")
    for part, title in (("real", "Real pictures"), ("aside", "Real pictures kept aside")):
        if part in parts and "VTT_SAMPLES" in os.environ:
            cases = real_cases(Path(os.environ["VTT_SAMPLES"]))
            report(title, (case for case in cases if (case.name in ASIDE) == (part == "aside")))
    if "generated" in parts:
        report("Generated maps that training never saw", generated_cases(), each=False)
    if "time" in parts:
        timed()


if __name__ == "__main__":
    main()
