"""What the players are shown, built field by field from what they know."""
