import io
import json
import zipfile

import msgspec
import pytest

from tests.sketches import sketch, table
from tests.storage.games import MAP_PICTURE, PORTRAIT, pictured
from tests.storage.tampering import members, rezipped, tampered
from vtt.errors import FileProblem
from vtt.model.creature import Creature
from vtt.model.game import picture_key
from vtt.model.table import Handout
from vtt.model.tasks import Apply, Deed, Pending, Prompt, Waiting
from vtt.rules.loading import bundled_names
from vtt.storage import migrations, vttmap


def opened(data):
    return vttmap.read(io.BytesIO(data))


def test_a_game_comes_back_as_it_was_saved(tmp_path):
    vttmap.save(pictured(), tmp_path / "竜.vttmap")
    assert vttmap.load(tmp_path / "竜.vttmap") == vttmap.Loaded(pictured())


@pytest.mark.parametrize("rules", bundled_names())
def test_a_save_carries_its_ruleset(rules):
    game = sketch("A.b", rules)
    game = game.but(rules=msgspec.structs.replace(game.rules, name="ours", title="House rules"))
    assert opened(rezipped(members(game))).game == game


def test_the_same_game_gives_the_same_bytes():
    first, second = io.BytesIO(), io.BytesIO()
    vttmap.write(pictured(), first)
    vttmap.write(opened(first.getvalue()).game, second)
    assert first.getvalue() == second.getvalue()


def test_defaults_are_written_out_so_that_changing_one_cannot_alter_old_saves():
    document = json.loads(members(sketch("A"))["game.json"])
    assert list(document["scenes"][0]["creatures"][0]) == list(Creature.__struct_fields__)
    assert list(document["rules"]["grid"]) == list(sketch("A").rules.grid.__struct_fields__)


def test_only_pictures_in_use_are_written():
    game = pictured()
    names = members(game.with_scene(game.scene.but(backdrop=None)))
    assert [name for name in names if name.startswith("pictures/")] == [f"pictures/{picture_key(PORTRAIT)}"]


@pytest.mark.parametrize("damage", ["flipped", "swapped", "missing"])
def test_a_damaged_picture_costs_only_itself(damage):
    game, name = pictured(), f"pictures/{picture_key(MAP_PICTURE)}"
    parts = members(game)
    if damage == "flipped":
        data = rezipped(parts, zipfile.ZIP_STORED).replace(MAP_PICTURE[100:110], bytes(10))
    else:
        del parts[name]
        data = rezipped(parts | ({name: PORTRAIT} if damage == "swapped" else {}))
    loaded = opened(data)
    assert loaded.game.scene == game.scene.but(backdrop=None)
    assert list(loaded.game.pictures.values()) == [PORTRAIT]
    assert "picture" in loaded.warnings[0]


def test_a_damaged_portrait_or_handout_is_named():
    game = pictured()
    game = game.but(table=game.table.but(handouts=(Handout(1, "Letter", picture_key(PORTRAIT)),), handout=1))
    loaded = opened(rezipped(members(game) | {f"pictures/{picture_key(PORTRAIT)}": b"?"}))
    assert (loaded.game.who("A").picture, loaded.game.table.handouts, loaded.game.table.handout) == ("", (), None)
    assert "of A " in loaded.warnings[0] and "Letter" in loaded.warnings[1]


def test_a_file_from_a_newer_version_is_refused_and_left_alone(tmp_path):
    data = rezipped(members(pictured()) | {"manifest.json": b'{"format": "vttmap", "version": 2, "pictures": 7}'})
    (tmp_path / "new.vttmap").write_bytes(data)
    with pytest.raises(FileProblem, match="newer Fivefoot"):
        vttmap.load(tmp_path / "new.vttmap")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [data]


def test_an_older_file_goes_through_each_migration_in_turn(monkeypatch):
    data = rezipped(members(pictured()))
    monkeypatch.setattr(migrations, "VERSION", 3)
    monkeypatch.setitem(migrations.MIGRATIONS, 1, lambda game: game | {"seed": 5})
    monkeypatch.setitem(migrations.MIGRATIONS, 2, lambda game: game | {"seed": game["seed"] * 2})
    assert opened(data).game.seed == 10


def test_every_older_version_has_its_migration():
    assert list(migrations.MIGRATIONS) == list(range(1, migrations.VERSION))


def test_half_a_character_in_a_name_does_not_stop_a_save():
    game = sketch("A")
    assert (
        opened(rezipped(members(game.with_creature(game.who("A").but(name="caf\udce9"))))).game.who("A").name == "caf?"
    )


