"""Finishing a half-typed line."""

import re

from vtt.console.lines import USAGES
from vtt.model.game import Game

_MOST = 30


def usages_for(line: str) -> list[tuple[str, str]]:
    """The forms that the line could be the start of, each with its help."""
    words = line.lower().removeprefix("force ").split()
    if not words:
        return []
    whole = len(words) > 1 or line.endswith(" ")
    return [
        (usage, text)
        for usage, text in USAGES.items()
        if (usage.split()[0] == words[0] if whole else usage.startswith(words[0]))
    ]


def completions(game: Game, line: str) -> list[str]:
    """Whole lines, each with the last word finished in another way."""
    head, _, start = line.rpartition(" ")
    if head.lower() in ("", "force"):
        words = [usage.split()[0] for usage, _ in usages_for(line)]
    else:
        usage = " ".join(usage for usage, _ in usages_for(line))
        words = [creature.name for creature in game.scene.creatures] if re.search("WHO|TARGET", usage) else []
        words += re.findall(r"\b[a-z_]+\b", usage)[1:]
        words += game.rules.conditions if "CONDITION" in usage else ()
    fitting = [word for word in dict.fromkeys(words) if word.casefold().startswith(start.casefold())]
    return [f"{head} {word} ".lstrip() for word in fitting[:_MOST]]
