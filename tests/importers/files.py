"""Small files in other tools' formats."""

import base64
import json
import sys

from PySide6.QtGui import QImage

from vtt.pictures.decoding import encode

MARKUP = "" if sys.platform == "win32" else "<b>"  # for a file's name, where it may hold any


def picture(width, height, format="png"):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(0x668844)
    return encode(image, format)


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def uvtt(*lines, size=(10, 8), origin=(0, 0), pixels=(200, 160), **rest):
    (corner,), (extent,) = points(origin), points(size)
    return {
        "format": 0.3,
        "resolution": {"map_origin": corner, "map_size": extent, "pixels_per_grid": 20},
        "line_of_sight": [points(*line) for line in lines],
        "image": base64.b64encode(picture(*pixels)).decode() if pixels else "",
    } | rest


def foundry(*walls, **rest):
    scene = {"name": "Keep", "width": 1000, "height": 800, "padding": 0, "grid": {"size": 100, "type": 1}}
    return scene | {"walls": list(walls)} | rest


def watabou(*rects, **rest):
    return {
        "title": "Vault",
        "rects": [dict(zip(("x", "y", "w", "h", "rotunda"), r, strict=False)) for r in rects],
    } | rest


def written(folder, content, name="map.json"):
    if not isinstance(content, str | bytes):
        content = json.dumps(content)
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def ends(scene):
    return [(*wall.a, *wall.b) for wall in scene.walls]


def said(opened):
    return " ".join(opened.warnings)
