"""Lines that run a fight."""

from itertools import takewhile
from typing import get_args

from vtt import limits
from vtt.console.parsing.fight_words import MOST, amount, several, totals, typed_dice
from vtt.console.parsing.verb import Answer, Verb
from vtt.console.parsing.words import Words
from vtt.console.verbs import actions, answers
from vtt.engine.command import Command
from vtt.engine.play.actions import RollDice, SetRolls
from vtt.engine.play.fight import (
    AdjustPool,
    Conflict,
    EndFight,
    Group,
    JoinFight,
    LeaveFight,
    NextTurn,
    Reorder,
    SetInitiative,
    StartFight,
)
from vtt.engine.play.forms import SetDetection, SetSummoner, ShiftShape
from vtt.engine.play.gear import ChangeGear
from vtt.engine.play.groups import AskForRoll, Rest
from vtt.engine.play.health import AddCondition, Damage, GiveTempHp, Heal, RemoveCondition
from vtt.engine.play.move import Elevate, Move
from vtt.engine.play.rules import ChangeRules, SetNumber
from vtt.errors import BadLine
from vtt.model.creature import Until
from vtt.rules.abilities import Part
from vtt.rules.effects import GearChange
from vtt.rulesets.loading import load_ruleset, ruleset_file


def _start(words: Words) -> Command:
    dice = typed_dice(words)
    named, given = totals(words, "surprised")
    surprised: tuple[int, ...] = ()
    if words.take("surprised"):
        side = {"foes": "foe", "party": "party"}.get(words.peek())
        if side and words.word("a side"):
            surprised = tuple(c.id for c in words.game.scene.creatures if c.side == side)
        else:
            surprised = several(words)
    return StartFight(given, surprised, named, dice)


def _next(words: Words) -> Command:
    dice = typed_dice(words)
    return NextTurn(words.anyone().id if words else None, dice)


def _move(words: Words, *, new_action: bool) -> Command:
    dice, who, waypoints = typed_dice(words), words.who(), words.waypoints()
    return Move((who.id,), waypoints, words.take("safest"), new_action, dice)


def _damage(words: Words) -> Command:
    dice = typed_dice(words)
    who, parts = several(words), list[Part]()
    while not parts or words.take("+"):
        points = amount(words)
        kind = list(takewhile(lambda word: word != "+", words.left))
        # "fire + cold", with no amount between, is one part that they share.
        while (rest := words.left[len(kind) + 1 :]) and not rest[0][0].isdecimal():
            kind += ["+", *takewhile(lambda word: word != "+", rest)]
        del words.left[: len(kind)]
        parts.append(Part(points, " ".join(kind)))
    return Damage(who, parts[0].dice, parts[0].type, dice, tuple(parts[1:]))


def _temp(words: Words) -> Command:
    who, points, replace = several(words), amount(words), words.take("replace")
    rounds = words.number("a number of rounds", 1, 10_000) if words.take("for") else 0
    return GiveTempHp(who, points, replace or words.take("replace"), rounds)


def _ask(words: Words, *, save: bool) -> Command:
    dice = typed_dice(words)
    if len(words.left) < 3 or not words.left[-1].isdecimal():
        raise BadLine("Say who rolls what, and the number to reach, such as: party dex 15.")
    *words.left[:], what, dc = words.left
    side = {"foes": "foe", "party": "party"}.get(words.peek())
    everyone = (c.id for c in words.game.scene.creatures if c.side == side and c.hp > 0)
    who = tuple(everyone) if side and words.word("a side") else several(words)
    return AskForRoll(who, what.lower(), int(dc[:6]), save, dice)


def _rest(words: Words) -> Command:
    return Rest(words.one_of(("short", "long")), several(words.about_time()) if words else ())


def _gear(words: Words) -> Command:
    who, changes = words.who(), get_args(GearChange)
    item = [words.word("an item")]
    while len(words.left) > 1:
        item.append(words.word("an item"))
    return ChangeGear(who.id, " ".join(item), changes[changes.index(words.one_of(changes))])


def _heal(words: Words) -> Command:
    dice = typed_dice(words)
    return Heal(several(words), amount(words), dice)


