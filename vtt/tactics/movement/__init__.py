"""Where a creature fits, and which steps the walls and other creatures allow."""
