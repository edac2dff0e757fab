"""The `[[traps]]` of a sketch."""

import math
from itertools import product

from msgspec.structs import asdict

from vtt.engine.play.areas import check_area
from vtt.engine.play.traps import SetTrap
from vtt.errors import FileProblem, Refusal, VttError
from vtt.geometry.squares import Square
from vtt.importers.sketch.schema import SketchTrap
from vtt.model.area import Area
from vtt.model.draft import Draft
from vtt.model.fight import Trap
from vtt.rulesets.checking import ability_problem
from vtt.rulesets.compendium import read_ability
from vtt.rulesets.ready_traps import ReadyTrap, ready_trap
from vtt.tactics.areas.catch import area_ruling


def lay_traps(draft: Draft, traps: tuple[SketchTrap, ...]) -> None:
    for index, given in enumerate(traps):
        try:
            _command(draft, given).run(draft)
        except VttError as error:
            raise FileProblem(f"traps[{index}]: {error}") from error
    draft.events.clear()


def _command(draft: Draft, given: SketchTrap) -> SetTrap:
    plain = ReadyTrap("Trap", Trap(), None) if given.ability else ready_trap(draft.rules, "Trigger")
    name, trap, ability = ready_trap(draft.rules, given.based_on) if given.based_on else plain
    if given.ability is not None:
        ability = read_ability(given.ability) if given.ability else None
        if problem := ability and ability_problem(draft.rules, ability):
            raise Refusal(f"ability.{problem}")
    own = {key: value for key, value in asdict(given).items() if key in Trap.__struct_fields__ and value is not None}
    return SetTrap(_squares(draft, given), given.name or name, trap.but(**own), ability, given.hidden)


def _squares(draft: Draft, given: SketchTrap) -> tuple[Square, ...]:
    if given.at is None:
        if not given.squares:
            raise Refusal("give it at, or squares.")
        return given.squares
    if given.shape:
        area = Area(given.shape, given.feet, given.at, toward=given.toward)
        check_area(draft, area)
        return (*area_ruling(draft.game, area).squares, *given.squares)
    x, y = map(math.floor, given.at)
    return (*product(range(x, x + given.size[0]), range(y, y + given.size[1])), *given.squares)
