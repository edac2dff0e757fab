"""Lines for actions, attacks, answers and areas."""

import difflib
import re
from itertools import pairwise

from vtt.combat.rolls.plans import Plan, plain_attack
from vtt.console.parsing.fight_words import MOST, hazard, typed_dice
from vtt.console.parsing.words import Words
from vtt.console.verbs.tactics import read_area
from vtt.engine.command import Command
from vtt.engine.play.actions import AnswerPrompt, TakeOffer
from vtt.engine.play.areas import MoveArea, PlaceArea, RemoveArea, ResolveArea
from vtt.errors import BadLine, Refusal
from vtt.geometry.squares import Point
from vtt.model.abilities import abilities_of, ability_key, is_own
from vtt.model.area import Area
from vtt.model.creature import Creature
from vtt.model.gear import offered_weapons, weapons_of
from vtt.model.record import find
from vtt.rules.abilities import Ability

_OPTIONS = ("with", "and", "as", "on", "off", "slow", "at", "toward", "height", "level", "item")
_BARE_HANDS = ("unarmed", "fists")


def attack(words: Words) -> TakeOffer:
    dice, who = typed_dice(words), words.who()
    weapons = {ability_key(each.name) for each in who.attacks}  # a legendary action may share a weapon's name
    own = next((name for name in _after(words, "with") if is_own(who, name) and name not in weapons), "")
    if own:
        del words.left[(place := [word.lower() for word in words.left].index("with")) : place + 2]
    if not (key := own or plain_attack(words.game.rules)):
        raise Refusal("These rules have no attack action.")
    return _offer(words, who, key, dice)


def _after(words: Words, keyword: str) -> list[str]:
    return [ability_key(name) for word, name in pairwise(words.left) if word.lower() == keyword]


def do(words: Words) -> TakeOffer:
    dice, who = typed_dice(words), words.who()
    abilities, typed = abilities_of(words.game.rules, who), words.word("an action")
    name, _, place = typed.partition(":") if typed.partition(":")[2].isdecimal() else (typed, "", "")
    keys = {ability_key(each.label): key for key, each in abilities.items()} | {ability_key(k): k for k in abilities}
    if (key := name if name in abilities else keys.get(ability_key(name))) is None:
        close = difflib.get_close_matches(name.lower()[:40], abilities, 1)
        raise BadLine(
            f"These rules have no action called {name}. "
            + (f"Did you mean {close[0]}?" if close else "Try offers WHO.")
        )
    return _offer(words, who, f"{key}:{place}" if place else key, dice)


def _offer(words: Words, who: Creature, key: str, dice: tuple[int, ...]) -> TakeOffer:
    offer, ability = TakeOffer(who.id, key, dice=dice), abilities_of(words.game.rules, who)[key.partition(":")[0]]
    if ability.target == "number" and (not ability.optional or words.peek().isdecimal()):
        offer = offer.but(number=words.number(ability.ask.rstrip("?").lower() or "a number", most=10_000))
    if ability.target in ("text", "number"):
        if ability.variants and words.take("as"):
            offer = offer.but(variant=words.one_of(ability.variants))
        return offer.but(text=words.rest())
    if words and words.peek() not in _OPTIONS:
        offer = offer.but(square=words.square()) if ability.target == "square" else offer.but(target=words.who().id)
    if ability.ask and ability.takes == "number":
        return offer.but(number=words.number(ability.ask.rstrip("?").lower(), 1, 10_000))
    if ability.ask and words and words.peek() not in _OPTIONS:
        return offer.but(text=words.rest())
    while words and words.peek() not in _OPTIONS and (ability.variants or ability.targets or ability.darts):
        offer = offer.but(other_targets=(*offer.other_targets, words.who().id))
    return _with_options(words, who, ability, offer)


