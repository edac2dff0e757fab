"""Routes: the search, the price of each step, and whom it provokes."""
