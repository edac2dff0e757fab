"""Commands that edit a map."""
