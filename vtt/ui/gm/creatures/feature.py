"""What the library and the editor do for the menus. Loaded when one of them is first wanted."""

from vtt.engine.command import Command
from vtt.engine.creatures.party import party_elsewhere
from vtt.errors import Refusal, VttError
from vtt.geometry.squares import Point, Square
from vtt.model.creature import Creature
from vtt.storage import bestiary
from vtt.ui.gm.creatures import popups
from vtt.ui.gm.creatures.editing.editors import Editors
from vtt.ui.gm.creatures.heroes import Enlisting
from vtt.ui.gm.creatures.panel import CreaturesPanel
from vtt.ui.gm.creatures.pasting import paste_creatures
from vtt.ui.gm.creatures.place_tool import PartyTool
from vtt.ui.gm.creatures.shelf import Shelf
from vtt.ui.gm.shell.desk import Desk


class Creatures:
    def __init__(self, desk: Desk, title: str) -> None:
        self.shelf = Shelf(desk)
        self.editors = Editors(desk, self.shelf)
        self._desk, self._title = desk, title

    def build_panel(self) -> CreaturesPanel:
        return CreaturesPanel(self._desk, self.shelf, self.editors, self._desk.actions.named("Place the party").trigger)

    def search(self) -> None:
        panel = self._desk.panels.open(self._title)
        assert isinstance(panel, CreaturesPanel)
        panel.refresh()
        panel.search.setFocus()
        panel.search.selectAll()

    def take_in(self, creatures: tuple[Creature, ...]) -> bool:
        self._desk.panels.open(self._title)
        return self.shelf.take_in(creatures)

    def take_heroes(self, arrivals: list[tuple[Creature, str]], at: Square | None) -> None:
        with self.shelf.steps.together():
            Enlisting(self._desk, self.shelf, at).take(arrivals)

    def take_cast(self, arrivals: list[tuple[Creature, str]], scenes: Command | None) -> bool:
        """A module's actors, in one step with its `scenes`. False if those were refused, or nothing was new."""
        heroes = [(creature, system) for creature, system in arrivals if creature.side == "party"]
        others = tuple(creature for creature, _ in arrivals if creature.side != "party")
        with self.shelf.steps.together():
            if not Enlisting(self._desk, self.shelf, None).renew(heroes, *filter(None, [scenes])):
                return False
            return bool((others and self.take_in(others)) or heroes or scenes)

    def paste(self, creatures: tuple[Creature, ...], point: Point) -> None:
        with self.shelf.steps.together():
            paste_creatures(self._desk, self.shelf, creatures, point)

    def place_party(self) -> None:
        """The starter heroes are not added to a party that is waiting in another scene."""
        if party_elsewhere(self._desk.game):
            self._gather(bestiary.party([entry for entry in self.shelf.entries() if entry.own]))
        else:
            self.shelf.with_party(self._gather)

    def _gather(self, party: list[Creature]) -> None:
        desk = self._desk
        try:
            if not party and not party_elsewhere(desk.game):
                raise Refusal(
                    "The library has no party yet. Give creatures the side Party, and keep them in the library."
                )
            desk.tools.use(PartyTool(desk, tuple(map(self.shelf.take, party))))
        except VttError as error:
            desk.report(error)

    def ask_form(self) -> None:
        popups.ask_form(self._desk, self.shelf)

    def ask_summoner(self) -> None:
        popups.ask_summoner(self._desk)

    def ask_detection(self) -> None:
        popups.ask_detection(self._desk)
