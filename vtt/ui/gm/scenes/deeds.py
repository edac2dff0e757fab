"""What the menus and the panel can do with scenes."""

from vtt.engine.creatures.party import BringParty
from vtt.engine.scenes import DeleteScene, GoToScene, MoveScene
from vtt.geometry.squares import Square
from vtt.model.game import Game
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.tool import Pointer, Tool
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


def bring_party(desk: Desk, square: Square) -> None:
    before = len(desk.game.scene.creatures)
    if desk.do(BringParty(square)):
        desk.tools.use()
        desk.select(creature.id for creature in desk.game.scene.creatures[before:])


class ArrivalTool(Tool):
    """Asks where the party arrives."""

    name = "Bring the party here"

    def hint(self) -> str:
        return "Click where the party arrives. Esc cancels."

    def hover(self, pointer: Pointer) -> None:
        self.desk.mark(Squares(frozenset(filter(self.desk.game.scene.holds, [pointer.square])), "edit"))

    def release(self, pointer: Pointer) -> None:
        bring_party(self.desk, pointer.square)
