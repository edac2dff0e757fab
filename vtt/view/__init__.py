"""Plain records, ready to draw."""
