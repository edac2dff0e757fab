"""`python -m tests.benchmarks [ROW...]` prints the table of docs/performance.md."""

import argparse
import platform
import tempfile
import time
from pathlib import Path

from tests.benchmarks import (
    against,
    campaign,
    crowds,
    effects,
    evening,
    everything,
    frame,
    gestures,
    processes,
    rulings,
    tactician,
    timing,
)
from tests.benchmarks.rig import Rig, start_qt

ALONE = {
    "sight": rulings.sight,
    "route": rulings.routes,
    "cover": rulings.cover,
    "crowd": crowds.rows,
    "tactics": tactician.against_charging,
    "balance": tactician.balance,
}
IN_WINDOWS = {
    "frame": frame.whole_map,
    "effect": effects.frames,
    "keystone": evening.keystone,
    "stall": evening.stalls,
    "every": everything.every_control,
    "idle": evening.at_rest,
    "log": campaign.long_log,
}
APART = {
    "rehearsed": tactician.rehearsed_turn,
    "moves": processes.thousand_moves,
    "start": processes.start_up,
    "growth": processes.growth,
    "campaign": campaign.full_game,
}
ROWS = [*ALONE, *gestures.GESTURES, *IN_WINDOWS, *APART]


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks")
    parser.add_argument("rows", metavar="ROW", nargs="*", help=f"any of: {' '.join(ROWS)} (default: all)")
    parser.add_argument("--maps", nargs="+", choices=gestures.MAPS, default=gestures.MAPS, help="for the gestures")
    parser.add_argument("--cpu", action="store_true", help="count this thread's CPU time, on a busy machine")
    parser.add_argument("--against", metavar="COMMIT", help="compare with that commit, in turns")
    parser.add_argument("--rounds", type=int, default=3, help="of the comparison")
    options = parser.parse_args()
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"no such row: {' '.join(sorted(unknown))}")
    if options.cpu:
        timing.clock = time.thread_time
    print(f"{platform.platform()}, Python {platform.python_version()}\n")
    with tempfile.TemporaryDirectory() as folder:
        if options.against:
            passed_on = ["--maps", *options.maps, *["--cpu"] * options.cpu]
            rows = against.compare(options.against, options.rows or ROWS, passed_on, options.rounds, Path(folder))
        else:
            print(timing.HEADING)
            start_qt(folder)
            rows = measure(options.rows or ROWS, options.maps, Path(folder))
        for row in rows:
            print(row, flush=True)


def measure(wanted, names, folder):
    for key in filter(ALONE.__contains__, wanted):
        yield from ALONE[key]()
    if set(wanted) - {*ALONE, *APART}:
        rig = Rig()
        try:
            yield from gestures.rows(rig, [key for key in wanted if key in gestures.GESTURES], names)
            for key in filter(IN_WINDOWS.__contains__, wanted):
                yield from IN_WINDOWS[key](rig, folder)
        finally:
            rig.close()
    for key in filter(APART.__contains__, wanted):
        yield from APART[key](folder)


if __name__ == "__main__":
    main()