def _with_options(words: Words, who: Creature, ability: Ability, offer: TakeOffer) -> TakeOffer:
    at = toward = height = None
    while words:
        match words.one_of(_OPTIONS):
            case "with":
                offer = offer.but(key=f"{offer.key.partition(':')[0]}:{_weapon(words, who)}")
            case "and" if ":" in offer.key:
                offer = offer.but(other_weapons=(*offer.other_weapons, _weapon(words, who)))
            case "and":
                offer = offer.but(other_targets=(*offer.other_targets, words.who().id))
            case "as":
                offer = offer.but(variant=words.one_of(ability.variants))
            case "slow":
                offer = offer.but(turns=words.number("a number of turns", 1, 1000))
            case "level":
                offer = offer.but(tier=words.number("a tier", 1, 100))
            case "item":
                offer = offer.but(text=words.word("an item's name"))
            case "at" if ability.target == "square":
                offer = offer.but(square=words.square())
            case "at":
                at = words.point()
            case "toward":
                toward = words.point()
            case "height":
                height = words.feet()
            case option:
                known, name = words.game.rules.modifiers, ability_key(words.word("a modifier"))
                switch = name if name in known else next((key for key in known if key.startswith(name)), name)
                offer = offer.but(switches={**offer.switches, switch: option == "on"})
    if at or toward or (offer.target is None and ability.needs_weapon):
        offer = _with_area(words, who, offer, at, toward)
    if height is not None and not (offer.area and offer.area.at):
        raise BadLine("A height goes with an area that is aimed at a point.")
    return offer.but(area=offer.area.but(elevation=height)) if offer.area and height else offer


def _with_area(words: Words, who: Creature, offer: TakeOffer, at: Point | None, toward: Point | None) -> TakeOffer:
    """With no weapon named, the first that has an area."""
    game, shaped = words.game, next((n for n, each in enumerate(who.attacks) if each.shape), None)
    needs_one = ":" not in offer.key and shaped is not None and abilities_of(game.rules, who)[offer.key].needs_weapon
    offer = offer.but(key=f"{offer.key}:{shaped}") if needs_one else offer
    template = Plan(game, offer.but(target=None).use(game)).ability.area
    if not (at or toward):
        return offer
    if template is None:
        raise Refusal(f"{who.name} has no area attack for that.")
    return offer.but(area=Area(template.shape, template.feet, at, who.id, toward, template.splash))


def _weapon(words: Words, who: Creature) -> int:
    name, weapons = words.word("an attack's name").casefold(), weapons_of(words.game.rules, who)
    found = [index for index, weapon in enumerate(weapons) if weapon.name.casefold().startswith(name)]
    if not found and name not in _BARE_HANDS:
        raise Refusal(f"{who.name} has {', '.join(weapons[n].name for n in offered_weapons(who))}, but no {name}.")
    return next((index for index in found if weapons[index].name.casefold() == name), (*found, len(who.attacks))[0])


def answer(words: Words) -> AnswerPrompt:
    dice = typed_dice(words)
    if words.take("total"):
        return AnswerPrompt(total=words.number("a total", least=-MOST), dice=dice)
    faces = []
    while words.peek().isdecimal():
        faces.append(words.number("a face"))
    option = words.rest().lower()
    if total := re.fullmatch(r"= ?(-?[0-9]{1,6})", option):
        return AnswerPrompt(total=int(total[1]), dice=dice)
    pending = words.game.scene.pending
    keys = [o.key for o in pending.prompt.options] if pending else []
    if pending and (asked := find(words.game.scene.creatures, pending.prompt.who)):
        option = option.removesuffix(f"@{ability_key(asked.name)}")
    if option == "no":
        option = ""
    elif option not in keys and option:
        option = option.replace(" level ", "@").replace(" ", "_")
        option = next((key for key in keys if option == "yes" or key.startswith(option)), option)
    return AnswerPrompt(option, tuple(faces), dice=dice)


def resolve(words: Words) -> Command:
    dice, area = typed_dice(words), read_area(words)
    harm = hazard(words)
    if harm is None:
        raise BadLine("Say what it does: damage DICE, or inflicts CONDITION.")
    return ResolveArea(area, harm, words.rest() if words.take("named") else "", dice)


def linger(words: Words) -> Command:
    if words.take("move"):
        return MoveArea(words.number("an area's number"), words.point())
    if words.take("end"):
        return RemoveArea(words.number("an area's number"))
    area, harm = read_area(words), hazard(words)
    rounds = words.number("a number of rounds", 1, 10_000) if words.take("for") else 0
    hidden = words.take("hidden")
    return PlaceArea(area, words.rest() if words.take("named") else "", harm, hidden, rounds)
