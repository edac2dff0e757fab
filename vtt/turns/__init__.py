"""Whose turn it is, and what they have to spend."""
