"""The fight as the GM's panel, the players' screen and the map show it."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from vtt.combat.conditions import shown_in
from vtt.combat.plans import Plan
from vtt.memo import memo
from vtt.model.creature import Condition, Creature
from vtt.model.fight import Fight
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.stats import number, slot_size
from vtt.model.tasks import Land, Perform
from vtt.model.traits import traits
from vtt.projection.turn_offers import forecast, offers
from vtt.rules.ruleset import Ruleset
from vtt.rules.turns import MOVEMENT
from vtt.tactics.areas import area_ruling
from vtt.turns.footwork import banked, feet_a_move, feet_left
from vtt.turns.order import fighters, followers, on_turn, phase_of, sits_out, waiting
from vtt.turns.pools import full, own_pools, side_full
from vtt.turns.queries import ready
from vtt.turns.underway import describe, underway_of
from vtt.view.board import ConditionView
from vtt.view.marks import Mark, Path, Squares
from vtt.view.turn import Meter, OptionView, OrderSlot, PromptView, PublicSlot, PublicTurn, TurnView

__all__ = ["condition_views", "forecast", "meters", "offers", "public_turn", "turn_marks", "turn_view"]

_PLAIN_ICON = "mdi6.tag-outline"
_ROLLS_SHOWN = 3
_MOST_PIPS = 12


def condition_views(rules: Ruleset, creature: Creature, public: bool = False) -> tuple[ConditionView, ...]:
    """For the players, without secret conditions and without notes, which may name what they don't know of."""
    views = []
    for condition in creature.conditions:
        rule = rules.conditions.get(condition.name)
        if not (public and rule and rule.secret):
            text = " ".join(filter(None, (rule.text if rule else "", "" if public else _details(condition))))
            views.append(ConditionView(shown_in(rules, condition), (rule and rule.icon) or _PLAIN_ICON, text))
    return tuple(views)


def _details(condition: Condition) -> str:
    note, until = f"{condition.note.rstrip('.')}. " if condition.note else "", condition.until
    if until is None:
        return note.strip()
    soon = "Ends with the round." if until.moment == "round_end" else "Ends within a round."
    return note + (soon if until.count == 1 else f"Ends within {until.count} rounds.")


