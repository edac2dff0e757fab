"""Lines that add, change and remove creatures."""

from typing import Any, get_args

from vtt import dice, limits
from vtt.console.parsing.verb import Verb
from vtt.console.parsing.words import Words
from vtt.engine.command import Command
from vtt.engine.creatures.naming import split_number
from vtt.engine.creatures.party import BringParty
from vtt.engine.creatures.roster import (
    MOST_HIT_POINTS,
    AddCreature,
    DuplicateCreatures,
    EditCreature,
    PlaceCreatures,
    RemoveCreatures,
    SetHidden,
    afresh,
)
from vtt.errors import BadLine
from vtt.model.creature import Creature, FieldValue, Side, Temperament
from vtt.rules.grid import SIZES
from vtt.rules.harm import DAMAGE_LISTS
from vtt.storage.bestiary import nearest_bundled, starter_named

_DISTANCES = ("speed", "reach", "darkvision")
_OTHER_SPEEDS = ("fly", "swim", "climb", "burrow")
_TEXTS = ("name", "public_name", "icon", "notes")
_STATS = ("side", "size", "hp", "max_hp", "temp_hp", "dr", "hit_dice", "elevation", "light", "temperament")


def _stat(words: Words, creature: Creature) -> dict[str, Any]:
    """The change that one name and its value ask for."""
    own = words.game.rules.fields
    name = words.one_of((*_STATS, *_DISTANCES, *_OTHER_SPEEDS, *_TEXTS, *DAMAGE_LISTS, *own))
    if name in _DISTANCES:
        return {name: words.feet()}
    if name in _OTHER_SPEEDS:
        return {"speeds": {kind: feet for kind, feet in {**creature.speeds, name: words.feet()}.items() if feet}}
    if name in _TEXTS:
        return {name: words.word("some text, in quotes if it has spaces")}
    if name in DAMAGE_LISTS:
        return {name: tuple(kind for kind in words.word("damage types").lower().split(",") if kind not in ("", "none"))}
    match name:
        case "side":
            return {name: words.one_of(get_args(Side))}
        case "temperament":
            chosen = words.one_of((*get_args(Temperament), "guessed"))
            return {name: None if chosen == "guessed" else chosen}
        case "size":
            return {name: words.one_of(SIZES), "wide": 0}
        case "hp":
            points = words.number("hit points", 0, MOST_HIT_POINTS)
            return {"hp": points, "max_hp": max(1, points, creature.max_hp if creature.id else 0)}
        case "max_hp":
            points = words.number("hit points", 1, MOST_HIT_POINTS)
            return {"max_hp": points, "hp": points if creature.hp == creature.max_hp else min(creature.hp, points)}
        case "hit_dice":
            return {name: str(dice.parse(words.word("dice")))}
        case "light":
            if words.take("none"):
                return {name: None}
            bright = words.feet()
            return {name: (bright, words.number("the outer radius of dim light", bright, limits.FEET))}
        case "temp_hp":
            return {name: words.number()}
        case "dr" | "elevation":
            return {name: words.number(least=-limits.FEET, most=limits.FEET)}
    return {"fields": {**creature.fields, name: _field_value(words, name)}}


def _field_value(words: Words, name: str) -> FieldValue:
    rule = words.game.rules.fields[name]
    if rule.type == "flag":
        return words.one_of(("yes", "no")) == "yes"
    if rule.type == "number":
        return words.number(least=-limits.FEET, most=limits.FEET)
    return words.one_of(rule.choices) if rule.choices else words.word("some text")


def _of_the_kind(words: Words, name: str) -> tuple[Creature, bytes | None]:
    """The first of that name in the game, the library or the starter creatures, or else a plain one."""
    game = words.game
    for scene in (game.scene, *game.scenes):
        for creature in scene.creatures:
            stem = split_number(creature.name)[0]
            if stem.casefold() == name.casefold():
                return afresh(creature).but(id=0, name=stem, hidden=False), None
    if words.library and (own := words.library(name)):
        return own
    return starter_named(nearest_bundled(game.rules), name) or Creature(0, name), None


def _add(words: Words) -> Command:
    count = words.number("how many", 1, 200) if words.peek().isdecimal() else 1
    name = [words.word("a name")]
    while not words.take("at"):
        name.append(words.word("at, and a square"))
    (creature, picture), at, rolled = _of_the_kind(words, " ".join(name)), words.square(), False
    while words:
        if words.take("hidden"):
            creature = creature.but(hidden=True)
        elif words.take("rolled"):
            rolled = True
        else:
            creature = creature.but(**_stat(words, creature))
    if rolled and not creature.hit_dice:
        raise BadLine(f"{creature.name} has no hit dice to roll. Give some, such as hit_dice 2d6.")
    return AddCreature(creature, at, picture, count=count, rolled=rolled)


def _set(words: Words) -> Command:
    creature = words.who()
    creature = creature.but(**_stat(words, creature))
    while words:
        creature = creature.but(**_stat(words, creature))
    return EditCreature(creature)


def _several(words: Words) -> tuple[int, ...]:
    ids = [words.who().id]
    while words and [word.lower() for word in words.left] != ["known"]:
        ids.append(words.who().id)
    return tuple(ids)


VERBS = (
    Verb(
        "add [COUNT] NAME at X,Y [hidden] [rolled] [STAT VALUE ...]",
        "Add creatures, numbered, on the nearest free squares.",
        _add,
    ),
    Verb("set WHO STAT VALUE [STAT VALUE ...]", "Change a creature: its name, side, size, hp, speed and so on.", _set),
    Verb("duplicate WHO ...", "Add an unhurt copy beside it.", lambda words: DuplicateCreatures(_several(words))),
    Verb("remove WHO ...", "Take it off the map.", lambda words: RemoveCreatures(_several(words))),
    Verb(
        "place WHO X,Y",
        "Set it down there, with no route and no cost.",
        lambda words: PlaceCreatures((words.who().id,), words.square()),
    ),
    Verb(
        "hide WHO ... [known]",
        "Keep it off the players' map. If known, it stays in their turn list.",
        lambda words: SetHidden(_several(words), True, words.take("known")),
    ),
    Verb("unhide WHO ...", "Stop hiding it.", lambda words: SetHidden(_several(words), False)),
    Verb("party X,Y", "Bring the party here from the other scenes.", lambda words: BringParty(words.square())),
)
