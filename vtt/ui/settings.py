"""What is remembered on this machine between games."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths


def home() -> Path:
    """Holds the settings, the creature library and recovery files. `VTT_HOME` moves it, as for a portable install."""
    default = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)) / "fivefoot"
    return Path(os.environ.get("VTT_HOME") or default)


def settings() -> QSettings:
    return QSettings(str(home() / "settings.ini"), QSettings.Format.IniFormat)
