"""A creature's attacks and abilities in words, whether or not it is in the game."""

from msgspec.structs import replace

from vtt.combat.rolls.plans import Plan, plain_attack
from vtt.errors import VttError
from vtt.model.creature import Attack, Creature
from vtt.model.game import Game
from vtt.projection.turn.describing import effect_words, in_full, supposed
from vtt.rules.abilities import Ability
from vtt.rules.effects import AnyEffect


def ability_words(game: Game, creature: Creature, ability: Ability) -> str:
    try:
        return in_full(supposed(game, creature, ability))
    except VttError as error:
        return str(error)


def attack_words(game: Game, creature: Creature, attack: Attack) -> str:
    try:
        plan = supposed(game, creature.but(attacks=(attack,), gear={}), Ability(attack.name, attack="any"))
        return in_full(Plan(plan.game, plan.use.but(action=plain_attack(game.rules), weapon=0)))
    except VttError as error:
        return str(error)


def kept_effect_words(game: Game, creature: Creature, ability: Ability, effect: AnyEffect) -> str:
    try:
        words = effect_words(supposed(game, creature, replace(ability, like="")), effect)
    except VttError:
        words = ""
    return f"{words[:1].upper()}{words[1:] or 'An effect that this form has no controls for'} (kept as it is)"
