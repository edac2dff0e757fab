"""Who is in the fight, and in what order. No change here skips or repeats a turn."""

from collections.abc import Iterable

from vtt.combat.conditions.lifetime import gain, lose, retime
from vtt.combat.conditions.timers import timer
from vtt.combat.play import Play
from vtt.model.conditions import rule_for
from vtt.model.creature import Condition, TurnSoFar, Until
from vtt.model.fight import Absent, Fight
from vtt.model.record import without
from vtt.model.tasks import Moment, Open, Use
from vtt.turns.limits import refresh
from vtt.turns.schedulers import scheduler_of
from vtt.turns.underway import count_turn


def start(play: Play, who: Iterable[int], totals: dict[int, int], surprised: Iterable[int]) -> None:
    creatures, name = play.present(who), play.rules.turns.surprised
    taken = {*surprised, *(c.id for c in creatures if c.has(name) or c.fields.get("surprised") is True)}
    play.draft.change_scene(fight=Fight())
    play.say("The fight begins.")
    for creature in creatures:
        if creature.id in taken and name:
            gain(play, creature.id, Condition(name))
        play.change(
            creature.id, conditions=tuple(_timed(play, creature.id, c) for c in play.creature(creature.id).conditions)
        )
    play.then(Open(tuple(c.id for c in creatures), totals, tuple(sorted(taken))))


def _timed(play: Play, who: int, condition: Condition) -> Condition:
    """One that was written into the creature, as in a sketch, has no timer yet."""
    rule = rule_for(play.rules, condition)
    if condition.until or "expired" not in rule.on:
        return condition
    return condition.but(until=timer(play.game, rule.until, who, who))


def end(play: Play) -> None:
    """Timers go with the fight, except those that have something in store, such as a dying roll.

    An ability's effect with more than a minute to run stays too.
    """
    rules, rounds = play.rules, play.fight.round

    def passing(condition: Condition) -> bool:
        rule = rule_for(rules, condition)
        outlasts = condition.origin and condition.until and condition.until.count > rules.turns.rounds_a_minute
        timed = condition.until and "expired" not in rule.on and not outlasts
        return bool(timed or rule.grants or condition.name == rules.turns.busy)

    for _ in play.draft.each_floor():
        for creature in play.game.scene.creatures:
            lose(play, creature.id, passing)
            play.change(creature.id, pools={}, diagonals=0, so_far=TurnSoFar())
            refresh(play, creature.id, ("turn",))
    retime(play, lambda until: Until("round_end", None, until.count))
    play.say(f"The fight ends in round {rounds}.")
    play.draft.change_scene(fight=None)


def unpin(play: Play, id: int, *, every: bool = False) -> None:
    """Before it leaves its place in the order. Timers that mark that point of the round, or `every` one, stay there."""
    fight = play.game.scene.fight or Fight()
    heir = scheduler_of(play.rules).heir(fight, id)

    def moved(until: Until) -> Until:
        if until.who != id or not (every or (until.point and heir is not None)):
            return until
        if heir is None:
            return Until("round_end", None, until.count)
        starts_now = until.moment == "turn_start" and id in fight.acting and heir not in fight.acting
        return Until("turn_start", heir, until.count + starts_now, point=True)

    retime(play, moved)


def withdraw(play: Play, id: int) -> None:
    """Out of the order."""
    fight = play.game.scene.fight or Fight()
    unpin(play, id, every=True)
    if id in fight.left_out:
        play.change_fight(left_out=tuple(other for other in fight.left_out if other != id))
    if all(slot.id != id for slot in fight.order):
        return

    def others(ids: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(other for other in ids if other != id)

    def stands(use: Use) -> bool:
        return use.who != id and (use.target != id or use.area is not None)

    play.change_fight(
        order=tuple(slot.but(after=None) if slot.after == id else slot for slot in without(fight.order, [id])),
        acting=others(fight.acting),
        done=others(fight.done),
        begun=others(fight.begun),
        early=others(fight.early),
        picked=None if fight.picked == id else fight.picked,
        declared=tuple(filter(stands, fight.declared)),
        underway=tuple(under for under in fight.underway if under.use.who != id),
    )
    if fight.acting == (id,):
        count_turn(play)
    for creature in play.present([id]):
        had_turn = id in fight.done + fight.acting + fight.begun
        play.change_fight(absent={**fight.absent, id: Absent(creature.pools, had_turn)})
        play.change(id, pools={}, diagonals=0, so_far=TurnSoFar())
        lose(play, id, lambda condition: condition.name == play.rules.turns.busy, quiet=True)
    if not play.between_turns:
        play.then(Moment("settle"))
