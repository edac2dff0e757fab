"""After each command: what the party has now seen."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from vtt.engine.meetings import with_creatures_met, with_meetings_forgotten
from vtt.engine.seen_doors import doors_as_seen
from vtt.geometry.sight_mask import EMPTY, Mask
from vtt.model.draft import Draft, Walked
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.scene import Scene
from vtt.tactics.light import carried_source
from vtt.tactics.sight_party import in_view, public_sources, seen_from, visible_ids, watchers
from vtt.tactics.sight_regions import optics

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
            changed = with_creatures_met(changed, visible_ids(game))
        elif not scene.fight and earlier and earlier.fight:
            changed = with_meetings_forgotten(changed)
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
