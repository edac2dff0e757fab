"""The map's features as records to draw, for either audience."""

from typing import Literal

from vtt.geometry.walls import Wall
from vtt.memo import memo
from vtt.model.features import Label, Prop, Stroke
from vtt.model.game import Game
from vtt.projection.tokens import picture
from vtt.rules.grid import GridRules
from vtt.view.board import BackdropView, DoorView, LabelView, PropView, StrokeView


def backdrop_view(game: Game) -> BackdropView | None:
    backdrop = game.scene.backdrop
    found = picture(game, backdrop.picture) if backdrop else None
    return BackdropView(found, backdrop.pixels, backdrop.square, backdrop.offset) if backdrop and found else None


@memo(4)
def height_names(grid: GridRules, heights: tuple[tuple[int, int, int], ...]) -> tuple[tuple[int, str], ...]:
    return tuple((feet, grid.length(feet)) for feet in sorted({abs(feet) for _, _, feet in heights}))


def prop_view(prop: Prop) -> PropView:
    return PropView(prop.kind, prop.at, prop.size, prop.turns)


def stroke_view(stroke: Stroke) -> StrokeView:
    return StrokeView(stroke.points, stroke.colour, stroke.width, faint=stroke.secret)


def label_view(label: Label) -> LabelView:
    return LabelView(label.at, label.text, label.colour, label.height, faint=label.secret)


def door_view(door: Wall, open: bool) -> DoorView:
    return DoorView(door.a, door.b, "secret" if door.kind == "secret" else door_look(door), open, door.locked)


def door_look(door: Wall) -> Literal["door", "bars", "window"]:
    return "door" if not door.gate else "window" if door.kind == "window" else "bars"
