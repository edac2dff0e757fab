"""The schema of a ruleset file."""
