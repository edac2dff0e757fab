"""Telling everything that listens for an event: the creature's conditions, its abilities and the ruleset."""

from vtt.combat.conditions.lifetime import caused_by, lose
from vtt.combat.facts.situation import situation_of
from vtt.combat.harm.defences import most_damage
from vtt.combat.play import Play
from vtt.memo import memo
from vtt.model import events
from vtt.model.abilities import abilities_of, counts_for
from vtt.model.conditions import causes, held, rule_for
from vtt.model.creature import Condition, Creature
from vtt.model.floors import tied_floors
from vtt.model.record import find
from vtt.model.tasks import Apply, React, Use
from vtt.model.traits import traits
from vtt.rules.abilities import Ability
from vtt.rules.conditions import ConditionRule
from vtt.rules.effects import Damage, Do, Effects, Happening, Heal, Save, Together

_GOING_ON = ("action", "move", "walked", "attack")
_WORDS = {
    "turn_start": "starts its turn",
    "turn_end": "ends its turn",
    "action": "acts",
    "attack": "attacks",
    "hit_target": "has hit",
    "missed": "has missed",
    "was_attacked": "is attacked",
    "was_hit": "has been hit",
    "walked": "has moved",
    "damaged": "has taken damage",
    "brought_down": "is at 0 HP",
    "died": "dies",
}


def emit(play: Play, event: events.Happened, use: Use | None = None, why: tuple[str, ...] = ()) -> None:
    """`use` is what the creature was doing, for the listeners' facts to ask about."""
    play.tell(event, why)
    notify(play, event, use)


def notify(play: Play, event: events.Happened, use: Use | None = None, *, now: bool = False) -> None:
    """With `now`, each listener's `when` is asked at once and not as its turn comes."""
    creature, trigger = find(play.game.scene.creatures, event.who), event.trigger
    if creature is None or trigger is None:
        return
    use = use or Use(creature.id)
    if creature.conditions:
        lose(play, creature.id, lambda condition: _ends(play, condition, trigger, use))
    for _ in play.draft.each_floor(tied_floors(play.game, creature.id)):
        _tell_bearers(play, creature.id, trigger, use)
    creature = play.creature(creature.id)
    if traits(play.rules, creature).gone and trigger not in ("died", "brought_down"):
        return
    due = _due(play, creature, trigger, use)
    if now:
        due = [Apply(e, task.use) for task in due for e in situation_of(play.game, task.use).chosen([task.effect])]
    play.then(*(task.but(lapses=trigger != "died") for task in due))
    reason = f"{creature.name} {_WORDS.get(trigger, trigger.replace('_', ' '))}"
    if _has_answer(play, creature, trigger):
        play.then(React(creature.id, use.target or creature.id, trigger, reason, use))
    for witness in play.draft.census.witnesses_of(trigger):
        if witness != creature.id:
            play.then(React(witness, creature.id, trigger, reason, use, witnessed=True))


def is_awaited(play: Play, event: events.Happened, use: Use) -> bool:
    """Whether anything of the creature's own, or of the ruleset's, would answer it as things stand."""
    creature, trigger = play.creature(event.who), event.trigger
    due = _due(play, creature, trigger, use) if trigger else []
    if any(situation_of(play.game, task.use).holds(task.effect.when) for task in due):
        return True
    return trigger is not None and _has_answer(play, creature, trigger)


def _has_answer(play: Play, creature: Creature, trigger: Happening) -> bool:
    has_its_own = creature.abilities or creature.conditions
    return bool(has_its_own) and trigger in _own_triggers(abilities_of(play.rules, creature))


@memo(256)
def _own_triggers(abilities: dict[str, Ability]) -> set[str | None]:
    return {ability.trigger for ability in abilities.values() if ability.whose == "self"}


def _tell_bearers(play: Play, source: int, trigger: Happening, use: Use) -> None:
    """Those who have a condition that comes from the creature to which this has happened."""

    def ends(condition: Condition) -> bool:
        rule = rule_for(play.rules, condition)
        over = (rule.riposte and trigger in _GOING_ON) or (trigger == "died" and "source_died" in rule.ends_on)
        return over and condition.source == source

    for bearer in play.draft.census.affected_by(source):
        lose(play, bearer, ends)
        for condition in (c for c in play.creature(bearer).conditions if c.source == source):
            if effects := rule_for(play.rules, condition).on_source.get(trigger):
                towards = caused_by(bearer, condition).but(amount=use.amount, types=use.types)
                play.then(Apply(Together(effects), towards, lapses=True))


def _ends(play: Play, condition: Condition, trigger: Happening, use: Use) -> bool:
    endings = rule_for(play.rules, condition).ends_on
    if condition.only and not counts_for(play.rules, condition.only, use.action, situation_of(play.game, use).ability):
        return False
    if trigger == "damaged" and "hurt_by_source" in endings:
        source, dealer = (find(play.game.scene.creatures, id) for id in (condition.source, use.target))
        return bool(source and dealer and not source.opposes(dealer))
    return trigger in endings or (trigger == "attack" and "attack_source" in endings and condition.source == use.target)


def _due(play: Play, creature: Creature, trigger: Happening, use: Use) -> list[Apply]:
    return [*_of_conditions(play, creature, trigger, use), *(Apply(e, use) for e in play.rules.on.get(trigger, ()))]


def _of_conditions(play: Play, creature: Creature, trigger: Happening, use: Use) -> list[Apply]:
    """A condition acts once however many causes it has, unless each has its own DC."""
    if not (conditions := held(play.rules, creature)):
        return []
    each = [(c, rule) for c, rule in causes(play.rules, creature) if c.dc]
    once = [(c, rule) for c, rule in conditions if not c.dc]
    due = []
    for condition, rule in once + each:
        if effects := rule.on.get(trigger, ()) + (_repeated_save(condition, rule) if trigger in rule.repeat else ()):
            through = use.but(cause=condition, target=condition.source if use.target is None else use.target)
            due.append(Apply(Together(effects) if effects[1:] else effects[0], through))
    if not any(isinstance(task.effect, Heal) for task in due):
        return due
    # The best order for the party. Its own heal last, when none is wasted, unless the damage could drop them first.
    harm = sum(most_damage(play.rules, creature, t.effect) for t in due if isinstance(t.effect, Damage))
    heals_last = (harm < creature.hp) != (creature.side == "foe")
    return sorted(due, key=lambda task: isinstance(task.effect, Heal) == heals_last)


def _repeated_save(condition: Condition, rule: ConditionRule) -> Effects:
    save, end = rule.save or (condition.origin.save if condition.origin else ""), (Do("end"),)
    return (
        (Save(save, outcomes={"success": end, "failure": end + rule.worsens if rule.worsens else ()}),) if save else ()
    )
