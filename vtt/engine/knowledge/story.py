"""After each command: the scene's story gains what the party saw, and loses what belonged to the last turn."""

from vtt.engine.knowledge.spotlight import public_spotlight
from vtt.engine.knowledge.witness import witnessed
from vtt.model.draft import Draft, Walked
from vtt.model.floors import everyone, known_cast
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.scene import Scene
from vtt.model.story import Beat, OpenRoll, Story, Told
from vtt.tactics.sight.party import visible_ids

_BEATS_KEPT, _ROLLS_KEPT = 120, 12
_UNTOLD = Story()


def tell_story(draft: Draft, before: Game) -> None:
    if draft.game.shown != before.shown and (shown := draft.game.scene_by_id(draft.game.shown)).story != _UNTOLD:
        draft.game = draft.game.with_scene(shown.but(story=_UNTOLD))  # it was the GM's preparation
    game, fight = draft.game, draft.scene.fight
    floors = fight.floors if fight else ()
    if game.shown in floors and game.shown != game.current:
        draft.go_to(game.shown)
        _tell(draft, before)
        draft.go_to(game.current)
    watched = game.current in (before.current, game.shown) or floors
    if watched and find(before.scenes, game.current):
        _tell(draft, before)


def _tell(draft: Draft, before: Game) -> None:
    """Of the present scene."""
    rolled = tuple(event for event in draft.events if isinstance(event, OpenRoll) and _is_here(draft, before, event))
    before = before.at(draft.game.current)
    scene, earlier = draft.scene, before.scene
    story, here = scene.story, witnessed(draft, before)
    new = _on_other_floors(draft, before) + here
    if not (new or rolled or story.beats or story.rolls):
        return
    # What the passing of a turn sets off is kept, through any questions, or nobody would ever read it.
    old = story.old if _between_turns(earlier) else (len(story.beats), len(story.rolls))
    beats, rolls = story.beats, story.rolls
    over = _is_over(draft, before, deed=bool(new or rolled))
    if over:
        beats, rolls, old = beats[old[0] :], rolls[old[1] :], (0, 0)
    if scene.fight and (over or _between_turns(earlier)):
        rolled = tuple(roll.but(opening=True) for roll in rolled)
    elif (new or rolled) and not _between_turns(scene):
        rolls = tuple(roll for roll in rolls if not roll.opening)
    if len(scene.creatures) < len(earlier.creatures):  # an id may be given out again
        left = {None, *(creature.id for creature in everyone(draft.game))}
        beats = tuple(b if b.who in left else b.but(who=None) for b in beats if b.target in left)
        rolls = tuple(roll for roll in rolls if roll.who in left)
    beats += tuple(beat.but(squares=()) if beat.squares else beat for beat in new)
    now = Story(beats[-_BEATS_KEPT:], (rolls + rolled)[-_ROLLS_KEPT:], old if _between_turns(scene) else (0, 0))
    if now != story:
        draft.change_scene(story=now)
    if here:
        draft.events.append(Told(here, scene.id))


def _on_other_floors(draft: Draft, before: Game) -> tuple[Beat, ...]:
    """What heroes elsewhere in the fight saw, for the floor on show to tell in words."""
    game, fight, beats = draft.game, draft.scene.fight, list[Beat]()
    for floor in fight.floors if fight and game.current == game.shown else ():
        cast = (c for each in (before, game) if (scene := find(each.scenes, floor)) for c in scene.creatures)
        if floor != game.current and any(c.side == "party" and not c.hidden for c in cast):
            draft.game = game.at(floor)
            beats += witnessed(draft, before.at(floor))
    draft.game = game
    return tuple(beat.but(source=None, at=None, squares=()) for beat in beats)


def _is_here(draft: Draft, before: Game, roll: OpenRoll) -> bool:
    home = draft.game.home_of(roll.who)
    return (home.id if home else before.current) == draft.game.current


def _between_turns(scene: Scene) -> bool:
    return scene.pending is not None and scene.pending.between_turns


def _is_over(draft: Draft, before: Game, *, deed: bool) -> bool:
    """A stranger's turn clears nothing, as the turn before it seems to go on."""
    game, fight, earlier = draft.game, draft.scene.fight, before.scene.fight
    if fight is None and earlier is None:
        walkers = (find(game.scene.creatures, e.who) for e in draft.events if isinstance(e, Walked))
        return not before.scene.pending and (deed or any(c and c.side == "party" and not c.hidden for c in walkers))
    if fight is None or earlier is None:
        return True
    if fight.place == earlier.place:
        return False
    known = visible_ids(game).union(c.id for c in known_cast(game) if c.known)
    then, now = public_spotlight(before, earlier, known), public_spotlight(game, fight, known)
    passed = known.intersection(then.acting) != known.intersection(now.acting)
    return passed or (then.round, earlier.phase) != (now.round, fight.phase)
