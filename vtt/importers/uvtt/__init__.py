"""Universal VTT."""
