"""Gaining and losing conditions. Each cause is kept apart, with its own source, level and end."""

from collections.abc import Callable, Collection

from vtt.combat.conditions.bonds import holders_of
from vtt.combat.conditions.timers import timer
from vtt.combat.play import Play
from vtt.model.conditions import MOST_LEVELS, condition_named, held, immunities, level_of, own_rule, rule_for
from vtt.model.creature import Condition, Creature, Until
from vtt.model.events import ConditionGained, ConditionsLost
from vtt.model.floors import tied_floors
from vtt.model.record import find, without
from vtt.model.stats import number
from vtt.model.tasks import Apply, Concentrate, Use
from vtt.model.traits import traits
from vtt.rules.conditions import OwnHappening
from vtt.rules.effects import Do
from vtt.rules.ruleset import Ruleset
from vtt.tactics.movement.space import crowding, free_square_near


def caused_by(who: int, condition: Condition) -> Use:
    """What a condition's effects act through: its bearer, towards its source."""
    return Use(who, target=condition.source, cause=condition)


def is_immune(rules: Ruleset, creature: Creature, name: str) -> bool:
    immune = name in creature.immune or any(name in immunities(rule) for _, rule in held(rules, creature))
    return immune and name not in rules.damage.types


def gain(play: Play, who: int, condition: Condition, *, quiet: bool = False, hooks: bool = True) -> None:
    condition = condition.but(name=condition_named(play.rules, condition.name))
    creature, rule = play.creature(who), rule_for(play.rules, condition)
    if is_immune(play.rules, creature, condition.name):
        play.say(f"{creature.name} is immune to being {condition.name}.")
        return
    before = _whole(play.rules, creature, condition.name)
    until = condition.until or timer(play.game, rule.until, condition.source or who, who)
    new = condition.but(level=0, until=until)
    if rule.dc and not new.dc and (source := find(play.game.scene.creatures, new.source)):
        new = new.but(dc=number(play.rules, source, rule.dc))
    old = None if rule.grants else next((c for c in creature.conditions if c.but(level=0) == new), None)
    if rule.levels != "none":
        level, own, most = level_of(condition, rule), level_of(old, rule) if old else 0, rule.limit or MOST_LEVELS
        room = most - (level_of(before, rule) if before and creature.has(new.name) else 0)
        new = new.but(level=own + min(level, room) if rule.levels == "add" else min(max(level, own), most))
    if old or new.level or rule.levels != "add":
        kept = tuple(new if c is old else c for c in creature.conditions)
        play.change(who, conditions=kept if old else (*kept, new))
    after = play.creature(who)
    whole = new.but(level=(_whole(play.rules, after, new.name) or new).level)
    if (
        not quiet
        and new != old
        and (not creature.has(new.name) or whole.note or (before and whole.level != before.level))
    ):
        play.tell(ConditionGained(who, whole))
    if hooks and not creature.has(new.name):
        _then(play, who, whole, "gained")
    elif hooks and before and whole.level != before.level and "changed" in rule.on:
        _then(play, who, whole, "changed")
    elif hooks and not old and (added := own_rule(new)):
        play.then_apply(added.on.get("gained", ()), caused_by(who, new))
    if rule.limit and whole.level >= rule.limit - number(play.rules, creature, rule.limit_less):
        _then(play, who, whole, "at_limit")
    for other, each in held(play.rules, after) if not rule.limit else ():
        if each.limit_less and level_of(other, each) >= each.limit - number(play.rules, after, each.limit_less):
            _then(play, who, other, "at_limit")
    if not traits(play.rules, after).can_act:
        give_up(play, who)


def lose(
    play: Play, who: int, ends: Callable[[Condition], bool], *, quiet: bool = False, hooks: bool = True
) -> list[Condition]:
    creature = play.creature(who)
    lost = [condition for condition in creature.conditions if ends(condition)]
    if not lost:
        return []
    after = play.change(who, conditions=tuple(c for c in creature.conditions if all(c is not each for each in lost)))
    over = {c.name: c for c in lost if not after.has(c.name)}
    if over and not quiet:
        play.tell(ConditionsLost(who, tuple(over), any(rule_for(play.rules, c).secret for c in over.values())))
    if creature.carried_by in set(holders_of(play.game, creature)).difference(holders_of(play.game, after)):
        set_down(play, who)
    if traits(play.rules, creature).away and not traits(play.rules, after).away and crowding(play.game, after):
        set_down(play, who)
    if holders_of(play.game, creature) and not holders_of(play.game, after):
        play.then(*falls_if_unsupported(play, who))
    if any(rule_for(play.rules, c).hides for c in over.values()):
        play.change(who, detection={})
    for condition in over.values() if hooks else ():
        _then(play, who, condition, "lost")
    for condition in lost:
        if hooks and over.get(condition.name) is not condition and (own := own_rule(condition)):
            play.then_apply(own.on.get("lost", ()), caused_by(who, condition))
        if condition.name == play.rules.turns.concentration and condition.by:
            end_sustained(play, who, {condition.by})
    return lost


def end_sustained(play: Play, maker: int, keys: Collection[str]) -> bool:
    """The areas and conditions that these abilities of its own keep up. False if there were none."""
    floors = play.draft.each_floor(tied_floors(play.game, maker))
    return any([_end_sustained_here(play, maker, keys) for _ in floors])  # noqa: C419  (every floor has its turn)


