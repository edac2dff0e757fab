"""Characters from their sheets: into the library and the party, or over the heroes of those names."""

from collections.abc import Sequence
from functools import partial

from vtt.engine.command import Command, Together
from vtt.engine.creatures.heroes import UpdateHero, changes, tokens_of
from vtt.engine.creatures.roster import AddCreature
from vtt.engine.play.rules import ChangeRules
from vtt.errors import VttError
from vtt.geometry.squares import Square
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.rulesets.loading import load_ruleset
from vtt.storage.importing_again import importing_heroes
from vtt.storage.library import LibraryEdit
from vtt.ui.gm.creatures.place_tool import PartyTool
from vtt.ui.gm.creatures.shelf import Shelf
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.toasts import Choice

_KEY = "heroes"


class Enlisting:
    """The characters of one drop. One message tells of them all, and one Undo takes them back."""

    def __init__(self, desk: Desk, shelf: Shelf, at: Square | None) -> None:
        self._desk, self._shelf, self._at = desk, shelf, at
        self._undoing = LibraryEdit()
        self._after: list[Game] = []  # the game after each step that it took

    def take(self, arrivals: Sequence[tuple[Creature, str]]) -> None:
        """Each with the bundled ruleset that it was made for."""
        shelf = self._shelf
        steps, systems, lines = self._shelve(arrivals)
        if not self._desk.playing:
            self._tell([*map(self._in_library, steps), *lines, "Open a map, and choose Creature > Place the party."])
            return
        strangers = [(step, system) for step, system in zip(steps, systems, strict=True) if system != shelf.ruleset]
        lines = (
            self._bring([step for step, system in zip(steps, systems, strict=True) if system == shelf.ruleset]) + lines
        )
        choices: list[Choice] = []
        for system in dict.fromkeys(system for _, system in strangers):
            theirs, rules = [step for step, own in strangers if own == system], self._desk.game.rules
            lines.append(
                f"Made for {load_ruleset(system).title}, and this game is played under {rules.title or rules.name}: "
                f"{', '.join(step.sheet.name for step in theirs)}. Kept in the library, and not added to the game."
            )
            choices[:1] = [("Change the game's rules", partial(self._overrule, theirs, system))]
        choices += [("Add anyway", partial(self._overrule, [step for step, _ in strangers], ""))] * bool(strangers)
        self._tell(lines, *choices)

    def renew(self, arrivals: Sequence[tuple[Creature, str]], *first: Command) -> bool:
        """Only those already in the party change the game: a module's others may be no player's. False if refused."""
        desk, before = self._desk, self._desk.game
        steps, systems, lines = self._shelve(arrivals) if arrivals else ([], (), [])
        ours = (step for step, system in zip(steps, systems, strict=True) if system == self._shelf.ruleset)
        known = [step for step in ours if desk.playing and tokens_of(before, step.sheet)]
        commands = (*first, *known)
        if commands and not desk.do(Together(commands) if commands[1:] else commands[0]):
            self._shelf.undo(self._undoing)
            return False
        self._after += [] if desk.game is before else [desk.game]
        if steps:
            self._tell([self._updated(before, s) if s in known else self._in_library(s) for s in steps] + lines)
        return True

    def _shelve(self, arrivals: Sequence[tuple[Creature, str]]) -> tuple[list[UpdateHero], tuple[str, ...], list[str]]:
        """Gives what would update each, its ruleset, and what there is to say."""
        shelf, latest = self._shelf, {hero.name.casefold(): (hero, system) for hero, system in arrivals}
        heroes, systems = zip(*latest.values(), strict=True)
        try:
            found = importing_heroes(shelf.library.read(), shelf.library.origins, heroes)
            if found.change.put:
                self._undoing = shelf.steps.write(found.change)
            return [*map(UpdateHero, found.heroes, found.earlier)], systems, [found.edits]
        except VttError as error:  # the game need not wait for the library
            return [*map(UpdateHero, heroes)], systems, [f"The library is as it was. {error}"]

    def _overrule(self, steps: list[UpdateHero], system: str) -> None:
        self._tell(self._bring(steps, *([ChangeRules(load_ruleset(system))] if system else [])))

    def _bring(self, steps: list[UpdateHero], *first: Command) -> list[str]:
        """A newcomer stands by the party, so that it opens no fog by landing wherever its file was dropped."""
        desk, before = self._desk, self._desk.game
        known = [step for step in steps if tokens_of(before, step.sheet)]
        members = tuple(self._shelf.take(step.sheet) for step in steps if step not in known)
        dropped = self._at if self._at and before.scene.holds(self._at) else None
        at = next((creature.at for creature in before.scene.creatures if creature.side == "party"), dropped)
        adding = [AddCreature(hero, at, picture) for hero, picture in members] if at else []
        if (commands := (*first, *known, *adding)) and not desk.do(Together(commands)):
            return [self._in_library(step) for step in steps]
        self._after += [] if desk.game is before else [desk.game]
        lines, names = [self._updated(before, step) for step in known], ", ".join(hero.name for hero, _ in members)
        if adding:
            desk.tools.use()
            desk.select(creature.id for creature in desk.game.scene.creatures[-len(adding) :])
            lines.append(f"Joined the party: {names}.")
        elif members:
            desk.tools.use(PartyTool(desk, members))
            lines.append(f"Click the map to place {names}.")
        return lines

    def _updated(self, before: Game, step: UpdateHero) -> str:
        old, new = (tokens_of(game, step.sheet)[0][1] for game in (before, self._desk.game))
        found = changes(self._desk.game.rules, old, new)
        return f"{new.name}: {'; '.join(found)}." if found else f"{new.name} is in the party, and up to date."

    def _in_library(self, step: UpdateHero) -> str:
        found = changes(self._desk.game.rules, step.earlier, step.sheet) if step.earlier else []
        return f"{step.sheet.name} is in the library{': ' * bool(found)}{'; '.join(found)}."

    def _tell(self, lines: list[str], *choices: Choice) -> None:
        undo: list[Choice] = [("Undo import", self._undo)] if self._after or self._undoing != LibraryEdit() else []
        self._desk.toasts.show("\n".join(filter(None, lines)), *choices, *undo, stay=bool(undo or choices), key=_KEY)

    def _undo(self) -> None:
        desk = self._desk
        while self._after and desk.game is self._after[-1]:
            self._after.pop()
            desk.session.undo()
        if self._after:
            desk.toasts.show("The library is as it was. The game has changed since, so that is left to Ctrl+Z.")
        if isinstance(desk.tools.active, PartyTool):
            desk.tools.use()
        self._shelf.undo(self._undoing)
