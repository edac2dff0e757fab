"""Foundry's formulas, such as `1d8 + @mod` and `max(1, @abilities.cha.mod)`."""

import ast
import math
import operator
import re
from collections.abc import Callable
from typing import Any

from vtt import dice, limits
from vtt.dice.notation import Dice
from vtt.errors import BadLine

Lookup = Callable[[str], object]

_LONGEST = 300
_CALLS: dict[str, Callable[..., float]] = {"floor": math.floor, "ceil": math.ceil, "max": max, "min": min, "abs": abs}
_SIGNS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


def worked_out(formula: str, lookup: Lookup = lambda path: None) -> Dice | None:
    """None if it names something unknown, or is more than a sum of dice and arithmetic."""
    if len(formula) > _LONGEST:
        return None
    text = re.sub(r"@([\w.-]*\w)", lambda name: "?" if (found := lookup(name[1])) is None else str(found), formula)
    text = re.sub(r"\[[a-zA-Z ,-]*\]", "", text).strip(" +") or "0"
    if (whole := _arithmetic(text)) is not None:
        return Dice((), whole)
    text = re.sub(r"[a-z]*\((?:[^()]|\([^()]*\))*\)", _bracket, text)
    try:
        return dice.parse(text)
    except BadLine:
        return None


def _bracket(found: re.Match[str]) -> str:
    number = _arithmetic(found[0])
    if number is None and found[0].startswith("(") and found.string[: found.start()].strip()[-1:] in ("", "+"):
        return found[0][1:-1] if found.string[found.end() :].strip()[:1] in ("", "+", "-") else found[0]
    return found[0] if number is None else str(number)


def _arithmetic(text: str) -> int | None:
    if not re.fullmatch(r"(?:[-+*/(), .]|[0-9](?![a-z])|floor|ceil|max|min|abs){1,600}", text):
        return None
    try:
        number = math.floor(_value(ast.parse(text, mode="eval").body))
    except (SyntaxError, ValueError, TypeError, LookupError, ArithmeticError, RecursionError):
        return None
    return number if abs(number) <= limits.NUMBER else None


def _value(node: Any) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            return number
        case ast.UnaryOp():
            return _SIGNS[type(node.op)](_value(node.operand))
        case ast.BinOp():
            return _SIGNS[type(node.op)](_value(node.left), _value(node.right))
        case ast.Call(func=ast.Name(id=name)):
            return _CALLS[name](*map(_value, node.args))
    raise ValueError
