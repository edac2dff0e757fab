"""Commands on a game's list of scenes."""

from typing import Literal

from vtt import limits
from vtt.engine.checks import check_count, check_name, check_size
from vtt.engine.command import Command
from vtt.engine.creatures.id_remapping import retied, retied_area
from vtt.engine.creatures.naming import unused_name
from vtt.engine.creatures.roster import dismiss
from vtt.errors import Refusal
from vtt.geometry.terrain import FLOOR, SOLID, filled
from vtt.model.creature import Creature
from vtt.model.draft import Draft
from vtt.model.floors import tied_floors
from vtt.model.fog import Fog
from vtt.model.game import Game
from vtt.model.links import renumbered as links_among
from vtt.model.record import find, next_id, without
from vtt.model.scene import Scene, Style
from vtt.model.story import Story
from vtt.resolution.runner import settle
from vtt.tactics.wording import counted
from vtt.turns.fighters import in_fight


def _insert(draft: Draft, scene: Scene, index: int | None = None) -> Scene:
    """Add a scene under an id and a name of its own, at the end unless `index` says where."""
    scenes = list(draft.game.scenes)
    check_count("scenes in a game", len(scenes) + 1, limits.SCENES)
    name, taken = check_name(scene.name, "A scene"), [other.name for other in scenes]
    scene = scene.but(id=next_id(scenes), name=unused_name(name, taken) if name in taken else name)
    scenes.insert(len(scenes) if index is None else index, scene)
    draft.change_game(scenes=tuple(scenes))
    return scene


def _copy(game: Game, scene: Scene, creatures: list[Creature]) -> Scene:
    """The scene with only these creatures, under ids that `game` hasn't used, and with no fight under way."""
    ids: dict[int | None, int] = {c.id: id for id, c in enumerate(creatures, game.next_creature_id())}
    renumbered = tuple(retied(creature, ids).but(id=ids[creature.id]) for creature in creatures)
    areas = tuple(retied_area(p, ids) for p in scene.areas if p.area.at is not None or p.area.caster in ids)
    return scene.but(creatures=renumbered, areas=areas, fight=None, pending=None, story=Story())


def _copy_links(draft: Draft, source: Game, scenes: dict[int, int]) -> None:
    if copies := links_among(source.links, scenes, next_id(draft.game.links)):
        check_count("links in a game", len(draft.game.links) + len(copies), limits.LINKS)
        draft.change_game(links=draft.game.links + copies)


class GoToScene(Command, frozen=True):
    """The GM goes there. The table's screen stays as it is."""

    id: int

    def run(self, draft: Draft) -> None:
        draft.go_to(draft.game.scene_by_id(self.id).id)


class InScene(Command, frozen=True):
    """A command carried out in another scene, without the GM going there."""

    id: int
    command: Command

    def run(self, draft: Draft) -> None:
        here = draft.game.current
        GoToScene(self.id).run(draft)
        self.command.run(draft)
        draft.go_to(here)

    @property
    def label(self) -> str:
        return self.command.label


class NewScene(Command, frozen=True):
    name: str
    columns: int = 30
    rows: int = 20
    ground: Literal["floor", "solid"] = "floor"
    style: Style = "dungeon"

    def run(self, draft: Draft) -> None:
        check_size(self.columns, self.rows)
        terrain = filled(self.columns, self.rows, SOLID if self.ground == "solid" else FLOOR)
        scene = _insert(draft, Scene(0, self.name, terrain, style=self.style))
        draft.change_game(current=scene.id)
        draft.say(f"Added the scene {scene.name}.", secret=True)


class AddScenes(Command, frozen=True):
    """Every scene of another game joins this one, under this one's rules. The GM goes to the first of them."""

    game: Game

    def run(self, draft: Draft) -> None:
        party = {c.name for scene in draft.game.scenes for c in scene.creatures if c.side == "party"}
        added = []
        for scene in self.game.scenes:
            twins = [c for c in scene.creatures if c.side == "party" and c.name in party]
            kept = list(without(scene.creatures, (twin.id for twin in twins)))
            added.append(_insert(draft, _copy(draft.game, scene, kept)))
            text = f"Added the scene {added[-1].name}."
            if twins:
                text += f" Already in this game, so left out: {', '.join(twin.name for twin in twins)}."
            if scene.fight:
                text += " Its fight in progress was left out."
            draft.say(text, secret=True)
        _copy_links(draft, self.game, {old.id: new.id for old, new in zip(self.game.scenes, added, strict=True)})
        draft.change_game(current=added[0].id, pictures={**self.game.pictures, **draft.game.pictures})


