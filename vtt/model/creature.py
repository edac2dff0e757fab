"""A creature: its stat block, and its token on the map. Distances are in feet."""

from typing import Literal

from vtt.geometry.squares import Point, Square, block, centre
from vtt.model.area import Shape
from vtt.model.record import Record
from vtt.rules.abilities import Ability
from vtt.rules.conditions import Sense
from vtt.rules.effects import Side as Side
from vtt.rules.effects import Watch
from vtt.rules.grid import SPANS, Size

Temperament = Literal["brute", "skirmisher", "archer", "guardian", "coward"]
FieldValue = bool | int | str


class Until(Record, frozen=True):
    """The `count`th time from now that a turn of `who` starts or ends, or that a round ends."""

    moment: Literal["turn_start", "turn_end", "round_end"]
    who: int | None = None
    count: int = 1
    point: bool = False  # that turn only marks a point of the round, which stays if its owner is moved


class Condition(Record, frozen=True):
    """One cause of a condition. A creature has the condition while any lasts."""

    name: str  # lower case
    level: int = 0
    source: int | None = None
    until: Until | None = None
    note: str = ""  # such as the trigger of a readied action
    dc: int = 0  # of a save against it
    maker: int | None = None  # whose own ability keeps it up
    by: str = ""  # that ability, or `BY_RULE`
    while_down: bool = False  # it ends when the bearer is revived
    watch: Watch | None = None
    only: str = ""  # the one action that it counts for
    weapon: str = ""  # the one weapon that its modifiers count for
    reach: int = 0  # feet over which a hold is kept, if not its source's longest reach
    origin: Ability | None = None  # the ability that gave it, as far as its rules still matter
    tier: int = 0  # at which that was used
    amount: str = ""  # dice that its formulas may name
    area: int | None = None  # it lasts while the bearer is in the area with this id


ANY_ACTION = "any"
BY_RULE = "when"  # the condition's own `when` holds


class Gear(Record, frozen=True):
    """The state of a weapon, a shield or a prepared ability. One that has no record is in hand and works."""

    place: Literal["held", "stowed", "dropped"] = "held"
    broken: bool = False
    destroyed: bool = False  # broken past repair
    unloaded: bool = False
    at: Square | None = None  # where it was dropped
    scene: int = 0  # and in which scene, while its owner is in another

    @property
    def in_hand(self) -> bool:
        return self.place == "held" and not self.broken


class Attack(Record, frozen=True):
    """A weapon's figures. With the action that it is used for, they make an `Ability`."""

    name: str
    bonus: str = "0"  # added to the attack roll, in dice notation
    damage: str = "1d6"
    damage_type: str = ""  # several, parted by commas, share the damage evenly
    reach: int | None = None  # melee; None is the creature's own
    range: int = 0  # above 0 for a ranged attack
    long_range: int = 0
    tags: tuple[str, ...] = ()  # of the ruleset's `attack.tags`, such as "light"
    cost: int | None = None  # in the pool that attacks are paid from; None is the usual price
    requires: int = 0  # the least that its wielder needs in the ruleset's `attack.requirement` field
    shape: Shape | None = None  # with `feet`, makes it an area attack
    feet: int = 0
    splash: int = 0
    save: str = ""  # one of the ruleset's saves, made against `dc` in place of an attack roll
    dc: int = 10
    half: bool = True  # a save halves the damage; otherwise it cancels it
    inflicts: str = ""  # a condition for whoever is hit or fails the save
    melee_too: bool = False  # it has a range, but is a melee attack on those within its reach
    rider: Ability | None = None  # its damage, modifiers, effects, conditions and requirements go with the attack


class TurnSoFar(Record, frozen=True):
    attacks: int = 0
    flurry: int = 0  # those of them made with the plain attack action
    acted: bool = False
    moved: bool = False
    stride: int | None = None  # feet gone in the move action that is still open
    pace: int = 0  # the feet that a move action gave when the last was paid for
    moves: int = 0  # how many have been paid for, while it has a `pace`
    halted: bool = False  # the move under way is to go no further
    disrupted: str = ""  # the action under way comes to nothing if it has this tag, or if this is `ANY_ACTION`
    run: tuple[Square, ...] = ()  # the last squares that it has gone through since it attacked


