"""Previews as marks and sentences. They tell only of the game that they are given."""
