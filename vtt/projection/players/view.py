"""The players' view, built field by field from what they know."""

from collections.abc import Iterable

from msgspec.structs import replace

from vtt.engine.knowledge.spotlight import public_spotlight
from vtt.memo import memo
from vtt.model.draft import Event, Walked
from vtt.model.floors import known_cast
from vtt.model.game import Game
from vtt.model.record import find
from vtt.projection.beats import beat_views
from vtt.projection.marks.explain import explain as sentences
from vtt.projection.players.game import public_game
from vtt.projection.players.map import public_doors, public_links, public_map
from vtt.projection.players.marks import lingering_marks, meant, preview_marks, public_previews
from vtt.projection.players.modifiers import modifier_lines
from vtt.projection.players.names import public_keys, public_names
from vtt.projection.players.story import public_story, still_known
from vtt.projection.players.turn import public_turn
from vtt.projection.previews import Checking, Preview
from vtt.projection.shading import player_shade, wall_faces, whose_eyes
from vtt.projection.tokens import hero_numbers, picture, public_token, stacked
from vtt.tactics.sight.party import Only, noticed, visible_ids
from vtt.view.board import BoardView, TokenView
from vtt.view.player import PlayerView, Walk


def player_view(game: Game, previews: Iterable[Preview] = (), explain: bool = False) -> PlayerView:
    """Of the scene that is on the table's screen. Previews belong to the GM's scene, which may be another."""
    view, only = _view(on_screen(game)), whose_eyes(on_screen(game))
    public = public_previews(game, previews if explain else meant(previews), only) if game.current == game.shown else []
    if not public:
        return view
    seen, keys = visible_ids(game, only), _keys(on_screen(game))
    drawn = tuple(mark for preview in public for mark in preview_marks(game, preview, seen, keys))
    explanation = _explanation(public_game(game, seen), public[-1]) if explain else ()
    return PlayerView(replace(view.board, marks=drawn), view.turn, explanation)


def _explanation(known: Game, preview: Preview) -> tuple[str, ...]:
    attempt = preview.attempt if isinstance(preview, Checking) else None
    return (*sentences(known, preview), *(modifier_lines(known, attempt) if attempt else ()))


def public_walks(before: Game, after: Game, events: Iterable[Event]) -> tuple[Walk, ...]:
    """The moves to animate. One that comes out of the dark starts where it was first seen."""
    if not before.current == before.shown == after.shown:
        return ()
    game = on_screen(after)
    scene, only = game.scene, whose_eyes(game)
    seen, keys = visible_ids(game, only), _keys(game)
    walks = []
    for event in events:
        if isinstance(event, Walked) and event.who in seen and (walker := find(scene.creatures, event.who)):
            path = event.path
            if walker.side != "party":
                sighted = {c.at for c in noticed(game.rules, scene, [walker.but(at=square) for square in path], only)}
                path = path[max((i + 1 for i, square in enumerate(path) if square not in sighted), default=0) :]
            if len(path) > 1:
                walks.append(Walk(keys[walker.id], path))
    return tuple(walks)


def story_told(game: Game) -> tuple[str, ...]:
    """The sentences that the players' screen shows of what has happened."""
    shown = on_screen(game)
    return tuple(line.text for line in public_story(shown, public_names(known_cast(shown), visible_ids(shown))))


def seen_by_players(game: Game) -> frozenset[int]:
    """The creatures of the GM's scene that have a token on the players' map."""
    return visible_ids(game, whose_eyes(game))


@memo(4)
def on_screen(game: Game) -> Game:
    return game.at(game.shown)


def _keys(game: Game) -> dict[int, int]:
    return public_keys(public_names(known_cast(game), visible_ids(game)))


@memo(4)
def _view(game: Game) -> PlayerView:
    only, names = whose_eyes(game), public_names(known_cast(game), visible_ids(game))
    beats = still_known(game.scene.story.beats, names)
    board = BoardView(
        map=public_map(game),
        doors=public_doors(game),
        links=public_links(game) if game.links else (),
        shade=player_shade(game),
        faces=wall_faces(game),
        areas=lingering_marks(game, visible_ids(game, only)),
        tokens=_tokens(game, only),
        beats=beat_views(game.scene, beats, public_keys(names)),
    )
    return PlayerView(board, public_turn(game, names))


def _tokens(game: Game, only: Only) -> tuple[TokenView, ...]:
    scene, seen = game.scene, visible_ids(game, only)
    names = public_names(known_cast(game), visible_ids(game))
    keys, acting = public_keys(names), public_spotlight(game, scene.fight, names).acting if scene.fight else ()
    heroes = hero_numbers(known_cast(game))
    shown = [
        c if c.carried_by in seen or c.carried_by is None else c.but(carried_by=None)
        for c in scene.creatures
        if c.id in seen
    ]
    return tuple(
        replace(
            public_token(game.rules, creature, keys[creature.id], names[creature.id]),
            picture=picture(game, creature.picture),
            hero=heroes.get(creature.id, 0),
            acting=creature.id in acting,
            ring=game.table.miniatures,
        )
        for creature in stacked(shown)
    )
