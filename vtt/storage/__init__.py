"""Saved games, their migrations, the recovery store and the creature library."""
