"""A pasted stat block goes to the library and on to the map at once."""

from vtt.engine.command import Together
from vtt.engine.creatures.roster import AddCreature
from vtt.geometry.squares import Point
from vtt.model.creature import Creature
from vtt.ui.gm.creatures.place_tool import corner_under
from vtt.ui.gm.creatures.shelf import Shelf
from vtt.ui.gm.shell.desk import Desk

_MOST_PLACED = 12  # more are a chapter of a book, not an encounter


def paste_creatures(desk: Desk, shelf: Shelf, creatures: tuple[Creature, ...], point: Point) -> None:
    shelf.take_in(creatures)
    if len(creatures) > _MOST_PLACED:
        desk.toasts.show(f"More than {_MOST_PLACED} were pasted, so none is on the map. Ctrl+L finds them.")
        return
    imported = [entry.creature for entry in shelf.entries() if entry.creature.kind in shelf.library.origins]
    steps = []
    for creature in creatures:
        namesakes = [each for each in imported if each.name == creature.name]
        if len(namesakes) > 1:  # a lone one is this creature, with the GM's edits
            namesakes = [each for each in namesakes if each.but(kind="") == creature]
        taken, picture = shelf.take(namesakes[0] if namesakes else creature)
        steps.append(AddCreature(taken, corner_under(desk.game.scene, taken.span, point), picture))
    count = len(desk.game.scene.creatures)
    if desk.do(Together(tuple(steps))):
        desk.tools.use()
        desk.select(creature.id for creature in desk.game.scene.creatures[count:])
