"""Reading a typed line."""
