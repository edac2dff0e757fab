"""What happens in play, as records. Triggers listen for them, and `combat.wording` puts them into sentences."""

from typing import ClassVar

from vtt.model.area import Area
from vtt.model.creature import Condition
from vtt.model.record import Record
from vtt.model.story import Reach
from vtt.rules.effects import Happening


class Happened(Record, frozen=True):
    trigger: ClassVar[Happening | None] = None

    who: int


class TurnStarted(Happened, frozen=True):
    trigger = "turn_start"


class TurnEnded(Happened, frozen=True):
    trigger = "turn_end"


class RoundEnded(Happened, frozen=True):
    trigger = "round_end"


class Joined(Happened, frozen=True):
    trigger = "joined"


class Edited(Happened, frozen=True):
    """It is new, or its fields have changed."""

    trigger = "edited"


class Acted(Happened, frozen=True):
    """It has paid for an ability."""

    trigger = "action"

    label: str


class Attacked(Happened, frozen=True):
    trigger = "attack"

    label: str
    target: int | None


class Deed(Record, frozen=True):
    """An ability as an onlooker would tell of it."""

    label: str
    common: bool = False  # the label is the ruleset's, and not from a stat block
    weapon: bool = False  # a plain attack with one
    reach: Reach = ""
    types: tuple[str, ...] = ()  # of its damage
    look: str = ""
    trap: bool = False  # one that has been revealed


class Shot(Happened, frozen=True):
    """Its attack on one creature has hit or missed. A hit may yet be answered."""

    deed: Deed
    target: int
    hit: bool
    critical: bool = False
    astray: bool = False  # it was aimed at another


class Used(Happened, frozen=True):
    """An ability that makes no attack roll takes effect, or an area lands."""

    deed: Deed
    targets: tuple[int, ...] = ()
    area: Area | None = None
    begun: bool = False  # it is only announced or under way
    critical: bool = False
    astray: bool = False  # it has scattered


class Interrupted(Happened, frozen=True):
    """Its action under way has failed."""


class Foiled(Happened, frozen=True):
    """It has turned a hit aside."""

    attacker: int


class WasAttacked(Happened, frozen=True):
    trigger = "was_attacked"


class HitTarget(Happened, frozen=True):
    """Its attack has hit, and the damage is dealt."""

    trigger = "hit_target"


class WasHit(Happened, frozen=True):
    trigger = "was_hit"


class Missed(Happened, frozen=True):
    trigger = "missed"


class Tested(Happened, frozen=True):
    """It has rolled an attack, a check or a save."""

    label: str
    target: int | None
    total: int
    against: int
    degree: str
    success: bool
    critical: bool
    kind: str = "check"
    common: bool = False  # as in a `Deed`
    cause: str = ""  # the condition that calls for it


class Checked(Happened, frozen=True):
    """The roll that it has just made was one that modifiers bear on."""

    trigger = "check"


class DamageRolled(Happened, frozen=True):
    trigger = "damage_rolled"


class MoveBegun(Happened, frozen=True):
    """It has paid for a move action."""

    trigger = "move"


class Moved(Happened, frozen=True):
    """A move of its own is over."""

    trigger = "walked"

    feet: float
    cut_short: bool = False
    climbed: bool = False  # it went up or down


class Harmed(Happened, frozen=True):
    """Damage has met its defences, whatever comes of it."""

    dealt: int
    lost: int
    types: tuple[str, ...]
    source: int | None


class Pushed(Happened, frozen=True):
    """Or pulled. It has yet to move."""

    trigger = "pushed"


class Damaged(Happened, frozen=True):
    trigger = "damaged"

    amount: int
    types: tuple[str, ...]
    source: int | None
    wounds: int = 0  # lost to it; each but the last gave hit points back


class Healed(Happened, frozen=True):
    trigger = "healed"

    amount: int


class Wounded(Happened, frozen=True):
    trigger = "wounded"


class BroughtDown(Happened, frozen=True):
    """Damage has taken its last hit point, and it has yet to drop or die."""

    trigger = "brought_down"


class Shaken(Happened, frozen=True):
    trigger = "shaken"


class Rested(Happened, frozen=True):
    trigger = "rested"


class Dropped(Happened, frozen=True):
    trigger = "dropped"


class HurtWhileDown(Happened, frozen=True):
    trigger = "hurt_while_down"


class Revived(Happened, frozen=True):
    trigger = "revived"


class Died(Happened, frozen=True):
    trigger = "died"


class ConditionGained(Happened, frozen=True):
    """Or its level has changed."""

    condition: Condition  # with the level of all its causes together


class ConditionsLost(Happened, frozen=True):
    names: tuple[str, ...]
    secret: bool = False
