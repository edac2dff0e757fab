"""Lines that change the map, its scenes and who is on it."""

from vtt.console.verbs import creatures as editing_creatures
from vtt.console.verbs import map as editing_map
from vtt.console.verbs import scenes as editing_scenes

VERBS = (*editing_creatures.VERBS, *editing_map.VERBS, *editing_scenes.VERBS)
