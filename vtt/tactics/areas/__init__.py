"""Blasts, bursts, cones, lines and cubes."""
