"""The GM's window."""

from vtt.ui.overrides import guard_overrides

guard_overrides()
