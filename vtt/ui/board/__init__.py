"""Draws a view of the map, a module per layer."""
