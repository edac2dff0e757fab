import io
import json
import zipfile
from itertools import count

import msgspec
import numpy as np
import pytest

from tests.sketches import sketch
from tests.storage.games import MAP_PICTURE, PORTRAIT, pictured
from tests.storage.tampering import members, opened, rezipped
from vtt import limits
from vtt.errors import FileProblem
from vtt.geometry.walls import Wall
from vtt.importers.opening import open_file
from vtt.model.creature import Creature
from vtt.model.game import picture_key
from vtt.model.table import Handout
from vtt.rulesets.loading import bundled_names
from vtt.storage import migrations, vttmap
from vtt.storage.saving import fingerprint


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
    whole = sketch("A").but(rules=msgspec.structs.replace(sketch("A").rules, based_on=""))
    document = json.loads(members(whole)["game.json"])
    assert list(document["rules"]["grid"]) == list(sketch("A").rules.grid.__struct_fields__)


def test_a_save_with_the_zip_records_of_one_over_2_gb_opens(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(zipfile, "ZIP64_LIMIT", 1000)
        vttmap.save(pictured(), tmp_path / "a.vttmap")
    assert b"PK\x06\x06" in (tmp_path / "a.vttmap").read_bytes()
    assert open_file(tmp_path / "a.vttmap").game == pictured()


def test_a_save_may_be_larger_than_any_other_file(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    vttmap.save(pictured(), tmp_path / "a.vttmap")
    assert open_file(tmp_path / "a.vttmap").game == pictured()


def test_saves_with_a_thousand_pictures_are_told_apart(tmp_path):
    pictures = {picture_key(data): data for data in (b"%d" % number for number in range(1000))}
    game = sketch("A")
    game = game.but(pictures=pictures, table=game.table.but(handouts=tuple(map(Handout, count(1), pictures, pictures))))
    marks = set()
    for seed in range(1, 10):
        vttmap.save(game.but(seed=seed), tmp_path / "a.vttmap")
        marks.add(fingerprint(tmp_path / "a.vttmap"))
    assert len(marks) == 9


def test_numbers_from_numpy_are_saved_as_numbers():
    game = sketch("A.")
    scene = game.scene.but(walls=(Wall(np.int64(1), (np.float64(0.5), 0), (1, 1)),), opened=frozenset([np.int64(1)]))
    game = game.with_scene(scene).with_creature(game.who("A").but(at=(np.int32(1), 0), hidden=np.True_))
    assert opened(rezipped(members(game))).game == game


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
    data = rezipped(members(pictured()) | {"manifest.json": b'{"format": "vttmap", "version": 99, "pictures": 7}'})
    (tmp_path / "new.vttmap").write_bytes(data)
    with pytest.raises(FileProblem, match="newer Fivefoot"):
        vttmap.load(tmp_path / "new.vttmap")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [data]


def test_an_older_file_goes_through_each_migration_in_turn(monkeypatch):
    data = rezipped(members(pictured()))
    monkeypatch.setattr(migrations, "VERSION", (now := migrations.VERSION) + 2)
    monkeypatch.setitem(migrations.MIGRATIONS, now, lambda game: game | {"seed": 5})
    monkeypatch.setitem(migrations.MIGRATIONS, now + 1, lambda game: game | {"seed": game["seed"] * 2})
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


def test_opening_a_file_unpacks_nothing(tmp_path, monkeypatch):
    inner = tmp_path / "inner"
    inner.mkdir()
    monkeypatch.chdir(inner)
    assert opened(rezipped(members(pictured()) | {"../out.txt": b"x", "in.txt": b"x"})).game == pictured()
    assert list(tmp_path.rglob("*")) == [inner]


def test_brackets_in_text_are_not_nesting():
    game = sketch("A", A={"name": '\\"' + "[{" * 200 + "\\"})
    assert opened(rezipped(members(game))).game == game
