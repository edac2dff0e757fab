"""Squares, walls, shapes and paths. Lengths are in squares."""
