"""Reading, checking and writing ruleset files."""
