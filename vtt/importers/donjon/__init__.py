"""donjon's dungeons."""
