"""What the menus and the panel can do with scenes."""

from pathlib import Path

from vtt.engine.party import BringParty
from vtt.engine.scenes import AddScenes, DeleteScene, GoToScene, MoveScene
from vtt.engine.table import ShowScene
from vtt.errors import FileProblem
from vtt.importers.opened import Opened
from vtt.model.game import Game
from vtt.ui.gm.files.pickers import ask_to_open
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer, Tool
from vtt.ui.jobs import Progress
from vtt.view.marks import Squares


def place_in_list(game: Game, id: int) -> int:
    return [scene.id for scene in game.scenes].index(id)


def step(desk: Desk, by: int) -> None:
    """Go to the next or the previous scene."""
    game = desk.game
    scene = game.scenes[(place_in_list(game, game.current) + by) % len(game.scenes)]
    desk.do(GoToScene(scene.id))


def move(desk: Desk, id: int, by: int) -> None:
    desk.do(MoveScene(id, place_in_list(desk.game, id) + by))


def delete(desk: Desk, id: int) -> None:
    if desk.do(DeleteScene(id)):
        desk.toasts.show(f"{desk.game.log[-1].text} Ctrl+Z brings it back.", key="scene")


def remind_of_table(desk: Desk) -> None:
    """Going to a scene never shows it, so say what the players are still looking at."""
    game = desk.game
    if game.current == game.shown:
        desk.toasts.dismiss("table scene")
    elif not (desk.panels.current == "Scenes" and desk.panels.isVisible()):
        text = f"You are in {game.scene.name}. The players still see {game.scene_by_id(game.shown).name}."
        desk.toasts.show(text, ("Show this one", lambda: desk.do(ShowScene(desk.game.current))), key="table scene")


def choose_file(desk: Desk) -> None:
    if path := ask_to_open(desk.window):
        add_from_file(desk, path)


def add_from_file(desk: Desk, path: Path) -> None:
    from vtt.importers.opening import open_file

    rules = desk.game.rules

    def read(progress: Progress) -> Opened:
        return open_file(path, progress, rules)

    def add(opened: Opened) -> None:
        if opened.game is None:
            desk.report(FileProblem(f"{path.name} holds creatures, not a map."))
            return
        if desk.do(AddScenes(opened.game)):
            said = [entry.text for entry in desk.game.log[-len(opened.game.scenes) :]]
            desk.toasts.show("\n".join((*said, *opened.warnings)), stay=bool(opened.warnings), key="scene")

    desk.jobs.run(f"Reading {path.name}…", read, add)


class PartyTool(Tool):
    """Asks where the party arrives."""

    name = "Bring the party here"

    def hint(self) -> str:
        return "Click where the party arrives. Esc cancels."

    def hover(self, pointer: Pointer) -> None:
        self.desk.mark(Squares(frozenset(filter(self.desk.game.scene.holds, [pointer.square])), "edit"))

    def release(self, pointer: Pointer) -> None:
        desk, before = self.desk, len(self.desk.game.scene.creatures)
        if desk.do(BringParty(pointer.square)):
            desk.tools.use()
            desk.select(creature.id for creature in desk.game.scene.creatures[before:])
