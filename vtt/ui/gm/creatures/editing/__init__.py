"""The stat-block editor and its pages."""
