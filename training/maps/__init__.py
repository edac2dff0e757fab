"""Seeded battle maps whose walls are known."""
