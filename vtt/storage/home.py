"""Fivefoot's own folder."""

import os
from pathlib import Path


def home() -> Path:
    """Holds the settings, the creature library and recovery files. `VTT_HOME` moves it, as for a portable install."""
    if moved := os.environ.get("VTT_HOME"):
        return Path(moved)
    from PySide6.QtCore import QStandardPaths  # late, as most scripts never need Qt

    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)) / "fivefoot"
