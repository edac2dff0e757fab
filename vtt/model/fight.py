"""A fight in progress, and what lingers on the map."""

from typing import Literal

from vtt.geometry.squares import Square
from vtt.model.area import Area
from vtt.model.creature import Until
from vtt.model.record import Record
from vtt.model.tasks import Use
from vtt.rules.abilities import Ability, Zone
from vtt.rules.effects import EVERYONE, Side

_PLAIN_ZONE = Zone(on=("enter", "turn_start"))
_NO_ZONE = Zone()

TrapState = Literal["armed", "spent", "disarmed"]


class Trap(Record, frozen=True):
    """What makes an area a trap or, if it has no ability, a trigger."""

    text: str = ""  # for the GM, when it goes off
    notice: int = 0  # the DC; with 0 there is nothing to see
    disarm: int = 0  # the DC; with 0 there is no roll
    skill: str = ""  # the field that disarms it, if not the ruleset's
    resets: bool = False
    floor: bool = True  # whoever is off the ground passes it
    sides: tuple[Side, ...] = EVERYONE  # who sets it off
    state: TrapState = "armed"
    seen_by: tuple[int, ...] = ()  # the heroes of whom the GM has been told


class PlacedArea(Record, frozen=True):
    """An area that stays on the map. One from a caster follows it, as an aura."""

    id: int
    area: Area
    name: str = ""
    hidden: bool = False
    ability: Ability | None = None  # met on entering it and on starting a turn in it
    owner: int | None = None  # who pays to move it
    until: Until | None = None
    struck: tuple[int, ...] = ()  # who has met it in this turn
    by: str = ""  # the ability of its owner that keeps it up
    tier: int = 0  # at which that was used
    variant: str = ""
    squares: tuple[Square, ...] = ()  # of one that changes the ground or blocks sight
    trap: Trap | None = None  # then its area is painted, and its ability waits to be set off

    @property
    def zone(self) -> Zone:
        if self.trap:
            return _NO_ZONE
        return (self.ability and self.ability.stays) or _PLAIN_ZONE


class Slot(Record, frozen=True):
    id: int  # the creature's
    initiative: int | None = None
    group: int = 0  # creatures with the same number above 0 share a turn
    after: int | None = None  # it has put off its turn until this creature has had one
    tie: int | None = None  # what settles a tie, where that depends on the action rolled for


class Underway(Record, frozen=True):
    """An action that takes effect later: after so many turns of anyone's, points of its pool, or rounds."""

    use: Use
    unit: Literal["turns", "points", "rounds"]
    left: int


class Absent(Record, frozen=True):
    """What one who left in this round comes back with."""

    pools: dict[str, int]
    had_turn: bool


class Hurt(Record, frozen=True):
    amount: int
    type: str = ""
    source: int | None = None


class ThisTurn(Record, frozen=True):
    """What a creature has done and suffered in the turn under way, whoever's that is."""

    used: tuple[str, ...] = ()  # names of what may be used once a turn
    allowed: tuple[str, ...] = ()  # what it may still use at no cost
    routine: tuple[str, ...] = ()  # what it has used of a multiattack
    hurt: tuple[Hurt, ...] = ()


class Fight(Record, frozen=True):
    round: int = 1
    order: tuple[Slot, ...] = ()
    phase: int = 0  # its place among the ruleset's phases
    acting: tuple[int, ...] = ()  # whose turn has started and not ended
    done: tuple[int, ...] = ()  # whose turn is over for this round, or for this phase
    begun: tuple[int, ...] = ()  # whose turn started and was then put off
    picked: int | None = None  # the one of those acting whom the GM has named
    early: tuple[int, ...] = ()  # who acts in the phase before the first round
    opening_given: bool = False  # someone has acted or passed, so the side that answers actions may act
    shared: dict[str, int] = {}  # pools of a whole side
    declared: tuple[Use, ...] = ()
    underway: tuple[Underway, ...] = ()
    unspent: dict[int, dict[str, int]] = {}  # the pools of each of the party as its last turn ended
    absent: dict[int, Absent] = {}
    this_turn: dict[int, ThisTurn] = {}
    left_out: tuple[int, ...] = ()  # who the GM has said takes no part, although the party sees them
    floors: tuple[int, ...] = ()  # every scene that it has spread to, once that is more than one

    @property
    def place(self) -> tuple[object, ...]:
        """Differs from one turn to the next."""
        return self.round, self.phase, self.acting, self.done, self.picked

    def so_far(self, id: int) -> ThisTurn:
        return self.this_turn.get(id, _NOTHING_YET)


_NOTHING_YET = ThisTurn()


class TableRolls(Record, frozen=True):
    """How this table rolls its dice."""

    players_roll: bool = False  # the party's rolls are typed in
    gm_rolls: bool = False  # and so are everyone else's
    open_rolls: bool = False  # the players' screen shows the GM's rolls too
    foes_defend: bool = True  # False saves the GM a question on every hit on a monster
