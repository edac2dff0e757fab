"""A Foundry scene's picture: finding it, and laying it as Foundry does."""

import re
from contextlib import suppress
from typing import TYPE_CHECKING
from urllib.parse import unquote

from vtt import limits
from vtt.errors import FileProblem
from vtt.geometry.squares import Point
from vtt.importers.common.beside import Picture, find_picture, sound_picture
from vtt.importers.common.bundle import Bundle, Key, key_of, of_folder
from vtt.importers.common.opened import Import
from vtt.importers.common.values import Value
from vtt.importers.foundry.floors import Floor
from vtt.importers.foundry.manifests import module_around
from vtt.importers.foundry.measures import PaddedCanvas
from vtt.model.features import Backdrop

if TYPE_CHECKING:
    from vtt.pictures.composing import Placement

_STILLS = ("webp", "png", "jpg", "jpeg")
_MOST_TILES = 64
_LONGEST_REDRAWN = 8192  # pixels a side


class Finder:
    """By the path that the scene gives within its module, or else among the neighbours of the scene's file."""

    def __init__(self, job: Import, module: Bundle | None = None) -> None:
        self._job, self._module, self._whole = job, module, module is not None
        if module is None and job.path and (root := module_around(job.path)):
            with suppress(FileProblem):  # too large a folder to be a module
                self._module = of_folder(root, job.inputs)

    def find(self, reference: str, *, sole: bool = False) -> Picture | None:
        """Only a file's `sole` scene can claim the picture that shares the file's name."""
        job = self._job
        if sum(map(len, job.pictures.values())) > limits.PICTURE_BYTES:
            raise FileProblem(f"Its pictures come to more than {limits.PICTURE_BYTES >> 20:,} MB, which is the limit.")
        if sole and job.chosen_picture:
            return find_picture(job, reference)
        path = re.sub(r"\?.*", "", reference)
        if self._module and (key := _within(self._module, path)):
            try:
                return sound_picture(self._module.read(key))
            except FileProblem as error:
                job.warn(f"{self._module.members[key].name} can't be used as the picture. {error}")
                return None
        if self._whole:
            if reference:
                job.warn(f"The picture {unquote(path)[:200]} is not in the module, so its map is drawn from its walls.")
            return None
        return find_picture(job, reference, by_stem=sole) if sole or reference else None


def _within(module: Bundle, path: str) -> Key | None:
    """Foundry's paths start with the module's own folder, whose name a download may have changed."""
    for key in (key_of(unquote(path)), key_of(path)):
        key = key[2:] if key[:1] in (("modules",), ("worlds",), ("systems",)) else key
        if key:
            stem, _, suffix = key[-1].rpartition(".")
            for ending in (suffix, *_STILLS) if suffix in _STILLS else (*_STILLS, suffix):  # a video may have a still
                if (found := (*key[:-1], f"{stem}.{ending}")) in module.members:
                    return found
    return None


def map_tiles(floor: Floor, scene: Value) -> list[Value]:
    """The large tiles on the ground that stand in for a floor's picture where it has none, lowest first."""
    if floor.picture:
        return []
    lying = [
        tile
        for tile in floor.tiles
        if _source(tile)
        and not (tile["hidden"].flag() or tile["overhead"].flag())
        and tile["elevation"].number(floor.base) <= floor.base
    ]
    largest = max(map(_area, lying), default=0)
    tiles = [tile for tile in lying if _area(tile) * 4 >= largest > 0]
    if len(tiles) > _MOST_TILES or sum(map(_area, tiles)) * 4 < _area(scene):
        return []
    return sorted(tiles, key=lambda tile: (tile["elevation"].number(0), tile["sort"].otherwise(tile["z"]).number(0)))


def _source(tile: Value) -> str:
    return tile["texture"]["src"].otherwise(tile["img"]).words()


def _area(thing: Value) -> float:
    return abs(thing["width"].number(0) * thing["height"].number(0))


