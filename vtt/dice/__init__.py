"""Dice: notation, seeded rolls and exact odds."""

from vtt.dice.notation import Dice, parse
from vtt.dice.rolling import Roll, roll

__all__ = ["Dice", "Roll", "parse", "roll"]
