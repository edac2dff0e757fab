import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from vtt.errors import FileProblem
from vtt.model.creature import Creature
from vtt.model.game import picture_key
from vtt.rules.abilities import Ability
from vtt.storage import bestiary, library
from vtt.storage.library import Library, LibraryEdit
from vtt.storage.locks import take_lock

OX, RAT = Creature(0, "Ox"), Creature(0, "Rat")


def test_a_library_of_the_first_version_opens(tmp_path):
    old = Library(shutil.copytree(Path(__file__).parents[1] / "saves" / "library-version-1", tmp_path / "old"))
    found = {entry.creature.name: entry.creature for entry in bestiary.listing(old.read(), "skirmish")}
    assert found["Zoë"].fields == {"ac": 15, "shield": True, "element": "fire"} and old.picture(found["Zoë"].picture)
    assert (found["竜"].attacks[0].shape, found["竜"].speeds) == ("cone", {"fly": 60})
    assert "Moor Wolf" not in found and "Ditch Goblin" in found


def test_a_library_is_written_in_a_version_that_a_reader_without_abilities_refuses(tmp_path):
    old = Library(shutil.copytree(Path(__file__).parents[1] / "saves" / "library-version-1", tmp_path / "old"))
    before, witch = old.read(), OX.but(abilities={"hex": Ability("Hex")}, forms={"rat": RAT})
    old.change(LibraryEdit({"witch": witch}))
    assert old.path.read_bytes().startswith(b'{"fivefoot_library":2,')
    assert Library(tmp_path / "old").read() == before | {"witch": witch}


def test_a_change_gives_the_change_that_undoes_it(tmp_path):
    shelf = Library(tmp_path)
    shelf.change(LibraryEdit({"a": OX, "b": RAT}))
    undoing = shelf.change(LibraryEdit({"a": RAT, "c": OX}, ("b",)))
    assert Library(tmp_path).read() == {"a": RAT, "c": OX}
    shelf.change(undoing)
    assert Library(tmp_path).read() == {"a": OX, "b": RAT}


def test_two_copies_of_the_app_keep_each_others_creatures(tmp_path, monkeypatch):
    monkeypatch.setattr(library, "LOCK_SECONDS", 600)

    def fill(prefix):
        copy = Library(tmp_path)
        for number in range(10):
            copy.change(LibraryEdit({f"{prefix}{number}": OX}))

    with ThreadPoolExecutor() as pool:
        list(pool.map(fill, "ab"))
    assert len(Library(tmp_path).read()) == 20


def test_a_lock_that_is_never_let_go_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(library, "LOCK_SECONDS", 0)
    with take_lock(tmp_path / "creatures.lock"), pytest.raises(FileProblem, match="Another copy"):
        Library(tmp_path).change(LibraryEdit({"a": OX}))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "damaged"),
        (b'{"fivefoot_library":1,"creatures":{"a":{"id":0,"na', "damaged"),
        (b'{"fivefoot_library":1,"creatures":{"a":{"id":0,"name":3}}}', "damaged"),
        (b'{"fivefoot_library":1,"creatures":{"\xff":null}}', "damaged"),
        (b"[" * 9999, "nested"),
        (b'{"fivefoot_library":3,"creatures":[]}', "newer"),
    ],
)
def test_a_file_that_cannot_be_read_is_never_written_over(tmp_path, data, cause):
    shelf = Library(tmp_path)
    shelf.change(LibraryEdit({"a": OX}))
    shelf.read()
    shelf.path.write_bytes(data)
    with pytest.raises(FileProblem, match=cause):
        shelf.change(LibraryEdit({"b": RAT}))
    assert shelf.set_aside().read_bytes() == data and shelf.read() == {}


def test_a_picture_is_found_only_by_its_content(tmp_path):
    shelf, key = Library(tmp_path), picture_key(b"face")
    shelf.change(LibraryEdit({"a": OX.but(picture=key)}), {key: b"face"})
    assert (shelf.picture(key), shelf.picture("../creatures.json")) == (b"face", None)
    (tmp_path / "pictures" / key).write_bytes(b"spoiled")
    assert shelf.picture(key) is None
