"""What the party knows of a scene, and the game as they believe it to be."""
