"""One map, with everything on it."""

from typing import Literal

from vtt.errors import Refusal
from vtt.geometry.squares import Square
from vtt.geometry.terrain import Terrain
from vtt.geometry.walls import Wall
from vtt.model.creature import Creature
from vtt.model.features import Backdrop, Label, Light, Note, Prop, Stroke
from vtt.model.fight import Fight, PlacedArea
from vtt.model.fog import Fog
from vtt.model.record import Record, find
from vtt.model.story import Story
from vtt.model.table import Frame
from vtt.model.tasks import Pending

LightLevel = Literal["bright", "dim", "dark"]
Style = Literal["dungeon", "cave", "outdoors"]


class Scene(Record, frozen=True):
    id: int
    name: str
    terrain: Terrain
    heights: tuple[tuple[int, int, int], ...] = ()  # x, y and feet of each raised or sunken square
    style: Style = "dungeon"
    backdrop: Backdrop | None = None
    walls: tuple[Wall, ...] = ()
    opened: frozenset[int] = frozenset()  # ids of the doors that stand open
    props: tuple[Prop, ...] = ()
    ambient: LightLevel = "bright"
    lights: tuple[Light, ...] = ()
    strokes: tuple[Stroke, ...] = ()
    labels: tuple[Label, ...] = ()
    notes: tuple[Note, ...] = ()
    creatures: tuple[Creature, ...] = ()
    areas: tuple[PlacedArea, ...] = ()
    fog: Fog = Fog()
    frame: Frame = Frame()
    fight: Fight | None = None
    pending: Pending | None = None
    story: Story = Story()
    tracing: tuple[Wall, ...] = ()  # a draft of walls found in the picture; it stops nothing, and is the GM's alone

    @property
    def columns(self) -> int:
        return len(self.terrain[0])

    @property
    def rows(self) -> int:
        return len(self.terrain)

    def holds(self, square: Square, span: int = 1) -> bool:
        return 0 <= square[0] <= self.columns - span and 0 <= square[1] <= self.rows - span

    def creature(self, id: int) -> Creature:
        creature = find(self.creatures, id)
        if creature is None:
            raise Refusal("That creature is not on this map.")
        return creature
