"""Lines for actions, attacks, answers and areas."""

import difflib
import re

from vtt.console.parsing.fight_words import MOST, hazard, typed_dice
from vtt.console.parsing.words import Words
from vtt.console.verbs.tactics import read_area
from vtt.engine.command import Command
from vtt.engine.play.actions import AnswerPrompt, TakeOffer
from vtt.engine.play.areas import MoveArea, PlaceArea, RemoveArea, ResolveArea
from vtt.errors import BadLine, Refusal
from vtt.model.area import Area
from vtt.model.creature import Creature
from vtt.model.traits import attacks_of

_OPTIONS = ("with", "as", "on", "off", "slow", "at", "toward")


def attack(words: Words) -> TakeOffer:
    key = next((key for key, action in words.game.rules.actions.items() if action.attack and not action.trigger), None)
    if key is None:
        raise Refusal("These rules have no attack action.")
    dice = typed_dice(words)
    return _offer(words, words.who(), key, dice)


def do(words: Words) -> TakeOffer:
    dice, who, actions = typed_dice(words), words.who(), words.game.rules.actions
    key, _, place = words.word("an action").lower().replace("-", "_").partition(":")
    if key not in actions:
        close = difflib.get_close_matches(key[:40], actions, 1)
        raise BadLine(
            f"These rules have no action called {key}. " + (f"Did you mean {close[0]}?" if close else "Try offers WHO.")
        )
    offer = _offer(words, who, key, dice)
    return offer.but(key=f"{key}:{place}") if place else offer


def _offer(words: Words, who: Creature, key: str, dice: tuple[int, ...]) -> TakeOffer:
    rules, offer = words.game.rules, TakeOffer(who.id, key, dice=dice)
    action, attacks = rules.actions[key], attacks_of(rules, who)
    if action.target == "number":
        offer = offer.but(number=words.number(action.ask.rstrip("?").lower() or "a number", most=10_000))
    if action.target in ("text", "number"):
        return offer.but(text=words.rest())
    if action.target == "square":
        offer = offer.but(square=words.square())
    elif words and words.peek() not in _OPTIONS:
        offer = offer.but(target=words.who().id)
    place = next((index for index, a in enumerate(attacks) if a.shape), 0)
    at = toward = None
    while words:
        option = words.one_of(_OPTIONS)
        if option == "with":
            name = words.word("an attack's name").casefold()
            found = [index for index, a in enumerate(attacks) if a.name.casefold().startswith(name)]
            if not found:
                raise Refusal(f"{who.name} has {', '.join(a.name for a in attacks)}, but no {name}.")
            place = next((index for index in found if attacks[index].name.casefold() == name), found[0])
            offer = offer.but(key=f"{key}:{place}")
        elif option == "as":
            offer = offer.but(variant=words.one_of(action.variants))
        elif option == "slow":
            offer = offer.but(turns=words.number("a number of turns", 1, 1000))
        elif option == "at":
            at = words.point()
        elif option == "toward":
            toward = words.point()
        else:
            offer = offer.but(switches={**offer.switches, words.one_of(rules.modifiers): option == "on"})
    shape = attacks[place].shape if action.attack else None
    if shape and (at or toward or (shape == "burst" and offer.target is None)):
        return offer.but(
            key=f"{key}:{place}", area=Area(shape, attacks[place].feet, at, who.id, toward, attacks[place].splash)
        )
    if at or toward:
        raise Refusal(f"{who.name} has no area attack for that.")
    return offer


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
    if option == "no":
        option = ""
    elif option not in keys and option:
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