def pictures_of(floor: Floor, tiles: list[Value], finder: Finder, *, sole: bool) -> list[Picture | None]:
    """One for each of its map tiles, or else its background alone."""
    pictures: list[Picture | None] = []
    for reference in [_source(tile) for tile in tiles] or [floor.picture]:
        pictures.append(finder.find(reference, sole=sole and len(tiles) < 2))
        if sum(len(picture[0]) for picture in pictures if picture) > limits.FILE_BYTES:
            raise FileProblem(f"Its tiles come to more than {limits.FILE_BYTES >> 20:,} MB, which is the limit.")
    return pictures


def backdrop(
    floor: Floor, tiles: list[Value], pictures: list[Picture | None], canvas: PaddedCanvas, job: Import
) -> Backdrop | None:
    if not any(pictures):
        return None
    from vtt.pictures.composing import composed  # Qt is loaded only for maps that have a picture

    layers = [
        (picture, _of_tile(tiles[index], picture, floor, canvas) if tiles else _of_background(floor, picture, canvas))
        for index, picture in enumerate(pictures)
        if picture
    ]
    (data, pixels), (at, anchor, scale, degrees) = layers[0]
    square, (left, top) = canvas.measures.square, canvas.start
    if len(layers) == 1 and not degrees % 360 and min(scale) > 0:
        offset = anchor[0] + (left - at[0]) / scale[0], anchor[1] + (top - at[1]) / scale[1]
        across, down, x, y = (round(part, 9) for part in (square / scale[0], square / scale[1], *offset))
        return Backdrop(job.keep_picture(data), pixels, (across, down), (x, y))
    width, height = canvas.size
    finest = max(1 / abs(part) for _, placement in layers for part in placement.scale)
    density = min(finest, _LONGEST_REDRAWN / max(width, height))
    pixels = max(1, round(width * density)), max(1, round(height * density))
    data = composed(((picture[0], placement) for picture, placement in layers), pixels, canvas.size)
    across, down = pixels[0] / width, pixels[1] / height
    return Backdrop(job.keep_picture(data), pixels, (square * across, square * down), (left * across, top * down))


def _of_background(floor: Floor, picture: Picture, canvas: PaddedCanvas) -> "Placement":
    """Before levels, a background had no anchor, and its offset was the grid's."""
    texture, (width, height) = floor.texture, canvas.size
    x, y = _pair(texture, "offset", 0) if floor.levelled else (0, 0)
    anchor = _pair(texture, "anchor", 0.5) if floor.levelled else (0.5, 0.5)
    return _placed(texture, picture, canvas.size, (width / 2 + x, height / 2 + y), anchor, texture["rotation"])


def _of_tile(tile: Value, picture: Picture, floor: Floor, canvas: PaddedCanvas) -> "Placement":
    """Before levels, a tile was placed by its corner; since, by its anchor."""
    texture, size, (x, y) = tile["texture"], (tile["width"].number(), tile["height"].number()), tile.point()
    if not floor.levelled:
        x, y = x + abs(size[0]) / 2, y + abs(size[1]) / 2
    at = x - canvas.measures.corner[0] + canvas.start[0], y - canvas.measures.corner[1] + canvas.start[1]
    return _placed(texture, picture, size, at, _pair(texture, "anchor", 0.5), tile["rotation"])


def _placed(texture: Value, picture: Picture, size: Point, at: Point, anchor: Point, turn: Value) -> "Placement":
    from vtt.pictures.composing import Placement

    width, height = picture[1]
    across, down = size[0] / width, size[1] / height
    fits = {"contain": min(across, down), "cover": max(across, down), "width": across, "height": down}
    if fit := fits.get(texture["fit"].words()):
        across = down = fit
    x, y = _pair(texture, "scale", 1)
    if min(abs(across * x), abs(down * y)) < 1e-6:
        raise FileProblem("Its picture is scaled down to nothing.")
    return Placement(at, (anchor[0] * width, anchor[1] * height), (across * x, down * y), turn.number(0))


def _pair(texture: Value, key: str, default: float) -> Point:
    return texture[f"{key}X"].number(default), texture[f"{key}Y"].number(default)
