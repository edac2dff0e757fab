"""Lines that change the map, its scenes and who is on it."""

from vtt.console import editing_creatures, editing_map, editing_scenes

VERBS = (*editing_creatures.VERBS, *editing_map.VERBS, *editing_scenes.VERBS)
