"""After each command: what the party has now seen."""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from vtt.engine.naming import split_number
from vtt.geometry.sight_mask import EMPTY, Mask
from vtt.geometry.walls import Wall
from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.model.draft import Draft, Walked
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.scene import Scene
from vtt.tactics.light import carried_source
from vtt.tactics.sight_party import in_view, public_sources, seen_from, visible_ids, watchers
from vtt.tactics.sight_regions import optics

_ALONG_A_DOOR = np.array([0.15, 0.5, 0.85])[:, None, None]
_STRETCH = 16  # squares of a walk that are looked from together: few enough for their views to stay in the cache


def explore(draft: Draft, before: Game) -> None:
    """Remember the ground and the creatures that came into view, along every route walked."""
    for scene in draft.game.scenes:
        earlier = find(before.scenes, scene.id)
        newly_shown = scene.id == draft.game.shown != before.shown
        if scene is earlier and not newly_shown:
            continue
        game = draft.game if scene.id == draft.game.current else draft.game.but(current=scene.id)
        walks = [event for event in draft.events if isinstance(event, Walked) and scene.id == before.current]
        changed = _with_ground_seen(game, before, earlier, walks) if scene.fog.mode == "sight" else scene
        if scene.fight and scene.id == game.shown:
            changed = _with_creatures_met(changed, visible_ids(game))
        elif not scene.fight and earlier and earlier.fight:
            changed = _with_meetings_forgotten(changed)
        if changed is not scene:
            draft.game = draft.game.with_scene(changed)


def _with_ground_seen(game: Game, before: Game, earlier: Scene | None, walks: list[Walked]) -> Scene:
    scene = game.scene
    fog = scene.fog
    if earlier and earlier.fog is fog and (earlier.columns, earlier.rows) == (scene.columns, scene.rows):
        # A game that was just opened shows a view that no command has recorded yet.
        was_in_view = in_view(before.but(current=scene.id))
        fog = fog.but(seen_open=doors_as_seen(earlier, was_in_view))
    else:
        was_in_view = EMPTY
    seen = in_view(game)
    if passed := reduce(or_, _on_the_way(game, walks), EMPTY):
        seen |= optics(scene).with_faces(passed)
    if new := (seen | was_in_view) - fog.explored:
        fog = fog.with_explored(fog.explored | new)
    fog = fog.but(seen_open=doors_as_seen(scene.but(fog=fog), seen))
    return scene if fog == scene.fog else scene.but(fog=fog)


def _on_the_way(game: Game, walks: list[Walked]) -> Iterator[Mask]:
    """What is seen from each square between a walk's ends, or by the light that is carried through it."""
    scene, party = game.scene, watchers(game)
    lens, dark = optics(scene), scene.ambient == "dark"
    for walk in walks:
        walker = find(scene.creatures, walk.who)
        if walker is None or walker.hidden:
            continue
        others = [source for source in public_sources(scene) if source != carried_source(walker)]
        between, rest = walk.path[1:-1], [c for c in party if c.id != walker.id]
        for start in range(0, len(between), _STRETCH):
            stops = [walker.but(at=square) for square in between[start : start + _STRETCH]]
            torches = [(there, torch) for there in stops if dark and (torch := carried_source(there))]
            if walker in party:
                yield seen_from(game.rules, lens, dark, stops, others)
                yield from (seen_from(game.rules, lens, dark, [there], [torch]) for there, torch in torches)
            if torches:
                yield seen_from(game.rules, lens, dark, rest, [torch for _, torch in torches])


def doors_as_seen(scene: Scene, seen: Mask) -> frozenset[int]:
    """The doors that the party believes are open, once it has looked at a region."""
    believed = scene.fog.seen_open
    if believed == scene.opened:
        return believed
    return (believed ^ ((believed ^ scene.opened) & doors_in(scene.walls, seen))).intersection(doors_by_id(scene.walls))


@memo(8)
def doors_in(walls: tuple[Wall, ...], region: Mask) -> frozenset[int]:
    ids, probes = _door_probes(walls)
    return frozenset(ids[region.holds(probes).any(axis=0)].tolist())


@memo(4)
def _door_probes(walls: tuple[Wall, ...]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    doors = doors_by_id(walls)
    a, b = np.array([(door.a, door.b) for door in doors.values()], np.float64).reshape(-1, 2, 2).transpose(1, 0, 2)
    return np.array(list(doors), np.intp), a + (b - a) * _ALONG_A_DOOR


@memo(4)
def doors_by_id(walls: tuple[Wall, ...]) -> dict[int, Wall]:
    return {wall.id: wall for wall in walls if wall.opens}


def public_kind(creature: Creature) -> str:
    """What the players call it, without a number."""
    return split_number(creature.public_name or creature.name)[0]


def public_numbers(creatures: Iterable[Creature], seen: frozenset[int]) -> dict[int, int]:
    """Numbers that were given in this fight stand. Those seen or known of since then take the next ones."""
    met = [c for c in creatures if c.side != "party" and (c.known or c.id in seen)]
    numbers: dict[int, int] = {}
    taken: dict[str, set[int]] = {}
    for creature in sorted(met, key=_order_of_numbering):
        used = taken.setdefault(public_kind(creature), set())
        number = creature.public_number
        numbers[creature.id] = number if number and number not in used else max(used, default=0) + 1
        used.add(numbers[creature.id])
    return numbers


def _order_of_numbering(creature: Creature) -> tuple[bool, int, int]:
    """Those met together go in the GM's order, so that both screens agree unless a secret forbids it."""
    return not creature.public_number, split_number(creature.public_name or creature.name)[1], creature.id


def _with_creatures_met(scene: Scene, seen: frozenset[int]) -> Scene:
    """Only in a fight that is on the table's screen, so that what the GM prepares is never counted as met."""
    numbers = public_numbers(scene.creatures, seen)
    return _renumbered(scene, {c.id: (c.id in numbers, numbers.get(c.id, 0)) for c in scene.creatures})


def _with_meetings_forgotten(scene: Scene) -> Scene:
    return _renumbered(scene, {c.id: (c.known and c.hidden, 0) for c in scene.creatures})


def _renumbered(scene: Scene, meetings: dict[int, tuple[bool, int]]) -> Scene:
    stale = {c.id for c in scene.creatures if c.side != "party" and (c.known, c.public_number) != meetings[c.id]}
    if not stale:
        return scene
    return scene.but(
        creatures=tuple(
            c.but(known=meetings[c.id][0], public_number=meetings[c.id][1]) if c.id in stale else c
            for c in scene.creatures
        )
    )
