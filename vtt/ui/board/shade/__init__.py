"""Light and fog."""
