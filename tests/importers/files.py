"""Small files in other tools' formats."""

import base64
import io
import json
import sys
import zipfile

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


def module_files():
    """A Foundry module with two scenes, whose pictures have one name, and an actor with a token."""
    attributes = {"hp": {"value": 22, "max": 22}, "ac": {"flat": 14, "calc": "natural"}, "movement": {"walk": 25}}
    scores = {name: {"value": 10} for name in ("str", "dex", "con", "int", "wis", "cha")}
    system = {"abilities": scores, "attributes": attributes, "traits": {"size": "sm"}, "details": {"cr": 1}}
    token = {"name": "Old Bram", "actorId": "k1", "x": 200, "y": 300, "width": 1, "height": 1}
    scenes = [
        foundry(_id="s1", name="Yard", background={"src": "modules/toll/maps/yard/Big%20Map.png"}, tokens=[token]),
        foundry(_id="s2", name="Cellar", background={"src": "modules/toll/maps/cellar/Big%20Map.png"}),
    ]
    packs = [
        {"name": "maps", "label": "Maps", "path": "./packs/maps.db", "type": "Scene"},
        {"name": "folk", "label": "Folk", "path": "packs/folk", "entity": "Actor"},
    ]
    return {
        "module.json": {"id": "toll", "title": "The Toll Road", "packs": packs},
        "packs/maps.db": "\n".join(map(json.dumps, scenes)),
        "packs/folk.db": json.dumps({"_id": "k1", "name": "Toll Keeper", "type": "npc", "system": system, "items": []}),
        "maps/yard/Big Map.png": picture(100, 80),
        "maps/cellar/Big Map.png": picture(50, 40),
    }


def zipped_module(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(
                zipfile.ZipInfo(name),
                content if isinstance(content, str | bytes) else json.dumps(content),
                zipfile.ZIP_DEFLATED,
            )
    return file.getvalue()


def unpacked(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        written(folder, content, name)
    return folder
