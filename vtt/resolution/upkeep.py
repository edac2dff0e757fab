"""What follows from how things stand, however they came to: holds that have parted, and conditions with a `when`."""

from collections.abc import Iterator

from vtt.combat.conditions.bonds import holders_of
from vtt.combat.conditions.lifetime import gain, lose
from vtt.combat.facts.situation import Situation
from vtt.combat.play import Play
from vtt.combat.triggers import notify
from vtt.memo import memo
from vtt.model.creature import BY_RULE, Condition, Creature
from vtt.model.draft import Draft
from vtt.model.events import Edited
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.tasks import Use
from vtt.model.traits import rule_of, traits
from vtt.resolution.runner import run
from vtt.rules.conditions import ConditionRule
from vtt.rules.ruleset import Ruleset
from vtt.tactics.cover.grades import cover
from vtt.tactics.distance import distance


def keep_up(draft: Draft, before: Game | None) -> None:
    """Looks only at the creatures that have changed since `before`."""
    same = before is not None and before.rules is draft.rules and before.current == draft.game.current
    was = before.scene.creatures if before and same else ()
    if was is draft.scene.creatures:
        return
    play, unchanged = Play(draft), set(map(id, was))
    changed = [
        (find(was, creature.id), creature) for creature in draft.scene.creatures if id(creature) not in unchanged
    ]
    moved = {new.id for old, new in changed if old and (old.at, old.elevation) != (new.at, new.elevation)}
    for captive, holder in _parted(draft.game, moved) if moved and not draft.scene.pending else ():
        _free(play, captive, holder)
    for old, new in changed:
        _follow_facts(play, new.id, is_new=old is None)
        if "edited" in draft.rules.on and (old is None or old.fields != new.fields):
            notify(play, Edited(new.id))
    if play.following:
        run(play)
        for creature in play.present(new.id for _, new in changed):
            _follow_facts(play, creature.id, is_new=False)


def _parted(game: Game, moved: set[int]) -> Iterator[tuple[int, int]]:
    for captive in (creature for creature in game.scene.creatures if creature.conditions):
        for holder in filter(None, (find(game.scene.creatures, id) for id in holders_of(game, captive))):
            if {captive.id, holder.id} & moved and not _holds(game, holder, captive):
                yield captive.id, holder.id


def _holds(game: Game, holder: Creature, captive: Creature) -> bool:
    if distance(game, holder, captive) > traits(game.rules, holder).reach:
        return False
    between = cover(game, holder, captive)
    return between.grade != "total" or between.from_light


def _free(play: Play, captive: int, holder: int) -> None:
    lose(play, captive, lambda c: c.source == holder and rule_of(play.rules, c.name).dragged)


def _follow_facts(play: Play, who: int, *, is_new: bool) -> None:
    """One that the GM gives, or that a sketch lists, brings its facts about if it can. Then it follows them too."""
    for name, rule in _with_facts(play.rules):
        creature = play.creature(who)
        holds, own = Situation(play.game, creature).holds(rule.when), [c for c in creature.conditions if c.name == name]
        if holds and not own:
            gain(play, who, Condition(name, by=BY_RULE), quiet="gained" in rule.on, hooks=False)
        elif holds and "gained" in rule.on and any(c.by != BY_RULE for c in own):
            play.change(who, conditions=tuple(c.but(by=BY_RULE) if c in own else c for c in creature.conditions))
        elif own and not holds:
            lose(play, who, [c for c in own if c.by == BY_RULE].__contains__, quiet=True, hooks=False)
            if is_new and any(c.by != BY_RULE for c in own):
                play.then_apply(rule.on.get("gained", ()), Use(who))


@memo(8)
def _with_facts(rules: Ruleset) -> tuple[tuple[str, ConditionRule], ...]:
    return tuple((name, rule) for name, rule in rules.conditions.items() if rule.when)
