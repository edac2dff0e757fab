"""Drawing, dropping, breaking and loading things."""

from collections.abc import Iterator

from vtt.combat.play import Play
from vtt.geometry.squares import square_label
from vtt.model.abilities import ability_key
from vtt.model.creature import Creature, Gear
from vtt.model.gear import IN_HAND, NAMELESS, is_item, is_melee, weapon_keys, weapons_of
from vtt.model.stats import NOBODY, field_value, guarding_weapon
from vtt.resolution.effects.context import Doing
from vtt.rules import effects
from vtt.rules.effects import GearChange
from vtt.rules.ruleset import Ruleset
from vtt.tactics.distance import apart

_WORDS: dict[GearChange, str] = {
    "held": "is in hand",
    "stowed": "is put away",
    "dropped": "falls to the ground",
    "broken": "breaks",
    "destroyed": "is destroyed",
    "mended": "is mended",
    "unloaded": "needs reloading",
    "loaded": "is loaded",
}


def items_of(rules: Ruleset, creature: Creature) -> dict[str, str]:
    """The name of everything that it has and that can have a state, by its key in `Creature.gear`."""
    weapons = {key: a.name for key, a in zip(weapon_keys(creature), creature.attacks, strict=True) if is_item(a)}
    bare = creature.but(gear={})
    worn = {key: key for key, rule in rules.fields.items() if rule.gear and field_value(rules, bare, key)}
    own = {key: ability.label for key, ability in creature.abilities.items()}
    nameless = not creature.attacks and is_item(weapons_of(rules, creature)[0])
    return weapons | worn | own | ({NAMELESS: "weapon"} if nameless else {})


def changed(creature: Creature, state: Gear, change: GearChange) -> Gear:
    if change in ("held", "stowed", "dropped"):
        return state.but(place=change, at=creature.at if change == "dropped" else None, scene=0)
    if change in ("broken", "destroyed", "mended"):
        return state.but(broken=change != "mended", destroyed=change == "destroyed")
    return state.but(unloaded=change != "loaded")


def set_gear(play: Play, who: int, key: str, change: GearChange) -> None:
    creature = play.creature(who)
    state = changed(creature, creature.gear.get(key, IN_HAND), change)
    play.change(who, gear={name: gear for name, gear in {**creature.gear, key: state}.items() if gear != IN_HAND})
    where = f" at {square_label(creature.at)}" if change == "dropped" else ""
    play.say(f"{creature.name}'s {items_of(play.rules, creature).get(key, key)} {_WORDS[change]}{where}.")


def change_gear(doing: Doing, effect: effects.Gear) -> None:
    """The item that the GM has named, or else the first that it can be done to."""
    play, subject, text = doing.play, doing.subject, ability_key(doing.use.text)
    items = items_of(play.rules, subject)
    keys = [key for kind in effect.items for key in _of_kind(doing, kind) if key in items]
    if text and not effect.every:
        called = [key for key, name in items.items() if _is_called(key, name, text)]
        keys = [key for key in called if ability_key(key) == text] or called or (keys if text in effect.items else [])
        if not keys:  # something that the stat block doesn't list, and so has no state
            play.say(f"{subject.name}'s {doing.use.text} {_WORDS[effect.gear]}.")
            return
    fitting = [key for key in keys if _applies(subject, key, effect.gear)]
    if effect.gear == "mended" and doing.situation.ability:  # only the GM's own say undoes destruction
        fitting = [key for key in fitting if not subject.gear[key].destroyed]
    near = [key for key in fitting if effect.gear != "held" or effect.every or _is_within_reach(subject, key)]
    if fitting and not near:
        play.draft.against_rules(f"{subject.name}'s {items[fitting[0]]} lies out of reach.")
    if not fitting and doing.situation.ability and not (effect.every or doing.situation.ability.trigger):
        play.say(f"{subject.name} has nothing that can be {'drawn' if effect.gear == 'held' else effect.gear}.")
    for key in fitting if effect.every else (near or fitting)[:1]:
        set_gear(play, subject.id, key, effect.gear)


def _is_called(key: str, name: str, text: str) -> bool:
    """By any part of its name, so that "the sword" finds a Short Sword, and "bow" a Longbow."""
    wanted = text.removeprefix("the_").removeprefix("a_")
    return any(wanted in known or wanted.endswith(f"_{known}") for known in map(ability_key, (key, name)))


def _of_kind(doing: Doing, kind: str) -> Iterator[str]:
    """An ability that has put a condition on one of the subject's weapons means that one."""
    subject, use = doing.subject, doing.use
    behind = use.cause.by if use.cause else use.action
    if kind == "ability":
        yield from subject.abilities
    elif kind != "weapon":
        yield kind
    elif not subject.attacks:
        yield NAMELESS
    elif marked := {c.weapon for c in subject.conditions if c.weapon and c.by == behind}:
        yield from (key for key, a in zip(weapon_keys(subject), subject.attacks, strict=True) if a.name in marked)
    else:
        # The one being used, or else the one last used.
        first: int | None = use.weapon if use.who == subject.id and use.weapon is not None else subject.last_weapon
        if doing.situation.ability and doing.situation.ability.trigger == "hit":
            first = guarding_weapon(doing.play.rules, subject)
        keys = weapon_keys(subject)
        yield from (keys[place] for place in sorted(range(len(keys)), key=lambda place: place != first))


def _applies(creature: Creature, key: str, change: GearChange) -> bool:
    state = creature.gear.get(key, IN_HAND)
    if change in ("stowed", "dropped", "broken", "destroyed"):
        return state.in_hand
    if (
        change == "unloaded"
        and key in weapon_keys(creature)
        and is_melee(creature.attacks[weapon_keys(creature).index(key)])
    ):
        return False
    return changed(creature, state, change) != state


def _is_within_reach(creature: Creature, key: str) -> bool:
    gear = creature.gear[key]
    return gear.at is None or (not gear.scene and apart(creature, NOBODY.but(at=gear.at)) <= 1)
