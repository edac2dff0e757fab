"""What follows from how things stand, however they came to: parted holds, zones, and conditions with a `when`."""

from collections.abc import Iterable, Iterator

from vtt import limits
from vtt.combat.conditions.bonds import holders_of
from vtt.combat.conditions.lifetime import gain, lose
from vtt.combat.facts.situation import Situation
from vtt.combat.play import Play
from vtt.combat.triggers import notify
from vtt.memo import memo
from vtt.model.conditions import rule_for
from vtt.model.creature import BY_RULE, Condition, Creature
from vtt.model.draft import Draft
from vtt.model.events import Edited
from vtt.model.floors import tied_floors
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.scene import Scene
from vtt.model.tasks import Apply, Use
from vtt.model.traits import glow_of, traits
from vtt.resolution.effects.areas import light_areas, with_squares
from vtt.resolution.runner import run
from vtt.rules.conditions import ConditionRule
from vtt.rules.effects import Do
from vtt.rules.ruleset import Ruleset
from vtt.tactics.cover.grades import cover
from vtt.tactics.distance import distance
from vtt.turns.lingering import keep_zones
from vtt.turns.swimming import is_afloat


def keep_up(draft: Draft, before: Game | None) -> None:
    """Looks only at the creatures that have changed since `before`."""
    same = before is not None and before.rules is draft.rules and before.current == draft.game.current
    was = before.scene.creatures if before and same else ()
    if before and same and before.scene.terrain is not draft.scene.terrain:
        _keep_afloat(Play(draft), draft.scene.creatures)
    if (
        before
        and was is draft.scene.creatures
        and before.scene.areas is draft.scene.areas
        and before.scene.fight is draft.scene.fight
    ):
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
        if old and new.elevation > 0 and old.conditions != new.conditions and (facts := draft.rules.movement.falls_if):
            play.then(Apply(Do("fall", when=facts), Use(new.id)))
        _keep_afloat(play, [new])
        if new.so_far.halted and not draft.scene.pending:  # it had no move under way to stop
            play.change(new.id, so_far=play.creature(new.id).so_far.but(halted=False))
        if "edited" in draft.rules.on and (old is None or old.fields != new.fields):
            notify(play, Edited(new.id))
    _keep_areas(play)
    _end_by_facts(play)
    if draft.rules.turns.concentration and not (draft.scene.pending or play.following):
        _drop_idle_concentration(play)
    if play.following:
        run(play)
        for creature in play.present(new.id for _, new in changed):
            _follow_facts(play, creature.id, is_new=False)
    _keep_lights(play, was)


def _keep_afloat(play: Play, creatures: Iterable[Creature]) -> None:
    for creature in creatures if not play.game.scene.pending else ():
        if is_afloat(play.game, creature) != creature.afloat:
            play.change(creature.id, afloat=not creature.afloat)


def _keep_areas(play: Play) -> None:
    game = play.game
    followed = tuple(with_squares(game, placed) if placed.area.at is None else placed for placed in game.scene.areas)
    if followed != game.scene.areas:
        play.draft.change_scene(areas=followed)
    keep_zones(play)


def _end_by_facts(play: Play) -> None:
    for creature in [c for c in play.game.scene.creatures if c.conditions]:
        for condition in creature.conditions:
            if facts := rule_for(play.rules, condition).ends_if:
                source = find(play.game.scene.creatures, condition.source) or _far_off(play.game, creature, condition)
                if Situation(play.game, play.creature(creature.id), source).holds(facts):
                    lose(play, creature.id, condition.__eq__)


def _far_off(game: Game, bearer: Creature, condition: Condition) -> Creature | None:
    """A source on another floor, as one who is on this map but as far away as can be."""
    home, scene = game.home_of(condition.source), game.scene
    if home is None or condition.source is None:
        return None
    x, y = (0 if 2 * at >= size else size - 1 for at, size in zip(bearer.at, (scene.columns, scene.rows), strict=True))
    return home.creature(condition.source).but(at=(x, y), size="medium", wide=0, elevation=limits.FEET, carried_by=None)


def _keep_lights(play: Play, was: tuple[Creature, ...]) -> None:
    """Sight is ruled without the ruleset, so the light of a condition is put where it looks for any."""
    scene, unchanged = play.game.scene, set(map(id, was))
    for creature in scene.creatures:
        if id(creature) not in unchanged:
            play.change(creature.id, glow=glow_of(play.rules, creature))
    light_areas(play)


def _drop_idle_concentration(play: Play) -> None:
    """There is nothing left to keep up, and none of it is the GM's."""
    scene, name = play.game.scene, play.rules.turns.concentration
    for creature, condition in [(each, c) for each in scene.creatures for c in each.conditions if c.name == name]:
        ability = creature.abilities.get(condition.by)
        scenes = (scene, *map(play.game.scene_by_id, tied_floors(play.game, creature.id)))
        if ability and not ability.manual and all((creature.id, condition.by) not in _kept_up(s, name) for s in scenes):
            lose(play, creature.id, condition.__eq__)


@memo(4)
def _kept_up(scene: Scene, concentration: str) -> set[tuple[int | None, str]]:
    conditions = (c for creature in scene.creatures for c in creature.conditions if c.name != concentration)
    return {(c.maker, c.by) for c in conditions} | {(placed.owner, placed.by) for placed in scene.areas}


def _parted(game: Game, moved: set[int]) -> Iterator[tuple[int, int]]:
    for captive in (creature for creature in game.scene.creatures if creature.conditions):
        for holder in filter(None, (find(game.scene.creatures, id) for id in holders_of(game, captive))):
            if {captive.id, holder.id} & moved and not _holds(game, holder, captive):
                yield captive.id, holder.id


def _holds(game: Game, holder: Creature, captive: Creature) -> bool:
    reach = max((c.reach for c in captive.conditions if c.source == holder.id), default=0)
    if distance(game, holder, captive) > (reach or traits(game.rules, holder).reach):
        return False
    between = cover(game, holder, captive)
    return between.grade != "total" or between.from_light


def _free(play: Play, captive: int, holder: int) -> None:
    lose(play, captive, lambda c: c.source == holder and rule_for(play.rules, c).dragged)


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
