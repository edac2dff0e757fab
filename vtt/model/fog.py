"""What the players have seen of a scene."""

from typing import Literal

from vtt.model.record import Record


class Fog(Record, frozen=True):
    mode: Literal["off", "sight", "hand"] = "off"
