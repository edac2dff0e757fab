"""A moment of a rehearsed fight, with no fog or darkness. It leaves the caches of the real game's view alone."""

from msgspec.structs import replace

from vtt.model.game import Game
from vtt.model.record import find
from vtt.projection.map_views import door_view
from vtt.projection.marks.previews import area_marks
from vtt.projection.tokens import exact_token, stacked
from vtt.turns.queries import spotlit
from vtt.view.board import BoardView
from vtt.view.marks import Path


def rehearsed_view(board: BoardView, game: Game, last: Game | None = None) -> BoardView:
    """`board` is the real scene's, and lends its map and portraits. Arrows show who has moved since `last`."""
    scene, acting, real = game.scene, spotlit(game), {token.key: token for token in board.tokens}
    tokens, arrows = [], []
    for creature in stacked(list(scene.creatures)):
        token = exact_token(game.rules, creature)
        like = real.get(creature.id, token)
        tokens.append(replace(token, picture=like.picture, hero=like.hero, acting=creature.id in acting))
        if last and (was := find(last.scene.creatures, creature.id)) and was.at != creature.at:
            arrows.append(Path((was.centre, creature.centre), "measure", arrow=True))
    return BoardView(
        board.map,
        tuple(door_view(wall, wall.id in scene.opened) for wall in scene.walls if wall.opens),
        areas=(*(mark for placed in scene.areas for mark in area_marks(game, placed)), *arrows),
        tokens=tuple(tokens),
    )
