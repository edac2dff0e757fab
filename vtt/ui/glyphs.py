"""QtAwesome's icon fonts, each loaded when it is first used.

The package itself is never imported: that wraps all of Qt and loads twelve fonts, which is slower than opening a map.
"""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

import msgspec
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QIconEngine, QPainter, QPixmap

_FILES = {
    "mdi6": "materialdesignicons6",
    "mdi": "materialdesignicons5",
    "fa6": "fontawesome6-regular",
    "fa6s": "fontawesome6-solid",
    "fa6b": "fontawesome6-brands",
    "fa5": "fontawesome5-regular",
    "fa5s": "fontawesome5-solid",
    "fa5b": "fontawesome5-brands",
    "ei": "elusiveicons",
    "ph": "phosphor",
    "ri": "remixicon",
    "msc": "codicon",
}
_FILL = 0.875  # of an icon's height


@cache
def charmap(prefix: str) -> dict[str, str]:
    """The code point of each icon in a font, in hexadecimal."""
    return msgspec.json.decode(_file(prefix, "json").read_bytes(), type=dict[str, str]) if prefix in _FILES else {}


def glyph(name: str, pixels: int) -> tuple[str, QFont] | None:
    """The character and the font for a name such as `mdi6.sword`."""
    prefix, _, rest = name.partition(".")
    if (code := charmap(prefix).get(rest)) is None:
        return None
    font = QFont()
    font.setFamily(_family(prefix))
    font.setPixelSize(pixels)
    if _FILES[prefix].endswith("solid"):
        font.setStyleName("Solid")
    return chr(int(code, 16)), font


def has_glyph(name: str) -> bool:
    prefix, _, rest = name.partition(".")
    return rest in charmap(prefix)


class GlyphIcon(QIconEngine):
    def __init__(self, name: str, colour: str, disabled: str) -> None:
        super().__init__()
        self._name, self._colour, self._disabled = name, colour, disabled

    def clone(self) -> QIconEngine:
        return GlyphIcon(self._name, self._colour, self._disabled)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        if found := glyph(self._name, max(1, round(rect.height() * _FILL))):
            character, font = found
            painter.save()
            painter.setPen(QColor(self._disabled if mode == QIcon.Mode.Disabled else self._colour))
            painter.setFont(font)
            painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, character)
            painter.restore()

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        if not pixmap.isNull():
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                self.paint(painter, QRect(QPoint(), size), mode, state)
        return pixmap


@cache
def _family(prefix: str) -> str:
    loaded = QFontDatabase.addApplicationFontFromData(_file(prefix, "ttf").read_bytes())
    return QFontDatabase.applicationFontFamilies(loaded)[0]


def _file(prefix: str, suffix: str) -> Path:
    package = find_spec("qtawesome")
    assert package and package.submodule_search_locations
    return max(Path(package.submodule_search_locations[0], "fonts").glob(f"{_FILES[prefix]}-*.{suffix}"))
