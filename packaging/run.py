#!/usr/bin/env python3
"""Runs Fivefoot from a checkout, setting up `.venv` the first time.

python3 packaging/run.py [ARGUMENTS]         as `vtt [ARGUMENTS]`
python3 packaging/run.py test [ARGUMENTS]    as `pytest [ARGUMENTS]`
"""

import hashlib
import os
import platform
import re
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
    """The pinned versions or, where one has no build for this system, the newest that have."""
    problem = pip_install(environment, "--constraint", str(CONSTRAINTS), *what)
    if problem and lacks_builds(problem):
        print(f"The pinned versions aren't all built for {this_system()}. Looking for others.", file=sys.stderr)
        problem = pip_install(environment, *what)
    if not problem:
        return
    if not lacks_builds(problem):
        sys.exit(f"{problem}\nThe install failed; pip's reason is above. It needs the network once. Run this again.")
    missing = re.search(r"No matching distribution found for ([\w.-]+)", problem)
    sys.exit(
        f"{problem}\nFivefoot can't be installed here: {missing[1] if missing else 'a package that it needs'} has no "
        f"build for {this_system()}.\ndocs/install.md lists the systems and the versions of Python that work."
    )


def pip_install(environment: Path, *arguments: str) -> str:
    """Gives pip's complaint, if it fails. Nothing is compiled: that takes long, and needs tools that few have."""
    pip = [str(program(environment, "python")), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    done = subprocess.run([*pip, "--only-binary", ":all:", *arguments], capture_output=True, errors="replace")
    return (done.stdout + done.stderr).strip() or "pip gave no reason." if done.returncode else ""


def lacks_builds(problem: str) -> bool:
    """pip finds no version when it is offline too, but then it has first retried or failed to fetch."""
    offline = re.search("Retrying|Could not fetch URL|build dependencies", problem)
    return not offline and bool(re.search("No matching distribution|ResolutionImpossible", problem))


def this_system() -> str:
    return f"Python {sys.version_info.major}.{sys.version_info.minor} on {platform.platform(terse=True)}"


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
        options = arguments[1:] or ["-q", "-n", "auto", "--dist", "worksteal"]
        return subprocess.call([str(python), "-m", "pytest", *options], cwd=ROOT)
    command = [str(prepare(ROOT / ".venv")), "-P", "-m", "vtt", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