def test_a_game_that_would_not_open_again_never_replaces_a_good_file(tmp_path):
    path, game = tmp_path / "a.vttmap", pictured()
    vttmap.save(game, path)
    with pytest.raises(FileProblem, match=r"would not open again.*offset"):
        vttmap.save(game.with_scene(game.scene.but(backdrop=game.scene.backdrop.but(offset=(float("nan"), 0)))), path)
    assert vttmap.load(path).game == game
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("place", "value", "named"),
    [
        ("scenes.0.walls.0.a.0", float("nan"), "NaN"),
        ("scenes.0.walls.0.a.0", float("inf"), "Infinity"),
        ("scenes.0.walls.0.a.0", 1e300, "scenes[0].walls[0].a[0]"),
        ("scenes.0.walls.0.a.0", None, "scenes[0].walls[0].a[0]"),
        ("scenes.0.walls.0.kind", "moat", "scenes[0].walls[0].kind"),
        ("scenes.0.creatures.1.wide", -2, "scenes[0].creatures[1].wide"),
        ("scenes.0.creatures.1.wide", 5000, "scenes[0].creatures[1]"),
        ("scenes.0.creatures.1.speeds", {"fly": -5}, "creatures[1].speeds[fly]"),
        ("scenes.0.creatures.1.hp", 10**30, "creatures[1].hp"),
        ("scenes.0.creatures.1.at", [5, 0], "off the map"),
        ("scenes.0.creatures.1.id", 1, "used twice"),
        ("scenes.0.creatures.1.carried_by", 99, "creatures[1]"),
        ("scenes.0.creatures.1.carried_by", 2, "ring"),
        ("scenes.0.creatures.1.picture", "0" * 64, "creatures[1]"),
        ("scenes.0.backdrop.pixels", [-1, 5], "backdrop.pixels"),
        ("scenes.0.backdrop.square", [0, 5], "backdrop.square"),
        ("scenes.0.backdrop.picture", "../../etc", "backdrop"),
        ("scenes.0.opened", [7], "opened"),
        ("scenes.0.terrain", [], "terrain"),
        ("scenes.0.terrain.1", "..", "terrain[1]"),
        ("scenes.0.terrain.1", "..é..", "terrain[1]"),
        ("scenes.0.terrain", ["." * 1001], "limit is 1000"),
        ("scenes.0.heights", [[9, 9, 5]], "heights[0]"),
        ("scenes.0.lights", [{"id": 1, "at": [1, 1], "dim": -5}], "lights[0].dim"),
        ("scenes.0.props", [{"id": 1, "at": [1, 1], "size": [0, 1]}], "props[0]"),
        ("scenes.0.areas", [{"id": 1, "area": {"shape": "burst", "feet": 5, "caster": 9}}], "areas[0]"),
        ("scenes.0.frame.across", 0, "frame.across"),
        ("scenes.0.fog.tiles", [[]] * 500, "fog.tiles"),
        ("scenes.0.fight", {"order": [{"id": 9}]}, "fight.order"),
        ("scenes.0.fight", {"order": [{"id": 1}, {"id": 1}]}, "used twice"),
        ("scenes.0.fight", {"acting": [9]}, "fight.acting"),
        ("scenes.0.fight", {"picked": 9}, "fight.picked"),
        ("scenes.0.fight", {"declared": [{"who": 1, "action": "juggle"}]}, "fight.declared[0]"),
        ("scenes.0.fight", {"phase": 40}, "fight.phase"),
        ("scenes.0.pending", {"stack": [], "prompt": {"key": "", "who": 1, "text": ""}}, "pending.stack"),
        ("scenes.0.creatures.1.true_form", {"id": 2, "name": "x", "picture": "y"}, "creatures[1]"),
        ("rules.turns.roll", "1d20 + luck", "turns.roll"),
        ("table.handout", 3, "table.handout"),
        ("table.handouts", [{"id": 1, "name": "x", "picture": "y"}], "table.handouts[0]"),
        ("current", 4, "current"),
        ("shown", 4, "shown"),
        ("scenes", [], "current"),
    ],
)
def test_a_bad_value_is_refused_and_its_place_named(place, value, named):
    with pytest.raises(FileProblem) as refusal:
        opened(tampered(pictured(), place, value))
    assert named in str(refusal.value)


def test_opening_a_file_unpacks_nothing(tmp_path, monkeypatch):
    inner = tmp_path / "inner"
    inner.mkdir()
    monkeypatch.chdir(inner)
    assert opened(rezipped(members(pictured()) | {"../out.txt": b"x", "in.txt": b"x"})).game == pictured()
    assert list(tmp_path.rglob("*")) == [inner]


def test_brackets_in_text_are_not_nesting():
    game = sketch("A", A={"name": '\\"' + "[{" * 200 + "\\"})
    assert opened(rezipped(members(game))).game == game


def test_a_waiting_effect_that_comes_from_no_action_does_not_stop_a_save():
    task = Apply(next(effect for action in pictured().rules.actions.values() for effect in action.effects), Deed(1, ""))
    game = pictured().with_scene(pictured().scene.but(pending=Pending((Waiting(task),), Prompt("roll", 1, "Roll"))))
    assert opened(rezipped(members(game))).game == game


def test_an_area_aimed_far_beyond_the_map_does_not_stop_a_save():
    say = table("A.. ... ...")
    say("linger cone 15 from A toward 999999999,1")
    assert opened(rezipped(members(say.session.game))).game == say.session.game
