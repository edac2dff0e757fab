"""The forms for an attack, an ability and their effects, which the trap editor uses too."""
