"""Routes: what each step costs, the search for the cheapest, and whom it provokes."""
