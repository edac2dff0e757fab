"""Areas: resolved at once against everyone caught, or left on the map."""

import math

from msgspec.structs import replace

from vtt import limits
from vtt.combat.conditions.timers import after_rounds
from vtt.dice.notation import parse
from vtt.engine.command import Command
from vtt.errors import Refusal
from vtt.geometry.squares import Point
from vtt.model.area import Area
from vtt.model.conditions import MOST_LEVELS
from vtt.model.draft import Draft
from vtt.model.fight import PlacedArea
from vtt.model.record import find, next_id, without
from vtt.model.tasks import Perform, Use
from vtt.resolution.acting import take
from vtt.resolution.effects.areas import shift_area
from vtt.resolution.runner import need_quiet, playing, take_the_floor
from vtt.rules.abilities import Ability
from vtt.rules.effects import Do
from vtt.tactics.areas.catch import area_ruling
from vtt.turns.fighters import in_fight


def check_area(draft: Draft, area: Area) -> None:
    if area.caster is not None:
        draft.creature(area.caster)
    elif area.at is None:
        raise Refusal("An area starts at a point or from a creature.")
    if not all(0 <= feet <= limits.FEET for feet in (area.feet, area.splash, abs(area.elevation))):
        raise Refusal(f"An area is at most {limits.FEET} ft.")
    if not all(math.isfinite(value) for point in (area.at, area.toward, area.pointer) for value in point or ()):
        raise Refusal("That is not a place.")
    if area.at and not (0 <= area.at[0] <= draft.scene.columns and 0 <= area.at[1] <= draft.scene.rows):
        raise Refusal("That is off the map.")


def _checked(draft: Draft, hazard: Ability) -> Ability:
    saves = draft.rules.saves
    if hazard.save and hazard.save not in saves:
        raise Refusal(f"These rules have no save called {hazard.save}. They have {', '.join(saves) or 'none'}.")
    if max(abs(parse(hazard.dc).most), *(parse(part.dice).most // 100 for part in hazard.damage), 0) > MOST_LEVELS:
        raise Refusal("That is too large a number for an area's damage or save.")
    return hazard


def _placed(draft: Draft, id: int) -> PlacedArea:
    placed = find(draft.scene.areas, id)
    if placed is None:
        raise Refusal("That area is not on this map.")
    return placed


class ResolveArea(Command, frozen=True):
    area: Area
    hazard: Ability
    name: str = ""
    dice: tuple[int, ...] = ()

    def run(self, draft: Draft) -> None:
        check_area(draft, self.area)
        hazard = replace(_checked(draft, self.hazard), label=self.name or f"The {self.area.shape}")
        with playing(draft, self.dice) as play:
            play.then(Perform(Use(self.area.caster or 0, area=self.area, given=hazard)))


class PlaceArea(Command, frozen=True):
    """One from a caster, with no point of its own, follows the caster as an aura."""

    area: Area
    name: str = ""
    hazard: Ability | None = None
    hidden: bool = False
    rounds: int = 0
    owner: int | None = None  # by default its caster

    def run(self, draft: Draft) -> None:
        check_area(draft, self.area)
        area_ruling(draft.game, self.area)
        if not 0 <= self.rounds <= MOST_LEVELS:
            raise Refusal(f"An area lasts up to {MOST_LEVELS} rounds.")
        owner = self.area.caster if self.owner is None else draft.creature(self.owner).id
        hazard = self.hazard and _checked(draft, self.hazard)
        until = after_rounds(draft.game, self.rounds) if self.rounds else None
        placed = PlacedArea(next_id(draft.scene.areas), self.area, self.name, self.hidden, hazard, owner, until)
        draft.change_scene(areas=(*draft.scene.areas, placed))
        size = f"{draft.rules.grid.length(self.area.feet)} {self.area.shape}"
        draft.say(
            f"Area {placed.id} stays on the map: {f'{self.name}, a ' if self.name else 'a '}{size}.", secret=self.hidden
        )


class MoveArea(Command, frozen=True):
    """Its owner pays, where the rules have an action for it and a fight is on."""

    id: int
    at: Point

    def run(self, draft: Draft) -> None:
        placed = _placed(draft, self.id)
        if placed.trap:
            raise Refusal("A trap is moved by giving it other squares.")
        if placed.area.at is None:
            raise Refusal("An aura goes where its creature goes.")
        area = placed.area.but(at=self.at)
        check_area(draft, area)
        actions = draft.rules.actions.items()
        key = next((key for key, action in actions if Do("move_area") in action.effects), None)
        if key is None or placed.owner is None or not in_fight(draft.game, placed.owner):
            with playing(draft) as play:
                shift_area(play, self.id, self.at)
            return
        need_quiet(draft)
        if take_the_floor(draft, placed.owner):
            with playing(draft) as play:
                take(play, Use(placed.owner, key, area=area, number=self.id))


class RemoveArea(Command, frozen=True):
    id: int

    def run(self, draft: Draft) -> None:
        placed = _placed(draft, self.id)
        draft.change_scene(areas=without(draft.scene.areas, [self.id]))
        draft.say(f"{placed.name or 'The area'} is gone.", secret=placed.hidden)
