"""A small, sound document in each foreign format, for the fuzzer to spoil."""

import base64
import struct
import zlib

from tests.importers.stat_blocks import texts
from tests.importers.workbooks import ods, xlsx


def png(side=96, pitch=12):
    """Grey, with a dark grid."""

    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    rows = b"".join(b"\0" + bytes(200 if x % pitch and y % pitch else 30 for x in range(side)) for y in range(side))
    head = struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def _xy(x, y):
    return {"x": x, "y": y}


SKETCH = {
    "name": "Gatehouse",
    "rules": "skirmish",
    "light": "dim",
    "fog": "sight",
    "grid": "A..~~...\n.c.~~.bb\nB.=.#.bb\n..%^..d.\n",
    "walls": [{"from": [5, 0], "to": [5, 1]}, {"from": [5, 1], "to": [5, 2], "kind": "door", "open": True}],
    "lights": [{"at": [3.5, 0.5], "bright": 10, "dim": 20, "colour": "#ffcc88"}],
    "props": [{"at": [0, 3], "kind": "crate", "cover": "lower", "size": [1, 1]}],
    "notes": [{"at": [1, 1], "text": "A trap"}],
    "heights": [{"at": [7, 0], "feet": 10, "size": [1, 1]}],
    "tokens": {
        "A": {"name": "Ansa", "speed": 30, "hp": 24, "light": [20, 40], "speeds": {"fly": 30}, "resist": ["fire"]},
        "B": {"attacks": [{"name": "Bow", "bonus": "3", "damage": "1d8+1", "range": 60}], "darkvision": 60},
        "b": {"reach": 10, "conditions": ["prone"], "dr": 2, "temp_hp": 3},
        "d": {"hidden": True, "elevation": 5},
    },
}

UNIVERSAL = {
    "format": 0.3,
    "resolution": {"map_origin": _xy(1, 1), "map_size": _xy(8, 8), "pixels_per_grid": 12},
    "line_of_sight": [[_xy(2, 2), _xy(6, 2), _xy(6, 4.05)], [_xy(6, 5), _xy(12, 5)]],
    "objects_line_of_sight": [[_xy(3, 3), _xy(3.5, 3), _xy(3, 3.5), _xy(3, 3)]],
    "portals": [{"position": _xy(6, 4.5), "bounds": [_xy(6, 4), _xy(6, 5)], "rotation": 1.57, "closed": True}],
    "lights": [{"position": _xy(4, 4), "range": 4, "intensity": 1, "color": "ffeccd8b", "shadows": True}],
    "environment": {"baked_lighting": True, "ambient_light": "ff808080"},
    "image": base64.b64encode(png()).decode(),
}

FOUNDRY = {
    "name": "Keep",
    "width": 800,
    "height": 600,
    "padding": 0.25,
    "grid": {"size": 100, "type": 1, "distance": 5, "units": "ft"},
    "background": {"src": "maps/keep%20one.png", "offsetX": 0, "offsetY": 0},
    "darkness": 0.8,
    "walls": [
        {"c": [300, 300, 600, 300], "move": 20, "sight": 20, "door": 0, "ds": 0, "dir": 0},
        {"c": [600, 300, 600, 400], "move": 20, "sense": 1, "door": 1, "ds": 2},
        {"c": [600, 400, 700, 400], "move": 0, "sight": 10, "flags": {"wall-height": {"top": 10, "bottom": 0}}},
    ],
    "lights": [{"x": 400, "y": 400, "hidden": False, "config": {"dim": 30, "bright": 15, "color": "#ff9900"}}],
    "tokens": [{"name": "Guard", "x": 400, "y": 500, "width": 1, "height": 1, "disposition": -1, "elevation": 0}],
    "notes": [{"x": 300, "y": 500, "text": "Key"}],
}

