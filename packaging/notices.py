"""Gathers the licences of whatever went into a frozen build."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_COMMON_LICENCES = Path("/usr/share/common-licenses")
_PREFACE = """Fivefoot is under the MIT licence (LICENSE.txt). This build also holds the software below.

Qt and PySide6 are used under the GNU LGPL version 3, and GEOS (inside Shapely) under the GNU LGPL version 2.1.
They are unchanged shared libraries, which you may replace with your own builds.
Their sources are at https://code.qt.io and https://libgeos.org.
The licences' texts are at https://www.gnu.org/licenses, and below where the build machine had them.
"""


def write_notices(path: Path, sources: list[str]) -> None:
    """`sources` are the files that the build copied."""
    used = {Path(source).resolve() for source in sources if source}
    sections = [*_python(), *_packages(used), *_system_libraries(used)]
    rule = "=" * 79
    path.write_text(_PREFACE + "".join(f"\n{rule}\n{title}\n{rule}\n{text}\n" for title, text in sections), "utf-8")


def _read(path: Path) -> str:
    return path.read_text("utf-8", "replace")


def _python() -> Iterator[tuple[str, str]]:
    places = (Path(sysconfig.get_path("stdlib")) / "LICENSE.txt", Path(sys.base_prefix) / "LICENSE.txt")
    text = next((_read(place) for place in places if place.exists()), "Python Software Foundation License")
    yield f"Python {sys.version.split()[0]}", text


def _packages(used: set[Path]) -> Iterator[tuple[str, str]]:
    for package in sorted(metadata.distributions(), key=lambda package: package.name.lower()):
        files = [Path(str(file.locate())).resolve() for file in package.files or ()]
        if package.name != "fivefoot" and not used.isdisjoint(files):
            about = package.metadata.json
            texts = [_read(f) for f in files if _LICENCE_FILE.search(f.name) and f.suffix not in (".py", ".pyc")]
            texts += [_compiled_in(f) for f in files if f.name.endswith(".cyclonedx.json")]
            stated = str(about.get("license_expression") or about.get("license", ""))
            if package.name == "QtAwesome":  # its description holds the licences of its icon fonts
                texts.append(str(about.get("description", "")))
            yield f"{package.name} {package.version}", "\n\n".join(dict.fromkeys([stated, *texts]))


def _compiled_in(bill: Path) -> str:
    """A wheel written in Rust holds only its own licence, and lists its crates in a bill of materials."""
    lines = ["Built with:"]
    for part in json.loads(_read(bill)).get("components", ()):
        terms = ", ".join(each.get("expression", "") for each in part.get("licenses", ()))
        lines.append(f"{part['name']} {part.get('version', '')}  {terms}".rstrip())
    return "\n".join(lines)


def _system_libraries(used: set[Path]) -> Iterator[tuple[str, str]]:
    libraries = sorted(f"*/{path.name}" for path in used if re.match(r"(/usr)?/lib(64)?/.*\.so", str(path)))
    if libraries and not shutil.which("dpkg"):
        yield "System libraries, under their own licences", "\n".join(name[2:] for name in libraries)
    elif libraries:
        owners = subprocess.run(["dpkg", "--search", *libraries], capture_output=True, text=True).stdout
        for package in sorted({line.partition(":")[0] for line in owners.splitlines()}):
            copyright_file = Path("/usr/share/doc") / package / "copyright"
            yield package, _read(copyright_file) if copyright_file.exists() else "See this package in Debian."
    for name in ("LGPL-3", "GPL-3", "LGPL-2.1", "Apache-2.0"):
        if (_COMMON_LICENCES / name).exists():
            yield name, _read(_COMMON_LICENCES / name)
