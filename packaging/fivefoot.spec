# PyInstaller's recipe. packaging/freeze.py runs it.
import re
import shutil
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports

sys.path.insert(0, SPECPATH)
from notices import write_notices

from vtt import __version__

ROOT = Path(SPECPATH).parent
ICON = None if sys.platform == "linux" else str(ROOT / "assets" / "icon.png")

UNUSED_MODULES = [
    *(f"PySide6.Qt{name}" for name in ("Network", "OpenGL", "OpenGLWidgets", "Qml", "Quick", "Test", "DBus", "Sql")),
    *(f"scipy.{name}" for name in ("stats", "optimize", "integrate", "interpolate", "io", "signal", "cluster")),
    *("PIL", "tkinter", "setuptools", "pip", "ssl", "_ssl", "sqlite3", "readline", "curses"),
]
UNUSED_FILES = re.compile(
    r"/translations/|/plugins/(egldeviceintegrations|generic|tls|networkinformation)/"
    r"|q(eglfs|linuxfb|minimal|minimalegl|vkkhrdisplay|vnc|gtk3|tiff|tga|wbmp|icns|pdf)\.(so|dll|dylib)$"
    r"|virtualkeyboard|opengl32sw"
)


def used(entries):
    return [entry for entry in entries if not UNUSED_FILES.search(Path(entry[0]).as_posix())]


def still_linked(binaries):
    """Leaves out the system libraries that only the dropped plugins needed, such as the whole of GTK."""
    loaded = [entry for entry in binaries if entry[2] == "EXTENSION" or re.search(r"plugins|libpython", entry[0])]
    needed = {Path(name).name for entry in loaded for name, _ in get_imports(entry[1])}
    return [entry for entry in binaries if entry in loaded or Path(entry[0]).name in needed or ".libs/" in entry[0]]


app = Analysis(
    [str(ROOT / "vtt" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / name), f"vtt/bundled/{name}") for name in ("assets", "maps")],
    hiddenimports=["qtawesome"],  # only its fonts are read
    excludes=UNUSED_MODULES,
)
binaries, datas = used(app.binaries), used(app.datas)
if sys.platform == "linux":
    binaries = still_linked(binaries)
    kept = {entry[0] for entry in binaries}
    datas = [entry for entry in datas if entry[2] != "SYMLINK" or entry[1] in kept]
licence, notices = Path(workpath) / "LICENSE.txt", Path(workpath) / "THIRD-PARTY-NOTICES.txt"
shutil.copy(ROOT / "packaging" / "LICENSE", licence)
write_notices(notices, [entry[1] for entry in (*app.pure, *binaries)])

modules = PYZ(app.pure)
programs = [EXE(modules, app.scripts, exclude_binaries=True, name="vtt", icon=ICON)]
if sys.platform != "linux":
    programs.insert(0, EXE(modules, app.scripts, exclude_binaries=True, name="Fivefoot", icon=ICON, console=False))
folder = COLLECT(*programs, binaries, datas, name="Fivefoot")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        [(path.name, str(path), "DATA") for path in (licence, notices)],
        name="Fivefoot.app",
        icon=ICON,
        version=__version__,
        info_plist={
            "CFBundleExecutable": "Fivefoot",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {"CFBundleTypeName": "Fivefoot map", "CFBundleTypeExtensions": ["vttmap"], "CFBundleTypeRole": "Editor"}
            ],
        },
    )
