"""Fivefoot: a battle map that knows the rules. The public API is `vtt.api`."""

__version__ = "2.0.0"
