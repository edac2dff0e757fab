"""Lines that change the map, its scenes and who is on it."""

from vtt.console.verbs import creatures, floors, map, scenes

VERBS = (*creatures.VERBS, *map.VERBS, *scenes.VERBS, *floors.VERBS)
