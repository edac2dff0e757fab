"""The same rows at an earlier commit and here, taking turns, so that a slow spell of the machine falls on both."""

import re
import subprocess
import sys
import tarfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from tests.benchmarks.timing import figure

ROOT = Path(__file__).parents[2]
_FIRST_FIGURE = re.compile(r"[0-9][0-9,]*(?:\.[0-9]+)?")


def checked_out(commit, folder):
    archive, tree = folder / "old.tar", folder / "old"
    subprocess.run(["git", "archive", "--output", archive, commit], cwd=ROOT, check=True)
    with tarfile.open(archive) as files:
        files.extractall(tree, filter="data")
    return tree


def compare(commit, rows, options, rounds, folder):
    """Each figure is the median of its rounds."""
    old = checked_out(commit, folder)
    yield f"| Median | Now | At {commit} | Ratio |\n|---|---|---|---|"
    for row in rows:
        found = {old: defaultdict(list), ROOT: defaultdict(list)}
        for number in range(rounds):
            for tree in sorted(found, reverse=bool(number % 2)):
                for what, value in _figures(tree, row, options):
                    found[tree][what].append(value)
        for what, values in found[ROOT].items():
            if before := median(found[old].get(what, [0])):
                yield f"| {what} | {figure(median(values))} | {figure(before)} | {median(values) / before:.2f}x |"


def _figures(tree, row, options):
    """A row that the tree's own benchmark lacks gives none."""
    command = [sys.executable, "-m", "tests.benchmarks", row, *options]
    for line in subprocess.run(command, cwd=tree, capture_output=True, text=True).stdout.splitlines():
        if len(cells := line.split(" | ")) > 2 and (ours := _FIRST_FIGURE.match(cells[1])):
            what = re.sub(r"[0-9]+ (other parts|uses).*?(, \w+)?$", r"\1\2", cells[0].removeprefix("| "))
            yield what, float(ours[0].replace(",", ""))
            if cells[2].startswith("typical map: "):
                yield f"{what}, typical", float(_FIRST_FIGURE.search(cells[2])[0].replace(",", ""))
