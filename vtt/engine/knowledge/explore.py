"""After each command: what the party has now seen."""

from functools import reduce
from operator import or_

from vtt.engine.knowledge.meetings import with_creatures_met, with_meetings_forgotten
from vtt.geometry.sight_mask import EMPTY
from vtt.model.draft import Draft, Walked
from vtt.model.floors import known_cast
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.scene import Scene
from vtt.tactics.knowledge.doors import doors_as_seen
from vtt.tactics.knowledge.memory import after_a_look, as_remembered, layout_of
from vtt.tactics.sight.party import in_view, visible_ids
from vtt.tactics.sight.passing import seen_on_the_way
from vtt.tactics.sight.regions import optics


def explore(draft: Draft, before: Game) -> None:
    """Remember the ground and the creatures that came into view, along every route walked."""
    fought = before.scene.fight.floors if before.scene.fight else ()
    for scene in draft.game.scenes:
        earlier = find(before.scenes, scene.id)
        newly_shown = scene.id == draft.game.shown != before.shown
        if scene is earlier and not newly_shown and (scene.id not in fought or draft.game.host_of(scene.id)):
            continue
        game = draft.game if scene.id == draft.game.current else draft.game.but(current=scene.id)
        walks = [event for event in draft.events if isinstance(event, Walked)]
        changed = _with_ground_seen(game, before, earlier, walks) if scene.fog.mode == "sight" else scene
        fighting = game.host_of(scene.id) is not None
        if fighting and scene.id == game.shown:
            changed = with_creatures_met(game.rules, changed, visible_ids(game), known_cast(game.at(scene.id)))
        elif not fighting and earlier and before.host_of(scene.id):
            changed = with_meetings_forgotten(changed)
        if changed is not scene:
            draft.game = draft.game.with_scene(changed)


def _with_ground_seen(game: Game, before: Game, earlier: Scene | None, walks: list[Walked]) -> Scene:
    scene = game.scene
    fog = scene.fog
    if earlier and earlier.fog is fog and (earlier.columns, earlier.rows) == (scene.columns, scene.rows):
        # A game that was just opened shows a view that no command has recorded yet.
        was_in_view = in_view(then := before.but(current=scene.id))
        old = as_remembered(earlier)
        fog = fog.but(seen_open=doors_as_seen(old, was_in_view, then))
    else:
        was_in_view, old = EMPTY, as_remembered(scene)
    seen = in_view(game)
    if passed := reduce(or_, seen_on_the_way(game, walks), EMPTY):
        seen |= optics(scene).with_faces(passed)
    fog = fog.with_more(seen).with_more(was_in_view)
    if fog.remembered or layout_of(old) != layout_of(scene):
        fog = after_a_look(old, scene.but(fog=fog), seen | was_in_view)
    fog = fog.but(seen_open=doors_as_seen(as_remembered(scene.but(fog=fog)), seen, game))
    return scene if fog == scene.fog else scene.but(fog=fog)
