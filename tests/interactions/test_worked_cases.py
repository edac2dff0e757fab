"""Model-written cases, each worked out from its rulebook. A step with `answer` or `refused` is judged."""

import tomllib
from pathlib import Path

import pytest

from vtt.api import Encounter, VttError

CASES = {
    f"{path.stem}: {case['name']}": case
    for path in sorted(Path(__file__).with_name("cases").glob("*.toml"))
    for case in tomllib.loads(path.read_text("utf-8"))["case"]
}


def part_of(got, wanted):
    """What the answer has for the keys that the case names. `false` stands for null too."""
    if isinstance(wanted, dict) and isinstance(got, dict):
        return {key: part_of(got[key], value) for key, value in wanted.items() if key in got}
    if isinstance(wanted, float):
        return wanted if got == pytest.approx(wanted, abs=0.006) else got
    return False if got is None else got


@pytest.mark.parametrize("name", CASES)
def test_the_ruling_is_the_books(name):
    case = CASES[name]
    encounter, steps = Encounter.sketch(case["sketch"], seed=1), case["play"]
    assert any(isinstance(step, dict) for step in steps)
    for step in ({"line": step} if isinstance(step, str) else step for step in steps):
        try:
            answer = encounter.run(step["line"])
        except VttError as error:  # a line that only sets the scene may decline a question that was never asked
            answer = {"error": str(error)}
        assert "error" in answer or not step.get("refused"), case["why"]
        assert part_of(answer, step.get("answer", {})) == step.get("answer", {}), case["why"]
