"""The GM's record of play. It never reaches the players."""

from vtt.model.record import Record


class LogEntry(Record, frozen=True):
    text: str
    why: tuple[str, ...] = ()
    round: int = 0  # 0 out of a fight
    secret: bool = False  # left out of a log exported for the players
