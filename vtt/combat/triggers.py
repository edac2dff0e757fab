"""Telling everything that listens for an event: the creature's conditions, its abilities and the ruleset."""

from vtt.combat.conditions.lifetime import caused_by, lose
from vtt.combat.facts.situation import situation_of
from vtt.combat.harm.defences import most_damage
from vtt.combat.play import Play
from vtt.model import events
from vtt.model.abilities import counts_for
from vtt.model.creature import Condition, Creature
from vtt.model.record import find
from vtt.model.tasks import Apply, React, Use
from vtt.model.traits import causes, held, rule_of, traits
from vtt.rules.effects import Damage, Happening, Heal, Together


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
        creature = play.creature(creature.id)
    if isinstance(event, events.Acted | events.MoveBegun | events.Moved | events.Attacked):
        for bearer in play.draft.census.affected_by(creature.id):
            lose(play, bearer, lambda c: c.source == event.who and rule_of(play.rules, c.name).riposte)
    if traits(play.rules, creature).gone and not isinstance(event, events.Died):
        return
    due = [*_of_conditions(play, creature, trigger), *(Apply(effect, use) for effect in play.rules.on.get(trigger, ()))]
    if now:
        due = [Apply(e, task.use) for task in due for e in situation_of(play.game, task.use).chosen([task.effect])]
    play.then(*(task.but(lapses=trigger != "died") for task in due))
    if any(ability.trigger == trigger for ability in creature.abilities.values()):
        other = event.source if isinstance(event, events.Damaged) else use.target
        play.then(React(creature.id, other or creature.id, trigger, f"{creature.name}: {trigger.replace('_', ' ')}"))


def _ends(play: Play, condition: Condition, trigger: Happening, use: Use) -> bool:
    endings = rule_of(play.rules, condition.name).ends_on
    if condition.only and not counts_for(play.rules, condition.only, use.action, situation_of(play.game, use).ability):
        return False
    return trigger in endings or (trigger == "attack" and "attack_source" in endings and condition.source == use.target)


def _of_conditions(play: Play, creature: Creature, trigger: Happening) -> list[Apply]:
    """A condition acts once however many causes it has, unless each has its own DC."""
    each = [(c, rule) for c, rule in causes(play.rules, creature) if c.dc]
    once = [(c, rule) for c, rule in held(play.rules, creature) if not c.dc]
    listening = ((c, rule.on[trigger]) for c, rule in once + each if rule.on.get(trigger))
    due = [
        Apply(Together(effects) if effects[1:] else effects[0], caused_by(creature.id, c)) for c, effects in listening
    ]
    if not any(isinstance(task.effect, Heal) for task in due):
        return due
    # The best order for the party. Its own heal last, when none is wasted, unless the damage could drop them first.
    harm = sum(most_damage(play.rules, creature, t.effect) for t in due if isinstance(t.effect, Damage))
    heals_last = (harm < creature.hp) != (creature.side == "foe")
    return sorted(due, key=lambda task: isinstance(task.effect, Heal) == heals_last)
