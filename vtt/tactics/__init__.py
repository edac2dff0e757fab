"""Rulings about the map, each with its reasons."""