_TEXTURE = {"src": "maps/yard/Big Map.png", "anchorX": 0.5, "offsetY": 9, "scaleX": 1.2, "fit": "cover", "rotation": 90}
FOUNDRY_IN_MODULE = FOUNDRY | {
    "background": None,
    "levels": [{"_id": "a", "background": _TEXTURE, "textures": _TEXTURE}, {"_id": "b", "elevation": {"bottom": 10}}],
    "tiles": [{"x": 600, "y": 500, "width": 800, "height": 600, "elevation": 10, "texture": _TEXTURE}],
    "tokens": [
        FOUNDRY["tokens"][0]
        | {"actorId": "k1", "delta": {"system": {"attributes": {"hp": {"value": 3}}}, "items": [{"_id": "i"}]}}
        | {"sight": {"range": 60}, "detectionModes": [{"id": "seeAll", "range": 5}], "light": {"dim": 10}}
    ],
}

WATABOU = {
    "version": "1.2",
    "title": "Vault",
    "story": "Long shut.",
    "rects": [
        {"x": -4, "y": -2, "w": 4, "h": 4},
        {"x": 0, "y": 0, "w": 1, "h": 1},
        {"x": 1, "y": -2, "w": 5, "h": 5, "rotunda": True},
    ],
    "doors": [{"x": 0, "y": 0, "dir": _xy(1, 0), "type": 1}, {"x": -4, "y": 0, "dir": _xy(-1, 0), "type": 3}],
    "notes": [{"text": "A chest", "ref": "1", "pos": _xy(-2.5, 0.5)}],
    "columns": [_xy(-2, -1)],
    "water": [_xy(-3, 1)],
}

DONJON = {
    "settings": {"name": "Pit", "bleed": 1, "n_cols": 4, "n_rows": 2},
    "cell_bit": {"room": 2, "corridor": 4, "door": 8, "locked": 16, "secret": 32, "portcullis": 64, "stair_up": 128},
    "cells": [[0] * 6, [0, 2, 2, 12, 4, 0], [0, 2, 2, 0, 132, 0], [0] * 6],
    "rooms": [
        None,
        {"id": "1", "row": 0, "col": 0, "north": 0, "south": 1, "west": 0, "east": 1, "contents": {"summary": "Rats"}}
        | {"doors": {"east": [{"row": 0, "col": 2, "type": "locked", "desc": "Locked iron door"}]}},
    ],
}

_BITE = {"name": "Bite", "attack_bonus": 4, "desc": "Melee: +4 to hit, reach 5 ft. Hit: 5 (1d6 + 2) piercing damage."}
CREATURE_LISTS = [
    [
        {"name": "Rat", "size": "Tiny", "hit_points": 2, "hit_points_roll": "1d4", "dexterity": 12, "actions": [_BITE]}
        | {
            "armor_class": [{"type": "dex", "value": 11}],
            "speed": {"walk": "20 ft."},
            "senses": {"darkvision": "30 ft."},
        }
    ],
    {"results": [{"name": "Ox", "size": {"key": "large"}, "hit_points": 20, "armor_class": 10, "speed": {"walk": 30}}]},
    [
        {
            "Name": "Imp",
            "Type": "Tiny fiend",
            "HP": {"Value": 9, "Notes": "(2d4)"},
            "AC": {"Value": 13},
            "Speed": ["20 ft."],
        }
    ],
]

DOCUMENTS = {
    "universal": [UNIVERSAL],
    "foundry": [FOUNDRY],
    "watabou": [WATABOU],
    "donjon": [DONJON],
    "creatures": CREATURE_LISTS,
}
BYTES = {
    "donjon_table": b"\t\t\t\t\t\n\tF\tF\tDR\tF\t\n\tF\tF\t\tSU\t\n\t\t\t\t\t\n",
    "creature_table": b'name,size,hp,ac,speed,dex\nRat,Tiny,2,11,"20 ft., swim 10 ft.",12.0\nOx,Large,20,10,30,8\n',
    **{f"stat_block_{name.lower()}": getattr(texts, name).encode() for name in ("PDF", "NEW", "V3", "NOTE", "XML")},
    **{book.__name__: book({"Beasts": [["Name", "HP", "AC"], ["Rat", 2, 11]]}) for book in (xlsx, ods)},
    "picture": png(),
}
