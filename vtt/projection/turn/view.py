"""The fight as the GM's panel and the map show it."""

from collections.abc import Collection

from msgspec.structs import replace

from vtt.combat.rolls.plans import Plan
from vtt.memo import memo
from vtt.model.abilities import abilities_of
from vtt.model.conditions import causes, held
from vtt.model.creature import Creature
from vtt.model.fight import Fight, Slot
from vtt.model.floors import beside, everyone
from vtt.model.game import Game
from vtt.model.gear import IN_HAND, weapon_keys
from vtt.model.looks import look_of
from vtt.model.record import find
from vtt.model.stats import health_bar, number, slot_size
from vtt.model.tasks import Defend, Perform, Use, Walk
from vtt.model.traits import is_down
from vtt.projection.turn.conditions import condition_views
from vtt.projection.turn.forecast import forecast
from vtt.projection.turn.offers import offers
from vtt.projection.turn.prompts import prompt_view
from vtt.projection.turn.reminders import answering
from vtt.resolution.effects.gear import items_of
from vtt.rules.effects import Change
from vtt.rules.ruleset import Ruleset
from vtt.rules.turns import MOVEMENT
from vtt.tactics.areas.catch import area_ruling
from vtt.turns.fighters import fighters, followers, phase_of
from vtt.turns.limits import most_uses, uses_left
from vtt.turns.movement_cost import banked, feet_a_move, moves_left
from vtt.turns.order import as_shown, on_the_floor, on_turn
from vtt.turns.pools import full, own_pools, side_full
from vtt.turns.queries import spotlit
from vtt.turns.schedulers import scheduler_of
from vtt.turns.underway import describe, underway_of
from vtt.view.marks import Mark, Path, Squares
from vtt.view.turn import ItemView, Meter, OrderSlot, TurnView

__all__ = ["condition_views", "forecast", "meters", "offers", "shared_meters", "turn_marks", "turn_view"]

_MOST_PIPS = 12


def item_views(game: Game, creature: Creature) -> tuple[ItemView, ...]:
    views, weapons = [], weapon_keys(creature)
    for key, name in items_of(game.rules, creature).items():
        state, own = creature.gear.get(key, IN_HAND), key in creature.abilities
        view = ItemView(
            key, name[:1].upper() + name[1:], state.place, state.broken, state.unloaded, key in weapons, own
        )
        if own:
            plan = Plan(game, Use(creature.id, key))
            view = replace(view, uses_left=uses_left(plan), uses=most_uses(game.rules, creature, plan.ability) or 0)
        views.append(view)
    return tuple(views)


def field_meters(rules: Ruleset, creature: Creature) -> tuple[Meter, ...]:
    """Such as Mana, for those who have any. A side that usually goes without has it if its own abilities spend it."""
    found = []
    for key, rule in rules.fields.items():
        if rule.meter and (creature.side in rule.sides or _spends(rules, creature, key)):
            left, most = number(rules, creature, key), number(rules, creature, rule.meter)
            found += [_meter(rule.label, left, most, key)] if left or most else []
        elif key in _shot_away(rules) and any(attack.range for attack in creature.attacks):
            left = number(rules, creature, key)
            found.append(Meter(rule.label, left, left, str(left), key))
    return tuple(found)


@memo(4)
def _shot_away(rules: Ruleset) -> frozenset[str]:
    """The fields that ranged attacks use up, as they do ammunition."""
    hooks = (effect for effects in rules.on.values() for effect in effects if "ranged" in effect.when)
    return frozenset(key for effect in hooks if isinstance(effect, Change) for key in effect.change)


def _spends(rules: Ruleset, creature: Creature, field: str) -> bool:
    return any(field in abilities_of(rules, creature)[key].cost for key in creature.abilities)


def meters(game: Game, creature: Creature) -> tuple[Meter, ...]:
    return _meters(game.rules, as_shown(game, creature), _moves(game, creature))


def _moves(game: Game, creature: Creature) -> int:
    return moves_left(game, creature) if game.rules.movement.lasts == "turn" else 0


