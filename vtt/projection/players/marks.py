"""Previews and lingering areas for the players: ruled on what they know, and cut to the ground that they have."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from vtt.geometry.arrays import Flags
from vtt.geometry.squares import Square, square_at
from vtt.memo import memo
from vtt.model.game import Game
from vtt.projection.marks.previews import area_marks, marks
from vtt.projection.players.game import public_game
from vtt.projection.players.map import known_areas, starts_in_view
from vtt.projection.previews import Aiming, Checking, Measuring, Moving, Outlook, Preview, applies_to
from vtt.projection.turn.view import turn_marks
from vtt.tactics.knowledge.map import known_squares
from vtt.tactics.sight.party import Only, noticed, visible_ids
from vtt.view.marks import Caption, Ghost, Mark, Squares


def meant(previews: Iterable[Preview]) -> Iterator[Preview]:
    """Without what comes of the GM's pointer merely resting on a creature."""
    for preview in previews:
        if isinstance(preview, Outlook) and preview.layer != "cover":
            yield preview.but(target=None, decoy=None)
        elif not isinstance(preview, Checking) or preview.attempt:
            yield preview


def public_previews(game: Game, previews: Iterable[Preview], only: Only) -> list[Preview]:
    """Without those that concern what the players can't see, and without the GM's own additions."""
    found = (_public(game, preview, only) for preview in previews if applies_to(game, preview))
    return [preview for preview in found if preview is not None]


def _public(game: Game, preview: Preview, only: Only) -> Preview | None:
    scene, seen = game.scene, visible_ids(game, only)
    match preview:
        case Outlook():
            # Where a foe could go is the GM's own thinking.
            own = preview.who in seen and scene.creature(preview.who).side == "party"
            target = next((id for id in (preview.target, preview.decoy) if id in seen), None)
            return preview.but(target=target, decoy=None) if own else None
        case Moving():
            return _public_move(game, preview, only)
        case Checking():
            target = next((id for id in (preview.target, preview.decoy) if id in seen), None)
            if preview.who not in seen or target is None:
                return None
            return Checking(preview.who, target, attempt=preview.attempt and preview.attempt.but(target=target))
        case Aiming():
            shown = not preview.private and starts_in_view(game, preview.area, seen)
            return preview.but(objection="") if shown else None
        case Measuring():
            # Who stands under it must not matter: a ruler that failed to show would point them out.
            start, chart = square_at(preview.points[0]), known_squares(game)
            uncharted = chart is not None and not (scene.holds(start) and chart[start[1], start[0]])
            return None if preview.private or uncharted else preview


def _public_move(game: Game, moving: Moving, only: Only) -> Moving | None:
    scene, seen, chart = game.scene, visible_ids(game, only), known_squares(game)
    if moving.who[0] not in seen or not all(map(scene.holds, moving.waypoints)):
        return None
    if chart is not None and not all(chart[y, x] for x, y in moving.waypoints):
        return None

    def stays_in_view(id: int) -> bool:
        mover, leader = scene.creature(id), scene.creature(moving.who[0])
        dx, dy = mover.at[0] - leader.at[0], mover.at[1] - leader.at[1]
        stops = [mover.but(at=(x + dx, y + dy)) for x, y in moving.waypoints]
        return mover.side == "party" or len(noticed(game.rules, scene, stops, only)) == len(stops)

    who = tuple(id for id in moving.who if id in seen and stays_in_view(id))
    return moving.but(who=who) if who[:1] == moving.who[:1] else None


def preview_marks(game: Game, preview: Preview, seen: frozenset[int], keys: dict[int, int]) -> tuple[Mark, ...]:
    """Of a preview that `public_previews` has passed."""
    found = marks(public_game(game, seen), preview)
    if isinstance(preview, Moving):
        return tuple(Ghost(keys[mark.token], mark.at) if isinstance(mark, Ghost) else mark for mark in found)
    return _cut(found, known_squares(game), isinstance(preview, Aiming))


def lingering_marks(game: Game, seen: frozenset[int]) -> tuple[Mark, ...]:
    """Areas that stay on the map, and attacks that have been announced or are under way."""
    drawn = [area_marks(public_game(game, seen), placed) for placed in known_areas(game, seen)]
    if game.scene.fight and (game.scene.fight.declared or game.scene.fight.underway):
        drawn.append(turn_marks(public_game(game, seen), seen, game))
    return tuple(mark for found in drawn for mark in _cut(found, known_squares(game), True))


@memo(64)
def _cut(found: tuple[Mark, ...], chart: Flags | None, of_area: bool) -> tuple[Mark, ...]:
    if chart is None:
        return found
    rows, columns = chart.shape
    kept: list[Mark] = []
    shown: set[Square] = set()
    for mark in found:
        if isinstance(mark, Squares):
            squares = frozenset((x, y) for x, y in mark.squares if 0 <= x < columns and 0 <= y < rows and chart[y, x])
            shown |= squares
            kept += [replace(mark, squares=squares)] if squares else []
        elif not (of_area and isinstance(mark, Caption)):
            kept.append(mark)
        elif shown:
            kept.append(_beside(mark, shown))
    return tuple(kept)


def _beside(caption: Caption, squares: set[Square]) -> Caption:
    """Placed again, as its usual place depends on how far the area spreads, unexplored ground included."""
    xs, ys = zip(*squares, strict=True)
    left, top, right, bottom = min(xs), min(ys), max(xs) + 1, max(ys) + 1
    if caption.clear:
        return replace(caption, at=((left + right) / 2, (top + bottom) / 2), clear=max(right - left, bottom - top) / 2)
    along = [x + 0.5 for x, y in squares if y == top]
    return replace(caption, at=(sum(along) / len(along), top))
