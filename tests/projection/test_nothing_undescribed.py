"""Whatever a bundled ability does shows in its description."""

from collections import defaultdict
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from vtt.combat.facts.declared import FACTS
from vtt.combat.rolls.plans import Plan
from vtt.model.creature import Creature
from vtt.model.game import new_game
from vtt.model.tasks import Use
from vtt.projection.turn.describing import described, headline, in_full, supposed
from vtt.projection.turn.describing.moments import EVENTS
from vtt.rules.abilities import Ability, Opening
from vtt.rules.conditions import OwnHappening
from vtt.rules.effects import Do, Effect, Happening, Mechanism
from vtt.rulesets import compendium
from vtt.rulesets.loading import bundled_names, load_ruleset

GAME = new_game(load_ruleset("dnd5e"))
STATS = {"level": 9, "spell_mod": 4, "str_mod": 2, "dex_mod": 1, "con_mod": 2, "wis_mod": 3, "cha_mod": 4}
HERO = Creature(0, "Tam", fields=STATS, slots=(4,) * 9)
# They change how a thing looks, is filed or is typed, and not what it does.
FOR_SHOW = {"label", "text", "icon", "look", "group", "also", "noun", "secret", "level_name"}


def everything():
    """Each bundled ability and rider once, with its name and a way to describe a changed copy of it."""
    found = {}
    for section in ("spells", "features", "traits"):
        for name in compendium.names("dnd5e", section):
            for ability in compendium.bundle("dnd5e", name, section).abilities.values():
                found[repr(ability)] = name, ability, lambda each: in_full(supposed(GAME, HERO, each))
    for name in compendium.names("dnd5e", "creatures"):
        creature = compendium.creature("dnd5e", name).but(id=1)
        for ability in creature.abilities.values():
            found.setdefault(repr(ability), (name, ability, lambda each, c=creature: in_full(supposed(GAME, c, each))))
        for attack in (each for each in creature.attacks if each.rider):

            def with_rider(rider, c=creature, attack=attack):
                return in_full(Plan(GAME.with_creature(c.but(attacks=(attack.but(rider=rider),))), Use(1, "attack", 0)))

            found.setdefault(repr(attack.rider), (name, attack.rider, with_rider))
    return list(found.values())


def lessened(part):
    """Copies that each lack one key or one effect, with what it was."""
    if isinstance(part, msgspec.Struct):
        for field in msgspec.structs.fields(part):
            value, default = getattr(part, field.name), field.default
            default = field.default_factory() if default is msgspec.NODEFAULT and not field.required else default
            if field.name not in FOR_SHOW and value != default:
                if not field.required:
                    yield f"{type(part).__name__}.{field.name}", replace(part, **{field.name: default})
                yield from ((what, replace(part, **{field.name: less})) for what, less in lessened(value))
    elif isinstance(part, dict):
        yield from ((what, part | {key: less}) for key, value in part.items() for what, less in lessened(value))
    elif isinstance(part, tuple):
        for n, each in enumerate(part):
            if isinstance(each, Effect):
                yield f"effect {each}", part[:n] + part[n + 1 :]
            yield from ((what, (*part[:n], less, *part[n + 1 :])) for what, less in lessened(each))


def test_every_effect_and_every_kind_of_key_changes_the_text():
    """A key may be idle in one ability, as `half` is with no damage, so each must tell in at least one.

    Every different effect must tell too.
    """
    told, silent = set(), defaultdict(list)
    for name, ability, describe in everything():
        whole = describe(ability)
        assert not any(mark in whole for mark in ("{", "_", "  ", "..", " ,", ": .", "\0", "\1")), whole
        for what, less in lessened(ability):
            if what in told:
                continue
            if describe(less) == whole:
                silent[what].append(name)
            else:
                told.add(what)
    assert {what: names for what, names in silent.items() if what not in told} == {}
    assert {"Ability.concentration", "ConditionRule.repeat", "Modifier.when", "Zone.on"} <= told


def test_every_event_has_its_words():
    assert {*get_args(Happening), *get_args(OwnHappening), *get_args(Opening)} <= EVENTS.keys()


def test_no_two_mechanisms_read_alike_but_the_two_searches():
    texts = {do: in_full(supposed(GAME, HERO, Ability(effects=(Do(do),)))) for do in get_args(Mechanism)}
    assert len(set(texts.values())) == len(texts) - 1
    assert not [do for do, text in texts.items() if text.endswith(f"It {do.replace('_', ' ')}.")]


@pytest.mark.parametrize("count", ["", ">=2"])
def test_every_fact_reads_differently_when_it_is_denied(count):
    for key, fact in FACTS.items():
        asked = key + ":large" * bool(fact.names) + count
        yes, no = (in_full(supposed(GAME, HERO, Ability(requires=(each,)))) for each in (asked, f"not {asked}"))
        assert yes != no and "{" not in yes + no, key


@pytest.mark.parametrize("name", bundled_names())
def test_the_actions_of_every_ruleset_can_be_described(name):
    game = new_game(load_ruleset(name))
    for action in game.rules.actions.values():
        plan = supposed(game, Creature(0, "Tam"), action)
        assert in_full(plan).endswith(".") and "\0" not in described(plan) + headline(plan)
