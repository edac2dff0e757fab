"""A list that is imported a second time."""

import hashlib

import msgspec
import pytest

from vtt.model.creature import Attack, Creature
from vtt.storage.importing_again import importing
from vtt.storage.library import Library, LibraryEdit

OX = Creature(0, "Ox", hp=20, max_hp=20, fields={"ac": 11, "str_mod": 3}, attacks=(Attack("Horn"), Attack("Hoof")))


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path)


def take(library, *creatures):
    """As after a restart. Gives the news, and the change that undoes it."""
    fresh = Library(library.path.parent)
    found = importing(fresh.read(), fresh.origins, creatures)
    return found.news, fresh.change(found.change)


def edit(library, **changes):
    ((key, entry),) = library.read().items()
    library.change(LibraryEdit({key: entry.but(**changes)}))


def test_the_same_list_changes_nothing_whatever_was_edited(library):
    take(library, OX)
    edit(library, name="Aurochs", dr=3)
    assert take(library, OX)[0] == ""
    assert list(library.read().values()) == [OX.but(name="Aurochs", dr=3)]


def test_corrections_are_taken_and_edits_are_kept_and_named(library):
    take(library, OX)
    edit(library, fields={"ac": 15, "str_mod": 3}, attacks=OX.attacks[:1])
    horn = Attack("Horn", damage="2d6")
    news, _ = take(library, OX.but(hp=30, max_hp=30, fields={"ac": 12, "str_mod": 4}, attacks=(horn, Attack("Hoof"))))
    assert list(library.read().values()) == [OX.but(hp=30, max_hp=30, fields={"ac": 15, "str_mod": 4}, attacks=(horn,))]
    assert "edits were kept: Ox (ac, Hoof)" in news


def test_an_update_that_is_undone_can_be_made_again(library):
    take(library, OX)
    library.change(take(library, OX.but(dr=1))[1])
    assert list(library.read().values()) == [OX]
    assert "edits" not in take(library, OX.but(dr=1))[0]
    assert list(library.read().values()) == [OX.but(dr=1)]


def test_namesakes_in_one_list_stay_apart(library):
    take(library, OX, OX.but(dr=1))
    take(library, OX.but(dr=2), OX.but(dr=1))
    assert [each.dr for each in library.read().values()] == [2, 1]


def test_the_gms_own_namesake_is_left_alone(library):
    library.change(LibraryEdit({"mine": OX.but(dr=9)}))
    assert "stay as they are: Ox" in take(library, OX)[0]
    assert [each.dr for each in library.read().values()] == [9, 0]


def test_what_an_earlier_release_imported_is_updated(library):
    library.change(LibraryEdit({hashlib.sha256(msgspec.json.encode(OX)).hexdigest()[:16]: OX}))
    take(library, OX.but(dr=1))
    assert list(library.read().values()) == [OX.but(dr=1)]
