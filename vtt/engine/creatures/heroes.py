"""Bringing a hero in the game up to date with its character sheet."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec.structs import asdict

from vtt.combat.harm.health import MAX_HP
from vtt.engine.command import Command
from vtt.engine.creatures.roster import EditCreature
from vtt.model.abilities import runs
from vtt.model.creature import Creature
from vtt.model.draft import Draft
from vtt.model.game import Game
from vtt.rules.ruleset import Ruleset

_FIGURES = {"size": "size", "speed": "Speed", "darkvision": "darkvision", "slots": "spell slots"}
_FIGURES |= {"resist": "resistances", "vulnerable": "vulnerabilities", "immune": "immunities"}
_TABLES = ("fields", "abilities", "forms", "speeds", "senses")
_NAMES_SHOWN = 8


def tokens_of(game: Game, hero: Creature) -> list[tuple[int, Creature]]:
    """With their scenes. One that the GM has renamed is known by its library entry."""
    party = [(scene.id, c) for scene in game.scenes for c in scene.creatures if c.side == "party" and not c.summoner]
    named = [(id, c) for id, c in party if c.name.casefold() == hero.name.casefold()]
    return named or [(id, c) for id, c in party if hero.kind and c.kind == hero.kind][:1]


class UpdateHero(Command, frozen=True):
    """In every scene. It keeps its place, its wounds, its conditions, what it has spent and the GM's own changes."""

    sheet: Creature
    earlier: Creature | None = None  # the sheet as it was, which tells the GM's changes from the player's

    def run(self, draft: Draft) -> None:
        current = draft.game.current
        for scene, token in tokens_of(draft.game, self.sheet):
            new = renewed(token, self.sheet, self.earlier)
            if new != token:
                draft.go_to(scene)
                EditCreature(new).run(draft)
                draft.go_to(current)
                draft.say(f"{token.name}'s sheet is brought up to date.", secret=token.hidden)

    @property
    def label(self) -> str:
        return f"update {self.sheet.name}"


def renewed(token: Creature, sheet: Creature, earlier: Creature | None = None) -> Creature:
    own = token.true_form if token.true_form and token.wholly else token
    # The library may have moved on in another game, and then it says nothing of where this token came from.
    same = earlier and earlier != sheet and earlier.fields.get("level") == own.fields.get("level")
    was = earlier if same else None
    new = _with_sheet(token, sheet, was)
    most = sheet.max_hp - token.drained.get(MAX_HP, 0)
    if was and (token.conditions or token.drained or was.max_hp == sheet.max_hp):  # as a spell may have raised it
        most = token.max_hp + sheet.max_hp - was.max_hp
    most = max(1, most)
    hp = token.hp if token.hp <= 0 else max(1, token.hp + most - token.max_hp)
    new = new.but(hp=hp, max_hp=most, kind=sheet.kind, notes=_notes(token, sheet, earlier))
    if token.true_form is None:
        return new
    mind = {} if token.wholly else {"fields": new.fields, "abilities": new.abilities}
    true_form = _with_sheet(token.true_form, sheet, was)
    return token.but(hp=hp, max_hp=most, slots=new.slots, forms=new.forms, true_form=true_form, **mind)


def _with_sheet(token: Creature, sheet: Creature, was: Creature | None) -> Creature:
    changes = {key: getattr(sheet, key) for key in _FIGURES if not was or getattr(was, key) != getattr(sheet, key)}
    changes |= {key: _merged(*(getattr(each, key, {}) for each in (token, sheet, was))) for key in _TABLES}
    for key, ability in token.abilities.items():  # the GM may have given rules to what the sheet has as text
        if key in sheet.abilities and runs(sheet.abilities[key]) == "no" != runs(ability):
            changes["abilities"][key] = ability
    for key, lost in token.drained.items():
        if isinstance(value := sheet.fields.get(key), int) and not (was and was.fields.get(key) == value):
            changes["fields"][key] = value - lost
    versions = [{attack.name: attack for attack in each.attacks} if each else {} for each in (token, sheet, was)]
    attacks = _merged(*versions)
    for name in attacks:
        if all(name in each for each in versions):  # a new bonus leaves the reach that the GM gave it
            attacks[name] = attacks[name].but(**_merged(*(asdict(each[name]) for each in versions)))
    last = [attack.name for attack in token.attacks[token.last_weapon : token.last_weapon + 1]]
    place = next((place for place, name in enumerate(attacks) if name in last), 0)
    return token.but(attacks=tuple(attacks.values()), last_weapon=place, **changes)


def _merged(mine: Mapping[str, Any], now: Mapping[str, Any], was: Mapping[str, Any]) -> dict[str, Any]:
    """What the sheet has changed comes from the sheet."""
    sources = {key: mine if now.get(key) == was.get(key) else now for key in (*mine, *now)}
    return {key: source[key] for key, source in sources.items() if key in source}


def _notes(token: Creature, sheet: Creature, earlier: Creature | None) -> str:
    """The sheet's lines, and then the GM's."""
    theirs = {re.sub("[0-9]", "", line) for each in (sheet, earlier) if each for line in each.notes.split("\n")}
    own = (line for line in token.notes.split("\n") if re.sub("[0-9]", "", line) not in theirs)
    return "\n".join((sheet.notes, *own)).strip()


def changes(rules: Ruleset, old: Creature, new: Creature) -> list[str]:
    """In words, the weightiest first."""
    figures: list[tuple[str, object, object]] = [("HP", old.max_hp, new.max_hp)]
    old, new = old.true_form or old, new.true_form or new
    figures += [(label, getattr(old, key), getattr(new, key)) for key, label in _FIGURES.items()]
    figures += [(key, old.speeds.get(key), new.speeds.get(key)) for key in old.speeds | new.speeds]
    figures += [(key, old.senses.get(key), new.senses.get(key)) for key in old.senses | new.senses]
    minor = []
    for key in {**old.fields, **new.fields}:
        rule, pair = rules.fields.get(key), (old.fields.get(key), new.fields.get(key))
        if rule and not rule.group and not rule.derived:
            figures.insert(key != "level", (rule.label, *pair))
        elif pair[0] != pair[1] and not (rule and rule.derived):
            minor.append(f"{rule.label if rule else key.replace('_', ' ').capitalize()} {_shown(pair[1])}")
    found = [f"{label} {_shown(was)} → {_shown(now)}" for label, was, now in figures if was != now]
    return [*found, *_entries(old, new), *_listed("now", minor)]


def _entries(old: Creature, new: Creature) -> Iterator[str]:
    was, now = ({a.name: a for a in c.attacks} | {a.label: a for a in c.abilities.values()} for c in (old, new))
    yield from _listed("gains", (name for name in now if name not in was))
    yield from _listed("loses", (name for name in was if name not in now))
    attacks = {attack.name: f"{attack.name} (+{attack.bonus}, {attack.damage})" for attack in new.attacks}
    altered = (name for name in now if was.get(name, now[name]) != now[name])
    yield from _listed("changed:", (attacks.get(name, name).replace("+-", "-") for name in altered))


def _listed(verb: str, names: Iterable[str]) -> list[str]:
    every = list(names)
    more = f" and {len(every) - _NAMES_SHOWN} more" if len(every) > _NAMES_SHOWN else ""
    return [f"{verb} {', '.join(every[:_NAMES_SHOWN])}{more}"] if every else []


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return "/".join(map(str, value)) or "none"
    return "none" if value is None or value is False else "yes" if value is True else str(value)
