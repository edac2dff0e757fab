"""What each style of map is made of."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Style:
    solid: Literal["built", "worn", "grown"]
    floor: str  # this and the next two name textures
    rock: str
    rough: str
    floor_colour: str
    rough_colour: str
    water: str
    dark: str  # of shadows
    light: str  # of pale patches in the floor
    wall: str  # from far away


_STYLES = {
    "dungeon": Style(
        "built", "flagstones", "bedrock", "rubble", "#b0a795", "#4d4232", "#45798a", "#12131a", "#fff0d2", "#555964"
    ),
    "cave": Style(
        "worn", "earth", "cave rock", "scree", "#98856b", "#3d2e1f", "#2f7f86", "#130f10", "#e9dcc0", "#2a2422"
    ),
    "outdoors": Style(
        "grown", "grass", "forest", "scrub", "#7c9a55", "#54481f", "#4788a3", "#0c2014", "#e8ea8c", "#4a4c54"
    ),
}


def style_named(name: str) -> Style:
    return _STYLES.get(name, _STYLES["dungeon"])
