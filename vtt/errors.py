"""Errors whose message is written for the user."""


class VttError(Exception):
    """Something that the user asked for can't be done. The message names the cause."""


class FileProblem(VttError):
    """A file can't be read or written."""


class BadLine(VttError):
    """Typed text (a command-box line, dice) doesn't parse."""


class Refusal(VttError):
    """A command can't be carried out in this game."""


class AgainstRules(Refusal):
    """A refusal that rests on a rule, so the GM may overrule it."""


class Cancelled(VttError):
    """The user stopped a background job."""
