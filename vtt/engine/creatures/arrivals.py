"""Finding room on the map, for one creature or for many in a row."""

from collections.abc import Iterator

from vtt.errors import Refusal
from vtt.geometry.squares import Square, square_label
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.tactics.crowd import by_square
from vtt.tactics.movement.space import free_squares_near


class Arrivals:
    """Sets down creatures that are not on the map, each clear of those before it, without going over the crowd anew."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._occupants = dict(by_square(game.scene.creatures))
        self._search: tuple[object, Iterator[Square]] | None = None

    def set_down(self, creature: Creature, near: Square) -> Creature:
        """In the nearest free space. For a horde that comes to one square, the search goes on from where it was."""
        wanted = near, creature.span, creature.elevation
        if self._search is None or self._search[0] != wanted:
            self._search = wanted, _spaces(self._game, creature.but(id=-1), near, self._occupants)
        return self.put(creature.but(at=_first(self._search[1], self._game, creature, near)))

    def put(self, creature: Creature) -> Creature:
        """Exactly where it says."""
        for square in creature.squares:
            self._occupants[square] = [*self._occupants.get(square, ()), creature]
        return creature


def room_for(game: Game, creature: Creature, square: Square) -> Square:
    """The free space nearest to `square`."""
    return _first(_spaces(game, creature, square, by_square(game.scene.creatures)), game, creature, square)


def _spaces(game: Game, creature: Creature, near: Square, occupants: dict[Square, list[Creature]]) -> Iterator[Square]:
    inside = _inside(game, creature, near)
    return free_squares_near(game, creature, inside, occupants) if game.scene.holds(inside, creature.span) else iter(())


def _first(spaces: Iterator[Square], game: Game, creature: Creature, near: Square) -> Square:
    found = next(spaces, None)
    if found is None:
        raise Refusal(f"There is no room for {creature.name} near {square_label(_inside(game, creature, near))}.")
    return found


def _inside(game: Game, creature: Creature, square: Square) -> Square:
    scene, span = game.scene, creature.span
    return max(0, min(square[0], scene.columns - span)), max(0, min(square[1], scene.rows - span))
