"""Actions that take effect later: slow ones, those that run on into the next turn, and long ones."""

from vtt.combat.conditions.lifetime import gain, lose
from vtt.combat.play import Play
from vtt.combat.rolls.plans import Plan
from vtt.model.creature import Condition
from vtt.model.events import Interrupted
from vtt.model.fight import Fight, Underway
from vtt.model.game import Game
from vtt.model.tasks import Concentrate, Option, Perform
from vtt.model.traits import traits
from vtt.turns.pools import adjust, left


def underway_of(game: Game, who: int) -> Underway | None:
    return next((under for under in (game.scene.fight or Fight()).underway if under.use.who == who), None)


def describe(game: Game, under: Underway) -> str:
    running = next((pool.label.lower() for pool in game.rules.pools.values() if pool.runs_on), "points")
    unit = running if under.unit == "points" else under.unit
    name = under.use.text or Plan(game, under.use).label
    return f"{name}, {under.left} {unit.removesuffix('s') if under.left == 1 else unit} to go"


def put_off(play: Play, under: Underway) -> None:
    who = under.use.who
    play.change_fight(underway=(*play.fight.underway, under))
    play.say(f"{play.creature(who).name} begins: {describe(play.game, under)}.")
    if under.unit != "rounds" and play.rules.turns.busy:
        gain(play, who, Condition(play.rules.turns.busy), quiet=True)


def count_turn(play: Play) -> None:
    for under in play.fight.underway:
        if under.unit == "turns":
            _progress(play, under, 1)


def resume(play: Play, who: int) -> None:
    """At the start of its turn."""
    under = underway_of(play.game, who)
    key = next((key for key, pool in play.rules.pools.items() if pool.runs_on), "")
    if under and under.unit == "points":
        spent = min(under.left, left(play.game, play.creature(who), key))
        adjust(play, who, key, -spent)
        _progress(play, under, spent)
    elif under and under.unit == "rounds":
        _progress(play, under, 1)


def _progress(play: Play, under: Underway, by: int) -> None:
    if under.left > by:
        play.change_fight(underway=tuple(u.but(left=u.left - by) if u is under else u for u in play.fight.underway))
    else:
        _forget(play, under.use.who)
        play.then(Perform(under.use, late=True))


def _forget(play: Play, who: int) -> None:
    play.change_fight(underway=tuple(under for under in play.fight.underway if under.use.who != who))
    for _ in play.draft.each_floor():
        if play.present([who]):
            lose(play, who, lambda condition: condition.name == play.rules.turns.busy, quiet=True)


def interrupt(play: Play, who: int, how: str = "is interrupted") -> None:
    """The action fails. What it would have taken from later turns was never paid, so the creature keeps it."""
    if under := underway_of(play.game, who):
        play.say(f"{play.creature(who).name} {how}, and the action fails: {describe(play.game, under)}.")
        play.tell(Interrupted(who))
        _forget(play, who)


def concentrate(play: Play, task: Concentrate) -> None:
    creature, under = play.creature(task.who), underway_of(play.game, task.who)
    if under is None:
        return
    if not traits(play.rules, creature).can_act:
        interrupt(play, creature.id)
    elif under.unit != "turns":
        options = (Option("break", "It breaks", "The action fails.", "mdi6.flash-alert"), Option("hold", "It holds"))
        text = f"Does the damage break {creature.name}'s concentration?"
        if play.ask("concentration", creature.id, text, options, [describe(play.game, under)]) == "break":
            interrupt(play, creature.id)
        else:
            play.say(f"{creature.name} keeps concentrating.")