def meters(game: Game, creature: Creature) -> tuple[Meter, ...]:
    rules, found = game.rules, []
    by_feet = rules.movement.lasts == "turn"
    for key in own_pools(rules, creature):
        if not rules.pools[key].shared and not (by_feet and key in rules.movement.cost):
            left = creature.pools.get(key, 0)
            found.append(_meter(rules.pools[key].label, left, full(rules, creature, key), key))
    feet = feet_left(game, creature) if by_feet else banked(game, creature)
    if by_feet or feet:
        found.append(Meter("Movement", feet, max(feet, feet_a_move(game, creature)), rules.grid.length(feet), MOVEMENT))
    for key, rule in rules.fields.items():
        if rule.meter and creature.side in rule.sides:
            found.append(_meter(rule.label, number(rules, creature, key), number(rules, creature, rule.meter), key))
    if rules.damage.slots:
        size = slot_size(rules, creature)
        found.append(_meter("Health Bar", -(-max(0, creature.hp) // size), -(-creature.max_hp // size), ""))
    return tuple(found)


def _meter(name: str, left: int, most: int, key: str) -> Meter:
    return Meter(name, left, max(left, most), str(left) if max(left, most) > _MOST_PIPS else "", key)


@memo(4)
def turn_view(game: Game) -> TurnView:
    fight, turns, pending = game.scene.fight, game.rules.turns, game.scene.pending
    prompt = None
    if pending:
        asked = pending.prompt
        options = tuple(OptionView(o.key, o.label, o.text, o.icon) for o in asked.options)
        prompt = PromptView(asked.who, asked.text, asked.why, options, asked.dice)
    numbers = tuple(
        Meter(key.replace("_", " ").capitalize(), n, n, str(n), key) for key, n in game.rules.numbers.items()
    )
    view = TurnView(
        0,
        shared=numbers,
        prompt=prompt,
        opening_roll=turns.roll_name * bool(turns.roll),
        opening_sides=turns.roll_sides,
        free_order=turns.scheduler == "free",
    )
    if fight is None:
        return replace(view, next_label="Start the fight")
    phase, able, pickable = phase_of(game), ready(game), _pickable(game, fight)
    slots = {slot.id: slot for slot in fight.order}
    rows = tuple(
        OrderSlot(
            c.id,
            c.name,
            c.side,
            slots[c.id].initiative,
            c.id in able,
            c.id in fight.done,
            _down(game, c),
            c.hp,
            c.max_hp,
            c.temp_hp,
            meters(game, c),
            condition_views(game.rules, c),
            slots[c.id].group,
            _note(game, fight, c),
            c.id in pickable,
        )
        for c in fighters(game)
    )
    choosing = turns.scheduler == "free" and not fight.acting
    return replace(
        view,
        round=fight.round,
        phase=phase.name if phase else "",
        phase_text=phase.text if phase else "Whoever acts first takes the turn." * (choosing and len(able) > 1),
        phases=tuple(p.name for p in turns.phases if p is phase or not p.opening) if phase else (),
        slots=rows,
        next_label=_next_label(game, fight),
        shared=_shared(game, fight, None) + numbers,
    )


def _down(game: Game, creature: Creature) -> bool:
    return creature.hp <= 0 or traits(game.rules, creature).gone


def _shared(game: Game, fight: Fight, side: str | None) -> tuple[Meter, ...]:
    pools = {
        key: pool for key, pool in game.rules.pools.items() if pool.shared and (side is None or side in pool.sides)
    }
    return tuple(
        _meter(pool.label, fight.shared.get(key, 0), side_full(game, key) * (side is None), key)
        for key, pool in pools.items()
    )


def _pickable(game: Game, fight: Fight) -> set[int]:
    phase = phase_of(game)
    if phase:
        return set(fight.acting) - {fight.picked} if phase.one_by_one and len(fight.acting) > 1 else set()
    if game.rules.turns.scheduler != "free":
        return set()
    over = game.with_scene(game.scene.but(fight=fight.but(acting=(), done=fight.done + fight.acting)))
    return set(on_turn(over))


def _note(game: Game, fight: Fight, creature: Creature) -> str:
    notes = []
    for deed in fight.declared:
        if deed.who == creature.id:
            aimed = (find(game.scene.creatures, id) for id in deed.aimed_at)
            notes.append(f"{Plan(game, deed).label} at {', '.join(c.name for c in aimed if c) or 'nobody'}")
        elif creature.id in deed.aimed_at and find(game.scene.creatures, deed.who):
            plan = Plan(game, deed)
            notes.append(f"Facing {plan.label}" + (f" ({plan.unrolled_value})" if plan.unrolled else ""))
    if under := underway_of(game, creature.id):
        notes.append(describe(game, under))
    if (leader := followers(game).get(creature.id)) is not None:
        notes.append(f"Acts when {game.scene.creature(leader).name} commands")
    return "; ".join(notes)


def _next_label(game: Game, fight: Fight) -> str:
    pending, phase, phases = game.scene.pending, phase_of(game), game.rules.turns.phases
    if pending and pending.between_turns:
        return "Roll and go on" if pending.prompt.dice else "Decline and go on"
    if phase:
        if fight.picked is not None and len(fight.acting) > 1:
            return f"End {game.scene.creature(fight.picked).name}'s turn"
        sides = {creature.side for creature in fighters(game) if not traits(game.rules, creature).gone}
        later = [p for p in phases[fight.phase + 1 :] if not p.opening and (not p.skip_empty or sides & set(p.sides))]
        return f"Next: {later[0].name}" if later else "Next round"
    able = on_turn(game)
    if not fight.acting and len(able) > 1:
        return f"Begin with {game.scene.creature(able[0]).name}"
    coming = [
        c for slot in waiting(game) if slot.id not in able and not sits_out(game, c := game.scene.creature(slot.id))
    ]
    if not coming:
        return "Next round"
    return f"Next: {coming[0].name}" if game.rules.turns.scheduler == "list" else "End the turn"


def public_turn(game: Game, names: Mapping[int, str]) -> PublicTurn | None:
    """With only the creatures in `names`, and nothing that the others could change."""
    fight, pending, phase = game.scene.fight, game.scene.pending, phase_of(game)
    asked = find(game.scene.creatures, pending.prompt.who) if pending else None
    waits = ""
    if pending and asked and asked.side == "party" and asked.id in names:
        waits = f"{names[asked.id]}: " + (f"roll {pending.prompt.dice}" if pending.prompt.dice else "your choice")
    if fight is None:
        return PublicTurn(0, "", (), waits) if waits else None
    able = ready(game)
    slots = tuple(
        PublicSlot(
            names[c.id],
            c.side,
            c.id in able,
            c.id in fight.done,
            _down(game, c),
            meters(game, c) if c.side == "party" else (),
        )
        for c in fighters(game)
        if c.id in names
    )
    rolls = [
        r.text if r.who is None else f"{names[r.who]}, {r.text}" for r in fight.rolls if r.who is None or r.who in names
    ]
    return PublicTurn(
        fight.round,
        phase.name if phase else "",
        slots,
        waits,
        tuple(rolls[-_ROLLS_SHOWN:]),
        _shared(game, fight, "party"),
    )


def turn_marks(game: Game, ids: Collection[int]) -> tuple[Mark, ...]:
    """Announced attacks among these creatures, as arrows."""
    marks: list[Mark] = []
    fight, pending = game.scene.fight, game.scene.pending
    resolving = [w.task.deed for w in (pending.stack if pending else ()) if isinstance(w.task, Perform | Land)]
    coming = (*fight.declared, *(under.deed for under in fight.underway)) if fight else ()
    for deed in (*coming, *(deed for deed in resolving if deed.declared or deed.area)):
        who, target = find(game.scene.creatures, deed.who), find(game.scene.creatures, deed.target)
        if who is None or who.id not in ids:
            continue
        if deed.area:
            ruling = area_ruling(game, deed.area)
            marks += [Squares(ruling.squares, "area"), Squares(ruling.splash, "splash")]
            marks += [Path((who.centre, deed.area.at), "bad", arrow=True, dashed=True)] if deed.area.at else []
        elif target and target.id in ids:
            marks.append(Path((who.centre, target.centre), "bad", arrow=True))
    return tuple(marks)
