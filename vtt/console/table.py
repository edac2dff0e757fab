"""Lines for the table's screen."""

from vtt.console.verb import Verb

VERBS: tuple[Verb, ...] = ()