def _end_sustained_here(play: Play, maker: int, keys: Collection[str]) -> bool:
    areas = play.game.scene.areas
    over = [area for area in areas if area.owner == maker and area.by in keys]
    if over:
        play.draft.change_scene(areas=without(areas, (area.id for area in over)))
    for area in over:
        play.say(f"{area.name or 'An area'} ends.", secret=area.hidden)
    bearers = [creature.id for creature in play.game.scene.creatures if creature.conditions]
    return any([over, *(lose(play, id, lambda c: c.maker == maker and c.by in keys) for id in bearers)])


def lower(play: Play, who: int, name: str, by: int = 1, *, quiet: bool = False) -> None:
    """Where levels add up they are taken from the latest cause first. Otherwise every cause loses as many."""
    creature = play.creature(who)
    before = _whole(play.rules, creature, name)
    if before is None or not creature.has(name):
        return
    rule = rule_for(play.rules, before)
    levels: dict[int, int] = {}
    for place, condition in reversed(list(enumerate(creature.conditions))):
        if condition.name == name:
            levels[place] = min(level_of(condition, rule) - by, MOST_LEVELS)
            by = max(0, -levels[place]) if rule.levels == "add" else by
    if max(levels.values()) <= 0:
        lose(play, who, lambda c: c.name == name, quiet=quiet or "at_zero" in rule.on)
        _then(play, who, before, "at_zero")
        return
    lowered = (c.but(level=levels[n]) if n in levels else c for n, c in enumerate(creature.conditions))
    after = play.change(who, conditions=tuple(c for c in lowered if c.name != name or c.level > 0))
    now = _whole(play.rules, after, name) or before
    if not quiet:
        play.tell(ConditionGained(who, now))
    _then(play, who, now, "changed")


def _whole(rules: Ruleset, creature: Creature, name: str) -> Condition | None:
    return next((condition for condition, _ in held(rules, creature) if condition.name == name), None)


def _then(play: Play, who: int, condition: Condition, happening: OwnHappening) -> None:
    play.then_apply(rule_for(play.rules, condition).on.get(happening, ()), caused_by(who, condition))


def give_up(play: Play, who: int) -> None:
    """It can't act, so what it was holding or in the middle of is over."""
    let_go(play, who)
    if play.creature(who).conditions:
        lose(play, who, lambda condition: "helpless" in rule_for(play.rules, condition).ends_on)
    fight = play.game.scene.fight
    if fight and any(under.use.who == who for under in fight.underway):
        play.then(Concentrate(who))


def let_go(play: Play, source: int) -> None:
    """End the conditions that this creature has to keep up."""
    for _ in play.draft.each_floor(tied_floors(play.game, source)):
        for other in play.draft.census.affected_by(source):
            lose(play, other, lambda c: c.source == source and rule_for(play.rules, c).needs_source)


def set_down(play: Play, who: int) -> Creature:
    """It stops sharing the space of a mount or a holder, and takes the nearest free one."""
    creature = play.change(who, carried_by=None)
    return play.change(who, at=free_square_near(play.game, creature, creature.at) or creature.at)


def falls_if_unsupported(play: Play, who: int) -> list[Apply]:
    creature = play.creature(who)
    now = traits(play.rules, creature)
    aloft = now.flying and not now.swimming and creature.carried_by is None
    return [Apply(Do("fall"), Use(who))] if aloft and not (now.flies and now.speed) else []


def tick(play: Play, moment: str, who: int | None = None) -> None:
    """Count this moment on every timer that waits for it."""
    for _ in play.draft.each_floor():
        _tick_here(play, moment, who)


def _tick_here(play: Play, moment: str, who: int | None) -> None:
    def counted(until: Until | None) -> Until | None:
        return until.but(count=until.count - 1) if until and (until.moment, until.who) == (moment, who) else until

    def is_over(until: Until | None) -> bool:
        return until is not None and until.count <= 0

    over = []
    for creature in play.present(play.draft.census.waiting_for(moment, who)):
        now = play.change(creature.id, conditions=tuple(c.but(until=counted(c.until)) for c in creature.conditions))
        over += [(creature.id, condition) for condition in now.conditions if is_over(condition.until)]
    # Concentration goes last, so that what it kept up has run its full time.
    for id, condition in sorted(over, key=lambda each: each[1].name == play.rules.turns.concentration):
        if lose(play, id, condition.__eq__, quiet="expired" in rule_for(play.rules, condition).on):
            _then(play, id, condition, "expired")
    areas = play.game.scene.areas
    if any(counted(area.until) is not area.until for area in areas):
        areas = tuple(area.but(until=counted(area.until)) for area in areas)
        play.draft.change_scene(areas=tuple(area for area in areas if not is_over(area.until)))
        for area in areas:
            if is_over(area.until):
                play.say(f"{area.name or 'An area'} ends.", secret=area.hidden)


def retime(play: Play, change: Callable[[Until], Until]) -> None:
    for _ in play.draft.each_floor():
        _retime_here(play, change)


def _retime_here(play: Play, change: Callable[[Until], Until]) -> None:
    for creature in play.game.scene.creatures:
        if any(c.until for c in creature.conditions):
            play.change(
                creature.id, conditions=tuple(c.but(until=c.until and change(c.until)) for c in creature.conditions)
            )
    areas = tuple(area.but(until=area.until and change(area.until)) for area in play.game.scene.areas)
    if areas != play.game.scene.areas:
        play.draft.change_scene(areas=areas)
