"""Lines that run a fight."""

from vtt.console.verb import Verb

VERBS: tuple[Verb, ...] = ()
