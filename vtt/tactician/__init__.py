"""Choosing what a creature does, from its stat block and the ruleset alone. It only ever gives commands."""
