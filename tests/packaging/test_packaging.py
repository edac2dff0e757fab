import os
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def names(requirements):
    return {re.match(r"[\w.-]+", each)[0].lower().replace("_", "-") for each in requirements if each[0] != "#"}


def test_every_dependency_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needed = project["dependencies"] + [each for extra in project["optional-dependencies"].values() for each in extra]
    assert names(needed) - names((ROOT / "packaging" / "constraints.txt").read_text().splitlines()) == set()


def test_the_launcher_installs_once_and_again_only_after_a_failure_or_new_pins(tmp_path):
    (tmp_path / "packaging").mkdir()
    for name in ("packaging/run.py", "packaging/constraints.txt", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path / name)
    prepare = runpy.run_path(str(tmp_path / "packaging" / "run.py"))["prepare"]
    launcher, environment, installs = prepare.__globals__, tmp_path / ".venv", []

    def create(folder):
        for name in ("python", "pip"):
            launcher["program"](folder, name).parent.mkdir(parents=True, exist_ok=True)
            launcher["program"](folder, name).touch()

    def install(*_):
        installs.append(1)
        if len(installs) == 1:
            sys.exit("offline")

    launcher.update(create=create, install=install)
    with pytest.raises(SystemExit):
        prepare(environment)
    for _ in range(3):
        prepare(environment)
    assert len(installs) == 2
    (tmp_path / "packaging" / "constraints.txt").write_text("numpy==3")
    prepare(environment)
    assert len(installs) == 3


@pytest.mark.skipif(sys.platform != "linux", reason="a Linux desktop's files")
def test_the_desktop_entry_is_installed_for_this_user_and_can_be_removed(tmp_path):
    vtt = tmp_path / "my games" / "vtt"
    vtt.parent.mkdir()
    vtt.touch()
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
    script, share = ROOT / "packaging" / "linux" / "install.sh", tmp_path / ".local" / "share"
    subprocess.run(["sh", script, vtt], env=environment, check=True)
    assert f'Exec="{vtt}" %f' in (share / "applications" / "fivefoot.desktop").read_text()
    assert {path.suffix for path in share.rglob("fivefoot.*")} == {".desktop", ".svg", ".xml"}
    subprocess.run(["sh", script, "--remove"], env=environment, check=True)
    assert list(share.rglob("fivefoot.*")) == []


@pytest.mark.skipif(
    sys.platform != "linux" or not all(map(shutil.which, ("gio", "update-mime-database"))), reason="needs GLib's tools"
)
@pytest.mark.parametrize("folder", ["my games", "100% $HOME", 'Zoë\'s "竜" `x` \\'])
def test_a_double_click_hands_the_map_to_vtt_wherever_it_is_installed(tmp_path, folder):
    vtt, game = tmp_path / folder / "vtt", tmp_path / "A & B.vttmap"
    vtt.parent.mkdir()
    vtt.write_text('#!/bin/sh\nprintf %s "$1"')
    vtt.chmod(0o755)
    shutil.copy(ROOT / "tests" / "saves" / "version-1.vttmap", game)
    alone = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
    subprocess.run(["sh", ROOT / "packaging" / "linux" / "install.sh", vtt], env=alone, check=True)
    assert subprocess.run(["gio", "open", game], env=alone, capture_output=True, text=True).stdout == str(game)
