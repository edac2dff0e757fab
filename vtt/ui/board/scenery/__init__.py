"""The art of a map that has no picture. Lengths are in squares, and the same place always looks the same."""
