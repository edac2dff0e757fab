"""Commands for playing: moves, actions, the fight, the rules and the table's screen."""
