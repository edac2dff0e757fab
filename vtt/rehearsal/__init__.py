"""Playing a fight out many times, on suggestions, to see how it is likely to go."""
