"""The GM's record of play. It never reaches the players.

Older entries are packed into pages, which a step, the journal and a save pass on without opening. A campaign's log
so costs about what an evening's does.
"""

import json
import zlib
from collections.abc import Iterator

import msgspec

from vtt.model.record import Record

PAGE_ENTRIES = 500
_PAGE_BYTES = 1 << 20  # unless it is one entry that is longer


class LogEntry(Record, frozen=True):
    text: str
    why: tuple[str, ...] = ()
    round: int = 0  # 0 out of a fight
    secret: bool = False  # left out of a log exported for the players


class LogPage(Record, frozen=True):
    count: int
    size: int  # bytes, once unpacked
    packed: bytes  # deflated JSON, an entry to a line

    def entries(self) -> list[LogEntry]:
        """Always `count` of them, so that a damaged page leaves the others in their places."""
        try:
            lines = zlib.decompressobj().decompress(self.packed, self.size).split(b"\n", self.count - 1)
            entries = [msgspec.json.decode(line, type=LogEntry) for line in lines]
        except (zlib.error, msgspec.DecodeError, UnicodeError, RecursionError):
            entries = []
        if len(entries) != self.count:
            return [LogEntry("This entry is damaged.") for _ in range(self.count)]
        return entries


def paged(entries: tuple[LogEntry, ...]) -> tuple[tuple[LogPage, ...], tuple[LogEntry, ...]]:
    """Pages of the older entries, and the rest. At least a page's worth stays unpacked, if there is so much."""
    older = max(0, len(entries) // PAGE_ENTRIES - 1) * PAGE_ENTRIES
    return tuple(_pages(entries[:older])), entries[older:]


def _pages(entries: tuple[LogEntry, ...]) -> Iterator[LogPage]:
    lines: list[bytes] = []
    size = 0
    for entry in entries:
        # Not msgspec's encoder, which stops at half a character.
        line = json.dumps(msgspec.structs.asdict(entry), ensure_ascii=False, separators=(",", ":"))
        data = line.encode(errors="replace")
        if lines and (len(lines) == PAGE_ENTRIES or size + len(data) > _PAGE_BYTES):
            yield _page(lines)
            lines, size = [], 0
        lines.append(data)
        size += len(data)
    if lines:
        yield _page(lines)


def _page(lines: list[bytes]) -> LogPage:
    text = b"\n".join(lines)
    return LogPage(len(lines), len(text), zlib.compress(text))
