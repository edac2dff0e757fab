"""Saved games, their migrations and the recovery store."""
