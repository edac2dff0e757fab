"""A creature's token, for either audience."""

from vtt.engine.creatures.naming import split_number
from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.traits import traits
from vtt.projection.turn.view import condition_views, field_meters
from vtt.rules.ruleset import Ruleset
from vtt.tactics.knowledge.game import HEALTH_STEPS, health_step
from vtt.view.board import Picture, TokenView

_SCALE = {"tiny": 0.6, "small": 0.85}
_RIDER_SCALE = 0.7


def picture(game: Game, key: str) -> Picture | None:
    return Picture(key, game.pictures[key]) if key in game.pictures else None


@memo(4)
def hero_numbers(creatures: tuple[Creature, ...]) -> dict[int, int]:
    """By id. A hidden one takes no colour from the others."""
    return {id: n for n, id in enumerate(sorted(c.id for c in creatures if c.side == "party" and not c.hidden))}


def stacked(creatures: list[Creature]) -> list[Creature]:
    """In drawing order: the fallen under the standing, the big under the small, mounts under riders."""
    return sorted(creatures, key=lambda c: (c.hp > 0, c.carried_by is not None, c.elevation, -c.span))


@memo(1024)
def exact_token(rules: Ruleset, creature: Creature) -> TokenView:
    """With its true name and hit points, and no picture."""
    extra = f" +{creature.temp_hp}" if creature.temp_hp else ""
    return _token(
        rules,
        creature,
        creature.id,
        creature.name,
        _health(creature),
        f"{creature.hp}/{creature.max_hp}{extra}",
        public=False,
    )


@memo(1024)
def public_token(rules: Ruleset, creature: Creature, key: int, name: str) -> TokenView:
    """The party's hit points are their own business; of anyone else they learn only how hurt it looks."""
    if creature.side == "party":
        exact = exact_token(rules, creature)
        return _token(rules, creature, key, name, _health(creature), exact.health_text, public=True)
    return _token(rules, creature, key, name, health_step(creature) / HEALTH_STEPS, "", public=True)


def _health(creature: Creature) -> float:
    return min(1.0, max(0.0, creature.hp / max(1, creature.max_hp)))


def _wellness(rules: Ruleset, creature: Creature) -> float:
    for meter in field_meters(rules, creature) if rules.dying.wounds else ():
        if meter.key == rules.dying.wounds and meter.left < meter.most:
            return 0.5 if meter.left > 1 else 0.25
    return 1.0


def _token(
    rules: Ruleset, creature: Creature, key: int, name: str, health: float, health_text: str, public: bool
) -> TokenView:
    number, gone = split_number(name)[1], (now := traits(rules, creature)).gone and not now.bodiless
    return TokenView(
        key=key,
        at=creature.at,
        span=creature.span,
        name=name,
        side=creature.side,
        number=str(number) if number else "",
        scale=_SCALE.get(creature.size, 1.0) * (1.0 if creature.carried_by is None else _RIDER_SCALE),
        icon=creature.icon,
        health=health,
        health_text=health_text,
        wellness=_wellness(rules, creature) if creature.side == "party" or not public else 1.0,
        conditions=condition_views(rules, creature, public),
        elevation=rules.grid.length(creature.elevation) if creature.elevation else "",
        down=creature.hp <= 0 or gone,
        dying=creature.hp <= 0 and not gone,
    )
