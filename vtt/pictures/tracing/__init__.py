"""Finding the walls in a map's picture."""
