"""Lines that change the map, its scenes and who is on it."""

from vtt.console.verb import Verb

VERBS: tuple[Verb, ...] = ()
