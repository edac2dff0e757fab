"""One visual language, in dark and light."""

from msgspec import Struct
from msgspec.structs import asdict
from PySide6.QtGui import QAction, QColor, QIcon, QPalette
from PySide6.QtWidgets import QAbstractButton, QApplication

from vtt.resources import ASSETS
from vtt.ui.glyphs import GlyphIcon, has_glyph


class Theme(Struct, frozen=True):
    name: str
    backdrop: str  # behind the map
    panel: str
    card: str
    field: str
    hover: str
    line: str
    text: str
    muted: str
    accent: str
    on_accent: str
    accent_wash: str
    good: str
    danger: str
    spent: float  # the opacity of a row that is used up or not allowed


DARK = Theme(
    name="dark",
    backdrop="#101216",
    panel="#1a1d23",
    card="#23272f",
    field="#14161b",
    hover="#313743",
    line="#363c48",
    text="#e8eaee",
    muted="#9aa3b2",
    accent="#f0b44c",
    on_accent="#1d1503",
    accent_wash="#3a3222",
    good="#62c58b",
    danger="#f07a70",
    spent=0.58,
)
LIGHT = Theme(
    name="light",
    backdrop="#d9d6cf",
    panel="#f4f2ed",
    card="#ffffff",
    field="#ffffff",
    hover="#e5e1d8",
    line="#cfcabe",
    text="#22252b",
    muted="#5f6672",
    accent="#9a5b00",
    on_accent="#ffffff",
    accent_wash="#f7e7c6",
    good="#1c7a45",
    danger="#b3312a",
    spent=0.76,
)


_current = DARK


def theme() -> Theme:
    return _current


def icon(name: str, colour: str = "text") -> QIcon:
    """`colour` is a field of `Theme`. An unknown name, as from a house-rules file, gives a plain dot."""
    name = name if has_glyph(name) else "mdi6.circle-medium"
    return QIcon(GlyphIcon(name, getattr(_current, colour), _current.line))


def set_icon(target: QAbstractButton | QAction, name: str, colour: str = "text") -> None:
    """An icon that follows the theme."""
    target.setProperty("themed_icon", f"{name} {colour}")
    target.setIcon(icon(name, colour))


def apply_theme(chosen: Theme) -> None:
    global _current
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    if chosen is _current and app.styleSheet():
        return
    _current = chosen
    if app.styleSheet():
        app.setStyleSheet("")  # swapping one sheet for another restyles a widget once for each of its ancestors
    app.setPalette(_palette(chosen))
    sheet = (ASSETS / "theme" / "widgets.qss").read_text("utf-8")
    for key, value in sorted({**asdict(chosen), "folder": (ASSETS / "theme").as_posix()}.items(), reverse=True):
        sheet = sheet.replace(f"@{key}", str(value))
    app.setStyleSheet(sheet)
    for window in app.topLevelWidgets():
        targets: list[QAbstractButton | QAction] = [
            *window.findChildren(QAbstractButton),
            *window.findChildren(QAction),
        ]
        for target in targets:
            if described := target.property("themed_icon"):
                target.setIcon(icon(*described.rsplit(" ", 1)))


def _palette(chosen: Theme) -> QPalette:
    palette = QPalette(QColor(chosen.card), QColor(chosen.panel))
    role = QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), chosen.text),
        ((role.Base,), chosen.field),
        ((role.AlternateBase, role.ToolTipBase), chosen.card),
        ((role.Highlight, role.Link, role.Accent), chosen.accent),
        ((role.HighlightedText,), chosen.on_accent),
        ((role.PlaceholderText,), chosen.muted),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.muted))
    return palette
