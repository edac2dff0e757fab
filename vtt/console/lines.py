"""Running one typed line."""

import difflib

from vtt.console.parsing.verb import Answer, Verb
from vtt.console.parsing.words import Elsewhere, Library, Words
from vtt.console.verbs import editing, exploring, fight, floors, sight, suggesting, table, tactics, tracing
from vtt.console.verbs.answers import open_prompt, waiting_line
from vtt.engine.command import Command
from vtt.engine.floors.following import OnFloor
from vtt.errors import BadLine, VttError
from vtt.model.draft import Event, TrapNews
from vtt.model.game import Game
from vtt.model.log import LogEntry
from vtt.session.session import Session

VERBS = {
    verb.name: verb
    for module in (tactics, sight, fight, suggesting, editing, tracing, floors, exploring, table)
    for verb in module.VERBS
}
USAGES = {
    **{verb.usage: verb.help for verb in VERBS.values()},
    "undo": "Take back the last change.",
    "redo": "Make it again.",
    "force LINE": "Overrule the rule that refuses a line.",
    "help": "List these lines.",
}


def is_line(game: Game, text: str) -> bool:
    """Whether the text is a whole line, as opposed to the start of one or of a menu entry."""
    words = Words(text, game)
    words.take("force")
    try:
        name = words.word("a verb").lower()
        if name in VERBS:
            _read(VERBS[name], words)
        words.end()
    except VttError:
        return False
    return name in VERBS or name in ("undo", "redo", "help")


def _read(verb: Verb, words: Words) -> Answer | Command:
    """On the floor of the first creature that it names."""
    whole = list(words.left)
    try:
        return verb.read(words)
    except Elsewhere as refusal:
        if refusal.scene is None:
            raise
        words.game, words.left = words.game.at(refusal.scene), whole
        return verb.read(words)


def _words_of(event: Event) -> str:
    if isinstance(event, TrapNews) and event.kind == "sprung":
        return event.text.partition("\n")[2]  # its first line is in the log
    return event.text if isinstance(event, LogEntry) else ""


def run_line(session: Session, line: str, library: Library | None = None) -> Answer:
    """Raises a `VttError` for a line that is refused, and then nothing has changed."""
    words = Words(line, session.game, library)
    force = words.take("force")
    name = words.word("a line such as: check A b").lower()
    if name == "help":
        return Answer("\n".join(f"{usage}\n    {text}" for usage, text in USAGES.items()), {"lines": list(USAGES)})
    if name in ("undo", "redo"):
        words.end()
        label = session.undo_label if name == "undo" else session.redo_label
        (session.undo if name == "undo" else session.redo)()
        return Answer(f"{'Undid' if name == 'undo' else 'Redid'} {label}.", {"ok": True})
    if name not in VERBS:
        close = difflib.get_close_matches(name[:40], [usage.split()[0] for usage in USAGES], 1)
        raise BadLine(f"No line starts with {name}. " + (f"Did you mean {close[0]}?" if close else "Try help."))
    try:
        result = _read(VERBS[name], words)
        words.end()
    except BadLine as error:
        raise BadLine(f"{error} Usage: {VERBS[name].usage}") from error
    session.inputs.update(words.inputs)
    if isinstance(result, Answer):
        return result
    before, tells = session.game, VERBS[name].tells
    command = result if words.game.current == before.current else OnFloor(words.game.current, result)
    said = list(filter(None, map(_words_of, session.do(command, force=force).events)))
    data = {"ok": True, "log": said, **(tells(result, before) if tells else {})}
    if session.game.scene.pending:
        return Answer("\n".join((*said, waiting_line(session.game))), {**data, "waiting": open_prompt(session.game)})
    return Answer("\n".join(said) or "Done.", data)
