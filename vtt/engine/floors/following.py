"""After each command in a game of several scenes: upkeep on every floor, and the GM and the table follow the turn."""

from vtt.engine.command import Command
from vtt.errors import Refusal
from vtt.model.creature import Creature, TurnSoFar
from vtt.model.draft import Draft
from vtt.model.floors import known_cast, other_floors
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.scene import Scene
from vtt.resolution.upkeep import keep_up
from vtt.tactics.sight.party import visible_ids
from vtt.turns.queries import ready, spotlit


class OnFloor(Command, frozen=True):
    """The GM goes there to carry out a command."""

    id: int
    command: Command

    def run(self, draft: Draft) -> None:
        if (host := draft.game.host_of(self.id)) and host.pending and host.id != self.id:
            raise Refusal(f"Answer this first, in {host.name}: {host.pending.prompt.text}")
        draft.go_to(self.id)
        self.command.run(draft)

    @property
    def label(self) -> str:
        return self.command.label


def keep_floors_up(draft: Draft, before: Game) -> None:
    _refuse_behind_a_question(draft, before)
    home = draft.game.current
    changed = [scene.id for scene in draft.game.scenes if _is_changed(scene, find(before.scenes, scene.id))]
    keep_up(draft, before.at(home) if home in changed else before)
    last = draft.game.current
    for id in changed:
        if id != home:
            draft.go_to(id)
            keep_up(draft, before.at(id))
    draft.go_to(last)
    answered = before.scene.pending is not None and not _has_question(draft.game, before.current)
    if draft.scene.pending or not _go_to_question(draft, before, answered):
        _follow_turn(draft, before, answered)


def _is_changed(scene: Scene, old: Scene | None) -> bool:
    return old is not None and (old.creatures is not scene.creatures or old.areas is not scene.areas)


def _has_question(game: Game, id: int) -> bool:
    scene = find(game.scenes, id)
    return scene is not None and scene.pending is not None


def _refuse_behind_a_question(draft: Draft, before: Game) -> None:
    """The GM may look at the fight's other floors while it waits, but nobody there may act."""
    host, now = before.host_of(before.current), find(draft.game.scenes, before.current)
    if host and host.pending and now and host.id != now.id and now.creatures is not before.scene.creatures:
        raise Refusal(f"Answer this first, in {host.name}: {host.pending.prompt.text}")


def _go_to_question(draft: Draft, before: Game, answered: bool) -> bool:
    """True if the GM is only looking away from an old one, which keeps the fight beside it."""
    here, fight = draft.game.current, draft.scene.fight
    for scene in other_floors(draft.game):
        is_new = answered or not _has_question(before, scene.id)
        if scene.pending and (is_new or (fight and scene.id in fight.floors)):
            draft.go_to(scene.id)
            if not is_new:
                draft.change_game(current=here)
            return not is_new
    return False


def _follow_turn(draft: Draft, before: Game, answered: bool) -> None:
    game, fight = draft.game, draft.scene.fight
    if fight is None or not (fight.floors or _watching_the_others(game)):
        return
    was = before.host_of(game.current)
    turned = answered or (was is not None and was.fight is not None and was.fight.place != fight.place)
    turned = turned or (was is None and not fight.floors)  # it has just begun
    ids = spotlit(game) or (fight.acting if game.scene.pending else ready(game))
    up = [(game.anyone(id), home.id) for id in ids if (home := game.home_of(id))]
    heroes = [(creature, floor) for creature, floor in up if creature.side == "party" and not creature.hidden]
    shown = game.shown
    if shown in fight.floors or _watching_the_others(game):
        if acted := [floor for each, floor in up if _has_acted(before, game, each.id) and _is_watched(game, each)]:
            shown = acted[0]
        elif turned and heroes and all(floor != shown for _, floor in heroes):
            shown = heroes[0][1]
    if shown != game.shown:
        draft.change_game(shown=shown)
    floors = [floor for _, floor in up]
    if turned and floors and game.current not in floors and not game.scene.pending:
        draft.go_to(shown if shown in floors else floors[0])


def _watching_the_others(game: Game) -> bool:
    """The table's screen is on another part of a split party."""
    if game.shown == game.current:
        return False
    known = {creature.id for creature in known_cast(game) if creature.side == "party"}
    return any(creature.id in known for creature in game.scene_by_id(game.shown).creatures)


def _is_watched(game: Game, creature: Creature) -> bool:
    """It is a hero, or one on its floor sees it."""
    there = game.at(home.id) if (home := game.home_of(creature.id)) else game
    return creature.id in visible_ids(there) and any(c.side == "party" and not c.hidden for c in there.scene.creatures)


def _has_acted(before: Game, after: Game, id: int) -> bool:
    """In a phase that a whole side shares, that is the only sign of whose go it is."""
    now, home = after.anyone(id), before.home_of(id)
    old = home.creature(id) if home else now
    return old.at != now.at or now.so_far not in (old.so_far, TurnSoFar())
