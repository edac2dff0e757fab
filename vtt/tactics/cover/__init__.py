"""Cover between two creatures."""
