"""The `[grid]` table of a ruleset: how the map is measured and ruled."""

from typing import Literal, get_args

from msgspec import Struct

from vtt.geometry.counting import Diagonals
from vtt.geometry.squares import FEET_PER_SQUARE

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
SIZES: tuple[Size, ...] = get_args(Size)
SPANS: dict[Size, int] = {"tiny": 1, "small": 1, "medium": 1, "large": 2, "huge": 3, "gargantuan": 4}

METRES_PER_SQUARE = 1.5


def size_of_span(span: int) -> Size:
    return next((size for size in SIZES[SIZES.index("medium") :] if SPANS[size] == span), "gargantuan")


class Table(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A table of a ruleset file. An unknown key is a mistake worth reporting."""


class Passing(Table, frozen=True):
    """Moving through other creatures. Costs are extra squares."""

    ally_cost: int = 0
    enemy_size_gap: int | None = None  # an enemy this many sizes apart may be passed
    enemy_tiny: bool = False  # a Tiny enemy may be passed, at no extra cost
    tiny_mover: bool = False  # a Tiny creature may pass any enemy, at no extra cost
    enemy_incapacitated: bool = False
    enemy_cost: int = 0
    force_action: str = ""  # the action that forces any other enemy's square, if there is one
    force_cost: int = 1
    end_turn_only: bool = False  # in a fight only the turn, not each move, must end on a free square


class CoverRules(Table, frozen=True):
    method: Literal["centre", "corners"] = "centre"
    lower: str = "cover"
    higher: str = ""  # empty where there is one grade
    by_source: bool = False  # creatures give the lower grade, anything else the higher
    creature_size_gap: int = 2  # with by_source: a creature this much larger than both gives the higher grade
    solid_is_total: bool = False  # the centre line through opposite edges of one solid square is total cover
    hides_behind: Literal["lower", "higher"] = "lower"  # the least grade that is enough to hide
    hides_if: tuple[str, ...] = ()  # or these facts, of the watcher with the hider as its target
    curtains: bool = False  # curtains and foliage give cover
    dim_light: bool = False  # a target in dim light has the lower grade
    darkness_is_total: bool = False


class AreaRules(Table, frozen=True):
    squares: Literal["centre", "half", "touch", "grid"] = "centre"
    cone: Literal["sector", "triangle"] = "sector"
    cone_degrees: int = 60


class GridRules(Table, frozen=True):
    diagonals: Diagonals = "equal"
    units: Literal["feet", "metres"] = "feet"
    speed: int = 30
    reach: int = 5
    reach_by_size: dict[Size, int] = {}
    reach_takes_diagonals: bool = False  # 10 ft of reach takes in two diagonals
    flanking: bool = False
    flank_by_touch: bool = False  # a long weapon flanks from no further off than a hand does
    provoke: Literal["never", "leave_adjacent", "leave_reach", "leave_square"] = "never"
    passing: Passing = Passing()
    cover: CoverRules = CoverRules()
    areas: AreaRules = AreaRules()

    def length(self, feet: float) -> str:
        """A length as the table says it."""
        if self.units == "metres":
            return f"{round(feet / FEET_PER_SQUARE * METRES_PER_SQUARE, 1):g} m"
        return f"{round(feet, 1):g} ft"
