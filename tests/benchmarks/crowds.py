"""Work on every creature of a crowd, at the large map's 200 creatures and at ten times as many."""

from functools import partial
from statistics import median

from tests.benchmarks.timing import Row, figure, timed
from vtt.engine.apply import apply
from vtt.engine.creatures.roster import AddCreature, DuplicateCreatures, PlaceCreatures, RemoveCreatures, SetHidden
from vtt.engine.play.areas import ResolveArea
from vtt.engine.play.fight import EndFight, NextTurn, StartFight
from vtt.engine.play.health import AddCondition, Heal
from vtt.engine.scenes import DuplicateScene
from vtt.geometry.terrain import filled
from vtt.memo import forget_all
from vtt.model.abilities import hazard
from vtt.model.area import Area
from vtt.model.creature import Creature
from vtt.model.fight import TableRolls
from vtt.model.game import new_game
from vtt.model.scene import Scene
from vtt.projection.gm.view import gm_view
from vtt.projection.players.view import player_view
from vtt.rulesets.loading import load_ruleset
from vtt.session.session import Session

USUAL, TIMES, MOST = 200, 10, 15  # linear, with half as much again for the noise of the machine
BLAST = Area("blast", 500, (50.0, 50.0))


def crowd(count, rules="dnd5e", **changes):
    """In ranks on open ground. Their ids don't start at 1, as in any scene but a game's first."""
    goblin = Creature(0, "", hp=50, max_hp=50).but(**changes)
    hero = goblin.but(side="party", hp=5000, max_hp=5000)
    creatures = tuple(
        (hero if n < 4 else goblin).but(id=1000 + n, name=f"Goblin {n}", at=(n % 50 * 2, n // 50 * 2))
        for n in range(count)
    )
    return new_game(load_ruleset(rules), Scene(1, "Field", filled(100, 100), creatures=creatures))


def fighting(count, rules="dnd5e"):
    """A hero has the turn."""
    return apply(crowd(count, rules), StartFight({1000: 99})).game


def massacred(count):
    return apply(fighting(count), blast("999")(crowd(0))).game


def everyone(game):
    return tuple(creature.id for creature in game.scene.creatures)


def blast(damage):
    return lambda game: ResolveArea(BLAST, hazard(damage, "fire", next(iter(game.rules.saves), ""), 12))


def add(count):
    return AddCreature(Creature(0, "Orc"), (50, 50), count=count)


# A test holds each of these to the same work for every creature.
WORK = {
    "damage to an area, with saves": (fighting, blast("4d6")),
    "the same, killing the foes": (fighting, blast("999")),
    "the same, all of them hidden": (lambda count: crowd(count, hidden=True), blast("4d6")),
    "healing": (fighting, lambda game: Heal(everyone(game), 3)),
    "a condition": (fighting, lambda game: AddCondition(everyone(game), "stunned", rounds=2)),
    "hiding": (crowd, lambda game: SetHidden(everyone(game), True)),
    "starting a fight": (crowd, lambda game: StartFight()),
    "ending a fight": (fighting, lambda game: EndFight()),
    "adding as many": (crowd, lambda game: add(len(everyone(game)))),
    "duplicating": (crowd, lambda game: DuplicateCreatures(everyone(game))),
    "placing": (crowd, lambda game: PlaceCreatures(everyone(game), (1, 1))),
    "duplicating the scene": (crowd, lambda game: DuplicateScene(1)),
}
OTHER_WORK = {
    "damage to an area, with open rolls": (lambda n: fighting(n).but(rolls=TableRolls(open_rolls=True)), blast("4d6")),
    "next turn": (fighting, lambda game: NextTurn()),
    "next turn, past the dead": (massacred, lambda game: NextTurn()),
    "a tenth more join a fight": (fighting, lambda game: add(len(everyone(game)) // 10)),
    "removing them from a fight": (fighting, lambda game: RemoveCreatures(everyone(game))),
}


def cost(game, command):
    forget_all()
    session = Session(game)
    session.save_check.size(game)
    return timed(session.do, command(game))[0]


def views(game):
    forget_all()
    return timed(lambda: (gm_view(game), player_view(game)))[0]


def rows():
    for what, (make, command) in (WORK | OTHER_WORK).items():
        yield _row(what, make, partial(cost, command=command))
    yield _row("both views", fighting, views)


def _row(what, make, measure):
    """The two sizes take turns, so that a slow spell of the machine falls on both."""
    games = make(USUAL), make(USUAL * TIMES)
    few, many = map(median, zip(*(map(measure, games) for _ in range(3)), strict=True))
    what, against = f"{USUAL * TIMES:,} creatures: {what}", f"{USUAL}: {figure(few)}"
    return Row(what, figure(many), against, f"{many / few:.1f}x", f"at most {MOST}x", many / few <= MOST)
