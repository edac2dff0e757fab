"""What creatures could do although it is another's turn: legendary actions, and what an effect has allowed them."""

from vtt.advice.allowed import why_not
from vtt.advice.choices import uses_of
from vtt.combat.rolls.plans import Plan
from vtt.errors import BadLine
from vtt.memo import memo
from vtt.model.abilities import of_its_kind
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.traits import free_move, traits
from vtt.projection.turn.offers import ranked_plans
from vtt.projection.turn.sheet import entry_of, is_out_of_turn, timeless_sections
from vtt.rules.abilities import Ability
from vtt.rules.ruleset import Ruleset
from vtt.rules.turns import MOVEMENT
from vtt.turns.fighters import fighters_here
from vtt.turns.movement_cost import banked
from vtt.turns.order import on_turn
from vtt.turns.routines import is_paid_for
from vtt.view.sheet import Entry, Section

_MOST_SECTIONS = 3  # any further creature has them on its own card


def out_of_turn(game: Game) -> tuple[Section, ...]:
    if game.scene.fight is None:
        return ()
    acting, found = on_turn(game), [section for id in owed(game) for section in _owed(game, game.scene.creature(id))]
    for creature in fighters_here(game):
        keys = _timeless(game.rules, creature.abilities) if creature.abilities and creature.id not in acting else ()
        if keys and len(found) < _MOST_SECTIONS:
            plans = [plan for key in keys for plan in _usable(game, creature, key)]
            found += timeless_sections(plans, creature.name)
    return tuple(found)


@memo(4)
def owed(game: Game) -> tuple[int, ...]:
    """Those whom an effect has given an action or some movement, to use in this turn of another's."""
    fight, acting = game.scene.fight, on_turn(game)
    if fight is None:
        return ()
    others = (c for c in fighters_here(game) if c.id in fight.this_turn or c.conditions or c.pools.get(MOVEMENT))
    idle = (c for c in others if c.id not in acting and c.id not in fight.begun and traits(game.rules, c).can_act)
    return tuple(c.id for c in idle if fight.so_far(c.id).allowed or _feet(game, c))


def _feet(game: Game, creature: Creature) -> int:
    paid = banked(game.rules, creature) if creature.pools.get(MOVEMENT) else 0
    return max(paid, free_move(game.rules, creature)) if creature.conditions else paid


def _owed(game: Game, creature: Creature) -> list[Section]:
    plans = [plan for _, plan in ranked_plans(game, creature, general=False) if is_paid_for(plan)]
    feet = _feet(game, creature)
    move = [Entry(f"Move {game.rules.grid.length(feet)}", creature.id, icon="mdi6.shoe-print")] if feet else []
    entries = (*move, *map(entry_of, plans))
    return [Section("chips", f"{creature.name} may now", entries, urgent=True)] if entries else []


@memo(256)
def _timeless(rules: Ruleset, abilities: dict[str, Ability]) -> tuple[str, ...]:
    return tuple(key for key, ability in abilities.items() if is_out_of_turn(of_its_kind(rules, ability)))


def _usable(game: Game, creature: Creature, key: str) -> list[Plan]:
    try:
        plans = (Plan(game, use) for use in uses_of(game, creature, key, None)[:1])
        return [plan for plan in plans if not why_not(plan)]
    except BadLine:
        return []
