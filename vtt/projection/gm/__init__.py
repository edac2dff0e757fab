"""What only the GM is shown."""
