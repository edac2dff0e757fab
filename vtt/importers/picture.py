"""A plain picture as a map."""

import math
import re
from functools import partial

from PySide6.QtGui import QImage

from vtt import limits
from vtt.engine.map.grid_fit import covering, fitted
from vtt.importers.common import layout
from vtt.importers.common.opened import Import, Progress
from vtt.model.features import Backdrop
from vtt.model.game import Game
from vtt.pictures.decoding import decode, picture_size
from vtt.pictures.grid_finding import Grid, find_grid, snap_grid
from vtt.pictures.turning import upright

_SEARCHED_AT = 8192  # pixels a side, at most
_STAND_IN_SQUARES = 30  # along the longer side, until a grid is set
_ORDINARY_DPI = (72, 96)


def read_picture(data: bytes, job: Import) -> Game:
    job.progress(0.1, "Reading the picture")
    data = upright(data)
    pixels = picture_size(data)
    image = decode(data, _SEARCHED_AT)
    hints = _hints(job.name, pixels, image)
    stand_in = hints[0] if hints else max(1.0, max(pixels) / _STAND_IN_SQUARES)
    backdrop = Backdrop(job.keep_picture(data), pixels, (stand_in, stand_in), fitted=False)
    if grid := _search(image, pixels, hints, job.progress):
        backdrop = fitted(backdrop, grid.square, grid.offset)
    else:
        job.warn("No grid was found in the picture. Set the size of its squares with Map > Fit the grid.")
    return job.game(layout.blank_scene(job.name, *covering(backdrop)).but(backdrop=backdrop))


def grid_in(data: bytes, progress: Progress) -> Grid | None:
    return _search(decode(data, _SEARCHED_AT), picture_size(data), [], progress)


def grid_near(data: bytes, square: float, progress: Progress = lambda fraction, text: None) -> Grid | None:
    """The picture's lines that are about `square` pixels apart."""
    image, pixels = decode(data, _SEARCHED_AT), picture_size(data)
    grid = snap_grid(image, square * image.width() / pixels[0], partial(_looking, progress))
    return _full_size(grid, image, pixels)


def _search(image: QImage, pixels: tuple[int, int], hints: list[float], progress: Progress) -> Grid | None:
    shrunk = [hint * image.width() / pixels[0] for hint in hints]
    grid = find_grid(image, shrunk, partial(_looking, progress))
    return _full_size(grid, image, pixels)


def _looking(progress: Progress, fraction: float) -> None:
    progress(0.3 + 0.65 * fraction, "Looking for the grid")


def _full_size(grid: Grid | None, image: QImage, pixels: tuple[int, int]) -> Grid | None:
    if grid is None:
        return None
    x, y = pixels[0] / image.width(), pixels[1] / image.height()
    grid = Grid((grid.square[0] * x, grid.square[1] * y), (grid.offset[0] * x, grid.offset[1] * y))
    return grid if _playable(min(grid.square), pixels) else None


def _hints(name: str, pixels: tuple[int, int], image: QImage) -> list[float]:
    """Pixels a square as the name ("22x30", "70ppi") and the DPI field suggest, likeliest first."""
    hints = []
    for match in re.finditer(r"(?<!\d)([1-9]\d{0,2}) ?[x×] ?([1-9]\d{0,2})(?!\d)", name, re.I):
        short, long = sorted(map(int, match.groups()))
        if math.isclose(max(pixels) / long, min(pixels) / short, rel_tol=0.02):
            hints.append(max(pixels) / long)
    hints += map(float, re.findall(r"(?<![\dx])(\d{2,3})[ _-]?(?:ppi|dpi|pps|ppg|px)", name, re.I))
    dpi = round(image.dotsPerMeterX() * 0.0254)
    stated = image.dotsPerMeterX() != QImage(1, 1, image.format()).dotsPerMeterX()  # else Qt has made it up
    if stated and dpi not in _ORDINARY_DPI and dpi and all(side % dpi == 0 for side in pixels):
        hints.append(float(dpi))
    return [hint for hint in hints if hint >= 10 and _playable(hint, pixels) and hint <= min(pixels)]


def _playable(square: float, pixels: tuple[int, int]) -> bool:
    return max(pixels) / square < limits.MAP_SIDE - 1
