"""Tokens and their names."""
