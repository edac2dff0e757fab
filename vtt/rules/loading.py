"""Reading ruleset files."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec

from vtt.errors import FileProblem
from vtt.resources import ASSETS
from vtt.rules.ruleset import Ruleset

DEFAULT_RULES = "skirmish"


def bundled_names() -> list[str]:
    return sorted(path.stem for path in (ASSETS / "rulesets").glob("*.toml"))


def parse_ruleset(text: str, source: str) -> Ruleset:
    try:
        return msgspec.convert(tomllib.loads(text), Ruleset)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise FileProblem(f"{source}: {error}") from error


@cache
def _bundled(name: str) -> Ruleset:
    return parse_ruleset((ASSETS / "rulesets" / f"{name}.toml").read_text("utf-8"), name)


def load_ruleset(name: str = DEFAULT_RULES, folder: Path | None = None) -> Ruleset:
    """A bundled ruleset by name, or a house-rules file by its path from `folder`."""
    if name in bundled_names():
        return _bundled(name)
    path = (folder or Path()) / name
    try:
        return parse_ruleset(path.read_text("utf-8-sig"), path.name)
    except (OSError, ValueError) as error:
        raise FileProblem(f"No ruleset is called {name}. The bundled ones are {', '.join(bundled_names())}.") from error
