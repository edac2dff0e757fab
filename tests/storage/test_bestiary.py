"""Finding and keeping creatures, and the starter creatures."""

import pytest

from tests.sketches import sketch, table
from vtt.engine.apply import apply
from vtt.engine.creatures.roster import AddCreature
from vtt.engine.play.actions import TakeOffer
from vtt.model.area import Area
from vtt.model.creature import Condition, Creature
from vtt.model.stats import formula
from vtt.projection.turn.view import offers
from vtt.rulesets import compendium
from vtt.rulesets.loading import bundled_names, load_ruleset, parse_ruleset
from vtt.storage import bestiary, vttmap
from vtt.storage.library import Library, LibraryEdit
from vtt.storage.validation import validate

OX = Creature(0, "Ox")


def test_search_ignores_case_accents_and_word_order_and_puts_the_closest_first():
    own = {
        "a": Creature(0, "Zoë's Hobgoblin"),
        "b": Creature(0, "Goblin"),
        "c": OX.but(size="huge", notes="Beast\nZoe"),
    }
    entries = bestiary.listing(own, "none")

    def names(text):
        return [entry.creature.name for entry in bestiary.search(entries, text)]

    assert (names("GOB"), names("hob zoe"), names("huge beast")) == (
        ["Goblin", "Zoë's Hobgoblin"],
        ["Zoë's Hobgoblin"],
        ["Ox"],
    )


def test_a_creature_is_kept_unhurt_unnumbered_and_in_its_true_form():
    hurt = Creature(7, "Ox 3", (4, 4), size="huge", hp=2, hidden=True, summoner=2, conditions=(Condition("prone"),))
    change = bestiary.keeping(
        bestiary.listing({"a": OX.but(dr=1)}, "none"), [hurt.but(true_form=hurt.but(size="medium"))]
    )
    assert change.put == {"a": OX}


def test_house_rules_get_the_starters_of_what_they_extend():
    for name in bundled_names():
        assert bestiary.nearest_bundled(parse_ruleset(f'extends = "{name}"', "ours.toml")) == name


@pytest.mark.parametrize("name", bundled_names())
def test_starter_creatures_use_only_what_their_ruleset_declares(name):
    rules, creatures = load_ruleset(name), list(bestiary.starters(name).values())
    assert len(creatures) >= 8 and sum(creature.side == "party" for creature in creatures) >= 3
    for creature in creatures:
        assert creature.fields.keys() <= rules.fields.keys()
        defences = {*creature.resist, *creature.vulnerable, *creature.immune, *creature.absorb}
        assert {each.rstrip(" 0123456789") for each in defences} <= {*rules.damage.types, *rules.conditions}
        game = apply(sketch("A....... " + "........ " * 4, name), AddCreature(creature, (1, 0), rolled=True)).game
        validate(game)
        for attack in creature.attacks:
            formula(rules, creature, attack.bonus), formula(rules, creature, attack.damage)
            assert set(attack.tags) <= rules.attack.tags.keys()
            assert attack.save in ("", *rules.saves) and attack.inflicts in ("", *rules.conditions)
            assert attack.damage_type in ("", *rules.damage.types)


@pytest.mark.parametrize("name", bundled_names())
def test_every_attack_of_a_starter_creature_can_be_made(name):
    field = sketch("........ ........ ........ ....A... " + "........ " * 3, name, A={"hp": 500})
    target = field.who("A")
    listed = compendium.names(name, "creatures")  # some need another shape; tests/compendium uses them all
    for creature in (each for each in bestiary.starters(name).values() if each.name not in listed):
        game = apply(field, AddCreature(creature.but(side="foe"), (4 - creature.span, 3))).game
        who = game.scene.creatures[-1].id
        for attack in creature.attacks:
            offer = next(offer for offer in offers(game, who) if attack.name in offer.label)
            if attack.shape:
                start = {"at": target.centre} if attack.shape == "blast" else {"caster": who, "toward": target.centre}
                command = TakeOffer(who, offer.key, area=Area(attack.shape, attack.feet, **start))
            else:
                command = TakeOffer(who, offer.key, target.id)
            has_proviso = bool(attack.rider and attack.rider.requires)  # such as a shape that it must be in
            assert any(attack.name in entry.text for entry in apply(game, command, force=has_proviso).game.log)


def test_the_add_line_knows_the_starter_creatures():
    say = table("A... ....")
    say("add 2 ditch goblin at 2,0")
    goblin = say.session.game.who("Ditch Goblin 2")
    assert (goblin.size, goblin.attacks[0].name) == ("small", "Notched blade")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("undead", ["Ghast", "Wight"]),
        ("cr 3", ["Wight"]),
        ("CR 1/4", ["Imported"]),
        ("cr 0.25", ["Imported"]),
        ("cr 2-13", ["Ghast", "Wight", "Titan"]),
        ("challenge 3+", ["Wight", "Titan"]),
        ("cr2 - 5 undead gha", ["Ghast"]),
        ("cr 1", []),
        ("cr 1/0", []),
    ],
)
def test_search_by_type_and_challenge(text, names):
    own = {
        "a": Creature(0, "Wight", fields={"type": "undead", "challenge": "3"}),
        "b": Creature(0, "Ghast", fields={"type": "undead", "challenge": "2"}),
        "c": Creature(0, "Titan", fields={"type": "giant", "challenge": "13"}),
        "d": Creature(0, "Imported", notes="CR 1/4, beast"),
    }
    entries = [entry for entry in bestiary.listing(own, "dnd5e", False) if entry.own]
    assert [entry.creature.name for entry in bestiary.search(entries, text)] == names


def test_one_bundled_creature_is_added_kept_and_deleted_without_reading_the_rest(monkeypatch):
    monkeypatch.setattr(bestiary, "starters", None)
    say = table("A... ....", "dnd5e")
    say("add wolf at 2,0")
    wolf = say.session.game.who("Wolf")
    assert wolf.hp == 11 and list(bestiary.keeping((), [wolf]).put) == [wolf.kind]
    assert bestiary.deleting([wolf.kind, "mine"], "dnd5e") == LibraryEdit({wolf.kind: None}, ("mine",))


def test_every_bundled_creature_comes_through_the_library_and_a_save_unchanged(tmp_path):
    creatures = bestiary.starters("dnd5e")
    Library(tmp_path).change(bestiary.keeping((), (each.but(kind=key) for key, each in creatures.items())))
    assert Library(tmp_path).read() == creatures
    game = sketch("A" + "." * 99 + f" {'.' * 100}" * 79, "dnd5e")
    for place, creature in enumerate(creatures.values()):
        game = game.with_creature(creature.but(id=place + 2, at=(4 + place % 24 * 4, place // 24 * 4)))
    vttmap.save(game, tmp_path / "all.vttmap")
    assert vttmap.load(tmp_path / "all.vttmap").game.scene.creatures == game.scene.creatures