class Creature(Record, frozen=True):
    id: int  # unique in the game; 0 in a library
    name: str
    at: Square = (0, 0)
    side: Side = "foe"
    size: Size = "medium"
    wide: int = 0  # squares a side, where that is more than its size gives
    elevation: int = 0  # above the ground under it
    key: str = ""  # its letter in a sketch
    kind: str = ""  # the library entry that it came from

    speed: int | None = None  # None is the ruleset's default
    speeds: dict[str, int] = {}  # fly, swim, climb, burrow, crawl
    reach: int | None = None
    hp: int = 10
    max_hp: int = 10
    hit_dice: str = ""
    temp_hp: int = 0
    dr: int = 0
    resist: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    absorb: tuple[str, ...] = ()
    attacks: tuple[Attack, ...] = ()
    abilities: dict[str, Ability] = {}  # its own spells and powers, by key
    forms: "dict[str, Creature]" = {}  # what those summon, or turn it into
    slots: tuple[int, ...] = ()  # for spells, from the first tier up
    senses: dict[Sense, int] = {}  # in feet; darkvision has a field of its own
    fields: dict[str, FieldValue] = {}  # of every ruleset that it has played under, such as `ac` and `dex`

    conditions: tuple[Condition, ...] = ()
    gear: dict[str, Gear] = {}  # by `gear.weapon_keys`, or the key of a field or an ability
    last_weapon: int = 0  # the place of the one that it last attacked with
    spent: dict[str, int] = {}  # uses of its abilities
    drained: dict[str, int] = {}  # what damage has taken from its fields
    injuries: tuple[str, ...] = ()
    pools: dict[str, int] = {}
    diagonals: int = 0  # diagonal steps taken this turn
    squeezing: bool = False
    afloat: bool = False  # it goes by its swim speed
    carried_by: int | None = None  # the mount or grappler whose space it shares
    so_far: TurnSoFar = TurnSoFar()
    summoner: int | None = None  # it acts when this creature commands it
    detection: dict[int, Literal["unobserved", "undetected"]] = {}  # by observer; any other observes it
    true_form: "Creature | None" = None  # what it turns back into
    wholly: bool = False  # its fields and abilities are those of its shape

    hidden: bool = False  # kept off the players' map
    temperament: Temperament | None = None  # how it fights on suggestions; by default, as its stat block hints
    known: bool = False  # the party knows of it, so it keeps its place in their turn list even while unseen
    seen_down: bool = False  # as the party last saw it in this fight
    public_name: str = ""  # what the players are told, if not the true name
    public_number: int = 0  # given in the order that the party met them, so that a gap gives nothing away
    light: tuple[int, int] | None = None  # outer radii of bright and dim light
    glow: tuple[int, int] | None = None  # the same, from its conditions
    light_colour: str = ""
    darkvision: int = 0

    icon: str = ""  # a qtawesome name
    picture: str = ""  # a key of `Game.pictures`
    notes: str = ""

    @property
    def span(self) -> int:
        """Squares a side. Squeezing takes off one."""
        full = SPANS[self.size]
        return max(1, max(self.wide, full) - self.squeezing) if self.wide or self.squeezing else full

    @property
    def squares(self) -> tuple[Square, ...]:
        return block(self.at, self.span)

    @property
    def centre(self) -> Point:
        return centre(self.at, self.span)

    @property
    def shine(self) -> tuple[int, int] | None:
        """The light that it carries and the light that it sheds, together."""
        if self.light and self.glow:
            return max(self.light[0], self.glow[0]), max(self.light[1], self.glow[1])
        return self.light or self.glow

    def has(self, condition: str) -> bool:
        return any(held.name == condition for held in self.conditions)

    def opposes(self, other: "Creature") -> bool:
        """Foes are against everyone else; NPCs side with the party."""
        return (self.side == "foe") != (other.side == "foe")
