"""Foundry VTT's scenes."""
