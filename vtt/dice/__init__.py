"""Dice notation and seeded rolls."""
