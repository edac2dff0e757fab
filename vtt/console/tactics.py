"""Questions about the map."""

from vtt.console.verb import Verb

VERBS: tuple[Verb, ...] = ()
