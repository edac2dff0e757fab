import json

from tests.importers.actors.sheets import beyond, foundry_hero, foundry_monster, pathbuilder
from tests.importers.files import module_files, written, zipped_module
from tests.sketches import sketch
from tests.ui.gm.importing.test_importing import dropped
from vtt.engine.creatures.roster import EditCreature
from vtt.model.creature import Attack
from vtt.storage.home import home
from vtt.storage.library import Library, LibraryEdit

FIELD = "A....... ........ ........ .......b"


def library():
    return [(entry.name, entry.max_hp) for entry in Library(home() / "library").read().values()]


def test_the_sheets_of_one_drop_join_the_party_where_it_stands_in_one_step(gm, tmp_path):
    before = gm.open(sketch(FIELD, "dnd5e")).game
    gm.drop(dropped(written(tmp_path, beyond(), "a.json"), written(tmp_path, foundry_hero(), "b.json")), (6, 2))
    assert all(gm.who(name).side == "party" and max(gm.who(name).at) == 1 for name in ("Maud", "Wick"))
    assert library() == [("Maud Ferrier", 40), ("Wick", 28)] and "Joined the party" in gm.toasts
    gm.key("Ctrl+Z")
    assert gm.game.scene == before.scene and not library()


def test_the_first_hero_stands_where_it_is_dropped(gm, tmp_path):
    gm.open(sketch(FIELD.replace("A", "."), "dnd5e")).drop(written(tmp_path, beyond()), (4, 2))
    assert gm.who("Maud").at == (4, 2)


def test_a_level_gained_keeps_place_wounds_conditions_and_the_gms_gifts_and_undoes(gm, tmp_path):
    gm.open(sketch(FIELD, "dnd5e")).drop(written(tmp_path, beyond(4)))
    gm.line("force move Maud 5,2", "use Maud Bless Maud", "damage Maud 7 dice 20", "condition Maud prone")
    hero = gm.who("Maud")
    gm.desk.do(EditCreature(hero.but(attacks=(*hero.attacks, Attack("Gift")), notes=f"{hero.notes}\nOwes a toll.")))
    before = gm.who("Maud")
    gm.drop(written(tmp_path, beyond(5)))
    after = gm.who("Maud")
    assert (after.id, after.at, after.hp, after.max_hp) == (before.id, (5, 2), 42, 49)
    assert (after.conditions, after.spent) == (before.conditions, before.spent) and after.has("prone") and after.spent
    assert after.attacks[-1].name == "Gift" and after.notes.endswith("Owes a toll.") and "Paladin 4" not in after.notes
    assert all(news in gm.toasts for news in ("Level 4 → 5", "HP 40 → 49", "3 → 4/2", "gains Extra Attack"))
    assert library() == [("Maud Ferrier", 49)] and len(gm.game.scene.creatures) == 3
    gm.push("Undo import")
    assert gm.who("Maud") == before and library() == [("Maud Ferrier", 40)]


def test_a_character_in_a_module_updates_its_hero_in_the_step_that_adds_the_scenes(gm, tmp_path):
    gm.open(sketch(FIELD, "dnd5e")).drop(written(tmp_path, foundry_hero()))
    gm.line("damage Wick 5")
    before, files, grown = gm.game, module_files(), foundry_hero()
    grown["system"]["abilities"]["con"]["value"] = 14
    files["packs/folk.db"] += f"\n{json.dumps(grown)}\n{json.dumps(foundry_hero() | {'_id': 's', 'name': 'Spare'})}"
    gm.drop(written(tmp_path, zipped_module(files), "toll.zip"))
    gm.push("Bring them in")
    gm.wait()
    party = [(c.name, c.hp, c.max_hp) for scene in gm.game.scenes for c in scene.creatures if c.side == "party"]
    assert party[1:] == [("Wick", 28, 33)] and len(gm.game.scenes) == 3 and "HP 28 → 33" in gm.toasts
    assert sorted(library()) == [("Spare", 28), ("Toll Keeper", 22), ("Wick", 33)]
    gm.activate()
    gm.key("Ctrl+Z")
    assert gm.game is before and library() == [("Wick", 28)]


def test_the_same_sheet_again_changes_nothing(gm, tmp_path):
    gm.open(sketch(FIELD, "dnd5e")).drop(written(tmp_path, beyond()))
    before = gm.game
    gm.drop(written(tmp_path, beyond()))
    assert gm.game is before and "up to date" in gm.toasts and len(library()) == 1


def test_a_sheet_takes_the_place_of_a_hero_that_was_typed_in_and_keeps_its_look(gm, tmp_path):
    typed = sketch(FIELD, "dnd5e").who("A").but(id=0, name="Maud Ferrier", icon="mdi6.anchor")
    Library(home() / "library").change(LibraryEdit({"typed": typed}))
    gm.open(sketch(FIELD, "dnd5e")).drop(written(tmp_path, beyond()))
    assert library() == [("Maud Ferrier", 40)] and gm.who("Maud").icon == "mdi6.anchor"


def test_a_sheet_of_another_game_says_so_and_joins_only_when_told_to(gm, tmp_path):
    before = gm.open(sketch(FIELD, "dnd5e")).game
    gm.drop(dropped(written(tmp_path, pathbuilder(), "a.json"), written(tmp_path, beyond(), "b.json")))
    assert [creature.name for creature in gm.game.scene.creatures[2:]] == ["Maud Ferrier"]
    assert "Made for Pathfinder 2e, and this game is played under Fifth edition" in gm.toasts
    gm.push("Change the game's rules")
    assert gm.game.rules.name == "pf2e" and gm.who("Odo").max_hp == 44
    gm.push("Undo import")
    assert gm.game is before and not library()


def test_a_monster_of_another_game_goes_to_the_library_with_a_warning(gm, tmp_path):
    gm.open(sketch(FIELD, "pf2e")).drop(written(tmp_path, foundry_monster()))
    assert library() == [("Kettle Newt", 76)] and "made for Fifth edition" in gm.toasts


def test_with_no_game_open_a_sheet_goes_to_the_library(gm, tmp_path):
    gm.drop(written(tmp_path, beyond()))
    assert library() == [("Maud Ferrier", 40)] and "Place the party" in gm.toasts
