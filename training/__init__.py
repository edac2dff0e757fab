"""Makes the weights that find walls in a picture. The app never imports this."""
