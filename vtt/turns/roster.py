"""Who is in the fight, and in what order. No change here skips or repeats a turn."""

from collections.abc import Iterable

from vtt.combat.conditions.lifetime import gain, lose, retime, rule_of
from vtt.combat.play import Play
from vtt.model.creature import Condition, TurnSoFar, Until
from vtt.model.fight import Fight
from vtt.model.record import without
from vtt.model.tasks import Deed, Moment, Open
from vtt.turns.schedulers import scheduler_of


def start(play: Play, who: Iterable[int], totals: dict[int, int], surprised: Iterable[int]) -> None:
    creatures, name = play.present(who), play.rules.turns.surprised
    taken = {*surprised, *(c.id for c in creatures if c.has(name) or c.fields.get("surprised") is True)}
    play.draft.change_scene(fight=Fight())
    play.say("The fight begins.")
    for creature in creatures:
        if creature.id in taken and name:
            gain(play, creature.id, Condition(name))
        for condition in creature.conditions:
            # One that was written into the creature, as in a sketch, has no timer yet.
            if condition.until is None and rule_of(play.game, condition.name).on_expiry:
                gain(play, creature.id, condition, quiet=True)
    play.then(Open(tuple(c.id for c in creatures), totals, tuple(sorted(taken))))


def end(play: Play) -> None:
    """Timers go with the fight, except those that have something in store, such as a dying roll."""
    rules, rounds = play.rules, play.fight.round

    def passing(condition: Condition) -> bool:
        rule = rule_of(play.game, condition.name)
        return bool((condition.until and not rule.on_expiry) or rule.grants or condition.name == rules.turns.busy)

    for creature in play.game.scene.creatures:
        lose(play, creature.id, passing)
        play.change(creature.id, pools={}, diagonals=0, so_far=TurnSoFar())
    retime(play, lambda until: Until("round_end", None, until.count))
    play.say(f"The fight ends in round {rounds}.")
    play.draft.change_scene(fight=None)


def withdraw(play: Play, id: int) -> None:
    """Out of the order. Timers that hung on its turn hang on the same point of the round."""
    fight = play.game.scene.fight or Fight()
    ids = [slot.id for slot in fight.order]
    heir = scheduler_of(play.rules).heir(fight, id)

    def moved(until: Until) -> Until:
        if until.who != id:
            return until
        if heir is None:
            return Until("round_end", None, until.count)
        starts_now = until.moment == "turn_start" and id in fight.acting and heir not in fight.acting
        return Until("turn_start", heir, until.count + starts_now)

    retime(play, moved)
    if id not in ids:
        return

    def others(ids: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(other for other in ids if other != id)

    def stands(deed: Deed) -> bool:
        return deed.who != id and (deed.target != id or deed.area is not None)

    play.change_fight(
        order=tuple(slot.but(after=None) if slot.after == id else slot for slot in without(fight.order, [id])),
        acting=others(fight.acting),
        done=others(fight.done),
        begun=others(fight.begun),
        early=others(fight.early),
        picked=None if fight.picked == id else fight.picked,
        declared=tuple(filter(stands, fight.declared)),
        underway=tuple(under for under in fight.underway if under.deed.who != id),
        rolls=tuple(roll for roll in fight.rolls if roll.who != id),
    )
    if play.present([id]):
        play.change(id, pools={}, diagonals=0, so_far=TurnSoFar())
        lose(play, id, lambda condition: condition.name == play.rules.turns.busy, quiet=True)
    if not play.between_turns:
        play.then(Moment("settle"))
