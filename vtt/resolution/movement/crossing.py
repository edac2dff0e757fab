"""Going through a link: a step that ends on another floor, with all that the mover carries and keeps up."""

from vtt import limits
from vtt.combat.conditions.bonds import encloser_of
from vtt.combat.conditions.lifetime import lose
from vtt.combat.play import Play
from vtt.combat.triggers import notify
from vtt.model.conditions import rule_for
from vtt.model.creature import Condition, Creature, Gear
from vtt.model.events import Moved
from vtt.model.fight import PlacedArea
from vtt.model.game import Game
from vtt.model.links import End, Way
from vtt.model.record import find, next_id, put, without
from vtt.model.tasks import Cross, Open, React, Use
from vtt.model.traits import free_move, traits
from vtt.resolution.effects.areas import light_areas
from vtt.resolution.effects.detection import look_round
from vtt.resolution.movement.passengers import passengers
from vtt.resolution.traps import spring
from vtt.tactics.movement.space import free_square_near, way_in
from vtt.tactics.traps import trodden
from vtt.tactics.wording import listed
from vtt.turns.fighters import in_fight
from vtt.turns.lingering import areas_met, keep_zones, meet_areas
from vtt.turns.movement_cost import close_move, spend_feet
from vtt.turns.order import on_turn
from vtt.turns.spreading import spread

_OFF_THE_MAP = (-limits.MAP_SIDE, -limits.MAP_SIDE)


def cross(play: Play, task: Cross) -> None:
    mover, link = play.creature(task.who), find(play.game.links, task.link)
    if link is None:
        return
    way, now = Way(link, task.back), traits(play.rules, mover)
    if mover.at != task.at or mover.so_far.halted or task.able != (now.can_move, bool(now.speed), now.crawling):
        play.change(mover.id, so_far=mover.so_far.but(halted=False))
        play.say(f"{mover.name} is stopped at the {link.kind}.")
    elif task.provokes:
        reason = f"{mover.name} provokes by going {way.words}"
        play.then(*(React(id, mover.id, "provoked", reason) for id in task.provokes), task.but(provokes=()))
    elif landed(play.game, company(play.game, mover), way.there, anywhere=task.anywhere) is None:
        play.say(f"There is no room for {mover.name} at the other end of the {link.kind}.")
    else:
        spend_feet(play, mover.id, 0 if free_move(play.rules, mover) else task.feet)
        _go(play, mover.id, way, anywhere=task.anywhere)
        if in_fight(play.game, mover.id) and mover.id not in on_turn(play.game):
            close_move(play, mover.id)
        notify(play, Moved(mover.id, task.feet))
        look_round(play, mover.id)


def company(game: Game, mover: Creature) -> list[Creature]:
    """The mover, and then whoever it carries, drags or has swallowed."""
    group = {each.id: each for each in (mover, *passengers(game, mover))}
    inside = (c for c in game.scene.creatures if c.id not in group and encloser_of(game.rules, c) in group)
    return [*group.values(), *inside]


def landed(game: Game, group: list[Creature], end: End, *, anywhere: bool = False) -> list[Creature] | None:
    """As they would stand round that end. None if there is no room."""
    game, placed = game.but(current=end.scene), dict[int | None, Creature]()
    for each in group:
        if carrier := placed.get(each.carried_by):
            scene = game.scene
            at = min(carrier.at[0], scene.columns - each.span), min(carrier.at[1], scene.rows - each.span)
            each = each.but(at=at, elevation=carrier.elevation)
        else:
            each = each.but(squeezing=False, carried_by=None, elevation=max(0, each.elevation))
            come = way_in(game, each, end.at)
            if come is None and anywhere and (free := free_square_near(game, each, end.at)):
                come = each.but(at=free)
            if come is None:
                return None
            each = come
        if not game.scene.holds(each.at, each.span):
            return None
        placed[each.id], game = each, game.with_creature(each)
    return list(placed.values())


