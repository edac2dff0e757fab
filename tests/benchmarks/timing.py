"""Samples, and the rows that are printed from them."""

import math
import time
from dataclasses import dataclass
from statistics import median

clock = time.perf_counter  # `--cpu` swaps it, for a machine that is doing other work


def timed(work, *arguments):
    """Milliseconds, and the answer."""
    start = clock()
    answer = work(*arguments)
    return (clock() - start) * 1000, answer


def timings(work, cases):
    """The times and the answers of `work` over the cases."""
    return zip(*(timed(work, case) for case in cases), strict=True)


def p95(samples):
    return sorted(samples)[math.ceil(len(samples) * 0.95) - 1]


def figure(value):
    return f"{value:,.0f}" if value >= 10 else f"{value:.1f}"


def spread(samples):
    return f"{figure(median(samples))} / {figure(p95(samples))}"


@dataclass
class Row:
    what: str
    ours: str
    against: str = ""
    ratio: str = ""
    target: str = ""
    holds: bool | None = None

    def __str__(self):
        verdict = {None: "", True: "met", False: "**short**"}[self.holds]
        return f"| {self.what} | {self.ours} | {self.against} | {self.ratio} | {self.target} | {verdict} |"


HEADING = "| Median / 95th percentile, ms | Fivefoot | Against | Ratio | Target | |\n|---|---|---|---|---|---|"


def faster(what, ours, name, theirs, times):
    ratio = median(theirs) / median(ours)
    return Row(what, spread(ours), f"{name}: {spread(theirs)}", f"{figure(ratio)}x faster", f"{times}x", ratio >= times)


def at_most(what, ours, name, theirs, times):
    ratio = median(ours) / median(theirs)
    return Row(what, spread(ours), f"{name}: {spread(theirs)}", f"{ratio:.2f}x", f"at most {times}x", ratio <= times)
