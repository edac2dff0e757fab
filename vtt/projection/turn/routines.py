"""The attacks that one action buys, and which of them are still to come."""

from collections import Counter
from collections.abc import Sequence

from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.stats import number
from vtt.turns.order import on_turn
from vtt.turns.routines import options
from vtt.view.sheet import Entry, Section

Routine = tuple[str, ...]


def routine_sections(game: Game, creature: Creature) -> list[Section]:
    fight = game.scene.fight
    acting = fight is not None and creature.id in on_turn(game)
    used, found = fight.so_far(creature.id).routine if fight and acting else (), []
    for key, ability in creature.abilities.items():
        if ability.multiattack:
            rests = [rest for routine in ability.multiattack for rest in _after(used, routine) if rest] if used else []
            title = "Still to come" if rests else ability.label
            entry = Entry(_choices(rests or ability.multiattack), creature.id, key, partly=bool(ability.manual))
            found.append(Section("words", title, (entry,), urgent=bool(rests)))
    each = 0 if found else number(game.rules, creature, game.rules.attack.per_action)
    if each > 1:
        left = -creature.so_far.flurry % each if acting else 0
        text = f"{left} of {each} still to come" if left else f"{each} for the price of one"
        found.append(Section("words", "Attacks", (Entry(text),), urgent=bool(left)))
    return found


def _after(used: Sequence[str], slots: Routine) -> list[Routine]:
    """What is left of a routine, with the narrowest slots taken first. Nothing if these don't fit it."""
    if not used:
        return [slots]
    for slot in sorted(dict.fromkeys(slots), key=lambda slot: slot.count("|")):
        place = slots.index(slot)
        if used[0] in options(slot) and (rest := _after(used[1:], slots[:place] + slots[place + 1 :])):
            return rest
    return []


def _choices(routines: Sequence[Routine]) -> str:
    def words(routine: Routine) -> str:
        counts = Counter(slot.replace("|", "/") for slot in routine)
        return " + ".join(name if count == 1 else f"{count} × {name}" for name, count in counts.items())

    return "; or ".join(dict.fromkeys(map(words, routines)))
