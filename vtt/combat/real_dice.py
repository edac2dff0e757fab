"""Faces typed in advance. They stay with the deed that they were typed for, whatever reactions come in between."""

from collections.abc import Iterable, Sequence

from vtt.model.tasks import Typed


class RealDice:
    def __init__(self, fresh: Sequence[int] = (), waiting: Iterable[Typed] = ()) -> None:
        self.fresh = tuple(fresh)  # from this line, and not yet begun on
        self._by_depth = {typed.depth: typed.faces for typed in waiting}

    def take(self, count: int, depth: int) -> tuple[int, ...]:
        """For a roll inside so many reactions. What a reaction leaves over goes on to what it answered, never back."""
        self._claim(depth)
        owner = min((each for each, faces in self._by_depth.items() if faces and each >= depth), default=None)
        if owner is None:
            return ()
        faces = self._by_depth[owner]
        self._by_depth[owner] = faces[count:]
        return faces[:count]

    def answer_at(self, depth: int) -> None:
        """What is typed with a reaction is the reaction's, if what it answers has faces of its own waiting."""
        if self._by_depth.get(depth - 1):
            self._claim(depth)

    def left(self, depth: int) -> tuple[Typed, ...]:
        """To keep while a question at this depth is open."""
        self._claim(depth)
        return tuple(Typed(faces, each) for each, faces in self._by_depth.items() if faces)

    def _claim(self, depth: int) -> None:
        if self.fresh:
            self._by_depth[depth], self.fresh = self.fresh, ()
