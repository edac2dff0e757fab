"""Lines about sight, light and fog."""

from vtt.console.verb import Verb

VERBS: tuple[Verb, ...] = ()
