"""An offer that has been chosen, as it is being aimed and adjusted."""

from PySide6.QtCore import QObject, Qt, Signal

from vtt.engine.play.actions import TakeOffer
from vtt.engine.play.walk_up import WalkUpAndAttack, is_fair_game
from vtt.errors import VttError
from vtt.model.creature import Creature
from vtt.model.record import find
from vtt.projection.players.view import seen_by_players
from vtt.projection.turn.offers import as_taken, plan_for
from vtt.projection.turn.view import forecast
from vtt.tactics.distance import distance
from vtt.ui.gm.shell.desk import Desk
from vtt.view.turn import Forecast, Offer

TIER_KEYS: dict[int, int] = {Qt.Key.Key_BracketLeft: -1, Qt.Key.Key_BracketRight: 1}


class Attempt(QObject):
    changed = Signal()

    def __init__(self, desk: Desk, who: int, offer: Offer) -> None:
        super().__init__()
        self.desk = desk
        self.offer = offer
        self.taken = offer  # as it is at the chosen tier, and on the chosen target
        self.command = TakeOffer(
            who, offer.key, variant=offer.variants[0].key if offer.choose and offer.variants else ""
        )
        self.forecast: Forecast | None = None
        self.problem = ""  # why nothing can be worked out
        self.other_targets: dict[int, int] = {}  # by blow after the first; any other is at the same target
        self.picked: list[int] = []  # where it takes several targets or has darts, those clicked so far

    @property
    def actor(self) -> Creature:
        return self.desk.game.scene.creature(self.command.who)

    @property
    def group(self) -> tuple[int, ...]:
        """Where several are selected, a weapon's attack on an enemy is made by them all."""
        game, who = self.desk.game, self.desk.selection
        if len(who) < 2 or self.command.who not in who or self.offer.target != "creature":
            return ()
        target = find(game.scene.creatures, self.command.target)
        at_enemy = target is None or is_fair_game(game, self.actor, target)
        return who if at_enemy and plan_for(game, self.command.who, self.command.key).is_strike else ()

    @property
    def aimed(self) -> bool:
        return any(part is not None for part in (self.command.target, self.command.area, self.command.square))

    @property
    def ready(self) -> bool:
        return self.aimed or self.offer.optional

    @property
    def other_weapons(self) -> tuple[int, ...]:
        """One for each blow after the first."""
        blows = next((each.blows for each in self.offer.variants if each.key == self.command.variant), 1)
        return self.command.other_weapons or tuple(place for place, _ in self.offer.other_weapons[: blows - 1])

    def candidates(self) -> list[int]:
        """The likeliest targets first. While the players watch its user, only those that they see."""
        game, actor, helps = self.desk.game, self.actor, self.offer.helps
        seen = seen_by_players(game)
        known = [c for c in game.scene.creatures if c.id in seen or actor.id not in seen]
        others = [c for c in known if helps or c.id != actor.id]

        def rank(c: Creature) -> tuple[bool, bool, bool, float]:
            last = (c.id == actor.id) != self.offer.optional if helps else c.hp <= 0
            return c.opposes(actor) == helps, last, c.hidden, distance(game, actor, c)

        return [creature.id for creature in sorted(others, key=rank)]

    def change(self, **changes: object) -> None:
        command = self.command.but(**changes)
        if command.variant != self.command.variant:
            command, self.other_targets = command.but(other_weapons=()), {}
        blows = range(max(self.other_targets, default=-1) + 1 if command.target is not None else 0)
        command = command.but(other_targets=tuple(self.other_targets.get(blow, command.target) for blow in blows))
        if command != self.command:
            self.command = command
            self._work_out()
            del self.picked[self.taken.targets :]
            self.changed.emit()

    def pick(self, target: int) -> bool:
        """Add a target, or take back one that can't be named twice. True once it has all that it can take."""
        if target in self.picked and not self.offer.darts:
            self.picked.remove(target)
        else:
            self.picked[self.taken.targets - 1 :] = [target]  # after a refusal, in place of the last
        self.changed.emit()
        return len(self.picked) == self.taken.targets

    def unpick(self) -> None:
        del self.picked[-1:]
        self.changed.emit()

    def step_tier(self, by: int) -> None:
        """Among those with a slot left."""
        tiers = [tier for tier, _ in self.offer.slots]
        if tiers and 0 <= (place := tiers.index(self.command.tier or tiers[0]) + by) < len(tiers):
            self.change(tier=tiers[place])

    def switch(self, key: str, on: bool) -> None:
        self.change(switches={**self.command.switches, key: on})

    def wield(self, blow: int, place: int) -> None:
        """A weapon that had another blow changes places with this one's."""
        places = list(self.other_weapons)
        if place in places:
            places[places.index(place)] = places[blow]
        places[blow] = place
        self.change(other_weapons=tuple(places))

    def aim_blow(self, blow: int, target: int | None) -> None:
        self.other_targets.pop(blow, None)
        if target is not None:
            self.other_targets[blow] = target
        self.change()

    def tiers(self) -> list[tuple[int, str]]:
        """Each with its price."""
        (low, high), word = self.offer.tiers, self.desk.game.rules.tier_name.capitalize()
        found = []
        for tier in range(low, high + 1):
            price = as_taken(self.desk.game, self.command.but(tier=tier)).cost
            found.append((tier if tier > low else 0, f"{word} {tier}: {price}" if price else f"{word} {tier}"))
        return found

    def make(self) -> None:
        """Once it is made the game has changed, which puts the tool down. A refusal leaves it in hand."""
        picked = {"target": self.picked[0], "other_targets": tuple(self.picked[1:])} if self.picked else {}
        command, group = self.command.but(**picked), self.group
        if command.target is not None and group and not self.taken.why_not and not command.turns:
            self.desk.do(WalkUpAndAttack(group, command.target, command))
        else:
            self.desk.do(command)

    def _work_out(self) -> None:
        game = self.desk.game
        try:
            self.taken, self.problem = as_taken(game, self.command), ""
            self.forecast = forecast(game, self.command) if self.aimed else None
        except VttError as error:
            self.forecast, self.problem = None, str(error)
