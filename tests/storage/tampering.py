"""Taking a `.vttmap` apart and putting it together wrongly."""

import io
import json
import zipfile

from vtt.storage import vttmap


def members(game):
    file = io.BytesIO()
    vttmap.write(game, file)
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rezipped(parts, compression=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", compression, compresslevel=1) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return file.getvalue()


def tampered(game, place, value):
    """The game's file with `value` at a place such as `scenes.0.name`."""
    parts = members(game)
    holder = document = json.loads(parts["game.json"])
    *steps, last = (int(step) if step.isdigit() else step for step in place.split("."))
    for step in steps:
        holder = holder[step]
    holder[last] = value
    return rezipped(parts | {"game.json": json.dumps(document).encode()})


def opened(data):
    return vttmap.read(io.BytesIO(data))