def _condition(words: Words) -> Command:
    who, name = words.who(), [words.word("a condition")]
    while words and words.peek() not in ("for", "until", "from", "off") and not words.peek().isdecimal():
        name.append(words.word("a condition"))
    if words.take("off"):
        return RemoveCondition((who.id,), " ".join(name))
    command = AddCondition((who.id,), " ".join(name), words.number("a level") if words.peek().isdecimal() else 0)
    while words:
        option = words.one_of(("for", "until", "from"))
        if option == "for":
            command = command.but(rounds=words.number("a number of rounds", 1, 10_000))
            if not words.take("rounds"):
                words.take("round")
        elif option == "from":
            command = command.but(source=words.anyone().id)
        elif (moment := words.one_of(("start", "end", "round"))) == "round":
            command = command.but(until=Until("round_end"))
        else:
            anchor = words.anyone() if words and words.peek() != "from" else who
            command = command.but(until=Until("turn_start" if moment == "start" else "turn_end", anchor.id))
    return command


def _roll(words: Words) -> Command:
    dice, secret, text = typed_dice(words), words.take("secret"), []
    while words and words.peek() not in ("for", "secret"):
        text.append(words.word("dice"))
    if not text:
        raise BadLine("Expected dice such as 2d6+3.")
    who = words.who().id if words.take("for") else None
    return RollDice(" ".join(text), who, words.take("secret") or secret, dice)


def _rolls(words: Words) -> Command:
    setting = {"players": "players_roll", "gm": "gm_rolls", "open": "open_rolls"}[
        words.one_of(("players", "gm", "open"))
    ]
    return SetRolls(words.game.rolls.but(**{setting: words.one_of(("on", "off")) == "on"}))


def _defences(words: Words) -> Command:
    return SetRolls(words.game.rolls.but(foes_defend=words.one_of(("on", "off")) == "on"))


def _reorder(words: Words) -> Command:
    who = words.about_time().who().id
    return Reorder(who, words.who().id if words.one_of(("before", "last")) == "before" else None)


def _conflict(words: Words) -> Command:
    dice = typed_dice(words)
    named, given = totals(words.about_time(), "using")
    using = {}
    while words.take("using"):
        who = words.who().id
        using[who] = words.word("an attack, an ability or a stat")
    return Conflict(named, given, dice, using)


def _pool(words: Words) -> Command:
    rules = words.game.rules
    shared = words.peek() in rules.numbers or (words.peek() in rules.pools and rules.pools[words.peek()].shared)
    who = None if shared else words.who().id
    return AdjustPool(who, words.word("a pool").lower(), words.number("a change such as +1 or -2", -MOST))


def _rules(words: Words) -> Answer | Command:
    rules = words.game.rules
    if not words:
        return Answer(rules.title or rules.name, {"rules": rules.name})
    name = words.rest()
    command = ChangeRules(load_ruleset(name))
    if file := ruleset_file(name):
        words.inputs.add(file, "rules")
    return command


def _detect(words: Words) -> Command:
    who, state = words.who().id, words.one_of(("observed", "unobserved", "undetected"))
    words.take("by")
    observer = words.who().id
    return SetDetection(
        who, observer, "observed" if state == "observed" else "unobserved" if state == "unobserved" else "undetected"
    )


_AIM = "[with ATTACK [and ATTACK]] [as VARIANT] [on|off MODIFIER] [at|toward X,Y] [height FEET] [slow TURNS]"
_HAZARD = "[damage DICE [TYPE]] [save SAVE DC [negates]] [inflicts CONDITION]"

