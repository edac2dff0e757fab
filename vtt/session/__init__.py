"""The open game and its history."""
