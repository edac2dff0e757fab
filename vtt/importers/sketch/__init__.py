"""Sketches: maps typed as TOML."""