def _go(play: Play, who: int, way: Way, *, anywhere: bool) -> None:
    draft, origin, goal = play.draft, way.here.scene, way.there.scene
    ids = [each.id for each in company(play.game, play.creature(who))]
    auras = [placed for placed in draft.scene.areas if placed.area.at is None and placed.area.caster in ids]
    _let_go(play, set(ids), {aura.id for aura in auras})
    group = landed(play.game, play.present(ids), way.there, anywhere=anywhere) or []
    if not group:
        return
    names, is_seen = listed(each.name for each in group), any(c.side == "party" and not c.hidden for c in group)
    where = f" to {play.game.scene_by_id(goal).name}" if goal != origin else ""
    play.say(f"{names} {'go' if group[1:] else 'goes'} {way.words}{where}.", secret=not is_seen)
    was_fought = goal == origin or (draft.scene.fight is not None and goal in draft.scene.fight.floors)
    if fighting := any(in_fight(play.game, id) for id in ids):
        _call_off(play, set(ids) if goal != origin else set())
        spread(play, goal)

    areas = tuple(_left_behind(placed, ids) for placed in without(draft.scene.areas, (aura.id for aura in auras)))
    draft.change_scene(creatures=without(draft.scene.creatures, ids), areas=areas)
    light_areas(play)
    draft.go_to(goal)
    play.floor = goal
    _arrive(play, group, auras, origin)
    if is_seen:
        draft.change_game(shown=goal, links=put(play.game.links, way.link.but(secret=False)))
    if draft.scene.fight and not (fighting or was_fought):
        play.then(Open(tuple(c.id for c in group if not traits(play.rules, c).gone), joining=True))
    keep_zones(play)
    for each in play.present(ids):
        met = areas_met(play.game, each, "enter", "step")
        meet_areas(play, each, (placed for placed in met if placed.area.caster not in ids))
        for trap in trodden(play.game, each.but(at=_OFF_THE_MAP), each):
            spring(play, trap.id, each)


def _let_go(play: Play, ids: set[int], auras: set[int]) -> None:
    """Of the holds between those who go and those who stay, and of what the ground here gives."""
    for creature in [c for c in play.game.scene.creatures if c.conditions]:

        def ends(condition: Condition, goes: bool = creature.id in ids) -> bool:
            rule, parted = rule_for(play.rules, condition), condition.source and goes != (condition.source in ids)
            if condition.area is not None:
                return goes != (condition.area in auras) and (goes or condition.area in auras)
            return bool(parted and (rule.dragged or rule.enclosed))

        lose(play, creature.id, ends)


def _call_off(play: Play, ids: set[int]) -> None:
    """An announced attack doesn't reach another floor."""
    kept: list[Use] = []
    for use in play.fight.declared:
        if use.area and use.who not in ids:
            caught, splashed = (tuple(id for id in some or () if id not in ids) for some in (use.caught, use.splashed))
            kept.append(use.but(caught=caught, splashed=splashed))
        elif not use.area and (use.who in ids) == (use.target in ids):
            kept.append(use)
        else:
            play.say(f"{play.anyone(use.who).name}'s announced attack comes to nothing.")
    play.change_fight(declared=tuple(kept))


def _left_behind(placed: PlacedArea, ids: list[int]) -> PlacedArea:
    caster = placed.area.caster
    return placed.but(area=placed.area.but(caster=None), owner=placed.owner or caster) if caster in ids else placed


def _arrive(play: Play, group: list[Creature], auras: list[PlacedArea], origin: int) -> None:
    scene = play.game.scene
    numbers: dict[int | None, int] = {aura.id: id for id, aura in enumerate(auras, next_id(scene.areas))}
    names, keys = {c.name for c in scene.creatures}, {c.key for c in scene.creatures}

    def lying(gear: Gear) -> Gear:
        left = gear.scene or origin
        return gear.but(scene=0 if left == scene.id else left) if gear.place == "dropped" else gear

    def arrived(creature: Creature) -> Creature:
        stem = creature.name.rstrip("0123456789").rstrip() or creature.name
        others = (f"{stem} {number}" for number in range(2, len(names) + 3))
        name = next(each for each in (creature.name, *others) if each not in names)
        names.add(name)
        return creature.but(
            name=name,
            key="" if creature.key in keys else creature.key,
            conditions=tuple(c.but(area=numbers[c.area]) if c.area in numbers else c for c in creature.conditions),
            gear={key: lying(gear) for key, gear in creature.gear.items()},
            so_far=creature.so_far.but(run=()),
        )

    brought = (aura.but(id=numbers[aura.id], squares=()) for aura in auras)
    play.draft.change_scene(creatures=(*scene.creatures, *map(arrived, group)), areas=(*scene.areas, *brought))
    light_areas(play)
