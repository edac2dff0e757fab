"""A longer run: `python -m tests.fuzz [TARGET ...] [--seconds 20] [--seed N]`. Needs Linux or macOS."""

import argparse
import itertools
import os
import random
import signal
import time
import traceback

from tests.fuzz.targets import TARGETS, Trail
from vtt.ui.system_libraries import silenced

SLOWEST_SECONDS = 10


class TooSlow(BaseException):
    pass


def _interrupt(*_):
    raise TooSlow(f"one input took over {SLOWEST_SECONDS} s")


def fuzz(name, first, seconds):
    """Prints each distinct fault once, with the seed that repeats it."""
    faults, end = set(), time.process_time() + seconds
    for seed in itertools.count(first):
        trail = Trail()
        signal.setitimer(signal.ITIMER_VIRTUAL, SLOWEST_SECONDS)
        try:
            with silenced():
                TARGETS[name](random.Random(seed), trail)
        except (Exception, TooSlow) as error:
            frames = traceback.extract_tb(error.__traceback__)
            ours = [frame for frame in frames if f"{os.sep}vtt{os.sep}" in frame.filename] or frames
            if (fault := (type(error), ours[-1][:2], "" if ours is not frames else str(error)[-25:])) not in faults:
                faults.add(fault)
                print(f"python -m tests.fuzz {name} --seed {seed} --seconds 0\n  {error!r:.300}")
                print(f"  last input: {trail[-1:]!r:.200}", *traceback.format_list(ours[-2:]), sep="\n", flush=True)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        if time.process_time() >= end:
            break
    print(f"{name}: {seed + 1 - first} inputs, {len(faults)} faults", flush=True)
    return len(faults)


parser = argparse.ArgumentParser("python -m tests.fuzz", epilog=f"Targets: {' '.join(TARGETS)}")
parser.add_argument("targets", nargs="*", default=list(TARGETS))
parser.add_argument("--seconds", type=float, default=20, help="of CPU time for each target")
parser.add_argument("--seed", type=int, default=random.randrange(10**9), help="of the first input")
options = parser.parse_args()
os.environ["QT_QPA_PLATFORM"] = "offscreen"
signal.signal(signal.SIGVTALRM, _interrupt)
raise SystemExit(any([fuzz(name, options.seed, options.seconds) for name in options.targets]))  # noqa: C419
