"""The GM's view and the players' view of a game."""
