"""Moves as they are made, chosen or not."""
