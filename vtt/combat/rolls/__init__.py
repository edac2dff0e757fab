"""A roll before it is made: its modifiers, its odds, and how it is told."""
