"""Making, changing and removing links."""

from collections.abc import Callable

from vtt import limits
from vtt.engine.checks import check_count
from vtt.engine.command import Command
from vtt.errors import Refusal
from vtt.geometry.squares import Square, square_label
from vtt.model.draft import Draft
from vtt.model.game import Game
from vtt.model.links import End, Link, way_at
from vtt.model.record import find, next_id, put, without
from vtt.tactics.ground import ground


def link_by_id(game: Game, id: int) -> Link:
    link = find(game.links, id)
    if link is None:
        raise Refusal("That link is not in this game.")
    return link


def place_of(game: Game, end: End) -> str:
    return f"{square_label(end.at)} in {game.scene_by_id(end.scene).name}"


def described(game: Game, link: Link) -> str:
    name = " ".join(filter(None, ("secret" * link.secret, "one-way" * link.one_way, link.kind)))
    return f"{name} from {place_of(game, link.start)} to {place_of(game, link.end)}"


def check_end(game: Game, end: End, others: tuple[Link, ...], *, arrival: bool = False) -> None:
    """Any number of one-way links may come out on a square, but only one may lead away from it."""
    scene, (x, y) = game.scene_by_id(end.scene), end.at
    if not scene.holds(end.at):
        raise Refusal(f"{x},{y} is off the map of {scene.name}.")
    if ground(scene).solid[y, x]:
        raise Refusal(f"{place_of(game, end)} is solid. A link needs a square that can be stood on.")
    if not arrival and (way := way_at(others, end)) and not way.barred:
        raise Refusal(f"{place_of(game, end)} already leads to {place_of(game, way.there)}.")


def _check(game: Game, link: Link) -> None:
    if link.start == link.end:
        raise Refusal("A link needs two different squares.")
    others = without(game.links, [link.id])
    check_end(game, link.start, others)
    check_end(game, link.end, others, arrival=link.one_way)


class AddLink(Command, frozen=True):
    link: Link  # its id is not used

    def run(self, draft: Draft) -> None:
        game = draft.game
        check_count("links in a game", len(game.links) + 1, limits.LINKS)
        link = self.link.but(id=next_id(game.links))
        _check(game, link)
        draft.change_game(links=(*game.links, link))
        draft.say(f"Linked: {described(game, link)}.", secret=True)


class EditLink(Command, frozen=True):
    """Replaces the link that has this id."""

    link: Link

    def run(self, draft: Draft) -> None:
        old, new = link_by_id(draft.game, self.link.id), self.link
        if (old.start, old.end, old.one_way) != (new.start, new.end, new.one_way):
            _check(draft.game, new)
        if new != old:
            draft.change_game(links=put(draft.game.links, new))
            done = "Revealed" if old.secret and not new.secret else "Changed"
            draft.say(f"{done}: {described(draft.game, new)}.", secret=True)


class RevealLink(EditLink, frozen=True):
    """So that Undo names it."""


class RemoveLink(Command, frozen=True):
    id: int

    def run(self, draft: Draft) -> None:
        draft.say(f"Removed: {described(draft.game, link_by_id(draft.game, self.id))}.", secret=True)
        draft.change_game(links=without(draft.game.links, [self.id]))


def carry_links(draft: Draft, moved: Callable[[Square], Square]) -> int:
    """Once the present scene has been laid out anew. Gives how many lost an end, and are gone."""
    scene, old = draft.scene, draft.game.links

    def carried(end: End) -> End:
        return end.but(at=moved(end.at)) if end.scene == scene.id else end

    links = (link.but(start=carried(link.start), end=carried(link.end)) for link in old)
    kept = tuple(k for k in links if all(scene.holds(end.at) for end in (k.start, k.end) if end.scene == scene.id))
    if kept != old:
        draft.change_game(links=kept)
    return len(old) - len(kept)
