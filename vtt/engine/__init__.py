"""Commands, and the one function that applies them."""
