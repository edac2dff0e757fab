"""Files made to exhaust the machine are opened in a child that has little memory and little time."""

import json
import struct
import subprocess
import sys
import zipfile

import pytest

from tests.storage.games import pictured
from tests.storage.tampering import members, rezipped, tampered
from vtt import limits

CAPPED = """
import json, resource, sys
from pathlib import Path
from vtt.errors import FileProblem
from vtt.storage.vttmap import load

held = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (held + (200 << 20),) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
said = {}
for path in Path(sys.argv[1]).iterdir():
    try:
        said[path.name] = " ".join(load(path).warnings)
    except FileProblem as error:
        said[path.name] = str(error)
print(json.dumps(said))
"""


def bombs():
    parts = members(pictured())
    picture = next(name for name in parts if name.startswith("pictures/"))
    huge = bytes(limits.JSON_BYTES + (100 << 20))
    swollen = rezipped(parts | {"game.json": huge})
    yield "swollen", swollen, "would unpack"
    yield "lying", swollen.replace(struct.pack("<I", len(huge)), struct.pack("<I", 100)), "damaged"
    yield "another member", swollen.replace(b"game.json", b"gone.json"), "would unpack"
    yield "bzip2", rezipped(parts, zipfile.ZIP_BZIP2), "packed in a way"
    yield "members", rezipped(dict.fromkeys(map(str, range(limits.ZIP_MEMBERS + 1)), b""), 0), "20,000 files"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(zipfile, "ZIP64_LIMIT", 1000)
        long_list = rezipped(dict.fromkeys((f"{number:60000}" for number in range(80)), b""), 0)
    yield "long list", long_list[:-10] + bytes(10), "20,000 files"  # only its 64-bit record tells the truth
    yield "nested", rezipped(parts | {"game.json": b'{"x":' + b"[" * 1_000_000}), "nested"
    yield "manifest", rezipped(parts | {"manifest.json": b'{"x":' + b"[" * 1_000_000}), "nested"
    yield "values", rezipped(parts | {"game.json": b'{"log":[' + b"[]," * 10_000_000}), "values"
    yield "digits", rezipped(parts | {"game.json": b'{"seed":' + b"9" * 5_000_000 + b"}"}), "seed"
    yield "cut", rezipped(parts)[:-30], "cut short"
    yield "empty picture", rezipped(parts | {picture: b""}), "damaged and was left out"
    walls = [{"id": id, "a": [0, 0], "b": [1, 1]} for id in range(limits.WALLS + 1)]
    yield "walls", tampered(pictured(), "scenes.0.walls", walls), "limit is 250,000"
    ring = [{"id": id, "name": "x", "carried_by": (id + 1) % 5000} for id in range(5000)]
    yield "ring", tampered(pictured(), "scenes.0.creatures", ring), "ring"


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_each_bomb_is_refused_within_200_mb_and_ten_seconds_in_all(tmp_path):
    expected = {}
    for name, data, words in bombs():
        (tmp_path / name).write_bytes(data)
        expected[name] = words
    child = subprocess.run([sys.executable, "-c", CAPPED, tmp_path], capture_output=True, text=True)
    assert child.returncode == 0, child.stderr
    said = json.loads(child.stdout)
    assert {name: said[name] for name, words in expected.items() if words not in said[name]} == {}