@memo(1024)
def _meters(rules: Ruleset, creature: Creature, moves: int) -> tuple[Meter, ...]:
    by_feet, found = rules.movement.lasts == "turn", []
    barred = any(rule.no_reactions for _, rule in held(rules, creature))
    for key in own_pools(rules, creature):
        if not rules.pools[key].shared and not (by_feet and key in rules.movement.cost):
            left = 0 if barred and _only_for_reactions(rules, key) else creature.pools.get(key, 0)
            found.append(_meter(rules.pools[key].label, left, full(rules, creature, key), key))
    feet = banked(rules, creature) + (moves and moves * feet_a_move(rules, creature))
    if by_feet or feet:
        found.append(
            Meter("Movement", feet, max(feet, feet_a_move(rules, creature)), rules.grid.length(feet), MOVEMENT)
        )
    found += field_meters(rules, creature)
    if rules.damage.slots:
        size = slot_size(rules, creature)
        found.append(
            _meter(
                "Health Bar",
                -(-health_bar(rules, creature) // size),
                -(-health_bar(rules, creature, creature.max_hp) // size),
                "",
            )
        )
    return tuple(found)


def _only_for_reactions(rules: Ruleset, pool: str) -> bool:
    paid_for = [action for action in rules.actions.values() if pool in action.cost]
    return bool(paid_for) and all(action.is_reaction for action in paid_for)


def _meter(name: str, left: int, most: int, key: str) -> Meter:
    return Meter(name, left, max(left, most), str(left) if max(left, most) > _MOST_PIPS else "", key)


def turn_view(game: Game, selected: int | None = None) -> TurnView:
    """Where the GM chooses who is next, it is the selected creature. Next never ends one turn by guessing the next."""
    view, fight, pending = _turn_view(game), game.scene.fight, game.scene.pending
    if fight is None or (pending and pending.between_turns):
        return view
    floor = on_the_floor(game) if phase_of(game) else fight.acting or tuple(filter(None, [fight.picked]))
    choices = [slot for slot in view.slots if slot.can_pick and slot.id not in floor]
    if not choices or (not floor and len(choices) == 1):
        return view
    slot = next((slot for slot in choices if slot.id == selected), None)
    if slot is None and floor:
        return replace(view, next_label="End the turn" if choices[1:] else f"Next: {choices[0].name}")
    slot = slot or choices[0]
    return replace(view, next_pick=slot.id, next_label=f"{'Next:' if floor else 'Begin with'} {slot.name}")


@memo(4)
def _turn_view(game: Game) -> TurnView:
    fight, turns, pending = game.scene.fight, game.rules.turns, game.scene.pending
    scheduler, prompt = scheduler_of(game.rules), prompt_view(game, pending) if pending else None
    numbers = tuple(
        Meter(key.replace("_", " ").capitalize(), n, n, str(n), key) for key, n in game.rules.numbers.items()
    )
    view = TurnView(
        0,
        shared=numbers,
        prompt=prompt,
        opening_roll=turns.roll_name if turns.roll else "",
        opening_sides=turns.roll_sides,
        free_order=scheduler.has_conflicts,
    )
    if fight is None:
        return replace(view, next_label="Start the fight")
    phase, able, pickable = phase_of(game), spotlit(game), scheduler.pickable(game, fight)
    slots, leaders = {slot.id: slot for slot in fight.order}, followers(game)
    busy, done, answers = _busy(game, fight), set(fight.done), answering(game)

    def row(c: Creature) -> OrderSlot:
        slot, state = slots[c.id], (c.id in able, c.id in done, c.id in pickable, c.id in answers)
        there = beside(game, c.id) if fight.floors else game
        if c.id not in busy and not c.conditions and slot.after is None and there is game:
            return _row(game.rules, c, slot, 0, "", *state)
        notes = ("" if there is game else there.scene.name, _note(there, fight, c, slot, leaders.get(c.id)))
        return _row(game.rules, as_shown(there, c), slot, _moves(there, c), "; ".join(filter(None, notes)), *state)

    hint = "Whoever acts first takes the turn." if scheduler.may_begin(game, fight) and len(able) > 1 else ""
    return replace(
        view,
        round=fight.round,
        phase=phase.name if phase else "",
        phase_text=phase.text if phase else hint,
        phases=tuple(p.name for p in turns.phases if p is phase or not p.opening) if phase else (),
        slots=tuple(map(row, fighters(game))),
        next_label=_next_label(game, fight),
        shared=shared_meters(game, fight, None) + numbers,
    )


def _busy(game: Game, fight: Fight) -> set[int | None]:
    """Those who can move now or have a part in what is announced. The rows of the rest need no working out."""
    uses = (*fight.declared, *(under.use for under in fight.underway))
    return {*on_turn(game), *followers(game), *(id for use in uses for id in (use.who, *use.aimed_at))}


@memo(1024)
def _row(
    rules: Ruleset,
    creature: Creature,
    slot: Slot,
    moves: int,
    note: str,
    ready: bool,
    done: bool,
    can_pick: bool,
    answers: bool,
) -> OrderSlot:
    meters = _meters(rules, creature, moves)
    wounds = next((meter for meter in meters if meter.key and meter.key == rules.dying.wounds), None)
    lost = f"{wounds.name} {wounds.left}/{wounds.most}" if wounds and wounds.left < wounds.most else ""
    injuries = f"{len(creature.injuries)} {'injury' if len(creature.injuries) == 1 else 'injuries'}"
    note = "; ".join(filter(None, (note, lost, injuries if creature.injuries else "")))
    return OrderSlot(
        creature.id,
        creature.name,
        creature.side,
        slot.initiative,
        ready,
        done,
        is_down(rules, creature),
        creature.hp,
        creature.max_hp,
        creature.temp_hp,
        meters,
        condition_views(rules, creature),
        slot.group,
        note,
        can_pick,
        answers,
        wounds,
    )


def shared_meters(game: Game, fight: Fight, side: str | None) -> tuple[Meter, ...]:
    pools = {
        key: pool for key, pool in game.rules.pools.items() if pool.shared and (side is None or side in pool.sides)
    }
    return tuple(
        _meter(pool.label, fight.shared.get(key, 0), side_full(game, key) if side is None else 0, key)
        for key, pool in pools.items()
    )


def _note(game: Game, fight: Fight, creature: Creature, slot: Slot, leader: int | None) -> str:
    notes = []
    for use in fight.declared:
        if use.who == creature.id:
            aimed = (find(game.scene.creatures, id) for id in use.aimed_at)
            notes.append(f"{Plan(game, use).label} at {', '.join(c.name for c in aimed if c) or 'nobody'}")
        elif creature.id in use.aimed_at and find(game.scene.creatures, use.who):
            plan = Plan(game, use)
            notes.append(f"Facing {plan.label}" + (f" ({plan.unrolled_value})" if plan.unrolled else ""))
    if under := underway_of(game, creature.id):
        notes.append(describe(game, under))
    if slot.after is not None and (ahead := find(everyone(game), slot.after)) and ahead.id not in fight.done:
        notes.append(f"After {ahead.name}")
    notes += [f"{c.name.capitalize()}: {c.note}" for c, rule in causes(game.rules, creature) if rule.grants and c.note]
    if leader is not None:
        notes.append(f"Acts when {game.anyone(leader).name} commands")
    return "; ".join(notes)


def _next_label(game: Game, fight: Fight) -> str:
    pending = game.scene.pending
    if pending and pending.between_turns:
        return "Roll and go on" if pending.prompt.dice else "Decline and go on"
    return scheduler_of(game.rules).next_label(game, fight)


def turn_marks(game: Game, ids: Collection[int], real: Game | None = None) -> tuple[Mark, ...]:
    """Announced attacks among these creatures, and what is left of a paused move, as arrows.

    Where `game` lacks the foes' stat blocks, `real` gives the look of their areas, which anyone can see.
    """
    marks: list[Mark] = []
    fight, pending = game.scene.fight, game.scene.pending
    resolving = [w.task.use for w in (pending.stack if pending else ()) if isinstance(w.task, Perform | Defend)]
    coming = (*fight.declared, *(under.use for under in fight.underway)) if fight else ()
    for use in (*coming, *(use for use in resolving if use.declared or use.area)):
        who, target = find(game.scene.creatures, use.who), find(game.scene.creatures, use.target)
        if who is None or who.id not in ids:
            continue
        if use.area:
            ruling = area_ruling(game, use.area)
            marks += [Squares(ruling.squares, "area", _look(real or game, use)), Squares(ruling.splash, "splash")]
            marks.append(Path(ruling.outline, "bad", closed=True, dashed=True))  # it has yet to land
            marks += [Path((who.centre, use.area.at), "bad", arrow=True, dashed=True)] if use.area.at else []
        elif target and target.id in ids:
            helps = use.weapon is None and not target.opposes(who)
            marks.append(Path((who.centre, target.centre), "good" if helps else "bad", arrow=True))
    for walk in (w.task for w in (pending.stack if pending else ()) if isinstance(w.task, Walk)):
        if walk.paces and walk.who in ids and (mover := find(game.scene.creatures, walk.who)):
            squares = (mover.at, *(pace.to for pace in walk.paces))
            marks.append(Path(tuple(mover.but(at=at).centre for at in squares), "warning", arrow=True, dashed=True))
    return tuple(marks)


def _look(game: Game, use: Use) -> str:
    has_it = use.given or use.action in abilities_of(game.rules, game.scene.creature(use.who))
    return look_of(Plan(game, use).ability) if has_it else ""
