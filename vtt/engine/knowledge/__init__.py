"""Fog, and what the party remembers after each command."""
