"""The lines themselves, by subject."""
