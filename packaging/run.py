#!/usr/bin/env python3
"""Runs Fivefoot from a checkout, setting up `.venv` the first time.

python3 packaging/run.py [ARGUMENTS]         as `vtt [ARGUMENTS]`
python3 packaging/run.py test [ARGUMENTS]    as `pytest [ARGUMENTS]`
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
OLDEST_PYTHON = (3, 11)


def program(environment: Path, name: str) -> Path:
    return environment / "Scripts" / f"{name}.exe" if os.name == "nt" else environment / "bin" / name


def create(environment: Path) -> None:
    try:
        venv.create(environment, clear=True, symlinks=os.name != "nt", with_pip=True)
    except (OSError, subprocess.CalledProcessError, SystemExit) as error:
        sys.exit(f"Couldn't make {environment} ({error}). On Debian or Ubuntu: sudo apt install python3-venv")


def install(environment: Path, *what: str) -> None:
    pip = [str(program(environment, "python")), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--constraint", str(CONSTRAINTS), *what], stdout=sys.stderr):
        sys.exit("The install failed; pip's reason is above. It needs the network once. Run this again to go on.")


def prepare(environment: Path, extra: str = "", *more: str) -> Path:
    """The environment's Python, with this checkout installed. Does nothing while the pins are unchanged."""
    python = program(environment, "python")
    made_for, identity = environment / "made-for", f"{ROOT} {sys.version_info[:2]}".encode(errors="replace")
    if not python.exists() or (made_for.exists() and made_for.read_bytes() != identity):
        create(environment)
    stamp = environment / f"installed-{extra or 'app'}"
    pins = hashlib.sha256(CONSTRAINTS.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).digest()
    if not stamp.exists() or stamp.read_bytes() != pins:
        print(f"Setting up {environment}. This takes a minute or two, once.", file=sys.stderr)
        if not program(environment, "pip").exists():  # an earlier attempt was cut short
            create(environment)
        install(environment, "--editable", f"{ROOT}[{extra}]" if extra else str(ROOT), *more)
        made_for.write_bytes(identity)
        stamp.write_bytes(pins)
    return python


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Fivefoot needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        python = prepare(ROOT / ".venv", "test")
        return subprocess.call([str(python), "-m", "pytest", *(arguments[1:] or ["-q", "-n", "auto"])], cwd=ROOT)
    command = [str(prepare(ROOT / ".venv")), "-P", "-m", "vtt", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
