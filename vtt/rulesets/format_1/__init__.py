"""Reading the rulesets of the first release. Nothing outside the loaders knows their shape."""
