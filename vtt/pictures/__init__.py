"""Decoding and measuring pictures: with `importers.picture`, the only code outside `ui` that uses Qt."""
