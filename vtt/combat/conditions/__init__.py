"""Conditions, and the ties between creatures that they make."""
