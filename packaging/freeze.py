"""Builds the self-contained app in `dist/` and smoke-tests it: `python3 packaging/freeze.py`."""

import shutil
import subprocess
import sys
from pathlib import Path

from run import ROOT, prepare
from smoke import smoke

BUILD, DIST = ROOT / "build", ROOT / "dist"


def main() -> None:
    python = prepare(BUILD / "venv", "", "pyinstaller", "pillow")  # Pillow makes the Windows and macOS icons
    options = ["--noconfirm", "--clean", "--log-level=WARN", f"--workpath={BUILD / 'work'}", f"--distpath={DIST}"]
    subprocess.run([python, "-m", "PyInstaller", *options, ROOT / "packaging" / "fivefoot.spec"], check=True)
    folder = finish()
    size = sum(path.lstat().st_size for path in folder.rglob("*"))
    print(f"Built {folder} ({size >> 20} MB).")


def finish() -> Path:
    """Completes what is shipped on this system, and smoke-tests that very copy."""
    if sys.platform == "darwin":  # the recipe fills the bundle, as a file added later would break its signature
        app = DIST / "Fivefoot.app"
        programs = app / "Contents" / "MacOS"
        smoke(programs / "vtt", app / "Contents" / "Resources" / "vtt" / "bundled", programs / "Fivefoot")
        return app
    folder = DIST / "Fivefoot"
    bundled = folder / "_internal" / "vtt" / "bundled"
    for name in ("LICENSE.txt", "THIRD-PARTY-NOTICES.txt"):
        shutil.copy(BUILD / "work" / "fivefoot" / name, folder)
    if sys.platform == "win32":
        shutil.copy(ROOT / "packaging" / "windows" / "open-maps-with-fivefoot.cmd", folder)
        smoke(folder / "vtt.exe", bundled, folder / "Fivefoot.exe")
    else:
        shutil.copytree(ROOT / "packaging" / "linux", folder / "desktop")
        shutil.copy(ROOT / "assets" / "icon.svg", folder / "desktop" / "fivefoot.svg")
        smoke(folder / "vtt", bundled)
    return folder


if __name__ == "__main__":
    main()
