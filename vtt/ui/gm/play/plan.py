"""A move that is being dragged out or planned with the keys."""

from msgspec import Struct, field

from vtt.engine.command import Command
from vtt.engine.creatures import PlaceCreatures
from vtt.engine.move import Move
from vtt.geometry.squares import Square
from vtt.model.creature import Creature
from vtt.model.scene import Scene
from vtt.projection.previews import Moving


class Plan(Struct):
    leader: Creature
    who: tuple[int, ...]  # the leader first
    to: Square
    waypoints: list[Square] = field(default_factory=list)
    safest: bool = False
    lifted: bool = False  # carried over walls, at no cost

    @classmethod
    def of(cls, leader: Creature, selection: tuple[int, ...]) -> "Plan":
        return cls(leader, (leader.id, *(id for id in selection if id != leader.id)), leader.at)

    @property
    def goes_nowhere(self) -> bool:
        return self.to == self.leader.at and not self.waypoints

    @property
    def preview(self) -> Moving:
        return Moving(self.who, self._stops, self.safest)

    @property
    def command(self) -> Command:
        return PlaceCreatures(self.who, self.to) if self.lifted else Move(self.who, self._stops, self.safest)

    def aim(self, scene: Scene, square: Square) -> None:
        span = self.leader.span
        self.to = max(0, min(square[0], scene.columns - span)), max(0, min(square[1], scene.rows - span))

    def toggle_waypoint(self) -> None:
        if self.waypoints and self.waypoints[-1] == self.to:
            self.waypoints.pop()
        else:
            self.waypoints.append(self.to)

    @property
    def _stops(self) -> tuple[Square, ...]:
        return (*self.waypoints, self.to) if self.waypoints[-1:] != [self.to] else tuple(self.waypoints)
