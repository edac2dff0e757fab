"""Gaining and losing conditions, and the timers that end them."""

from collections.abc import Callable

from vtt.combat.conditions.bonds import holder_of
from vtt.combat.play import Play
from vtt.model.creature import Condition, Creature, Until
from vtt.model.game import Game
from vtt.model.stats import number
from vtt.model.tasks import Deed
from vtt.model.traits import level_of, traits
from vtt.rules.conditions import ConditionRule
from vtt.rules.effects import Duration
from vtt.rules.ruleset import Ruleset
from vtt.tactics.movement.space import free_square_near

_LABEL_ONLY = ConditionRule(levels="highest", first_level=0)
MOST_LEVELS = 10_000


def rule_of(game: Game, name: str) -> ConditionRule:
    return game.rules.conditions.get(name, _LABEL_ONLY)


def shown_in(rules: Ruleset, condition: Condition) -> str:
    rule = rules.conditions.get(condition.name, _LABEL_ONLY)
    level = level_of(condition, rule)
    return f"{condition.name} {level}" if rule.levels != "none" and level else condition.name


def own_deed(who: int, condition: Condition) -> Deed:
    """What a condition's effects act through: its holder, towards its source."""
    return Deed(who, "", target=condition.source)


def after_rounds(game: Game, rounds: int) -> Until:
    """The same point of the order so many rounds on; where there is no fixed order, the end of that many rounds."""
    fight = game.scene.fight
    if fight and fight.acting and game.rules.turns.order_repeats:
        return Until("turn_start", fight.acting[0], rounds)
    return Until("round_end", None, rounds)


def from_now(game: Game, until: Until) -> Until:
    """The end of a creature's next turn is not the end of the one that it is taking."""
    fight = game.scene.fight
    in_turn = fight is not None and until.moment == "turn_end" and until.who in fight.acting + fight.begun
    if in_turn and fight and (phase := game.rules.turns.phase(fight.phase)):
        in_turn = phase.turns
    return until.but(count=until.count + 1) if in_turn else until


def timer(game: Game, duration: Duration | None, actor: int, bearer: int) -> Until | None:
    fight = game.scene.fight
    if duration is None:
        return None
    if duration == "full_round":
        return after_rounds(game, 1)
    if duration == "turn" and fight and fight.acting:
        return Until("turn_end", actor if actor in fight.acting else fight.acting[0])
    if duration in ("turn", "round"):
        return Until("round_end")
    who = actor if duration.startswith("own") else bearer
    return from_now(game, Until("turn_start" if duration.endswith("start") else "turn_end", who))


def gain(play: Play, who: int, condition: Condition, *, quiet: bool = False) -> None:
    creature, rule = play.creature(who), rule_of(play.game, condition.name)
    if condition.name in creature.immune and condition.name not in play.rules.damage.types:
        play.say(f"{creature.name} is immune to being {condition.name}.")
        return
    old = next((c for c in creature.conditions if c.name == condition.name), None)
    level = 0 if rule.levels == "none" else level_of(condition, rule)
    if old and rule.levels != "none":
        level = level + level_of(old, rule) if rule.levels == "add" else max(level, level_of(old, rule))
    until = condition.until or timer(play.game, rule.until, condition.source or who, who)
    new = condition.but(level=min(level, rule.limit or MOST_LEVELS), until=until)
    play.change(
        who,
        conditions=tuple(new if c is old else c for c in creature.conditions) if old else (*creature.conditions, new),
    )
    if not quiet and new != old:
        shown = shown_in(play.rules, new) + (f": {new.note}" if new.note else "")
        play.say(f"{creature.name} {'has' if rule.noun else 'is'} {shown}.", secret=rule.secret)
    if old is None:
        play.then_apply(rule.on_gain, own_deed(who, new))
    if rule.limit and level >= rule.limit - number(play.rules, creature, rule.limit_less):
        play.then_apply(rule.at_limit, own_deed(who, new))
    if not traits(play.rules, play.creature(who)).can_act:
        let_go(play, who)


