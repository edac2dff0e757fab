"""The fight: its order, its meters and what a creature can do."""
