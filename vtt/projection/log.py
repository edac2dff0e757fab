"""The log as Markdown."""

import re
from itertools import groupby

from vtt.model.game import Game


def log_markdown(game: Game) -> str:
    lines = [f"# {_literal(game.scene.name)}"]
    for round, entries in groupby(game.log, lambda entry: entry.round):
        lines += ["", f"## Round {round}" if round else "## Out of a fight", ""]
        for entry in entries:
            lines.append(f"- {_literal(entry.text)}{' *(secret)*' if entry.secret else ''}")
            lines += [f"  - {_literal(reason)}" for reason in entry.why]
    return "\n".join(lines) + "\n"


def _literal(text: str) -> str:
    """Escaped so that a Markdown viewer shows it as typed."""
    text = re.sub(r"([\\`*_\[\]<>&|~#$])", r"\\\1", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)])(?= |$|-)", r"\1\\\2", text)
