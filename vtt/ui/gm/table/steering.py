"""What the GM can do to the frame."""

from vtt.engine.command import Together
from vtt.engine.play.table import SetFrame, SetTable
from vtt.errors import VttError
from vtt.geometry.squares import Point
from vtt.model.scene import Scene
from vtt.model.table import Frame, FrameMode
from vtt.projection.players.view import player_view
from vtt.ui.gm.table.framing import Framing
from vtt.ui.gm.table.presenter import Presenter
from vtt.ui.player.action import comfortably_in_sight, token_box
from vtt.view.player import PlayerView

MODES: tuple[tuple[FrameMode, str, str], ...] = (
    ("fit", "Fit", "mdi6.fit-to-screen-outline"),
    ("follow", "Follow", "mdi6.crosshairs-gps"),
    ("free", "Free", "mdi6.cursor-move"),
    ("locked", "Lock", "mdi6.lock-outline"),
)
SWITCHES = {"turn_order": "Turn order", "grid": "Grid", "edge_labels": "Edge labels"}


class Steering:
    """Each of these is about the GM's own scene, so a frame can be made ready before its scene is shown."""

    def __init__(self, presenter: Presenter) -> None:
        self._presenter = presenter
        self._desk = presenter.desk

    @property
    def framing(self) -> Framing:
        return self._presenter.framing(self._desk.game.scene)

    def set_mode(self, mode: FrameMode) -> None:
        self._presenter.set_overview(False)
        self._desk.do(self._mode_command(mode))

    def set_frame(self, frame: Frame, scene: Scene | None = None) -> None:
        self._presenter.set_overview(False)
        self._desk.do(SetFrame(frame.mode, frame.centre, frame.across, scene.id if scene else None))

    def move_to(self, centre: Point) -> None:
        self.set_frame(self.framing.moved_to(centre))

    def true_scale(self) -> None:
        framing = self.framing
        if framing.mode == "fit" or framing.scene.frame.across is not None:
            self.set_frame(Frame("follow" if framing.mode == "fit" else framing.mode))

    def set_miniatures(self, on: bool) -> None:
        """Minis can't stand on a map that moves or shrinks, so they lock the frame at true scale."""
        lock = (self._mode_command("locked").but(across=None),) if on else ()
        self._desk.do(Together((SetTable(miniatures=on), *lock)))
        if on and self._presenter.displays.stage.mount.diagonal is None:
            self._desk.toasts.show("Give the screen's diagonal in the Table panel, and a square will fit a mini.")

    def bring_action(self) -> None:
        """This one is about the scene that the players see."""
        self._presenter.set_overview(False)
        framing, view = self._presenter.framing(), player_view(self._desk.game)
        if not view.board.tokens:
            raise VttError("The players can see nobody on this map.")
        frame = framing.moved_to(framing.on_action(view))
        if framing.mode == "fit" or not _gains(view, framing, frame):
            self._desk.toasts.show("The action is on the players' screen already.")
        else:
            self.set_frame(frame.but(mode="follow") if framing.mode == "follow" else frame, framing.scene)

    def _mode_command(self, mode: FrameMode) -> SetFrame:
        framing = self.framing
        centre = framing.centre
        if mode in ("free", "locked") and framing.mode in ("fit", "follow") and framing.followed is None:
            centre = framing.on_action(player_view(framing.game.but(shown=framing.scene.id)))
        return SetFrame(mode, centre, framing.scene.frame.across)


def _gains(view: PlayerView, framing: Framing, frame: Frame) -> bool:
    """Whether the move is worth shifting every mini for: it brings someone on, or the leads in from the edge."""
    if frame.centre is None or frame.centre == framing.centre:
        return False
    now = framing.clear(view)
    then = now.translated(frame.centre[0] - framing.centre[0], frame.centre[1] - framing.centre[1])
    boxes = map(token_box, view.board.tokens)
    eases = comfortably_in_sight(view.board, then) and not comfortably_in_sight(view.board, now)
    return eases or any(then.contains(b) and not now.contains(b) for b in boxes)
