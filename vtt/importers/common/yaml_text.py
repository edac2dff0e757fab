"""YAML as the values that JSON has, with a plain message where it is damaged."""

from typing import Any

import yaml

from vtt import limits
from vtt.errors import FileProblem
from vtt.importers.common.text import too_deep


def parse_yaml(text: str) -> list[Any]:
    """Every document in the text."""
    try:
        _check_shape(text)
        return list(yaml.load_all(text, yaml.CSafeLoader))
    except yaml.MarkedYAMLError as error:
        place = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise FileProblem(f"The YAML is damaged{place}: {error.problem}.") from error
    except (yaml.YAMLError, ValueError, OverflowError, LookupError, AttributeError) as error:
        raise FileProblem("The YAML holds a value that can't be read.") from error


def _check_shape(text: str) -> None:
    """Before anything is built: aliases can multiply a small file without bound, and depth can crash the loader."""
    depth = 0
    for event in yaml.parse(text, yaml.CSafeLoader):
        if isinstance(event, yaml.AliasEvent):
            raise FileProblem(f"The YAML has an alias (*{str(event.anchor)[:40]}). Write that value out in full.")
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > limits.NESTING:
            raise too_deep()
