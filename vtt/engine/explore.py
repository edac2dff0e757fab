"""After each command: what the party has now seen."""

from vtt.model.draft import Draft
from vtt.model.game import Game


def explore(draft: Draft, before: Game) -> None:
    """Remember the ground and the creatures that came into view, along every route walked."""
