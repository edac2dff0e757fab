"""The whole log: any stretch of its entries, or all of it as Markdown."""

import re
from collections.abc import Iterator
from itertools import groupby

from vtt.model.game import Game
from vtt.model.log import LogEntry


def log_length(game: Game) -> int:
    return sum(page.count for page in game.log_pages) + len(game.log)


def log_entries(game: Game, start: int = 0, stop: int | None = None) -> Iterator[LogEntry]:
    """Oldest first. Only the pages in that stretch are unpacked."""
    stop = log_length(game) if stop is None else stop
    for page in game.log_pages:
        if start < page.count and stop > 0:
            yield from page.entries()[max(0, start) : stop]
        start, stop = start - page.count, stop - page.count
    yield from game.log[max(0, start) : max(0, stop)]


def log_markdown(game: Game) -> str:
    lines = [f"# {_literal(game.scene.name)}"]
    for round, entries in groupby(log_entries(game), lambda entry: entry.round):
        lines += ["", f"## Round {round}" if round else "## Out of a fight", ""]
        for entry in entries:
            lines.append(f"- {_literal(entry.text)}{' *(secret)*' if entry.secret else ''}")
            lines += [f"  - {_literal(reason)}" for reason in entry.why]
    return "\n".join(lines) + "\n"


def _literal(text: str) -> str:
    """Escaped so that a Markdown viewer shows it as typed."""
    text = re.sub(r"([\\`*_\[\]<>&|~#$])", r"\\\1", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)])(?= |$|-)", r"\1\\\2", text)
