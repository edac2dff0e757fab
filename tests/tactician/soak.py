"""Random fights on suggestions. The long run is `python -m tests.tactician.soak [FIGHTS A RULESET] [SEED]`."""

import random
import sys
import traceback
from collections import Counter
from unittest.mock import patch

from tests.strategies import random_game
from vtt.errors import VttError
from vtt.model.abilities import hazard
from vtt.model.area import Area
from vtt.model.fight import PlacedArea
from vtt.rehearsal.run import MOST_ROUNDS, Run, staged
from vtt.rulesets.loading import bundled_names
from vtt.storage import bestiary
from vtt.storage.validation import validate
from vtt.tactician import turns
from vtt.tactician.supposing import as_known
from vtt.tactics.movement.space import free_square_near

STRETCHES = 10


def random_fight(rules, seed):
    """Bundled creatures, of any size and on either side, on rough ground with walls, ledges and fire."""
    dice, empty = random.Random(seed), random_game(seed, rules, side=(8, 12), creatures=(2, 4), heights=seed % 3 == 0)
    places, starters = empty.scene.creatures, bestiary.starters(rules)
    game = empty.with_scene(empty.scene.but(creatures=(), ambient=dice.choice(("bright", "bright", "dim"))))
    for place in places:
        creature = starters[dice.choice(sorted(starters))]
        creature = creature.but(id=place.id, name=f"{creature.name} {place.id}", side=place.side)
        if at := free_square_near(game, creature, place.at):
            game = game.with_creature(creature.but(at=at))
    if seed % 4 == 0:
        middle = dice.randrange(game.scene.columns) + 0.5, dice.randrange(game.scene.rows) + 0.5
        fire = PlacedArea(1, Area("blast", dice.choice((5, 10)), middle), "Fire", ability=hazard("1d6", "fire"))
        game = game.with_scene(game.scene.but(areas=(fire,)))
    return staged(game)


class Checked(turns.PlayTurn, frozen=True):
    """Where nothing is hidden from it, the rules must take its first choice at every step."""

    def run(self, draft):
        def step(draft, commands, take=turns._step):
            game = draft.game
            try:
                take(draft, commands)
            except VttError as refusal:
                known = as_known(game, game.scene.creature(self.who[0])).scene
                knows_all = len(known.creatures) == len(game.scene.creatures) and known.areas == game.scene.areas
                assert not knows_all, f"{commands}: {refusal}"
                raise

        with patch.object(turns, "_step", step):
            super().run(draft)


def checked(_, id):
    return Checked((id,))


def play(rules, seed):
    """One that outlasts a rehearsal is played on, to tell a slow fight from an endless one."""
    game = random_fight(rules, seed)
    for stretch in range(1, STRETCHES + 1):
        run = Run(game, seed * stretch, checked)
        outcome = run.outcome()
        validate(game := run.game)
        if outcome.winner != "nobody" or outcome.rounds <= MOST_ROUNDS * stretch:
            return "slow" if stretch > 1 else "undecided" if outcome.winner == "nobody" else "decided"
    return "endless"


def main(fights=100, first=0):
    for rules in bundled_names():
        ends = Counter()
        for seed in range(first, first + fights):
            try:
                end = play(rules, seed)
            except Exception as error:
                end = "faults"
                print(rules, seed, repr(error), traceback.extract_tb(error.__traceback__)[-1], flush=True)
            if end == "endless":
                print(rules, seed, end, flush=True)
            ends[end] += 1
        print(rules, dict(ends), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
