"""What many runs of a fight add up to."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import median_low

from vtt.advice.choices import is_passive
from vtt.geometry.squares import Square
from vtt.model.abilities import abilities_of, runs
from vtt.model.creature import Creature, Side
from vtt.model.game import Game
from vtt.model.record import Record
from vtt.rehearsal.run import Outcome
from vtt.tactician.repertoire import is_considered

_Z = 1.96  # 95 in 100


class Fate(Record, frozen=True):
    id: int
    name: str
    side: Side
    dropped: int  # in so many runs
    died: int
    dealt: float  # damage, in a run on average


class Report(Record, frozen=True):
    runs: int
    party_wins: int
    foes_win: int
    rounds: dict[int, int]  # how many runs took so many
    fates: tuple[Fate, ...]
    falls: dict[Square, int]  # where the party's members dropped
    typical: int  # the seed of a run with the usual result and the median losses
    worst: int  # and of the one that went worst for the party
    left_out: tuple[str, ...]

    @property
    def undecided(self) -> int:
        return self.runs - self.party_wins - self.foes_win

    @property
    def median_rounds(self) -> int:
        return median_low(Counter(self.rounds).elements())

    @property
    def chance(self) -> tuple[float, float]:
        """The least and the most that the party's true chance is likely to be, by Wilson's interval."""
        share, pull = self.party_wins / self.runs, _Z**2 / self.runs
        spread = _Z * math.sqrt(share * (1 - share) / self.runs + pull / (4 * self.runs))
        return max(0, (share + pull / 2 - spread) / (1 + pull)), min(1, (share + pull / 2 + spread) / (1 + pull))


def report(game: Game, outcomes: Sequence[Outcome]) -> Report:
    """Of at least one outcome."""
    heroes = {creature.id for creature in game.scene.creatures if creature.side == "party"}

    def losses(outcome: Outcome) -> tuple[bool, int, int, int]:
        lost = len(heroes.intersection(outcome.died)), len(heroes.intersection(outcome.dropped))
        return outcome.winner != "party", *lost, outcome.seed

    ranked, winners = sorted(outcomes, key=losses), Counter(outcome.winner for outcome in outcomes)
    return Report(
        len(outcomes),
        winners["party"],
        winners["foes"],
        dict(sorted(Counter(outcome.rounds for outcome in outcomes).items())),
        tuple(_fate(creature, outcomes) for creature in game.scene.creatures),
        dict(Counter(at for outcome in outcomes for id, at in outcome.dropped.items() if id in heroes)),
        ranked[(len(ranked) - 1) // 2].seed,
        ranked[-1].seed,
        left_out(game),
    )


def _fate(creature: Creature, outcomes: Sequence[Outcome]) -> Fate:
    id = creature.id
    dropped, died = sum(id in each.dropped for each in outcomes), sum(id in each.died for each in outcomes)
    dealt = sum(each.dealt.get(id, 0) for each in outcomes) / len(outcomes)
    return Fate(id, creature.name, creature.side, dropped, died, dealt)


def left_out(game: Game) -> tuple[str, ...]:
    """The creatures' own abilities that the rules don't play, or that these tactics never choose."""
    names = set()
    for creature in game.scene.creatures:
        for key, own in creature.abilities.items():
            ability = abilities_of(game.rules, creature)[key]
            chosen = is_passive(ability) or ability.trigger is not None or is_considered(ability)
            if runs(own) == "no" or not chosen:
                names.add(ability.label)
    return tuple(sorted(names))
