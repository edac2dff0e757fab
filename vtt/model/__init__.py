"""The game as one immutable value."""
