"""Looking past the present scene. Time runs on every floor of a fight; space ends at the scene's edge."""

from collections import defaultdict

from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.links import Link
from vtt.model.record import find
from vtt.model.scene import Scene


def everyone(game: Game) -> tuple[Creature, ...]:
    """Those in this scene, and on any other floor of its fight."""
    scene = game.scene
    return _everyone(game, scene.fight.floors) if scene.fight and scene.fight.floors else scene.creatures


@memo(4)
def _everyone(game: Game, floors: tuple[int, ...]) -> tuple[Creature, ...]:
    return tuple(creature for id in floors for creature in game.scene_by_id(id).creatures)


def beside(game: Game, id: int) -> Game:
    """The game on this creature's floor."""
    home = game.home_of(id)
    return game if home is None or home.id == game.current else _on_floor(game, home.id)


@memo(8)
def _on_floor(game: Game, id: int) -> Game:
    return game.at(id)


def other_floors(game: Game, *, secret: bool = True) -> list[Scene]:
    """Those that links lead to or from, at any remove, and those that the fight has spread to."""
    if len(game.scenes) == 1:
        return []
    host = game.host_of(game.current)
    ids = _joined(game.links, game.current, secret).union(host.fight.floors if host and host.fight else ())
    return [scene for scene in game.scenes if scene.id in ids and scene.id != game.current]


def _joined(links: tuple[Link, ...], scene: int, secret: bool) -> frozenset[int]:
    neighbours = defaultdict(set)
    for link in links:
        if secret or not link.secret:
            neighbours[link.start.scene].add(link.end.scene)
            neighbours[link.end.scene].add(link.start.scene)
    found = [scene]
    for id in found:
        found += neighbours[id].difference(found)
    return frozenset(found)


def party_and_allies(game: Game) -> tuple[Creature, ...]:
    """All but the foes in this scene, then the heroes on other floors."""
    here = [c for c in game.scene.creatures if c.side != "foe"]
    names = {c.name for c in here if c.side == "party"}  # a namesake on another floor is a copy left behind
    away = [c for floor in other_floors(game) for c in floor.creatures if c.side == "party" and c.name not in names]
    return (*here, *away)


def known_cast(game: Game) -> tuple[Creature, ...]:
    """Those in this scene, then the rest of the party and whom it has met in this fight, all of those as `known`."""
    return game.scene.creatures if len(game.scenes) == 1 else _known_cast(game)


@memo(4)
def _known_cast(game: Game) -> tuple[Creature, ...]:
    here, floors = game.scene.creatures, other_floors(game, secret=False)
    fought = game.scene.fight.floors if game.scene.fight else ()
    namesakes = {c.name for c in here if c.side == "party" and not c.hidden} if floors else ()
    others = [
        creature if creature.known else creature.but(known=True)
        for scene in floors
        for creature in scene.creatures
        if (creature.known and scene.id in fought)
        or (creature.side == "party" and not creature.hidden and creature.name not in namesakes)
    ]
    return (*here, *others) if others else here


def tied_floors(game: Game, id: int) -> tuple[int, ...]:
    """The other scenes in which a creature or an area names this creature."""
    if len(game.scenes) == 1:
        return ()
    return tuple(scene.id for scene in game.scenes if scene.id != game.current and id in _named_in(scene))


@memo(64)
def _named_in(scene: Scene) -> frozenset[int | None]:
    named = {placed.owner for placed in scene.areas}
    for creature in scene.creatures:
        named.update((creature.summoner, *creature.detection))
        named.update(id for c in creature.conditions for id in (c.source, c.maker))
    return frozenset(named)


def by_itself(game: Game) -> Scene:
    """The present scene with its own share of the fight, for a game that holds no other."""
    scene = game.at(game.current).scene
    fight = scene.fight
    if fight is None or not fight.floors:
        return scene

    def here(id: int | None) -> bool:
        return find(scene.creatures, id) is not None

    lists = {name: tuple(filter(here, getattr(fight, name))) for name in ("acting", "done", "begun", "early")}
    share = fight.but(
        floors=(),
        order=tuple(slot for slot in fight.order if here(slot.id)),
        picked=fight.picked if here(fight.picked) else None,
        declared=tuple(use for use in fight.declared if here(use.who)),
        underway=tuple(under for under in fight.underway if here(under.use.who)),
        **lists,
    )
    return scene.but(fight=share)
