"""Builds the self-contained app in `dist/` and smoke-tests it: `python3 packaging/freeze.py`."""

import shutil
import subprocess
import sys

from run import ROOT, prepare
from smoke import smoke

BUILD, DIST = ROOT / "build", ROOT / "dist"


def main() -> None:
    python = prepare(BUILD / "venv", "", "pyinstaller", "pillow")  # Pillow makes the Windows and macOS icons
    options = ["--noconfirm", "--clean", "--log-level=WARN", f"--workpath={BUILD / 'work'}", f"--distpath={DIST}"]
    subprocess.run([python, "-m", "PyInstaller", *options, ROOT / "packaging" / "fivefoot.spec"], check=True)
    folder = DIST / "Fivefoot"
    shutil.copy(ROOT / "packaging" / "LICENSE", folder / "LICENSE.txt")
    shutil.copy(BUILD / "work" / "fivefoot" / "THIRD-PARTY-NOTICES.txt", folder)
    if sys.platform == "linux":
        shutil.copytree(ROOT / "packaging" / "linux", folder / "desktop")
        shutil.copy(ROOT / "assets" / "icon.svg", folder / "desktop" / "fivefoot.svg")
    if sys.platform == "win32":
        shutil.copy(ROOT / "packaging" / "windows" / "open-maps-with-fivefoot.cmd", folder)
    smoke(folder / ("vtt.exe" if sys.platform == "win32" else "vtt"), folder / "_internal" / "vtt" / "bundled")
    size = sum(path.lstat().st_size for path in folder.rglob("*"))
    print(f"Built {folder} ({size >> 20} MB).")


if __name__ == "__main__":
    main()
