"""Typed lines, for the command box and for scripts."""
