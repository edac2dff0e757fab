"""Lines that change the map, its scenes and who is on it."""

from vtt.console.verbs import creatures, map, scenes

VERBS = (*creatures.VERBS, *map.VERBS, *scenes.VERBS)
