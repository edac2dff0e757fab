"""Commands on a game's list of scenes."""

from typing import Literal

from vtt import limits
from vtt.engine.checks import check_count, check_name, check_size
from vtt.engine.command import Command
from vtt.engine.creatures.id_remapping import retied, retied_area
from vtt.engine.creatures.naming import unused_name
from vtt.errors import Refusal
from vtt.geometry.terrain import FLOOR, SOLID, filled
from vtt.model.creature import Creature
from vtt.model.draft import Draft
from vtt.model.fog import Fog
from vtt.model.game import Game
from vtt.model.record import next_id, without
from vtt.model.scene import Scene, Style
from vtt.model.story import Story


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


class GoToScene(Command, frozen=True):
    """The GM goes there. The table's screen stays as it is."""

    id: int

    def run(self, draft: Draft) -> None:
        draft.change_game(current=draft.game.scene_by_id(self.id).id)


class InScene(Command, frozen=True):
    """A command carried out in another scene, without the GM going there."""

    id: int
    command: Command

    def run(self, draft: Draft) -> None:
        here = draft.game.current
        GoToScene(self.id).run(draft)
        self.command.run(draft)
        draft.change_game(current=here)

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
        draft.change_game(current=added[0].id, pictures={**self.game.pictures, **draft.game.pictures})


class DuplicateScene(Command, frozen=True):
    """The copy is ready to be played afresh: unexplored, with no fight, and without a second party."""

    id: int

    def run(self, draft: Draft) -> None:
        game = draft.game
        scene = game.scene_by_id(self.id)
        others = [c.but(known=False, public_number=0) for c in scene.creatures if c.side != "party"]
        copy = _insert(draft, _copy(game, scene.but(fog=Fog(scene.fog.mode)), others), _index(game, self.id) + 1)
        draft.change_game(current=copy.id)
        stays = f" The party stays in {scene.name}." if len(others) < len(scene.creatures) else ""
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
        scenes = without(game.scenes, (self.id,))
        neighbour = scenes[max(0, _index(game, self.id) - 1)]
        draft.change_game(scenes=scenes, current=neighbour.id if game.current == self.id else game.current)
        party = ", ".join(creature.name for creature in scene.creatures if creature.side == "party")
        draft.say(f"Deleted the scene {scene.name}{f', with {party} in it' if party else ''}.", secret=True)


def _index(game: Game, id: int) -> int:
    return [scene.id for scene in game.scenes].index(game.scene_by_id(id).id)
