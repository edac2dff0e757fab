"""The party's cards on the players' screen: health, what is the matter, and what is left to spend."""

from collections.abc import Collection, Iterator, Mapping

from msgspec.structs import replace

from vtt.combat.rolls.plans import Plan
from vtt.combat.wording import shown_in
from vtt.model.conditions import level_of, listed, rule_for, rule_of
from vtt.model.creature import Condition, Creature
from vtt.model.fight import Fight
from vtt.model.floors import beside, known_cast
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.stats import health_bar, number, slot_size
from vtt.model.traits import traits
from vtt.projection.tokens import exact_token, hero_numbers, picture
from vtt.projection.turn.view import field_meters, meters
from vtt.rules.ruleset import Ruleset
from vtt.turns.fighters import in_fight
from vtt.turns.limits import slots_left
from vtt.turns.underway import describe, underway_of
from vtt.view.board import TokenView
from vtt.view.turn import HeroCard, Meter, Tag


def bare_token(game: Game, creature: Creature, name: str) -> TokenView:
    hero, art = hero_numbers(known_cast(game)).get(creature.id, 0), picture(game, creature.picture)
    return TokenView(0, (0, 0), 1, name, creature.side, icon=creature.icon, picture=art, hero=hero)


def hero_cards(game: Game, names: Mapping[int, str], acting: Collection[int] = ()) -> tuple[HeroCard, ...]:
    heroes = map(game.anyone, hero_numbers(known_cast(game)))
    return tuple(_placed_card(game, hero, names, ready=hero.id in acting) for hero in heroes if hero.id in names)


def _placed_card(game: Game, hero: Creature, names: Mapping[int, str], *, ready: bool) -> HeroCard:
    there = beside(game, hero.id)
    card = _card(there, hero, names, ready=ready)
    if there is game:
        return card
    return replace(card, token=bare_token(game, hero, names[hero.id]), tags=(*card.tags, Tag("On another floor")))


def _card(game: Game, hero: Creature, names: Mapping[int, str], *, ready: bool) -> HeroCard:
    rules, exact, token = game.rules, exact_token(game.rules, hero), bare_token(game, hero, names[hero.id])
    if traits(rules, hero).gone and hero.has(rules.dying.dead):
        return HeroCard(token, 0, "", tags=(Tag(rules.dying.dead.capitalize()),))
    dying, others = _matters(rules, hero)
    tags = (*dying, *_faced(game, hero, names), *_busy(game, hero), *others)
    spending = _meters(game, hero, ready=ready) if hero.hp > 0 else ()
    slots = -(-health_bar(rules, hero, hero.max_hp) // slot_size(rules, hero)) if rules.damage.slots else 0
    return HeroCard(token, exact.health or 0, exact.health_text, slots, ready, tags, spending, exact.wellness)


def _meters(game: Game, hero: Creature, *, ready: bool) -> tuple[Meter, ...]:
    """Of one who waits, only what it still has matters, such as a reaction. The health bar shows its own slots."""
    lasting = field_meters(game.rules, hero)
    turn = meters(game, hero) if in_fight(game, hero.id) else ()
    left = slots_left(hero)
    slots = (Meter("Slots", sum(left), sum(hero.slots), "·".join(map(str, left))),) if any(hero.slots) else ()
    return (*(m for m in turn if m.key and m not in lasting and (ready or m.left)), *lasting, *slots)


def _matters(rules: Ruleset, hero: Creature) -> tuple[tuple[Tag, ...], tuple[Tag, ...]]:
    """How near it is to death; and its other conditions and its injuries."""
    shown = [c for c in listed(rules, hero) if not rule_for(rules, c).secret and c.name != rules.turns.busy]
    names = rules.dying.conditions
    counts = [name for name in names[1:] if rule_of(rules, name).limit] if names and hero.has(names[0]) else []
    mortal = {c.name: c for c in shown if c.name in names}
    dying = [_countdown(rules, hero, mortal[name]) for name in names[:1] if name in mortal]
    for name in counts:
        rule = rule_of(rules, name)
        dying.append(
            Tag(name.capitalize(), "danger", (level_of(mortal[name], rule) if name in mortal else 0, rule.limit))
        )
    others = [shown_in(rules, c) for c in shown if c.name not in (*names[:1], *counts)]
    return tuple(dying), tuple(Tag(text[:1].upper() + text[1:]) for text in (*others, *map(_headline, hero.injuries)))


def _countdown(rules: Ruleset, hero: Creature, condition: Condition) -> Tag:
    rule, name = rule_for(rules, condition), condition.name.capitalize()
    level = level_of(condition, rule)
    if rule.limit:
        return Tag(f"{name}: {level} of {rule.limit - number(rules, hero, rule.limit_less)}", "danger")
    if rule.levels != "none":
        return Tag(f"{name}: {level} to go" if "at_zero" in rule.on else f"{name} {level}", "danger")
    if until := condition.until:
        return Tag(f"{name}: {until.count} round{'s' * (until.count != 1)} to go", "danger")
    return Tag(name, "danger")


def _headline(injury: str) -> str:
    return injury.partition(":")[0].partition(". ")[0]


def _faced(game: Game, hero: Creature, names: Mapping[int, str]) -> Iterator[Tag]:
    for use in (game.scene.fight or Fight()).declared:
        attacker = find(game.scene.creatures, use.who) if hero.id in use.aimed_at else None
        if attacker and not attacker.hidden:
            weapon = f"'s {Plan(game, use).label}" if game.rolls.open_rolls and use.who in names else ""
            yield Tag(f"Faces {names.get(use.who, 'something')}{weapon}", "threat")


def _busy(game: Game, hero: Creature) -> tuple[Tag, ...]:
    under = underway_of(game, hero.id)
    return (Tag(describe(game, under), "threat"),) if under else ()


def time_to_go(game: Game, creature: Creature) -> str:
    """Of its action under way, without the name, which is in its stat block."""
    under = underway_of(game, creature.id)
    return describe(game, under).rpartition(", ")[2] if under else ""
