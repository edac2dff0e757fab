"""The launcher with the real pip, against a folder that stands in for the package index."""

import os
import runpy
import socket
import sys
import tarfile
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

LAUNCHER = Path(__file__).parents[2] / "packaging" / "run.py"


@pytest.fixture
def index(tmp_path, monkeypatch):
    """`part` is pinned at 2. Building it from source leaves a file called `compiled`."""
    wheels, target = tmp_path / "wheels", tmp_path / "target"
    wheels.mkdir()
    (tmp_path / "pins").write_text("part==2")
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    for name, value in {"CONFIG_FILE": os.devnull, "NO_INDEX": 1, "FIND_LINKS": wheels, "TARGET": target}.items():
        monkeypatch.setenv(f"PIP_{name}", str(value))
    source = tmp_path / "part-2"
    source.mkdir()
    (source / "pyproject.toml").write_text('[build-system]\nrequires = []\nbuild-backend = "b"\nbackend-path = ["."]')
    (source / "b.py").write_text(f"open({str(tmp_path / 'compiled')!r}, 'w').close()")
    with tarfile.open(wheels / "part-2.tar.gz", "w:gz") as archive:
        archive.add(source, source.name)

    def publish(version, system="any"):
        with zipfile.ZipFile(wheels / f"part-{version}-py3-none-{system}.whl", "w") as wheel:
            about = f"part-{version}.dist-info"
            wheel.writestr(f"{about}/METADATA", f"Metadata-Version: 2.1\nName: part\nVersion: {version}\n")
            wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
            wheel.writestr(f"{about}/RECORD", "")

    def install():
        launcher = runpy.run_path(str(LAUNCHER))["install"]
        launcher.__globals__.update(CONSTRAINTS=tmp_path / "pins", program=lambda *_: sys.executable)
        launcher(tmp_path, "part")
        return [path.stem for path in target.glob("*.dist-info")]

    yield SimpleNamespace(publish=publish, install=install)
    assert not (tmp_path / "compiled").exists()


def test_the_pinned_version_is_taken_where_it_has_a_wheel(index):
    for version in (1, 2, 3):
        index.publish(version)
    assert index.install() == ["part-2"]


def test_another_version_is_taken_where_it_has_none(index):
    index.publish(1)
    index.publish(2, "another_system")
    assert index.install() == ["part-1"]


def test_being_offline_is_not_blamed_on_the_system(index, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.delenv("PIP_NO_INDEX")
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{closed.getsockname()[1]}")
        monkeypatch.setenv("PIP_RETRIES", "1")
        monkeypatch.setenv("no_proxy", "*")
        with pytest.raises(SystemExit, match="needs the network"):
            index.install()


def test_with_no_wheel_at_all_the_package_and_this_python_are_named(index):
    index.publish(2, "another_system")
    with pytest.raises(SystemExit, match=rf"part has no build for Python 3\.{sys.version_info.minor} on"):
        index.install()