def lose(play: Play, who: int, ends: Callable[[Condition], bool], *, quiet: bool = False) -> list[Condition]:
    creature = play.creature(who)
    lost = [condition for condition in creature.conditions if ends(condition)]
    if not lost:
        return []
    holder = holder_of(play.game, creature)
    after = play.change(who, conditions=tuple(c for c in creature.conditions if c not in lost))
    if not quiet:
        secret = any(rule_of(play.game, c.name).secret for c in lost)
        play.say(f"Ended for {creature.name}: {', '.join(c.name for c in lost)}.", secret=secret)
    if holder is not None and creature.carried_by == holder and holder_of(play.game, after) is None:
        set_down(play, who)
    if any(rule_of(play.game, c.name).hides for c in lost):
        play.change(who, detection={})
    return lost


def lower(play: Play, who: int, name: str, by: int = 1, *, quiet: bool = False) -> None:
    creature, rule = play.creature(who), rule_of(play.game, name)
    old = next((c for c in creature.conditions if c.name == name), None)
    if old is None:
        return
    new = old.but(level=min(level_of(old, rule) - by, MOST_LEVELS))
    if new.level > 0:
        play.change(who, conditions=tuple(new if c is old else c for c in creature.conditions))
        if not quiet:
            play.say(f"{creature.name} {'has' if rule.noun else 'is'} {shown_in(play.rules, new)}.", secret=rule.secret)
    else:
        lose(play, who, lambda c: c is old, quiet=quiet or bool(rule.at_zero))
        play.then_apply(rule.at_zero, own_deed(who, old))


def end_on(play: Play, who: int, event: str, target: int | None = None) -> None:
    """End what lasts only until this happens."""

    def ends(condition: Condition) -> bool:
        endings = rule_of(play.game, condition.name).ends_on
        return event in endings or (event == "attack" and "attack_source" in endings and condition.source == target)

    lose(play, who, ends)


def let_go(play: Play, source: int) -> None:
    """End the conditions that this creature has to keep up."""
    for other in play.draft.census.affected_by(source):
        lose(play, other, lambda c: c.source == source and rule_of(play.game, c.name).needs_source)


def set_down(play: Play, who: int) -> Creature:
    """It stops sharing the space of a mount or a holder, and takes the nearest free one."""
    creature = play.change(who, carried_by=None)
    return play.change(who, at=free_square_near(play.game, creature, creature.at) or creature.at)


def tick(play: Play, moment: str, who: int | None = None) -> None:
    """Count this moment on every timer that waits for it."""

    def counted(until: Until | None) -> Until | None:
        return until.but(count=until.count - 1) if until and (until.moment, until.who) == (moment, who) else until

    for creature in play.present(play.draft.census.waiting_for(moment, who)):
        play.change(creature.id, conditions=tuple(c.but(until=counted(c.until)) for c in creature.conditions))
        for condition in play.creature(creature.id).conditions:
            if condition.until and condition.until.count <= 0:
                expiry = rule_of(play.game, condition.name).on_expiry
                lose(play, creature.id, condition.__eq__, quiet=bool(expiry))
                play.then_apply(expiry, own_deed(creature.id, condition))
    areas = play.game.scene.areas
    if any(counted(area.until) is not area.until for area in areas):
        areas = tuple(area.but(until=counted(area.until)) for area in areas)
        over = [area for area in areas if area.until and area.until.count <= 0]
        play.draft.change_scene(areas=tuple(area for area in areas if area not in over))
        for area in over:
            play.say(f"{area.name or 'An area'} ends.", secret=area.hidden)


def retime(play: Play, change: Callable[[Until], Until]) -> None:
    for creature in play.game.scene.creatures:
        if any(c.until for c in creature.conditions):
            play.change(
                creature.id, conditions=tuple(c.but(until=c.until and change(c.until)) for c in creature.conditions)
            )
    areas = tuple(area.but(until=area.until and change(area.until)) for area in play.game.scene.areas)
    if areas != play.game.scene.areas:
        play.draft.change_scene(areas=areas)
