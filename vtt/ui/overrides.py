"""Keeps a fault in an overridden Qt method from killing the process.

Python 3.11 leaves an exception that C code raises as a bare string until something catches it. When an override is
reached through another call into Qt, as `showEvent` is through `show`, PySide takes that string for an exception.
"""

import sys
from collections.abc import Callable
from functools import wraps
from types import FunctionType
from typing import Any

from PySide6.QtCore import QObject


def guard_overrides() -> None:
    """For every subclass of QObject that is defined from now on."""
    if sys.version_info < (3, 12):
        QObject.__init_subclass__ = classmethod(_guard)  # type: ignore[method-assign, assignment]


def _guard(cls: type[QObject], /, **options: Any) -> None:
    super(QObject, cls).__init_subclass__(**options)
    qt = next(base for base in cls.__mro__ if base.__module__.startswith("PySide6"))
    for name, method in list(vars(cls).items()):
        if isinstance(method, FunctionType) and not name.startswith("_") and hasattr(qt, name):
            setattr(cls, name, _catching(method))


def _catching(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def guarded(*arguments: Any, **named: Any) -> Any:
        try:
            return method(*arguments, **named)
        except BaseException:  # catching it is what makes it a whole exception
            raise

    return guarded
