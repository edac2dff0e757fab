"""Stairs, ladders, trapdoors and portals: each joins a square of one scene to a square of another, or of the same."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from vtt.geometry.squares import Square
from vtt.model.record import Record

LinkKind = Literal["stairs", "ladder", "trapdoor", "portal"]


class End(Record, frozen=True):
    scene: int
    at: Square


class Link(Record, frozen=True):
    id: int  # unique in the game
    start: End
    end: End
    kind: LinkKind = "stairs"
    down: bool = True  # from its start
    secret: bool = False
    one_way: bool = False  # from its start


class Way(NamedTuple):
    """A link as it is met at one of its ends."""

    link: Link
    back: bool = False  # that is its far end

    @property
    def here(self) -> End:
        return self.link.end if self.back else self.link.start

    @property
    def there(self) -> End:
        return self.link.start if self.back else self.link.end

    @property
    def down(self) -> bool:
        return self.link.down != self.back

    @property
    def barred(self) -> bool:
        return self.back and self.link.one_way

    @property
    def words(self) -> str:
        """Such as "down the stairs"."""
        kind = self.link.kind
        return f"{'through' if kind in ('trapdoor', 'portal') else 'down' if self.down else 'up'} the {kind}"


def ways_from(links: Iterable[Link], scene: int) -> list[Way]:
    return [way for link in links for way in (Way(link), Way(link, back=True)) if way.here.scene == scene]


def way_at(links: Iterable[Link], end: End) -> Way | None:
    """One that can be taken, if there is such a one."""
    ways = (way for way in ways_from(links, end.scene) if way.here.at == end.at)
    return min(ways, key=lambda way: way.barred, default=None)


def renumbered(links: Iterable[Link], scenes: dict[int, int], first: int) -> tuple[Link, ...]:
    """Those that lie wholly among these scenes, for their copies under the new ids."""
    inner = (link for link in links if link.start.scene in scenes and link.end.scene in scenes)
    return tuple(
        link.but(
            id=id, start=End(scenes[link.start.scene], link.start.at), end=End(scenes[link.end.scene], link.end.at)
        )
        for id, link in enumerate(inner, first)
    )
