"""Questions about a fight."""

from typing import Any

from vtt.combat.harm.defences import reduction
from vtt.combat.wording import shown_in
from vtt.console.parsing.verb import Answer
from vtt.console.parsing.words import Words
from vtt.dice.notation import parse
from vtt.dice.odds import distribution
from vtt.engine.command import Command
from vtt.engine.play.actions import RollDice, TakeOffer
from vtt.errors import Refusal
from vtt.geometry.squares import square_label
from vtt.model.abilities import abilities_of
from vtt.model.conditions import level_of, listed, rule_for
from vtt.model.creature import Gear
from vtt.model.draft import Draft
from vtt.model.floors import beside
from vtt.model.game import Game
from vtt.model.gear import IN_HAND
from vtt.model.stats import field_value
from vtt.model.traits import traits
from vtt.projection.turn.view import forecast, offers, turn_view
from vtt.rules.turns import MOVEMENT
from vtt.turns.fighters import in_fight
from vtt.turns.limits import left_of, slots_left
from vtt.turns.movement_cost import banked, feet_left
from vtt.turns.order import as_shown
from vtt.turns.pools import left, own_pools
from vtt.turns.queries import ready


def show(words: Words) -> Answer:
    named = words.anyone()
    game = beside(words.game, named.id)
    creature = as_shown(game, named)
    rules, pools = game.rules, {}
    if in_fight(game, creature.id):
        pools = {key.lower(): left(game, creature, key) for key in own_pools(rules, creature)}
        pools[MOVEMENT] = feet_left(game, creature) if rules.movement.lasts == "turn" else banked(game.rules, creature)
    fields = {key: field_value(rules, creature, key) for key in (*creature.fields, *rules.fields)}
    conditions, abilities = listed(rules, creature), abilities_of(rules, creature)
    levelled = [c for c in conditions if rule_for(rules, c).levels != "none"]
    counts = {each.label.lower(): left_of(rules, creature, key, each) for key, each in abilities.items()}
    uses = {name: count for name, count in counts.items() if count is not None}
    gear = {key: _states(state) for key, state in creature.gear.items()}
    data = {
        "name": creature.name,
        "side": creature.side,
        "size": creature.size,
        "at": list(creature.at),
        "elevation": creature.elevation,
        "hp": creature.hp,
        "max_hp": creature.max_hp,
        "temp_hp": creature.temp_hp,
        "dr": reduction(rules, creature),
        "speed": traits(rules, creature).speed,
        "conditions": [condition.name for condition in conditions],
        "levels": {c.name: level_of(c, rule_for(rules, c)) for c in levelled},
        "pools": pools,
        "uses": uses,
        "spell_slots": slots_left(creature),
        "scene": game.scene.name,
        "gear": gear,
        "injuries": list(creature.injuries),
    }
    where = "" if game is words.game else f" in {game.scene.name}"
    extra = f" and {creature.temp_hp} temporary" if creature.temp_hp else ""
    lines = (
        f"{creature.name} at {square_label(creature.at)}{where}: {creature.hp} of {creature.max_hp} HP{extra}.",
        ", ".join(shown_in(rules, condition) for condition in conditions),
        ", ".join([*(f"{key} {' and '.join(states)}" for key, states in gear.items()), *creature.injuries]),
        ", ".join(f"{name}: {points} left" for name, points in uses.items()),
        f"slots {'/'.join(map(str, slots_left(creature)))}" if creature.slots else "",
        ", ".join(f"{key} {points}" for key, points in pools.items()),
        ", ".join(
            f"{rule.label} {fields[key]}" for key, rule in rules.fields.items() if fields[key] and not rule.derived
        ),
    )
    return Answer(
        "\n".join(filter(None, lines)), data | {key: value for key, value in fields.items() if key not in data}
    )


def _states(gear: Gear) -> list[str]:
    return [gear.place] * (gear.place != IN_HAND.place) + ["broken"] * gear.broken + ["unloaded"] * gear.unloaded


def open_prompt(game: Game) -> dict[str, Any] | None:
    if game.scene.pending is None:
        return None
    prompt = game.scene.pending.prompt
    return {"text": prompt.text, "options": [option.key for option in prompt.options], "dice": prompt.dice}


def waiting_line(game: Game) -> str:
    prompt = open_prompt(game)
    return f"Waiting: {prompt['text']} ({prompt['dice'] or ', '.join(prompt['options'])})" if prompt else ""


def roll_result(command: Command, before: Game) -> dict[str, Any]:
    if not isinstance(command, RollDice):
        return {}
    rolled = command.result(Draft(before))
    return {"total": rolled.total, "faces": list(rolled.faces)}


def turn(words: Words) -> Answer:
    game, view = words.game, turn_view(words.game)
    names, prompt = [game.anyone(id).name for id in ready(game)], open_prompt(game)
    text = f"Round {view.round}{f', {view.phase}' if view.phase else ''}: {', '.join(names) or 'nobody'} to act."
    lines = [
        text if view.round else "No fight is under way.",
        *(f"{meter.name}: {meter.left}" for meter in view.shared),
    ]
    if prompt:
        lines.append(waiting_line(game))
    data = {
        "round": view.round,
        "phase": view.phase or ("turn" if view.round else None),
        "ready": names,
        "order": [slot.name for slot in view.slots],
        "pools": {meter.key: meter.left for meter in view.shared},
        "waiting": prompt,
    }
    return Answer("\n".join(lines), data)


def list_offers(words: Words) -> Answer:
    found = offers(words.game, words.who().id)
    lines = [f"{o.key}: {o.label}{f' ({o.cost})' if o.cost else ''}. {o.why_not or o.text}" for o in found]
    return Answer("\n".join(lines), {"offers": [{"key": o.key, "cost": o.cost, "why_not": o.why_not} for o in found]})


def odds_of(game: Game, offer: TakeOffer) -> Answer:
    found = forecast(game, offer)
    if found is None:
        raise Refusal("Nothing is rolled for that.")
    data = {
        "roll": found.roll,
        "defence": found.defence,
        "chance": round(found.chance, 6),
        "damage": found.damage,
        "expected": round(found.expected, 6),
        "modifiers": [modifier.key for modifier in found.modifiers if modifier.on],
        "why_not": found.why_not,
    }
    return Answer("\n".join((found.title, *found.lines)), data)


def chance(words: Words) -> Answer:
    least = words.number("a total to reach", least=-1_000_000)
    dice = parse(words.rest())
    totals = distribution(dice)
    reached, mean = sum(p for total, p in totals.items() if total >= least), sum(t * p for t, p in totals.items())
    text = f"{dice} reaches {least} with a chance of {reached:.1%}, and averages {mean:.2f}."
    return Answer(text, {"chance": round(reached, 6), "mean": round(mean, 6)})


def list_areas(words: Words) -> Answer:
    length, areas = words.game.rules.grid.length, words.game.scene.areas
    lines = [f"{a.id}: {a.name or 'area'}, {length(a.area.feet)} {a.area.shape}" for a in areas]
    return Answer(
        "\n".join(lines) or "No area is on the map.", {"areas": [{"id": a.id, "name": a.name} for a in areas]}
    )
