"""Lines that change the map, its scenes and who is on it."""

from vtt.console.verbs import creatures
from vtt.console.verbs import map
from vtt.console.verbs import scenes

VERBS = (*creatures.VERBS, *map.VERBS, *scenes.VERBS)
