"""The `[turns]`, `[pools]` and `[movement]` tables of a ruleset."""

from typing import Literal

from vtt.rules.effects import EVERYONE, Count, Effects, Formula, Side
from vtt.rules.grid import Table

MOVEMENT = "movement"  # the pool of feet that have been paid for and not yet walked


class Phase(Table, frozen=True):
    name: str
    text: str = ""
    sides: tuple[Side, ...] = ()
    turns: bool = True  # it is these sides' turn, with all that starts and ends with one
    opening: bool = False  # only before the first round, and only for those who earned it
    pools: dict[str, Count] = {}  # what they have in it, in place of the usual
    skip_empty: bool = False
    one_by_one: bool = False  # `next WHO` gives one of them the floor
    declares: bool = False  # attacks are announced and wait
    interrupts: bool = False  # only actions that name this phase
    allows: tuple[str, ...] = ()  # and those for which these facts hold
    resolves: bool = False  # announced attacks land as it begins
    ends_round: bool = False  # end-of-round effects happen as it begins


class TurnRules(Table, frozen=True):
    scheduler: Literal["list", "phases", "free"] = "list"
    roll: Formula = "1d20"  # empty where nothing is rolled
    roll_name: str = "Initiative"
    roll_sides: tuple[Side, ...] = EVERYONE
    tie: Formula = "0"
    ties_to: Side = "party"
    opening_target: Formula = ""  # reaching it earns the opening phase; without it, surprising the foes does
    surprised: str = ""  # the condition of those taken by surprise
    phases: tuple[Phase, ...] = ()
    answering_side: Side | None = None  # may act after anyone else has acted or passed
    mounts_share_turn: bool = False
    rounds_a_minute: Count = 10
    busy: str = ""  # the condition of one whose action runs on
    concentration: str = ""  # the condition that keeps up an ability which needs it
    refunds_slot: bool = False  # for an ability that is disrupted

    @property
    def order_repeats(self) -> bool:
        """Each round has the same turns in the same order, so a duration can run to the same point of a later one."""
        return self.scheduler == "list"

    def phase(self, place: int) -> Phase | None:
        return self.phases[place] if self.scheduler == "phases" and 0 <= place < len(self.phases) else None


class PoolRule(Table, frozen=True):
    label: str
    amount: Formula = "1"
    refill: Literal["turn", "round"] = "turn"
    sides: tuple[Side, ...] = EVERYONE
    shared: bool = False  # one pool for all of those sides, to which each creature adds its amount
    carries: bool = False  # what is left is added to the refill
    kept: bool = False  # what is left stays after the turn, for reactions
    starts_full: bool = False  # before a first turn
    runs_on: bool = False  # an action that costs more than is left goes on into the next turn
    pays_for: str = ""  # stands in for that pool: for those who lack it, or else on another's turn


class MovementRules(Table, frozen=True):
    label: str = "Move"
    cost: dict[str, Count] = {}  # of each move action
    feet: Formula = "speed"
    lasts: Literal["turn", "action", "move"] = "turn"  # how long the feet that weren't walked are kept
    step: Count = 0  # feet that come with every action
    drag_cost: Count = 1  # dragging another multiplies the cost of each step by this
    drag_free: tuple[str, ...] = ()  # unless these facts hold, with the one dragged as the target
    swim_speed: bool = False  # a step into water goes by the swim speed
    costs_add: bool = False  # crawling, swimming and climbing each cost more on top of difficult ground
    climb_cost: Count = 1  # multiplies the cost of flying upwards
    least_speed: Count = 0  # penalties in feet stop here
    swimmers: str = ""  # a flag field that is as good as a swim speed
    fall_damage: Formula = ""
    fall_type: str = ""
    fall_each: Count = 10  # feet for each time that damage
    safe_fall: Count = 0  # feet that do no harm
    falls_if: tuple[str, ...] = ()  # asked of one in the air whenever its conditions change
    on_fall: Effects = ()  # for one whom a fall has hurt
