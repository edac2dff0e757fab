"""Installs the last commit from a wheel and from a git URL, outside the checkout, and smoke-tests each."""

import subprocess
import tempfile
from pathlib import Path

from run import ROOT, create, install, program
from smoke import expect, smoke


def check(environment: Path, source: str) -> None:
    create(environment)
    install(environment, source)
    bundled = next(environment.glob("**/site-packages/vtt/bundled"), None)
    expect(bundled, f"{source} installed no rulesets or maps")
    smoke(program(environment, "vtt"), bundled or environment)


def main() -> None:
    url = f"git+{ROOT.as_uri()}"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        check(folder / "from-git", url)
        pip = [str(program(folder / "from-git", "python")), "-m", "pip"]
        subprocess.run([*pip, "wheel", "--quiet", "--no-deps", "--wheel-dir", name, url], check=True)
        check(folder / "from-wheel", str(next(folder.glob("*.whl"))))


if __name__ == "__main__":
    main()
