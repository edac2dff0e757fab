"""Suggested turns against "walk to the nearest foe and hit it", and what a rehearsed turn costs."""

import subprocess
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

from tests.benchmarks.against import checked_out
from tests.benchmarks.timing import Row, at_most
from vtt.advice.allowed import why_not
from vtt.advice.choices import offer_key, uses_of
from vtt.combat.rolls.plans import Plan, plain_attack
from vtt.engine.apply import apply
from vtt.engine.command import Command
from vtt.engine.play.actions import TakeOffer
from vtt.errors import VttError
from vtt.importers.opening import open_file
from vtt.model.record import find
from vtt.rehearsal.pool import outcomes
from vtt.rehearsal.report import report
from vtt.rehearsal.run import Run, staged, suggested
from vtt.resources import MAPS
from vtt.tactician import errands
from vtt.tactician.closing_in import close_in
from vtt.tactician.footing import Footing
from vtt.tactician.temperament import Manner
from vtt.tactics.distance import apart
from vtt.tactics.movement.space import free_square_near
from vtt.turns.order import on_turn

FIGHTS = 4  # for each map, team and side
REHEARSALS = 40
FIRST_RELEASE = "46169d8"
_HEEDLESS = Manner(caution=0)


class Charge(Command, frozen=True):
    """With the first weapon that reaches. It opens doors and reloads, or it would lose by default."""

    who: int

    def run(self, draft):
        for _ in range(12):
            who = find(draft.scene.creatures, self.who)
            if draft.scene.pending or not who or who.hp <= 0 or who.id not in on_turn(draft.game):
                return
            if not any(_done(draft, commands) for commands in _charging(draft.game, who)):
                return


def _charging(game, who):
    footing = Footing(game, who, _HEEDLESS)
    if nearest := min(footing.enemies, key=lambda enemy: apart(who, enemy), default=None):
        for use in uses_of(game, who, plain_attack(game.rules), nearest.id):
            if not (plan := Plan(game, use)).ability.area and not why_not(plan):
                yield (TakeOffer(who.id, offer_key(use), nearest.id),)
        yield from (option.commands for errand in (errands.arm, close_in) for option in errand(footing))


def _done(draft, commands):
    try:
        applied = apply(draft.game, commands[0], watched=False)
    except VttError:
        return False
    draft.game = applied.game
    return True


def mirrored(game, team):
    """That side's creatures on both sides, each team where the map starts one."""
    scene = game.scene
    own = [c for c in scene.creatures if (c.side == "foe") == (team == "foe")]
    places = {side: [c.at for c in scene.creatures if c.side == side] for side in ("party", "foe")}
    game = game.with_scene(scene.but(creatures=()))
    for side, spots in places.items():
        for number, creature in enumerate(own):
            at = free_square_near(game, creature, spots[number % len(spots)])
            copy = creature.but(id=game.next_creature_id(), name=f"{creature.name} of the {side}", side=side, at=at)
            game = game.with_creature(copy.but(key=""))
    return game


def match(game, fights):
    """How many the suggested side wins and loses."""
    score = Counter()
    for team in ("party", "foe"):
        for side, winner in (("party", "party"), ("foe", "foes")):

            def tactics(now, id, side=side):
                return suggested(now, id) if now.scene.creature(id).side == side else Charge(id)

            for seed in range(fights):
                result = Run(mirrored(game, team), seed, tactics).outcome().winner
                score["won" if result == winner else "drawn" if result == "nobody" else "lost"] += 1
    return score


def _bundled():
    """The encounters, without the adventures of several floors."""
    games = {path.stem: open_file(path).game for path in sorted(MAPS.glob("*.toml"))}
    return {name: staged(game) for name, game in games.items() if len(game.scenes) == 1}


def against_charging(fights=FIGHTS):
    total, by_rules = Counter(), defaultdict(Counter)
    for game in _bundled().values():
        by_rules[game.rules.name] += match(game, fights)
    for rules, score in by_rules.items():
        total += score
        yield _row(f"suggestions against charging, {rules}", score, "more won than lost", 0)
    yield _row("suggestions against charging, all maps", total, "65%", 0.65)


def rehearsed_turn(folder):
    script, old = Path(__file__).with_name("plain_turn.py").read_bytes(), checked_out(FIRST_RELEASE, folder)
    plain = float(subprocess.run([sys.executable, "-"], input=script, cwd=old, capture_output=True, check=True).stdout)
    for name, game in _bundled().items():
        start = time.process_time()
        turns = sum(Run(game, seed).outcome().turns for seed in range(4))
        each = (time.process_time() - start) * 1000 / turns
        yield at_most(f"a rehearsed turn, {name}", [each], f"a move, an attack and Next at {FIRST_RELEASE}", [plain], 1)


def balance():
    for name, game in _bundled().items():
        found = report(game, list(outcomes(game, REHEARSALS, 1)))
        least, most = found.chance
        share = f"{found.party_wins / found.runs:.0%} ({least:.0%} to {most:.0%})"
        yield Row(f"the party wins, {name}", share, target="about 75%", holds=least <= 0.75 <= most)


def _row(what, score, target, least):
    share, figures = score["won"] / score.total(), f"{score['won']} won, {score['lost']} lost, {score['drawn']} drawn"
    return Row(what, figures, "", f"{share:.0%}", target, share >= least and score["won"] > score["lost"])
