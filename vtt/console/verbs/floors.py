"""Lines about links, and going through them."""

from typing import Any, get_args

from vtt.console.parsing.fight_words import several, typed_dice
from vtt.console.parsing.named import named
from vtt.console.parsing.verb import Answer, Verb
from vtt.console.parsing.words import Words
from vtt.engine.command import Command
from vtt.engine.floors.links import AddLink, EditLink, RemoveLink, described
from vtt.engine.floors.travel import Travel, nearest_way, party_here
from vtt.errors import BadLine, Refusal
from vtt.geometry.squares import parse_label, square_label
from vtt.model.links import End, Link, LinkKind, Way, way_at

_OPTIONS: dict[str, dict[str, Any]] = {
    **{kind: {"kind": kind} for kind in get_args(LinkKind)},
    "up": {"down": False},
    "down": {"down": True},
    "secret": {"secret": True},
    "reveal": {"secret": False},
    "one-way": {"one_way": True},
    "two-way": {"one_way": False},
}


def _link(words: Words) -> Command:
    game, start = words.game, End(words.game.current, words.square())
    if words.take("to"):
        return _new_link(words, start)
    way = way_at(game.links, start)
    if not words or (way is None and words.peek() not in (*_OPTIONS, "remove")):
        raise BadLine("Expected to, a scene and a square of it.")
    if way is None:
        raise Refusal(f"No link is at {square_label(start.at)}.")
    if words.take("remove"):
        return RemoveLink(way.link.id)
    return EditLink(_with_options(words, way))


def _new_link(words: Words, start: End) -> Command:
    game, options = words.game, list[str]()
    while words.left and words.left[-1].lower() in _OPTIONS:
        options.insert(0, words.left.pop())
    if len(words.left) < 2:
        raise BadLine("Expected a scene and a square of it.")
    place = words.left.pop()
    if "," not in place and not parse_label(place):
        raise BadLine(f"Expected a square or an option at the end, not {place}.")
    scene = named(game.scenes, words.rest(), "scene", by_place=True)
    end, ids = End(scene.id, Words(place, game.but(current=scene.id)).square()), [each.id for each in game.scenes]
    words.left = options
    return AddLink(_with_options(words, Way(Link(0, start, end, down=ids.index(scene.id) >= ids.index(start.scene)))))


def _with_options(words: Words, way: Way) -> Link:
    """Up, down and one-way are meant from the end that was named."""
    link = way.link
    while words:
        option = words.one_of(_OPTIONS)
        if way.back and option in ("up", "down", "one-way"):
            link, way = link.but(start=link.end, end=link.start, down=not link.down), Way(link)
        link = link.but(**_OPTIONS[option])
    return link


def _links(words: Words) -> Answer:
    game = words.game

    def place(end: End) -> dict[str, Any]:
        return {"scene": game.scene_by_id(end.scene).name, "at": list(end.at)}

    found = [
        {"kind": k.kind, "from": place(k.start), "to": place(k.end), "secret": k.secret, "one_way": k.one_way}
        for k in game.links
    ]
    lines = (text[:1].upper() + text[1:] for text in (described(game, link) for link in game.links))
    return Answer("\n".join(lines) or "This game has no links.", {"links": found})


def _travel(words: Words) -> Command:
    dice = typed_dice(words)
    if [word.lower() for word in words.left] != ["party"]:
        return Travel(several(words), dice=dice)
    words.take("party")
    party = party_here(words.game)
    way = nearest_way(words.game, party)
    return Travel(tuple(c.id for c in party), way.link.id if way else None, bool(way and way.back), True, dice)


VERBS = (
    Verb(
        "link X,Y to SCENE X,Y [stairs|ladder|trapdoor|portal] [up|down] [secret] [one-way]",
        "Join a square here to one of another scene. With no scene, change the link: also reveal, two-way, remove.",
        _link,
    ),
    Verb("links", "List the stairs and other links of the game.", _links),
    Verb(
        "travel WHO ...|party",
        "Take those on or beside a link through it. The rest of a party walks up first.",
        _travel,
    ),
)
