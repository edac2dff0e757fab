"""The GM's view: everything, with what the players can't see marked as such."""

from collections.abc import Iterable
from itertools import compress

from msgspec.structs import replace

from vtt.engine.creatures.naming import split_number
from vtt.geometry.squares import centre, square_label
from vtt.geometry.wall_index import opening
from vtt.geometry.walls import Wall
from vtt.memo import Steady, memo
from vtt.model.draft import Event
from vtt.model.features import Light, Note
from vtt.model.fight import PlacedArea
from vtt.model.floors import known_cast
from vtt.model.game import Game
from vtt.model.links import ways_from
from vtt.projection.beats import beat_views, new_beats
from vtt.projection.map_views import backdrop_view, door_view, height_names, label_view, prop_view, stroke_view
from vtt.projection.marks.previews import area_marks, marks
from vtt.projection.players.map import known_areas
from vtt.projection.players.names import public_names
from vtt.projection.previews import Preview
from vtt.projection.shading import gm_shade, whose_eyes
from vtt.projection.tokens import exact_token, hero_numbers, picture, stacked
from vtt.projection.turn.view import turn_marks
from vtt.tactics.knowledge.doors import doors_by_id
from vtt.tactics.sight.party import visible_ids
from vtt.turns.queries import spotlit
from vtt.view.board import BoardView, DoorView, LinkView, MapView, Pin, TokenView
from vtt.view.marks import Badge, Mark, Squares
from vtt.view.story import BeatView

_steady = Steady[MapView]()


def gm_view(game: Game, previews: Iterable[Preview] = (), extra_marks: Iterable[Mark] = ()) -> BoardView:
    board = _board(game)
    shown = (*(mark for preview in previews for mark in marks(game, preview)), *extra_marks)
    return replace(board, marks=shown) if shown else board


def gm_beats(after: Game, events: Iterable[Event]) -> tuple[BeatView, ...]:
    """Those that a command has just added, for the map to play once."""
    return beat_views(after.scene, new_beats(events, after.current))


@memo(4)
def _board(game: Game) -> BoardView:
    scene = game.scene
    view = MapView(
        terrain=scene.terrain,
        style=scene.style,
        heights=scene.heights,
        height_names=height_names(game.rules.grid, scene.heights),
        backdrop=backdrop_view(game),
        walls=_fixed_walls(scene.walls),
        props=tuple(map(prop_view, scene.props)),
        strokes=tuple(map(stroke_view, scene.strokes)),
        labels=tuple(map(label_view, scene.labels)),
    )
    return BoardView(
        map=_steady.keep(view),
        doors=_doors(scene.walls, scene.opened),
        links=_links(game) if game.links else (),
        shade=gm_shade(game),
        areas=_areas(game),
        pins=_pins(scene.notes, scene.lights),
        tokens=_tokens(game),
        beats=beat_views(scene, scene.story.beats),
    )


def _areas(game: Game) -> tuple[Mark, ...]:
    scene, found = game.scene, list[Mark]()
    public = {placed.id for placed in known_areas(game, visible_ids(game, whose_eyes(game)))}
    for placed in scene.areas:
        drawn = area_marks(game, _named_by_state(placed) if placed.trap else placed)
        found += drawn
        squares = (square for mark in drawn if isinstance(mark, Squares) for square in mark.squares)
        if placed.id not in public and (corner := min(squares, default=None)):
            found.append(Badge(centre(corner), "area", "mdi6.eye-off"))
    return (*found, *turn_marks(game, {creature.id for creature in scene.creatures}))


def _named_by_state(placed: PlacedArea) -> PlacedArea:
    return placed.but(name=f"{placed.name} (spent)") if placed.trap and placed.trap.state == "spent" else placed


def _links(game: Game) -> tuple[LinkView, ...]:
    views = []
    for way in sorted(ways_from(game.links, game.current), key=lambda way: not way.barred):
        there = way.there
        goal = square_label(there.at) if there.scene == game.current else game.scene_by_id(there.scene).name
        views.append(LinkView(way.here.at, way.link.kind, way.down, way.link.secret, way.barred, goal))
    return tuple(views)


@memo(4)
def _fixed_walls(walls: tuple[Wall, ...]) -> tuple[Wall, ...]:
    return tuple(compress(walls, (~opening(walls)).tolist()))


@memo(4)
def _doors(walls: tuple[Wall, ...], opened: frozenset[int]) -> tuple[DoorView, ...]:
    return tuple(door_view(door, door.id in opened) for door in doors_by_id(walls).values())


@memo(4)
def _pins(notes: tuple[Note, ...], lights: tuple[Light, ...]) -> tuple[Pin, ...]:
    lamps = (Pin(x.at, "mdi6.lightbulb-on" if x.on else "mdi6.lightbulb-off-outline", colour=x.colour) for x in lights)
    return (*lamps, *(Pin(note.at, "mdi6.note-text", note.title) for note in notes))


def _tokens(game: Game) -> tuple[TokenView, ...]:
    seen, acting = visible_ids(game, whose_eyes(game)), spotlit(game)
    names = public_names(known_cast(game), visible_ids(game))
    tokens, heroes = [], hero_numbers(known_cast(game))
    for creature in stacked(list(game.scene.creatures)):
        token = exact_token(game.rules, creature)
        theirs = split_number(names.get(creature.id, ""))[1]
        number = f"{token.number} ({theirs})".strip() if theirs and str(theirs) != token.number else token.number
        art, hero = picture(game, creature.picture), heroes.get(creature.id, 0)
        tokens.append(
            replace(
                token,
                number=number,
                picture=art,
                hero=hero,
                acting=creature.id in acting,
                faint=creature.id not in seen,
            )
        )
    return tuple(tokens)
