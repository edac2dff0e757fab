"""Traps and triggers: laying them, and what the GM does to them."""

from vtt.engine.checks import check_name
from vtt.engine.command import Command
from vtt.errors import Refusal
from vtt.geometry.squares import Square, square_label
from vtt.model.abilities import named_field
from vtt.model.area import painted_area
from vtt.model.draft import Draft
from vtt.model.fight import PlacedArea, Trap, TrapState
from vtt.model.record import find, next_id, put
from vtt.model.scene import Scene
from vtt.model.tasks import Disarm
from vtt.resolution.runner import need_quiet, playing
from vtt.resolution.traps import spring
from vtt.rules.abilities import Ability
from vtt.rules.ruleset import Ruleset
from vtt.tactics.ground import ground

HIGHEST_DC = 1000
MOST_SQUARES = 10_000


def trap_by_id(scene: Scene, id: int) -> tuple[PlacedArea, Trap]:
    placed = find(scene.areas, id)
    if placed is None or placed.trap is None:
        raise Refusal(f"This map has no trap {id}.")
    return placed, placed.trap


def _skill(rules: Ruleset, text: str) -> str:
    key = named_field(rules, text)
    if not (key and rules.fields[key].type == "number"):
        raise Refusal(f"These rules have no skill or stat called {text}.")
    return key


class SetTrap(Command, frozen=True):
    """A new one or, with `id`, in place of that trap or area."""

    squares: tuple[Square, ...]
    name: str
    trap: Trap = Trap()
    ability: Ability | None = None
    hidden: bool = True
    id: int | None = None

    def run(self, draft: Draft) -> None:
        check_name(self.name, "A trap")
        if not 0 < len(self.squares) <= MOST_SQUARES:
            raise Refusal(f"A trap covers from 1 to {MOST_SQUARES:,} squares.")
        if not all(map(draft.scene.holds, self.squares)):
            raise Refusal("That is off the map.")
        if not all(0 <= dc <= HIGHEST_DC for dc in (self.trap.notice, self.trap.disarm)):
            raise Refusal(f"A DC goes from 0 to {HIGHEST_DC}.")
        old = find(draft.scene.areas, self.id)
        if self.id is not None and old is None:
            raise Refusal("That trap is no longer on this map.")
        if self.id is None and all(ground(draft.scene).solid[y, x] for x, y in self.squares):
            draft.against_rules(f"{square_label(self.squares[0])} is solid, so nobody could step on a trap there.")
        trap = self.trap.but(skill=self.trap.skill and _skill(draft.rules, self.trap.skill))
        area = painted_area(self.squares)
        if old and old.trap and (old.trap.notice, old.area) != (trap.notice, area):
            trap = trap.but(seen_by=())
        id = old.id if old else next_id(draft.scene.areas)
        placed = PlacedArea(id, area, self.name.strip(), self.hidden, self.ability, trap=trap)
        draft.change_scene(areas=put(draft.scene.areas, placed))
        if old is None:
            draft.say(f"Trap {id} is set at {square_label(area.painted[0])}: {placed.name}.", secret=True)


class RevealArea(Command, frozen=True):
    """A trap, or any other secret area."""

    id: int
    shown: bool = True

    @property
    def label(self) -> str:
        return "revealing" if self.shown else "hiding"

    def run(self, draft: Draft) -> None:
        placed = find(draft.scene.areas, self.id)
        if placed is None:
            raise Refusal("That area is not on this map.")
        draft.change_scene(areas=put(draft.scene.areas, placed.but(hidden=not self.shown)))
        draft.say(f"{placed.name or 'The area'} is {'revealed' if self.shown else 'hidden'}.", secret=not self.shown)


class ArmTrap(Command, frozen=True):
    """Resets it, or disarms it with no roll."""

    id: int
    state: TrapState = "armed"

    @property
    def label(self) -> str:
        return "resetting the trap" if self.state == "armed" else "disarming"

    def run(self, draft: Draft) -> None:
        placed, trap = trap_by_id(draft.scene, self.id)
        draft.change_scene(areas=put(draft.scene.areas, placed.but(trap=trap.but(state=self.state))))
        draft.say(f"{placed.name} is {self.state}.", secret=placed.hidden or self.state != "disarmed")


class SpringTrap(Command, frozen=True):
    """On whoever stands there."""

    id: int
    dice: tuple[int, ...] = ()

    def run(self, draft: Draft) -> None:
        trap_by_id(draft.scene, self.id)
        need_quiet(draft)
        with playing(draft, self.dice) as play:
            spring(play, self.id, None)


class TryToDisarm(Command, frozen=True):
    """A hero who works on a trap knows of it, so that reveals it."""

    id: int
    who: int
    skill: str = ""
    dice: tuple[int, ...] = ()

    def run(self, draft: Draft) -> None:
        need_quiet(draft)
        (placed, trap), who = trap_by_id(draft.scene, self.id), draft.creature(self.who)
        if trap.state != "armed":
            raise Refusal(f"{placed.name} is already {trap.state}.")
        if not trap.disarm:
            raise Refusal(f"{placed.name} has no DC to disarm it. Give it one, or disarm it with no roll.")
        if not (skill := self.skill or trap.skill or draft.rules.traps.disarm):
            raise Refusal("These rules leave the check to you. Name the skill or stat that is rolled.")
        if placed.hidden and who.side == "party":
            RevealArea(self.id).run(draft)
        with playing(draft, self.dice) as play:
            play.then(Disarm(who.id, self.id, _skill(draft.rules, skill)))
