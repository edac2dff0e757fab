"""Everything that comes with a ruleset loads, can be used, is described, and leaves a game that saves."""

import msgspec
import pytest

from tests.compendium.arena import CASTER, arena, played_out, settled, ways_to_use
from tests.storage.tampering import members, opened, rezipped
from vtt.combat.rolls.plans import Plan
from vtt.engine.play.actions import TakeOffer
from vtt.model.abilities import abilities_of, runs
from vtt.model.scene import Scene
from vtt.model.tasks import Use
from vtt.projection.turn.describing import in_full
from vtt.projection.turn.view import offers
from vtt.rulesets import compendium

ABILITIES = [(kind, name) for kind in ("spells", "features", "traits") for name in compendium.names("dnd5e", kind)]


def try_all(game):
    user = game.scene.creature(1)
    assert not any(offer.why_not.startswith("Mend this") for offer in offers(game, 1))
    for key, ability in abilities_of(game.rules, user).items():
        if key in user.abilities:
            assert in_full(Plan(game, Use(1, key, 0 if ability.needs_weapon else None)))
    commands = list(ways_to_use(game, 1, {"attack", *user.abilities}))
    lasting = {}  # by ability: its variants differ too little to be worth a fight each
    for command in commands:
        after = settled(game, command)
        assert len(after.log) > len(game.log), command
        if after.scene.areas or any(creature.conditions for creature in after.scene.creatures):
            lasting[command.key if isinstance(command, TakeOffer) else command.use.action] = after
    assert commands
    for after in lasting.values():
        assert msgspec.json.decode(msgspec.json.encode(after.scene), type=Scene) == after.scene
        played_out(after)
    if lasting:
        assert opened(rezipped(members(after))).game.scene == after.scene
    else:
        played_out(game)


@pytest.mark.parametrize("name", compendium.names("dnd5e", "creatures"))
def test_a_creature_can_use_all_that_it_has(name):
    try_all(arena({"from": name}))


@pytest.mark.parametrize(("kind", "name"), ABILITIES)
def test_a_spell_or_a_feature_can_be_used(kind, name):
    try_all(arena({**CASTER, "spells" if kind == "spells" else "features": [name]}))


@pytest.mark.parametrize(("kind", "name"), ABILITIES)
def test_what_runs_whole_has_something_to_run(kind, name):
    for ability in compendium.bundle("dnd5e", name, kind).abilities.values():
        as_if_partial = msgspec.structs.replace(ability, manual="The rest.")
        assert runs(as_if_partial) == "partly" or runs(ability) == "no"
