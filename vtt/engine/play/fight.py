"""Starting, ordering, passing and ending a fight."""

from collections.abc import Iterable

from vtt.combat.harm.dying import still_dying
from vtt.combat.harm.health import change_field
from vtt.engine.command import Command
from vtt.engine.play.rules import SetNumber
from vtt.errors import Refusal
from vtt.model.abilities import ability_key
from vtt.model.creature import Creature
from vtt.model.draft import Draft
from vtt.model.fight import Fight, Slot
from vtt.model.record import find, without
from vtt.model.tasks import Open
from vtt.model.traits import traits
from vtt.resolution import joining
from vtt.resolution.runner import decline_in_passing, need_quiet, playing, settle
from vtt.rules.turns import MOVEMENT
from vtt.tactics.sight.party import visible_ids
from vtt.turns import roster
from vtt.turns.fighters import followers, in_fight
from vtt.turns.opening import place
from vtt.turns.pools import MOST_POINTS, adjust, own_pools
from vtt.turns.schedulers import scheduler_of

_MOST_TOTAL = 1_000_000


def fight_of(draft: Draft) -> Fight:
    if draft.scene.fight is None:
        if host := draft.game.host_of(draft.game.current):
            raise Refusal(f"The fight is waiting for an answer in {host.name}.")
        raise Refusal("No fight is under way. Start one first.")
    return draft.scene.fight


def _slot(draft: Draft, id: int) -> Slot:
    slot = find(fight_of(draft).order, draft.game.anyone(id).id)
    if slot is None:
        raise Refusal(f"{draft.game.anyone(id).name} is not in the fight.")
    return slot


def _check_totals(draft: Draft, totals: dict[int, int]) -> None:
    for id, total in totals.items():
        if abs(total) > _MOST_TOTAL:
            raise Refusal(f"{total} is too large a total for {draft.game.anyone(id).name}.")


class StartFight(Command, frozen=True):
    totals: dict[int, int] = {}  # of the opening roll, where they are known; the rest are rolled
    surprised: tuple[int, ...] = ()
    who: tuple[int, ...] = ()  # by default everyone on the map who isn't dead
    dice: tuple[int, ...] = ()

    def run(self, draft: Draft) -> None:
        if draft.scene.fight:
            raise Refusal("A fight is already under way. End it first.")
        need_quiet(draft)
        _check_totals(draft, self.totals)
        named = {draft.creature(id).id for id in (*self.who, *self.totals, *self.surprised)}
        everyone = draft.scene.creatures
        ids = [c.id for c in everyone if c.id in named or not (self.who or traits(draft.rules, c).gone)]
        with playing(draft, self.dice) as play:
            roster.start(play, ids, self.totals, self.surprised)
            _leave_out(draft, visible_ids(draft.game).difference(ids) if self.who else ())


class EndFight(Command, frozen=True):
    def run(self, draft: Draft) -> None:
        fight_of(draft)
        settle(draft)
        with playing(draft) as play:
            roster.end(play)
            for creature in still_dying(play.game):
                play.say(f"{creature.name} is still dying, and no rounds are counted outside a fight.")


class NextTurn(Command, frozen=True):
    """Whatever is open is declined or rolled. If that was holding up a new turn, the turn is not passed as well."""

    who: int | None = None
    dice: tuple[int, ...] = ()
    sparing: bool = False  # where the GM chooses who is next, it spends no turn but the one in hand, if that was used

    def run(self, draft: Draft) -> None:
        asked, before = draft.scene.pending, draft.scene.fight
        decline_in_passing(draft, self.dice)
        if pending := draft.scene.pending:
            settle(draft, self.dice if pending is asked else ())
            after = draft.scene.fight
            if before is None or after is None or pending.between_turns or before.done != after.done:
                return
        fight_of(draft)
        with playing(draft, () if asked else self.dice) as play:
            if play.fight.order:
                scheduler = scheduler_of(draft.rules)
                (scheduler.hand_on if self.sparing else scheduler.pass_turn)(play, self._wanted(draft))
            else:
                play.say("Nobody is in the fight.")

    def _wanted(self, draft: Draft) -> int | None:
        """A mount or a summon stands for the one whose turn it shares."""
        if self.who is None:
            return None
        name, who = draft.game.anyone(self.who).name, followers(draft.game).get(self.who, self.who)
        if in_fight(draft.game, who):
            return who
        draft.against_rules(f"{name} is not in the fight.")
        return None


class SetInitiative(Command, frozen=True):
    who: int
    total: int

    def run(self, draft: Draft) -> None:
        _check_totals(draft, {self.who: self.total})
        own = _slot(draft, self.who)
        if not scheduler_of(draft.rules).has_initiative:
            raise Refusal("These rules have no initiative order.")
        with playing(draft) as play:
            for slot in play.fight.order:
                if slot is own or 0 != slot.group == own.group:
                    roster.unpin(play, slot.id)
                    place(play, slot.but(initiative=self.total))
            play.say(f"{draft.game.anyone(self.who).name}'s {draft.rules.turns.roll_name} is {self.total}.")