class DuplicateScene(Command, frozen=True):
    """The copy is ready to be played afresh: unexplored, with no fight, second party or link to another scene."""

    id: int

    def run(self, draft: Draft) -> None:
        game = draft.game
        scene = game.scene_by_id(self.id)
        others = [c.but(known=False, public_number=0) for c in scene.creatures if c.side != "party"]
        copy = _insert(draft, _copy(game, scene.but(fog=Fog(scene.fog.mode)), others), _index(game, self.id) + 1)
        draft.change_game(current=copy.id)
        _copy_links(draft, game, {scene.id: copy.id})
        stays = f" The party stays in {scene.name}." if len(others) < len(scene.creatures) else ""
        if any((link.start.scene == scene.id) != (link.end.scene == scene.id) for link in game.links):
            stays += " The copy has no links to other scenes."
        draft.say(f"Added the scene {copy.name}.{stays}", secret=True)


class RenameScene(Command, frozen=True):
    id: int
    name: str

    def run(self, draft: Draft) -> None:
        scene = draft.game.scene_by_id(self.id)
        draft.game = draft.game.with_scene(scene.but(name=check_name(self.name, "A scene")))


class MoveScene(Command, frozen=True):
    id: int
    index: int  # its place in the list afterwards, from 0

    def run(self, draft: Draft) -> None:
        scenes = list(draft.game.scenes)
        moved = scenes.pop(_index(draft.game, self.id))
        scenes.insert(max(0, self.index), moved)
        draft.change_game(scenes=tuple(scenes))


class DeleteScene(Command, frozen=True):
    id: int

    def run(self, draft: Draft) -> None:
        game = draft.game
        scene = game.scene_by_id(self.id)
        if len(game.scenes) == 1:
            raise Refusal("A game needs at least one scene.")
        if game.shown == self.id:
            # Any scene put in its place could be one that the players are not meant to see yet.
            raise Refusal(f"{scene.name} is on the table. Show another scene first.")
        _vacate(draft, self.id)
        scenes = without(draft.game.scenes, (self.id,))
        cut = [link.id for link in game.links if self.id in (link.start.scene, link.end.scene)]
        draft.change_game(links=without(game.links, cut))
        neighbour = scenes[max(0, _index(game, self.id) - 1)]
        draft.change_game(scenes=scenes, current=neighbour.id if game.current == self.id else game.current)
        party = ", ".join(creature.name for creature in scene.creatures if creature.side == "party")
        links = f" Gone with it: {counted(len(cut), 'link')}." if cut else ""
        draft.say(f"Deleted the scene {scene.name}{f', with {party} in it' if party else ''}.{links}", secret=True)


def _vacate(draft: Draft, id: int) -> None:
    """Its creatures leave whatever names them on other floors, and so does it leave a fight that goes on there."""
    draft.go_to(id)
    floors = draft.scene.fight.floors if draft.scene.fight else ()
    leaving = [
        c.id for c in draft.scene.creatures if tied_floors(draft.game, c.id) or (floors and in_fight(draft.game, c.id))
    ]
    for creature in (None, *leaving) if leaving else ():
        if creature is not None and find(draft.scene.creatures, creature):
            dismiss(draft, creature)
        if draft.scene.pending:
            settle(draft)
        draft.go_to(id)
    if (fight := draft.scene.fight) and (others := tuple(floor for floor in floors if floor != id)):
        draft.go_to(others[0])
        draft.change_scene(fight=fight.but(floors=others if others[1:] else ()))


def _index(game: Game, id: int) -> int:
    return [scene.id for scene in game.scenes].index(game.scene_by_id(id).id)
