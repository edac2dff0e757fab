"""What is remembered on this machine between games."""

from PySide6.QtCore import QSettings

from vtt.storage.home import home


def settings() -> QSettings:
    return QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)
