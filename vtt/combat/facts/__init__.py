"""What a ruleset may ask about a situation."""
