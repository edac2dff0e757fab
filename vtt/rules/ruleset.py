"""A whole ruleset."""

from vtt.rules.abilities import Ability, Ban
from vtt.rules.conditions import ConditionRule
from vtt.rules.effects import Effects, Happening, Number
from vtt.rules.grid import GridRules, Table
from vtt.rules.harm import DamageRules, DyingRules, FieldRule
from vtt.rules.modifiers import Modifier
from vtt.rules.rolls import AttackRules, Degree, SaveRule
from vtt.rules.traps import TrapRules
from vtt.rules.turns import MovementRules, PoolRule, TurnRules

_PASS_OR_FAIL = (Degree("success", margin=0, success=True), Degree("failure"))


class Ruleset(Table, frozen=True):
    name: str
    title: str = ""
    credit: str = ""
    grid: GridRules = GridRules()
    numbers: dict[str, Number] = {}  # of the whole game, such as the floor that the party is on
    fields: dict[str, FieldRule] = {}
    turns: TurnRules = TurnRules()
    pools: dict[str, PoolRule] = {}
    movement: MovementRules = MovementRules()
    attack: AttackRules = AttackRules()
    degrees: dict[str, tuple[Degree, ...]] = {}
    modifiers: dict[str, Modifier] = {}
    saves: dict[str, SaveRule] = {}
    actions: dict[str, Ability] = {}  # everyone's
    kinds: dict[str, Ability] = {}  # what a creature's own abilities are like, such as a spell
    bans: dict[str, Ban] = {}
    on: dict[Happening, Effects] = {}  # for whomever it happens to
    damage: DamageRules = DamageRules()
    dying: DyingRules = DyingRules()
    conditions: dict[str, ConditionRule] = {}
    traps: TrapRules = TrapRules()
    rests: dict[str, str] = {}  # the action that `rest short` and `rest long` stand for
    tier_name: str = "tier"
    based_on: str = ""  # the bundled ruleset whose later corrections reach a game saved with this one

    def scale(self, name: str) -> tuple[Degree, ...]:
        """The degrees of that name; failing that those of checks, or plain success and failure."""
        return self.degrees.get(name) or (name != "flat" and self.degrees.get("check")) or _PASS_OR_FAIL
