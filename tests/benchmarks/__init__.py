"""Measured under the app's own settings of the interpreter, which must be made before numpy loads."""

from vtt.ui.interpreter import prepare_to_load

prepare_to_load()
