"""What the table is waiting for, in words: who is asked, for what, and why."""

from collections.abc import Mapping

from vtt.combat.rolls.deeds import deed_of
from vtt.combat.rolls.plans import Plan
from vtt.dice.notation import Dice, Term, parse
from vtt.errors import VttError
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.tasks import Concentrate, Perform, Prompt, Suffer, Use
from vtt.model.traits import traits
from vtt.tactics.wording import listed
from vtt.turns.fighters import phase_of

_COUNTS = ("no", "a", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_REASONS = {
    "provoked": "{} leaves an opening. ",
    "opportunity": "{} leaves an opening. ",
    "readied": "{} acts. ",
    "near_miss": "{}'s roll falls short. ",
    "failing": "The roll fails. ",
}


def question(game: Game, names: Mapping[int, str]) -> str:
    """Only of the party. The prompt's own text is the GM's, with true names and figures."""
    fight = game.scene.fight
    if fight and fight.floors:
        game = game.at(next((id for id in fight.floors if game.scene_by_id(id).pending), game.current))
    pending = game.scene.pending
    asked = find(game.scene.creatures, pending.prompt.who) if pending else None
    if pending is None:
        return _call_to_react(game, names)
    if asked is None or asked.side != "party" or asked.id not in names:
        return ""
    prompt, name, task = pending.prompt, names[asked.id], pending.stack[-1].task
    if prompt.dice:
        purpose = f", {prompt.purpose}" if prompt.purpose else ""
        if isinstance(task, Perform | Suffer) and task.use.declared and task.use.who != asked.id:
            purpose += f" against {attack}" if (attack := _announced(game, task.use, names)) else ""
        return f"{name}{purpose}: roll {_dice_named(prompt.public_dice)}".strip()
    if isinstance(task, Concentrate):
        return f"{name}: does the damage break your concentration?"
    return f"{_reason(prompt, names)}{name}: {_choices(prompt)}"


def _faced(game: Game, hero: Creature, names: Mapping[int, str]) -> list[str]:
    declared = game.scene.fight.declared if game.scene.fight else ()
    return [attack for use in declared if hero.id in use.aimed_at and (attack := _announced(game, use, names))]


def _announced(game: Game, use: Use, names: Mapping[int, str]) -> str:
    """Its own name is in the stat block, so unless rolls are open it is called by what it looks like."""
    attacker = find(game.scene.creatures, use.who)
    if attacker is None or attacker.hidden:
        return ""
    if use.who not in names:
        return "something"
    plan = Plan(game, use)
    looks = use.area.shape if use.area else f"{deed_of(plan).reach} attack".strip()
    return f"{names[use.who]}'s {plan.label if game.rolls.open_rolls else looks}"


def _call_to_react(game: Game, names: Mapping[int, str]) -> str:
    """Of several, each one's card says what it faces."""
    if not ((phase := phase_of(game)) and phase.interrupts):
        return ""
    heroes = (c for c in game.scene.creatures if c.side == "party" and c.id in names and traits(game.rules, c).can_act)
    facing = {names[hero.id]: attacks for hero in heroes if (attacks := _faced(game, hero, names))}
    attacks = list(dict.fromkeys(attack for each in facing.values() for attack in each))
    what = listed(attacks) if len(attacks) <= (1 if len(facing) > 1 else 2) else "the attacks that you face"
    return f"{listed(facing)}: react to {what}?" if facing else ""


def _reason(prompt: Prompt, names: Mapping[int, str]) -> str:
    """Where the story doesn't tell it."""
    if not prompt.options:
        return ""
    first = prompt.options[0]
    return _REASONS.get(first.trigger, "").format(names.get(first.target or 0, "Something"))


def _choices(prompt: Prompt) -> str:
    if not all(option.name for option in prompt.options):
        return "choose, and tell the GM"
    *ways, last = dict.fromkeys(_in_a_sentence(option.name) for option in prompt.options)
    return f"{', '.join(ways)}, or {last}?" if ways else f"{last}?"


def _in_a_sentence(name: str) -> str:
    """A title such as Hellish Rebuke keeps its capitals."""
    return name[:1].lower() + name[1:] if name[1:] == name[1:].lower() else name


def _dice_named(text: str) -> str:
    try:
        return dice_in_words(parse(text))
    except VttError:
        return text


def dice_in_words(dice: Dice) -> str:
    """Such as "two d20 and keep the lower, +5"."""
    first, *others = [*map(_term, dice.terms)] or [""]
    more = [
        f"{'less' if term.sign < 0 else 'plus'} {words}" for term, words in zip(dice.terms[1:], others, strict=True)
    ]
    return ", ".join((first, *more, *([f"{dice.constant:+}"] if dice.constant else ())))


def _term(term: Term) -> str:
    words = f"{_count(term.count)} d{term.faces}"
    if term.keep:
        best = ("higher", "lower") if term.count == 2 else ("highest", "lowest")
        words += f" and keep the {best[term.keep < 0]}{f' {_count(term.kept)}' if term.kept > 1 else ''}"
    words += f" times {term.times}" if term.times != 1 else ""
    return words + ("" if term.over == 1 else " halved" if term.over == 2 else f" divided by {term.over}")


def _count(number: int) -> str:
    return _COUNTS[number] if number < len(_COUNTS) else str(number)
