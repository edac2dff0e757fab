"""From a scene's frame, and the display that it is on, to the part of the map that the players see."""

from collections.abc import Collection

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF

from vtt.engine.play.table import frame_centre, placed_frame
from vtt.geometry.squares import Point, Square
from vtt.model.game import Game
from vtt.model.scene import Scene
from vtt.model.table import Frame, FrameMode
from vtt.projection.players.extent import explored_part
from vtt.ui.player.action import action_centre, comfortably_in_sight
from vtt.ui.player.stage import Stage
from vtt.ui.player.staging import Shot
from vtt.ui.player.turn_strip import has_strips
from vtt.view.player import PlayerView


class Framing(Struct, frozen=True):
    game: Game
    scene: Scene
    stage: Stage
    followed: Point | None = None  # where following the action has got to

    @property
    def mode(self) -> FrameMode:
        """Never `auto`: a measured display is at true scale without being asked, and holds still under minis."""
        if self.scene.frame.mode != "auto":
            return self.scene.frame.mode
        if self.stage.mount.diagonal is None:
            return "fit"
        return "locked" if self.game.table.miniatures else "follow"

    @property
    def centre(self) -> Point:
        return (self.followed if self.mode == "follow" else None) or frame_centre(self.scene)

    @property
    def shot(self) -> Shot:
        if self.mode == "fit":
            return Shot(part=explored_part(self.game, self.scene))
        return Shot(self.centre, self.scene.frame.across, self.mode == "follow")

    def bounds(self, shot: Shot | None = None) -> QRectF:
        """In squares."""
        party = any(creature.side == "party" and not creature.hidden for creature in self.scene.creatures)
        strips = self.game.table.turn_order and (party or self.scene.fight is not None)
        return self.stage.camera(shot or self.shot, self.scene.columns, self.scene.rows, strips).bounds

    def clear(self, view: PlayerView) -> QRectF:
        """The squares in the frame that the turn order leaves free, at the frame's own scale even while it fits."""
        camera = self.stage.camera(Shot(self.centre, self.scene.frame.across), self.scene.columns, self.scene.rows)
        free = self.stage.clear(self.game.table.turn_order and has_strips(view.turn))
        return camera.transform.inverted()[0].mapRect(free)

    def on_action(self, view: PlayerView, walked: Collection[int] = ()) -> Point:
        clear = self.clear(view)
        wanted = QPointF(*action_centre(view.board, clear.size(), walked)) + QPointF(*self.centre) - clear.center()
        return wanted.x(), wanted.y()

    def following(self, view: PlayerView, walked: Collection[int]) -> Point:
        """It holds still until the action nears an edge."""
        if self.followed is not None and comfortably_in_sight(view.board, self.clear(view), walked):
            return self.followed
        return self.on_action(view, walked)

    def moved_to(self, centre: Point) -> Frame:
        """A locked frame goes as near as whole squares allow. Any other is set free there."""
        if self.mode == "locked":
            locked = self.scene.frame.but(mode="locked")
            return placed_frame(self.scene.but(frame=locked), locked.but(centre=centre))
        return placed_frame(self.scene, Frame("free", centre, self.scene.frame.across))


def minis_step(before: Point, after: Point) -> Square | None:
    """The minis go the opposite way to the frame. None unless that is some whole number of squares."""
    x, y = before[0] - after[0], before[1] - after[1]
    step = round(x), round(y)
    return step if any(step) and abs(x - step[0]) + abs(y - step[1]) < 1e-6 else None
