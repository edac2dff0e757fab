"""The turn structures. Each decides who acts next, and nothing outside this package asks which one is in use."""

from vtt.rules.ruleset import Ruleset
from vtt.turns.schedulers.free_order import FreeOrder
from vtt.turns.schedulers.initiative_list import InitiativeList
from vtt.turns.schedulers.phases import Phases
from vtt.turns.schedulers.scheduler import Scheduler

_BY_KEY: dict[str, Scheduler] = {"list": InitiativeList(), "phases": Phases(), "free": FreeOrder()}


def scheduler_of(rules: Ruleset) -> Scheduler:
    return _BY_KEY[rules.turns.scheduler]
