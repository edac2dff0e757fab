"""What has just happened, played over the map; and what areas are made of."""