VERBS: tuple[Verb, ...] = (
    Verb("show WHO", "Its place, hit points, conditions, pools and stats.", answers.show),
    Verb("turn", "The round, the phase, who may act, and what waits for an answer.", answers.turn),
    Verb("start [WHO=TOTAL ...] [surprised WHO ...|foes|party]", "Begin a fight. Totals not given are rolled.", _start),
    Verb("next [WHO]", "End the turn or the phase, declining whatever is open. WHO acts next.", _next),
    Verb("end", "End the fight.", lambda words: EndFight()),
    Verb(
        "move WHO X,Y [X,Y ...] [safest]",
        "Move through waypoints. In a fight it is paid for.",
        lambda words: _move(words, new_action=True),
    ),
    Verb(
        "step WHO X,Y [X,Y ...]",
        "Go on with what the last move action has left.",
        lambda words: _move(words, new_action=False),
    ),
    Verb(
        "elevate WHO FEET",
        "Fly, climb or burrow to this height.",
        lambda words: Elevate(words.who().id, words.number("a height in feet", -limits.FEET, limits.FEET)),
    ),
    Verb(
        f"attack WHO [TARGET ...] {_AIM} [dice N ...]", "Attack. `dice` gives the faces of real dice.", actions.attack
    ),
    Verb(
        f"odds WHO TARGET {_AIM}",
        "An attack's modifiers, chance and damage.",
        lambda words: answers.odds_of(words.game, actions.attack(words)),
    ),
    Verb("offers WHO", "Its actions, their costs, and why any isn't allowed.", answers.list_offers),
    Verb("do WHO ACTION [TARGET|X,Y|NUMBER|TEXT] [dice N ...]", "Take one of those actions.", actions.do),
    Verb(
        "use WHO ABILITY [TARGET ...] [as VARIANT] [at|toward X,Y] [height FEET] [level N] [dice N ...]",
        "Use a spell or another ability of its own.",
        actions.do,
    ),
    Verb(
        "gear WHO ITEM held|stowed|dropped|broken|destroyed|mended|unloaded|loaded",
        "Set the state of a weapon, a shield or a prepared ability, at no cost.",
        _gear,
    ),
    Verb(
        "answer [OPTION | yes | no | FACE ... | total N]",
        "Answer what is waiting. With nothing, decline or roll.",
        actions.answer,
    ),
    Verb("damage WHO ... AMOUNT [TYPE] [+ AMOUNT TYPE ...]", "Deal a number, or dice, through the defences.", _damage),
    Verb(
        "save WHO ... SAVE DC", "Ask them for a save. WHO may be party or foes.", lambda words: _ask(words, save=True)
    ),
    Verb("test WHO ... STAT DC", "Ask them for a check.", lambda words: _ask(words, save=False)),
    Verb("rest short|long [WHO ...]", "A rest, by default for the party.", _rest),
    Verb("heal WHO ... AMOUNT", "Restore hit points.", _heal),
    Verb(
        "temp WHO ... AMOUNT [replace] [for ROUNDS]",
        "Give temporary hit points. They don't stack.",
        _temp,
    ),
    Verb(
        "condition WHO NAME [LEVEL] [for ROUNDS | until start|end|round [WHO]] [from WHO] [off]",
        "Add a condition, or with `off` end it.",
        _condition,
    ),
    Verb(
        f"resolve SHAPE FEET ... {_HAZARD} [named NAME]",
        "An area, placed as for `area`, against all that it catches.",
        actions.resolve,
    ),
    Verb(
        f"linger SHAPE FEET ... {_HAZARD} [for ROUNDS] [hidden] [named NAME] | move N X,Y | end N",
        "Leave an area or an aura on the map, move it, or end it.",
        actions.linger,
    ),
    Verb("areas", "The areas on the map, by number.", answers.list_areas),
    Verb("roll DICE [for WHO] [secret]", "Roll dice, which may name WHO's stats.", _roll, answers.roll_result),
    Verb("defences on|off", "Whether to ask if monsters dodge or block.", _defences),
    Verb("chance TOTAL DICE", "The exact chance that the dice reach a total.", answers.chance),
    Verb("rolls players|gm|open on|off", "Who types in real dice, and whether the players see the GM's rolls.", _rolls),
    Verb(
        "initiative WHO TOTAL",
        "Change an initiative. No turn is skipped or repeated.",
        lambda words: SetInitiative(words.about_time().who().id, words.number("a total", -MOST)),
    ),
    Verb("reorder WHO before WHO | last", "Move a creature in the order.", _reorder),
    Verb(
        "group WHO ...",
        "Give them the turn of the first. One name alone leaves its group.",
        lambda words: Group(several(words.about_time())),
    ),
    Verb(
        "join WHO ... [TOTAL]",
        "Bring creatures on the map into the fight.",
        lambda words: JoinFight(several(words), words.number("a total", -MOST) if words else None),
    ),
    Verb(
        "leave WHO ...",
        "Take creatures out of the fight. They stay on the map.",
        lambda words: LeaveFight(several(words)),
    ),
    Verb(
        "conflict WHO[=TOTAL] ... [using WHO ATTACK|STAT ...]",
        "In a free order, roll initiative among these.",
        _conflict,
    ),
    Verb("pool [WHO] POOL CHANGE", "Add to a pool, or take from it.", _pool),
    Verb(
        "number NAME VALUE",
        "Set a number of the whole game, such as the floor.",
        lambda words: SetNumber(words.word("a name").lower(), words.number("a value", -MOST)),
    ),
    Verb("rules [NAME|FILE]", "Change the ruleset. Creatures keep their stats.", _rules),
    Verb(
        "shift WHO [LIKE]",
        "Take the shape of another creature on the map, or turn back.",
        lambda words: ShiftShape(words.who().id, words.who() if words else None),
    ),
    Verb(
        "summon WHO [SUMMONER]",
        "Make it act only when its summoner commands, or set it free.",
        lambda words: SetSummoner(words.who().id, words.who().id if words else None),
    ),
    Verb("detect WHO observed|unobserved|undetected by WHO", "How well one creature has noticed another.", _detect),
)
