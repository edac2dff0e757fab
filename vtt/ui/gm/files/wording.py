"""How kept games are described."""

from datetime import date, datetime

from vtt.storage.journal import About


def when(seconds: float) -> str:
    moment = datetime.fromtimestamp(seconds)
    day = {0: "Today", 1: "Yesterday"}.get((date.today() - moment.date()).days, f"{moment.day} {moment:%b %Y}")
    return f"{day}, {moment:%H:%M}"


def describe_game(about: About) -> str:
    parts = (when(about.time), about.state, about.last_action and f"last action: {about.last_action}")
    return " · ".join(part for part in parts if part and part != about.title)
