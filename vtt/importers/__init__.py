"""Other tools' files, a module per format."""
