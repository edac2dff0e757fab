"""Fog of war, and the light that lies on a whole scene."""

from typing import get_args

import numpy as np
import shapely

from vtt import limits
from vtt.engine.checks import check_point, check_range
from vtt.engine.command import Command
from vtt.errors import Refusal
from vtt.geometry.sight_mask import EMPTY, Mask, of_polygon, of_shapes
from vtt.geometry.squares import Point
from vtt.model.draft import Draft
from vtt.model.fog import FogMode, whole_map
from vtt.model.scene import LightLevel
from vtt.tactics.knowledge.doors import doors_as_seen
from vtt.tactics.knowledge.memory import after_a_look, as_remembered
from vtt.tactics.sight.regions import WALL_FACE, optics
from vtt.tactics.sight.rooms import room_at, room_region

FOG_NAMES: dict[FogMode, str] = {"off": "off", "sight": "by sight", "hand": "by hand"}


class SetFog(Command, frozen=True):
    """What was explored is kept, whatever the mode."""

    mode: FogMode

    def run(self, draft: Draft) -> None:
        if self.mode not in FOG_NAMES:
            raise Refusal(f"Fog is off, by sight or by hand, not {self.mode}.")
        fog = draft.scene.fog
        if fog.mode != self.mode:
            # Fog by hand shows every revealed door as it stands, so that is how the party last saw them.
            seen_open = draft.scene.opened if fog.mode == "hand" else frozenset()
            draft.change_scene(fog=fog.but(mode=self.mode, seen_open=seen_open, remembered=None))

    @property
    def label(self) -> str:
        return f"fog {FOG_NAMES.get(self.mode, '')}"


class SetAmbient(Command, frozen=True):
    level: LightLevel

    def run(self, draft: Draft) -> None:
        if self.level not in get_args(LightLevel):
            raise Refusal(f"Light is bright, dim or dark, not {self.level}.")
        draft.change_scene(ambient=self.level)

    @property
    def label(self) -> str:
        return "ambient light"


class FogChange(Command, frozen=True, kw_only=True):
    """Reveals a region, or covers it. Where fog was off, it is then by hand."""

    cover: bool = False

    def run(self, draft: Draft) -> None:
        scene = draft.scene
        fog, everything = scene.fog, whole_map((scene.columns, scene.rows))
        before = everything if fog.mode == "off" and self.cover else fog.explored
        after = self.changed(draft, before)
        if fog.mode == "sight" and not self.cover:
            shown = self.changed(draft, EMPTY)
            if fog.remembered:
                fog = after_a_look(as_remembered(scene), scene, shown)
            fog = fog.but(seen_open=doors_as_seen(as_remembered(scene.but(fog=fog)), shown))
        draft.change_scene(fog=fog.with_explored(after).but(mode="hand" if fog.mode == "off" else fog.mode))

    def changed(self, draft: Draft, explored: Mask) -> Mask:
        """By default the region is taken to be bounded by walls, whose faces come and go with it."""
        faced = optics(draft.scene).with_faces(self.region(draft))
        if not self.cover:
            return explored | faced
        return (explored - faced).grown(2 * WALL_FACE) & explored

    def region(self, draft: Draft) -> Mask:
        raise NotImplementedError

    @property
    def label(self) -> str:
        return f"{'cover' if self.cover else 'reveal'} {super().label.removeprefix('fog ')}"


class FogAll(FogChange, frozen=True):
    def changed(self, draft: Draft, explored: Mask) -> Mask:
        return EMPTY if self.cover else whole_map((draft.scene.columns, draft.scene.rows))


class FogRoom(FogChange, frozen=True):
    at: Point

    def region(self, draft: Draft) -> Mask:
        room = room_at(draft.scene, check_point(draft.scene, self.at))
        if room is None:
            raise Refusal("There is no room there, only solid ground.")
        return room_region(draft.scene, room)


class FogShape(FogChange, frozen=True):
    corners: tuple[Point, ...]

    def region(self, draft: Draft) -> Mask:
        if len(set(self.corners)) < 3:
            raise Refusal("A shape needs three corners or more.")
        return of_polygon(_checked(self.corners), (draft.scene.columns, draft.scene.rows))


class FogStroke(FogChange, frozen=True):
    points: tuple[Point, ...]
    radius: float = 1.0  # squares

    def changed(self, draft: Draft, explored: Mask) -> Mask:
        check_range("A brush's radius in squares", self.radius, 0.1, 100)
        if not self.points:
            raise Refusal("A stroke needs a point or more.")
        swept = np.array([brushed(_checked(self.points), self.radius)])
        region = of_shapes(swept, (draft.scene.columns, draft.scene.rows))
        return explored - region if self.cover else explored | region


def brushed(points: tuple[Point, ...], radius: float) -> shapely.Polygon:
    path = shapely.LineString(points) if len(points) > 1 else shapely.Point(points[0])
    return path.buffer(radius)


def _checked(points: tuple[Point, ...]) -> tuple[Point, ...]:
    """A shape may run off the map; only the part on it counts."""
    if not (np.abs(np.array(points, np.float64)) <= limits.PLACE).all():
        raise Refusal("That shape lies too far off the map.")
    return points
