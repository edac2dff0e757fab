"""Damage, healing and conditions, dealt by the GM."""

import difflib
import re
from itertools import chain

from vtt.combat.conditions.lifetime import gain, lose
from vtt.combat.conditions.timers import after_rounds, from_now
from vtt.combat.harm.defences import types_in
from vtt.combat.harm.health import give_temp_hp, heal, kill
from vtt.combat.play import Play
from vtt.dice.notation import parse
from vtt.engine.command import Command
from vtt.errors import Refusal
from vtt.model.conditions import MOST_LEVELS, condition_named, takes_amount
from vtt.model.creature import Condition, Until
from vtt.model.draft import Draft
from vtt.model.tasks import Blow, Deal, Use
from vtt.resolution.runner import playing
from vtt.rules.abilities import Ability, Part
from vtt.rules.ruleset import Ruleset
from vtt.turns.fighters import in_fight

_MOST_POINTS = 1_000_000


def _checked(amount: int | str) -> str:
    dice = parse(str(amount))
    if dice.most > _MOST_POINTS or (dice.constant < 0 and not dice.terms):
        raise Refusal(f"An amount goes from 0 to {_MOST_POINTS}.")
    return str(dice)


def _rolled(play: Play, amount: int | str, label: str) -> tuple[int, list[str]]:
    """The GM typed dice in place of a number, so the roll is never asked for."""
    play.unattended = True
    rolled = play.roll("amount", None, parse(_checked(amount)), label)
    play.unattended = False
    return max(0, rolled.total), [f"Roll: {rolled}."] if rolled.faces else []


def _check_types(draft: Draft, text: str, victims: tuple[int, ...]) -> None:
    """A type of the table's own is known by a victim's having a defence against it."""
    lists = ((c.resist, c.vulnerable, c.immune, c.absorb) for c in map(draft.creature, victims))
    known = {
        "",
        *draft.rules.damage.types,
        *(entry.split()[0] for own in lists for entry in chain(*own) if entry.strip()),
    }
    for kind in set(types_in(text)) - known:
        close = difflib.get_close_matches(kind[:40], list(draft.rules.damage.types), 1, 0)
        raise Refusal(f"These rules have no damage type called {kind}.{''.join(f' Did you mean {c}?' for c in close)}")


class Damage(Command, frozen=True):
    who: tuple[int, ...]
    amount: int | str
    type: str = ""
    dice: tuple[int, ...] = ()
    more: tuple[Part, ...] = ()  # of other types, each of which meets its own defences

    def run(self, draft: Draft) -> None:
        ids = tuple(draft.creature(id).id for id in dict.fromkeys(self.who))
        for text in (self.type, *(part.type for part in self.more)) if draft.rules.damage.closed else ():
            _check_types(draft, text, ids)
        with playing(draft, self.dice) as play:
            parts = (
                Part(_checked(part.dice), part.type.lower()) for part in (Part(str(self.amount), self.type), *self.more)
            )
            play.then(Deal(Use(0, given=Ability("", damage=tuple(parts))), tuple(map(Blow, ids))))


class Heal(Command, frozen=True):
    who: tuple[int, ...]
    amount: int | str
    dice: tuple[int, ...] = ()

    def run(self, draft: Draft) -> None:
        with playing(draft, self.dice) as play:
            points, why = _rolled(play, self.amount, "Healing")
            for creature in map(draft.creature, dict.fromkeys(self.who)):
                if creature.has(draft.rules.dying.dead):
                    draft.against_rules(f"{creature.name} is {draft.rules.dying.dead} and can't be healed.")
                heal(play, creature.id, points, why)


class GiveTempHp(Command, frozen=True):
    """They don't stack: the larger amount stays, unless `replace` chooses the new one. 0 takes them away."""

    who: tuple[int, ...]
    amount: int | str
    replace: bool = False
    rounds: int = 0  # after which they lapse

    def run(self, draft: Draft) -> None:
        with playing(draft) as play:
            points, why = _rolled(play, self.amount, "Temporary hit points")
            for creature in map(draft.creature, self.who):
                if self.replace or not 0 < points <= creature.temp_hp:
                    until = after_rounds(draft.game, min(self.rounds, MOST_LEVELS)) if self.rounds > 0 else None
                    give_temp_hp(play, creature.id, points, until, why)
                else:
                    play.say(f"{creature.name} has {creature.temp_hp} temporary HP.", why)


def name_and_dice(rules: Ruleset, text: str) -> tuple[str, str]:
    """The name, and any dice after it, as in "persistent fire 1d6", where the condition's own formulas take them."""
    found = re.fullmatch(r"(.+?) ([0-9]*d[0-9][-+0-9d ]*)", text.strip().lower())
    name = condition_named(rules, found[1]) if found else ""
    if found and name in rules.conditions:
        if not takes_amount(rules.conditions[name]):
            raise Refusal(f"Being {name} takes no dice.")
        return name, str(parse(found[2]))
    return condition_named(rules, text), ""


class AddCondition(Command, frozen=True):
    who: tuple[int, ...]
    name: str
    level: int = 0
    source: int | None = None
    rounds: int = 0
    until: Until | None = None  # counted from the next such moment, so never the turn under way

    def run(self, draft: Draft) -> None:
        name, amount = name_and_dice(draft.rules, self.name)
        if not name:
            raise Refusal("A condition needs a name.")
        counts = (self.level, self.rounds, self.until.count - 1 if self.until else 0)
        if not all(0 <= count <= MOST_LEVELS for count in counts):
            raise Refusal(f"Levels and rounds go from 0 to {MOST_LEVELS}.")
        source = None if self.source is None else draft.game.anyone(self.source).id
        until = from_now(draft.game, self.until) if self.until else None
        if until and until.moment == "round_end":
            until = until.but(who=None)
        elif (
            until
            and (anchor := draft.game.anyone(until.who or 0))
            and draft.scene.fight
            and not in_fight(draft.game, anchor.id)
        ):
            raise Refusal(f"{anchor.name} is not in the fight, and so has no turn to count.")
        until = after_rounds(draft.game, self.rounds) if self.rounds else until
        with playing(draft) as play:
            for id in dict.fromkeys(self.who):
                if name == draft.rules.dying.dead:
                    kill(play, id)
                else:
                    gain(play, id, Condition(name, self.level, source, until, amount=amount))


class RemoveCondition(Command, frozen=True):
    who: tuple[int, ...]
    name: str

    def run(self, draft: Draft) -> None:
        name = condition_named(draft.rules, self.name)
        with playing(draft) as play:
            if not [lost for id in self.who for lost in lose(play, id, lambda condition: condition.name == name)]:
                raise Refusal(f"{' or '.join(draft.creature(id).name for id in self.who) or 'It'} is not {name}.")
