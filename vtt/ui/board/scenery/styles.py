"""What each style of map is made of."""

from typing import Literal

from msgspec import Struct


class Style(Struct, frozen=True):
    solid: Literal["built", "worn", "grown"]
    floor: str  # this and the next two name textures
    rock: str
    rough: str
    solid_colour: str  # from far away
    rough_colour: str
    water: str
    dark: str  # of shadows
    light: str  # of pale patches in the floor
    wall: str  # from far away


_STYLES = {
    "dungeon": Style(
        "built", "flagstones", "bedrock", "rubble", "#1b1c24", "#4d4232", "#45798a", "#12131a", "#fff0d2", "#6b6e78"
    ),
    "cave": Style(
        "worn", "earth", "cave rock", "scree", "#27211f", "#3d2e1f", "#2f7f86", "#130f10", "#e9dcc0", "#3d3532"
    ),
    "outdoors": Style(
        "grown", "grass", "forest", "scrub", "#26482c", "#54481f", "#4788a3", "#0c2014", "#e8ea8c", "#4a4c54"
    ),
}


def style_named(name: str) -> Style:
    return _STYLES.get(name, _STYLES["dungeon"])
