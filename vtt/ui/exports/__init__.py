"""A view of the map as a file: PNG and PDF."""
