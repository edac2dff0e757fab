"""The effects that a ruleset lists."""
