"""Decoding and measuring pictures: the only code outside `ui` that uses Qt."""
