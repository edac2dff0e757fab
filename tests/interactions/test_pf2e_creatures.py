"""The pf2e starter creatures, and those of its encounter, do what their notes promise."""

import pytest

from tests.compendium.arena import settled, ways_to_use
from tests.fights import Fight
from vtt.api import Encounter
from vtt.combat.rolls.plans import Plan
from vtt.engine.play.fight import NextTurn
from vtt.importers.opening import open_file
from vtt.model.tasks import Use
from vtt.projection.turn.describing import in_full
from vtt.resources import MAPS
from vtt.rulesets.checking import ability_problem
from vtt.storage import bestiary

KILN = MAPS / "the-cinder-kiln.toml"
EVERYONE = [*bestiary.starters("pf2e").values(), *open_file(KILN).game.scene.creatures]
FIELD = "........ ........ ........ ..B..... ........ ........ ........"
SWORD = [{"name": "Sword", "bonus": 10, "damage": "1d8", "damage_type": "slashing"}]


def facing(name, at="3,3", **other):
    """On the turn of the starter, which stands beside B."""
    fight = Fight(FIELD, "pf2e", B={"hp": 100, "ac": 16, "side": "npc", "attacks": SWORD} | other)
    fight(f'add "{name}" at {at}', f'start "{name}"=20 B=10')
    return fight


@pytest.mark.parametrize("creature", EVERYONE, ids=lambda creature: creature.name)
def test_all_that_it_has_is_sound_and_can_be_used(creature):
    fight = Fight("aZ...... " + "........ " * 7, "pf2e", Z={"hp": 400, "max_hp": 500})
    game = fight.game.with_creature(creature.but(id=1, at=(3, 0)))
    fight.session.open(game.with_creature(game.who("Z").but(at=(2, 0))))
    fight(f'start "{creature.name}"=20 Z=10')
    for key, ability in creature.abilities.items():
        assert not ability_problem(game.rules, ability)
        assert in_full(Plan(fight.game, Use(1, key, 0 if ability.needs_weapon else None)))
    for command in ways_to_use(fight.game, 1, {"strike", *creature.abilities}):
        after = settled(fight.game, command)
        assert len(after.log) > len(fight.game.log), command
        settled(settled(after, NextTurn()), NextTurn())


@pytest.mark.parametrize("face", [1, 4])
def test_the_breath_is_missing_for_as_many_turns_as_the_d4_shows(face):
    fight = facing("Rime Drake")
    fight("rolls gm on", 'use Rime "Rime Breath" toward 7,3')
    while waiting := fight("turn")["waiting"]:
        fight(f"answer {face}" if "d4" in waiting.get("dice", "") else "answer")
    for _ in range(face):
        fight("next", "next")
        fight.refuses('use Rime "Rime Breath" toward 7,3', "winded")
    fight("next", "next")
    assert "winded" not in fight.conditions("Rime")


def test_weaknesses_and_resistances_have_values():
    drake, sentry = facing("Rime Drake"), facing("Crypt Sentry")
    drake("damage Rime 2 fire + 9 cold")
    sentry("damage Crypt 4 piercing + 4 bludgeoning + 5 void")
    assert (drake.hp("Rime"), sentry.hp("Crypt")) == (75 - 7, 24 - 1 - 7)


def test_grab_follows_a_hit_and_is_outside_the_multiple_attack_penalty():
    fight = facing("Fen Lurker", fortitude=5)
    fight.refuses("use Fen Grab B", "snagged")
    fight("attack Fen B with Maw dice 6 1", "use Fen Grab B dice 5")
    assert "grabbed" in fight.conditions("B")
    assert fight("odds Fen B with Maw")["roll"] == "1d20+6"
    fight("use Fen Worry B dice 4 10")
    assert fight.hp("B") == 100 - 6 - 7


def test_grab_must_come_straight_after_the_hit():
    fight = facing("Fen Lurker")
    fight("attack Fen B with Maw dice 6 1", "do Fen interact")
    fight.refuses("use Fen Grab B", "snagged")


def test_a_critical_hook_bleeds_and_the_hook_trips_at_ten_feet():
    fight = facing("Hedge Raider", at="4,3")
    fight('attack Hedge B with "Bill hook" dice 19 1', 'use Hedge "Hook the Leg" B dice 9')
    assert fight.conditions("B") == {"persistent bleed", "prone"}
    fight("next", "rolls gm on", "rolls players on", "next", "answer 3", "answer 15")
    assert (fight.hp("B"), fight.conditions("B")) == (100 - 6 - 3, {"prone"})


def test_the_healer_spends_a_slot_and_the_cantrip_none():
    fight = facing("Brother Anselm", hp=50, max_hp=100)
    fight('use Brother "Close Wounds" B dice 3', "next", "next", 'use Brother "Dawn Ray" B dice 9 1 1')
    assert (fight.hp("B"), fight("show Brother")["spell_slots"]) == (50 + 11 - 2, [3])


@pytest.mark.parametrize(("face", "frightened"), [(20, 0), (17, 1), (16, 2), (7, 3)])
def test_dread_goes_by_the_degree_of_the_save(face, frightened):
    fight = facing("Ysolde Marrow")
    fight(f'use Ysolde "Cold Dread" B dice {face}')
    assert fight.level("B", "frightened") == frightened


def test_the_wizards_ward_does_not_add_to_a_shield():
    fight = facing("Ysolde Marrow")
    fight('use Ysolde "Glass Ward"')
    assert fight("odds B Ysolde")["defence"] == "AC 16"
    fight("set Ysolde shield 2", "do Ysolde raise_shield")
    assert fight("odds B Ysolde")["defence"] == "AC 17"


def test_the_scout_adds_a_die_only_against_the_off_guard():
    fight = facing("Finch")
    fight(
        "attack Finch B with Shortsword dice 12 2 3", "condition B prone", "attack Finch B with Shortsword dice 12 2 3"
    )
    assert fight.hp("B") == 100 - 6 - 9


def test_the_fighters_heavy_blow_doubles_whole():
    fight = facing("Dagna Holt")
    fight('use Dagna "Anvil Blow" B dice 17 2 3')
    assert (fight.hp("B"), fight.conditions("B"), fight.pools("Dagna")["actions"]) == (100 - 18, {"prone"}, 1)


def test_a_clinker_burns_its_neighbour_as_it_dies():
    kiln = Encounter.open(KILN)
    for line in ("place Perrin 10,4", "set Perrin reflex -20", 'damage "Clinker 1" 6 cold'):
        kiln.run(line)
    assert "dead" in kiln.run('show "Clinker 1"')["conditions"]
    assert kiln.run("show Perrin")["hp"] < 29
