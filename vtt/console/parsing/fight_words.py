"""The parts that several of a fight's lines share."""

import re

from vtt.console.parsing.words import Words
from vtt.errors import BadLine
from vtt.model import abilities
from vtt.model.floors import everyone
from vtt.rules.abilities import Ability

MOST = 1_000_000
_AMOUNT = re.compile(r"[-+]?([0-9]|d[0-9%])", re.IGNORECASE)


def typed_dice(words: Words) -> tuple[int, ...]:
    """Takes `dice N N ...` off the end of the line: the faces of real dice, for the rolls that the line makes."""
    for index in range(len(words.left) - 1, -1, -1):
        if words.left[index].lower() == "dice" and index + 1 < len(words.left):
            faces = tuple(map(int, words.left[index + 1 :]))
            del words.left[index:]
            return faces
        if not re.fullmatch("[0-9]{1,6}", words.left[index]):
            break
    return ()


def several(words: Words, *stops: str) -> tuple[int, ...]:
    """One creature or more, up to an amount or to one of these words."""
    ids = [words.who().id]
    while words and words.peek() not in stops and not _AMOUNT.match(words.peek()):
        ids.append(words.who().id)
    return tuple(ids)


def totals(words: Words, *stops: str) -> tuple[tuple[int, ...], dict[int, int]]:
    """`WHO=TOTAL` or a bare `WHO`, any number of times: those named without a total, and the totals."""
    bare, given = [], {}
    while words and words.peek() not in stops:
        ends = next((index for index, word in enumerate(words.left) if "=" in word), None)
        name, _, total = " ".join(words.left[: (ends or 0) + 1]).rpartition("=")
        whole = ends == 0 or any(c.name.casefold() == name.casefold() for c in everyone(words.game))
        if ends is None or not whole:
            bare.append(words.who().id)
            continue
        if not re.fullmatch(r"[-+]?[0-9]{1,6}", total):
            raise BadLine(f"Expected a whole number after {name}=, not {total or 'nothing'}.")
        words.left[: ends + 1] = [name]
        given[words.who().id] = int(total)
    return tuple(bare), given


def amount(words: Words) -> str:
    word = words.word("an amount such as 7 or 2d6+3")
    if not _AMOUNT.match(word):
        raise BadLine(f"Expected an amount such as 7 or 2d6+3, not {word}.")
    return word


def hazard(words: Words) -> Ability | None:
    """[damage DICE [TYPE]] [save SAVE DC [negates]] [inflicts CONDITION]"""
    damage = kind = save = condition = ""
    dc, half = 10, True
    while True:
        if words.take("damage"):
            damage = amount(words)
            if words and words.peek() not in ("save", "inflicts", "named", "for", "hidden"):
                kind = words.word("a damage type")
        elif words.take("save"):
            save, dc = words.one_of(words.game.rules.saves), words.number("a number to reach", most=1000)
            half = not words.take("negates")
        elif words.take("inflicts"):
            condition = words.word("a condition")
        else:
            return abilities.hazard(damage, kind, save, dc, half, condition) if damage or save or condition else None
