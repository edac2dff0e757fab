"""The words in which a ruleset says what happens. Each kind of effect is named after the key that a file gives it."""

from typing import Annotated, Literal

from msgspec import Meta

from vtt.rules.grid import Table

Side = Literal["party", "foe", "npc"]
EVERYONE: tuple[Side, ...] = ("party", "foe", "npc")

Count = Annotated[int, Meta(ge=0, le=10_000)]
Number = Annotated[int, Meta(ge=-10_000, le=10_000)]
Share = Annotated[float, Meta(ge=0, le=100)]
Formula = Annotated[str, Meta(max_length=200)]  # dice notation, which may name fields

# What can happen to a creature. Conditions, abilities and the ruleset itself listen for these.
Happening = Literal[
    "turn_start",
    "turn_end",
    "round_end",
    "joined",
    "edited",
    "action",
    "attack",
    "hit_target",
    "missed",
    "was_attacked",
    "was_hit",
    "check",
    "damage_rolled",
    "move",
    "walked",
    "pushed",
    "damaged",
    "healed",
    "wounded",
    "brought_down",
    "dropped",
    "hurt_while_down",
    "revived",
    "died",
    "shaken",
    "rested",
]
Duration = Literal["turn", "own_next_start", "own_next_end", "next_start", "next_end", "round", "full_round", "revived"]
Watch = Literal["reach", "sight"]
GearChange = Literal["held", "stowed", "dropped", "broken", "destroyed", "mended", "unloaded", "loaded"]
Mechanism = Literal[
    "kill",
    "drop",
    "push",
    "pull",
    "teleport",
    "flee",
    "approach",
    "rise",
    "leap",
    "assist",
    "hasten",
    "reorder",
    "revive",
    "end",
    "shake",
    "rest",
    "dispel",
    "disrupt",
    "stagger",
    "fall",
    "land",
    "sink",
    "halt",
    "mount",
    "hold",
    "release",
    "delay",
    "end_turn",
    "catch",
    "draw_attacks",
    "hide",
    "sneak",
    "reveal",
    "notice",
    "linger",
    "move_area",
    "opportunity",
    "interrupt",
    "usage_die",
    "clear_conditions",
    "deplete",
    "restore",
    "recover",
    "dismiss",
    "vanish",
    "revert",
]


class Effect(Table, frozen=True, kw_only=True, tag_field="effect", tag=str.lower):
    """Formulas are worked out for whoever acts, or holds the condition."""

    to: Literal["self", "target", "source", "rider", "adjacent", "nearest"] = "self"
    when: tuple[str, ...] = ()
    of_subject: bool = False  # its formulas are worked out for the one whom it affects


class Lasting(Effect, frozen=True, kw_only=True):
    until: Duration | None = None
    rounds: Formula = ""


class Together(Effect, frozen=True):
    """`when` is asked once, before the first of them."""

    together: "Effects"


class Add(Lasting, frozen=True):
    add: str  # a condition
    level: Formula = ""
    at_least: Count = 0  # the level; a level of 0 or less adds nothing
    dc: Formula = ""
    amount: Formula = ""  # worked out now, for the condition's own formulas to name
    watch: Watch | None = None  # an enemy's move pauses as it comes into the bearer's reach or sight
    only: bool = False  # it counts only for the action that is named
    weapon: str = ""  # its modifiers count for one weapon: "any", or one of these names, parted by |
    from_threats: bool = False  # once from each enemy that could strike the bearer as it leaves


class Lower(Effect, frozen=True):
    lower: str
    level: Formula = "1"


class Remove(Effect, frozen=True):
    remove: tuple[str, ...]


class Damage(Effect, frozen=True):
    damage: Formula
    dice_times: Formula = "1"
    type: str = ""
    direct: bool = False  # ignores damage reduction


class Heal(Effect, frozen=True):
    heal: Formula
    at_least: Count = 0
    dice_times: Formula = "1"


class Temp(Lasting, frozen=True):
    temp: Formula  # temporary hit points; 0 takes them away


class Gain(Effect, frozen=True):
    gain: dict[str, Formula]  # by pool


class Change(Effect, frozen=True):
    change: dict[str, Formula]  # added to fields, or to `max_hp`


class Drain(Effect, frozen=True):
    drain: str  # a field, or `max_hp`, which stays lower until it is recovered
    level: Formula = "1"
    with_hp: bool = False  # it loses as many hit points, which is not damage
    spares: bool = False  # it leaves at least 1 hit point


class Save(Effect, frozen=True):
    save: str  # one of the ruleset's
    dc: Formula = "dc"
    at_least: Count = 0  # the DC
    at_most: Count = 0
    tags: tuple[str, ...] = ()  # for modifiers to ask about
    outcomes: "dict[str, Effects]" = {}  # by degree, or by "success" and "failure"


class Allow(Effect, frozen=True):
    allow: tuple[str, ...]  # each may be used once in this turn at no cost: a name, or several parted by |


class Perform(Effect, frozen=True):
    perform: str  # an action, at no cost


class Note(Effect, frozen=True):
    note: str  # for the log; {who} and {target} stand for the names
    roll: Formula = ""  # shown after the note; picks from `table` if there is one
    table: tuple[str, ...] = ()
    secret: bool = False
    injury: bool = False  # the row stays on the creature


class Gear(Effect, frozen=True):
    gear: GearChange
    items: tuple[str, ...] = ("weapon",)  # the first of these that it can change: "weapon", "ability" or a field
    every: bool = False  # all of them


class Light(Effect, frozen=True):
    light: tuple[Count, Count]  # outer radii of bright and dim light; 0 and 0 put it out


class Summon(Lasting, frozen=True):
    summon: str  # one of the forms in the stat block; any other name is a creature with no figures
    conditions: tuple[str, ...] = ()
    sets: dict[str, Formula] = {}  # its fields, or `max_hp`
    follows: bool = False  # its turn comes straight after its summoner's


class Shift(Lasting, frozen=True):
    shift: str  # one of the forms in the stat block
    whole: bool = False  # it takes the form's fields and abilities too
    keeps: tuple[str, ...] = ()  # but for these fields of its own, and its "abilities"


class Do(Effect, frozen=True):
    do: Mechanism
    level: Formula = ""
    of: str = ""  # the condition that `usage_die` rolls, or the trigger that `opportunity` offers
    type: str = ""
    feet: Formula = ""
    roll: Formula = ""
    finds: tuple[str, ...] = ()  # facts about the hider that a search needs


AnyEffect = (
    Together
    | Add
    | Lower
    | Remove
    | Damage
    | Heal
    | Temp
    | Gain
    | Change
    | Drain
    | Save
    | Allow
    | Perform
    | Note
    | Gear
    | Light
    | Summon
    | Shift
    | Do
)
Effects = tuple[AnyEffect, ...]
