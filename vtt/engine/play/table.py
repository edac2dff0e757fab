"""Commands for the table's screen: which scene it shows, which part of it, and how."""

import math

import msgspec

from vtt.engine.command import Command
from vtt.errors import Refusal
from vtt.geometry.squares import Point
from vtt.model.draft import Draft
from vtt.model.record import find, next_id, without
from vtt.model.scene import Scene
from vtt.model.table import FEWEST_ACROSS, MOST_ACROSS, Eyes, Frame, FrameMode, Handout


def frame_centre(scene: Scene) -> Point:
    return scene.frame.centre or (scene.columns // 2, scene.rows // 2)


def placed_frame(scene: Scene, frame: Frame) -> Frame:
    """The frame with its centre on the map. One that stays locked goes by whole squares, so the grid stays put."""
    if frame.across is not None and not FEWEST_ACROSS <= frame.across <= MOST_ACROSS:
        raise Refusal(f"The frame can be from {FEWEST_ACROSS} to {MOST_ACROSS} squares across.")
    if frame.centre is None:
        return frame
    if not all(map(math.isfinite, frame.centre)):
        raise Refusal("The frame's centre must be a place on the map.")
    stepped = frame.mode == scene.frame.mode == "locked"

    def place(axis: int, wanted: float, size: int) -> float:
        if not stepped:
            return float(min(max(wanted, 0), size))
        start = frame_centre(scene)[axis]
        return float(start + min(max(round(wanted - start), math.ceil(-start)), math.floor(size - start)))

    return frame.but(centre=(place(0, frame.centre[0], scene.columns), place(1, frame.centre[1], scene.rows)))


class ShowScene(Command, frozen=True):
    """Put a scene on the table's screen. The GM stays where they are."""

    id: int

    def run(self, draft: Draft) -> None:
        scene = draft.game.scene_by_id(self.id)
        if scene.id != draft.game.shown:
            draft.change_game(shown=scene.id)
            draft.say(f"The players now see {scene.name}.", secret=True)


class SetFrame(Command, frozen=True):
    mode: FrameMode
    centre: Point | None = None  # None leaves it where it is
    across: float | None = None
    scene: int | None = None  # None is the GM's

    def run(self, draft: Draft) -> None:
        scene = draft.scene if self.scene is None else draft.game.scene_by_id(self.scene)
        frame = placed_frame(scene, Frame(self.mode, self.centre or scene.frame.centre, self.across))
        draft.game = draft.game.with_scene(scene.but(frame=frame))

    @property
    def label(self) -> str:
        return "frame the players' screen"


class SetTable(Command, frozen=True):
    """Change the settings that are given."""

    miniatures: bool | None = None
    eyes: Eyes | None = None
    grid: bool | None = None
    edge_labels: bool | None = None
    turn_order: bool | None = None

    def run(self, draft: Draft) -> None:
        given = {name: value for name, value in msgspec.structs.asdict(self).items() if value is not None}
        draft.change_game(table=draft.game.table.but(**given))

    @property
    def label(self) -> str:
        return "change the players' screen"


class AddHandout(Command, frozen=True):
    """Keep a picture in the game, to show later."""

    name: str
    picture: bytes

    def run(self, draft: Draft) -> None:
        table = draft.game.table
        handout = Handout(next_id(table.handouts), self.name.strip() or "Handout", draft.keep_picture(self.picture))
        draft.change_game(table=table.but(handouts=(*table.handouts, handout)))


class ShowHandout(Command, frozen=True):
    id: int | None  # None goes back to the map

    def run(self, draft: Draft) -> None:
        if self.id is not None:
            _require_handout(draft, self.id)
        draft.change_game(table=draft.game.table.but(handout=self.id))

    @property
    def label(self) -> str:
        return "put the handout away" if self.id is None else "show handout"


class RemoveHandout(Command, frozen=True):
    id: int

    def run(self, draft: Draft) -> None:
        _require_handout(draft, self.id)
        table = draft.game.table
        shown = None if table.handout == self.id else table.handout
        draft.change_game(table=table.but(handouts=without(table.handouts, [self.id]), handout=shown))


def _require_handout(draft: Draft, id: int) -> None:
    if find(draft.game.table.handouts, id) is None:
        raise Refusal("That handout is not in this game.")
