import itertools

from tests.storage.games import pictured
from vtt.storage import versions
from vtt.storage.journal import About, Journal, Snapshot
from vtt.storage.versions import Versions

OLD = pictured()


def autosave(home, minute, title="a"):
    snapshot = Snapshot(About(title, time=60 * minute + 1), (("", OLD.but(seed=minute)),))
    Journal(home / title).write(snapshot)
    Versions(home).keep_game("autosave", snapshot, home / title)


def test_autosaves_are_thinned_but_keep_the_latest_and_the_evenings_start(home):
    for minute in range(0, 150, 5):
        autosave(home, minute)
    minutes = [Versions(home).load(version).game.seed for version in Versions(home).all()]
    assert len(minutes) == versions.KEPT["autosave"]
    assert minutes[:6] == [145, 140, 135, 130, 125, 120] and minutes[-1] == 0
    assert max(later - earlier for later, earlier in itertools.pairwise(minutes)) <= 40


def test_autosaves_share_their_pictures(home):
    for minute in range(3):
        autosave(home, minute)
    assert len({picture.stat().st_ino for picture in home.rglob("pictures/*")}) == len(OLD.pictures)


def test_earlier_versions_are_bounded_in_bytes_but_a_game_past_the_bound_does_not_push_all_others_out(
    home, monkeypatch
):
    monkeypatch.setattr(versions, "MOST_BYTES", 10)
    for minute, title in enumerate("abcde"):
        autosave(home, minute, title)
    assert [version.about.title for version in Versions(home).all()] == ["e", "d", "c"]
    assert len(list((home / "versions").iterdir())) == 3
