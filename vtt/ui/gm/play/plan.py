"""A move that is being dragged out or planned with the keys."""

from msgspec import Struct, field

from vtt.engine.command import Command
from vtt.engine.creatures.roster import PlaceCreatures
from vtt.engine.play.move import Move
from vtt.engine.play.walk_up import WalkUpAndAttack
from vtt.geometry.squares import Square
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.scene import Scene
from vtt.projection.marks.routes import routes_of
from vtt.projection.previews import Moving

# What is worked out on the window's own thread: squares walked by all the movers, and movers.
_MOST_WALKED, _MOST_PREVIEWED = 20, 100
_MOST_MOVERS = 30


class MovePlan(Struct):
    leader: Creature
    who: tuple[int, ...]  # the leader first
    to: Square
    waypoints: list[Square] = field(default_factory=list)
    safest: bool = False
    lifted: bool = False  # carried over walls, at no cost
    target: int | None = None  # the enemy that it is held over

    @classmethod
    def of(cls, leader: Creature, selection: tuple[int, ...]) -> "MovePlan":
        return cls(leader, (leader.id, *(id for id in selection if id != leader.id)), leader.at)

    @property
    def attacks(self) -> int | None:
        """A waypoint on an enemy forces its square, so a route with any is only a move."""
        return None if self.lifted or self.waypoints else self.target

    @property
    def goes_nowhere(self) -> bool:
        return self.to == self.leader.at and not self.waypoints and self.attacks is None

    def slow(self, game: Game) -> bool:
        """Whether the move could hold the window: each mover needs a route, and looks round from every square."""
        if self.attacks is not None:
            return len(self.who) > _MOST_MOVERS
        return not self.lifted and self._walks_more(game, _MOST_WALKED)

    def slow_to_preview(self, game: Game) -> bool:
        return len(self.who) > 1 and self._walks_more(game, _MOST_PREVIEWED)

    @property
    def preview(self) -> Moving:
        return Moving(self.who, self._stops, self.safest)

    @property
    def command(self) -> Command:
        if self.attacks is not None:
            return WalkUpAndAttack(self.who, self.attacks)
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

    def _walks_more(self, game: Game, squares: int) -> bool:
        """A single step counts for nothing, so that an arrow key can be held down."""
        ((_, way),) = routes_of(game, self.preview.but(who=self.who[:1]))
        return len(self.who) > _MOST_MOVERS or (way is not None and len(self.who) * (len(way.steps) - 1) > squares)