class Reorder(Command, frozen=True):
    who: int
    before: int | None = None  # None puts it last

    def run(self, draft: Draft) -> None:
        own = _slot(draft, self.who)
        if self.before == self.who:
            return
        order = list(without(fight_of(draft).order, [self.who]))
        index = len(order) if self.before is None else order.index(_slot(draft, self.before))
        if order:
            own = scheduler_of(draft.rules).dragged(own, order[min(index, len(order) - 1)])
        with playing(draft) as play:
            roster.unpin(play, self.who)
            play.change_fight(order=(*order[:index], own, *order[index:]))
            where = "last" if self.before is None else f"before {draft.game.anyone(self.before).name}"
            play.say(f"{draft.game.anyone(self.who).name} now comes {where}.")


class Group(Command, frozen=True):
    """They share the initiative and the turn of the first. A group of one is no group."""

    who: tuple[int, ...]

    def run(self, draft: Draft) -> None:
        slots, order = [_slot(draft, id) for id in dict.fromkeys(self.who)], fight_of(draft).order
        if not slots:
            raise Refusal("Name the creatures that share a turn.")
        number = max(slot.group for slot in order) + 1 if len(slots) > 1 else 0
        grouped = [slot.but(initiative=slots[0].initiative, group=number) for slot in slots]
        with playing(draft) as play:
            for slot in slots[1:]:
                roster.unpin(play, slot.id)
            kept = (grouped if slot is slots[0] else [] if slot in slots else [slot] for slot in order)
            play.change_fight(order=tuple(slot for some in kept for slot in some))
            names = ", ".join(draft.game.anyone(slot.id).name for slot in slots)
            play.say(f"{names} share a turn." if number else f"{names} has a turn of its own.")


class JoinFight(Command, frozen=True):
    who: tuple[int, ...]
    total: int | None = None

    def run(self, draft: Draft) -> None:
        fight_of(draft)
        for id in self.who:
            _check_totals(draft, {id: self.total or 0})
            if find(fight_of(draft).order, id):
                raise Refusal(f"{draft.game.anyone(id).name} is in the fight already.")
            joining.join(draft, id, self.total)


class LeaveFight(Command, frozen=True):
    """They stay on the map."""

    who: tuple[int, ...]

    def run(self, draft: Draft) -> None:
        with playing(draft) as play:
            for id in dict.fromkeys(self.who):
                play.say(f"{draft.creature(_slot(draft, id).id).name} leaves the fight.")
                roster.withdraw(play, id)
            _leave_out(draft, self.who)


class LeaveOut(Command, frozen=True):
    """The answer for those who have been seen and are not to join the fight."""

    who: tuple[int, ...]

    def run(self, draft: Draft) -> None:
        _leave_out(draft, (draft.game.anyone(id).id for id in self.who))


def _leave_out(draft: Draft, ids: Iterable[int]) -> None:
    fight = fight_of(draft)
    draft.change_scene(fight=fight.but(left_out=tuple(sorted({*fight.left_out, *ids}))))


class Conflict(Command, frozen=True):
    """In a free order: initiative among those whose actions oppose each other."""

    who: tuple[int, ...]
    totals: dict[int, int] = {}
    dice: tuple[int, ...] = ()
    using: dict[
        int, str
    ] = {}  # the attack, the ability or the field that each has declared; by default its first attack

    def run(self, draft: Draft) -> None:
        using = {id: _declared(draft, draft.game.anyone(id), name) for id, name in self.using.items()}
        ids = tuple(_slot(draft, id).id for id in dict.fromkeys((*self.who, *self.totals)))
        _check_totals(draft, self.totals)
        if not scheduler_of(draft.rules).has_conflicts:
            raise Refusal("Under these rules the order doesn't depend on who is in conflict.")
        if len(ids) < 2:
            raise Refusal("A conflict takes at least two creatures.")
        need_quiet(draft)
        with playing(draft, self.dice) as play:
            play.then(Open(ids, self.totals, conflict=True, using=using))


def _declared(draft: Draft, creature: Creature, name: str) -> str:
    numbers = (key for key, rule in draft.rules.fields.items() if rule.type == "number")
    keys = [*(ability_key(attack.name) for attack in creature.attacks), *creature.abilities, *numbers]
    if (key := ability_key(name)) not in keys:
        raise Refusal(f"{creature.name} has no attack, ability or stat called {name}.")
    return key


class AdjustPool(Command, frozen=True):
    who: int | None  # None for a side's pool, or for a number of the whole game
    pool: str
    change: int

    def run(self, draft: Draft) -> None:
        rules, rule = draft.rules, draft.rules.pools.get(self.pool)
        by = max(-MOST_POINTS, min(MOST_POINTS, self.change))
        with playing(draft) as play:
            if self.who is None and self.pool in rules.numbers:
                SetNumber(self.pool, rules.numbers[self.pool] + by).run(draft)
            elif self.who is not None and self.pool in rules.fields and rules.fields[self.pool].type == "number":
                change_field(play, self.who, self.pool, by)
            elif rule and rule.shared:
                points = min(MOST_POINTS, max(0, fight_of(draft).shared.get(self.pool, 0) + by))
                play.change_fight(shared={**play.fight.shared, self.pool: points})
                play.say(f"{rule.label}: {points}.", secret="party" not in rule.sides)
            elif self.who is not None and self.pool in (MOVEMENT, *own_pools(rules, draft.game.anyone(self.who))):
                points = adjust(play, _slot(draft, self.who).id, self.pool, by)
                play.say(f"{draft.game.anyone(self.who).name}: {rule.label if rule else 'Movement'} {points}.")
            else:
                raise Refusal(
                    f"There is no pool called {self.pool} here. These rules have {', '.join(rules.pools) or 'none'}."
                )
