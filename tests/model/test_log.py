"""The log keeps everything, and what is old costs nothing in play."""

import json

import pytest

from tests.sketches import sketch, table
from tests.storage.games import Chatter
from tests.storage.tampering import members, opened, rezipped, tampered
from vtt.engine.apply import apply
from vtt.errors import FileProblem
from vtt.model.log import LogEntry
from vtt.projection.gm.log import log_entries, log_length, log_markdown
from vtt.session.recorder import Recorder
from vtt.storage.journal import read_snapshot
from vtt.storage.recovery import recoverable


@pytest.fixture(scope="module")
def campaign():
    game = sketch("A.b")
    for first in range(0, 12_000, 300):
        game = apply(game, Chatter(first, 300)).game
    return game


def test_every_entry_is_kept_through_a_save_and_exported(campaign):
    game = opened(rezipped(members(campaign))).game
    assert list(log_entries(game)) == [Chatter.entry(number) for number in range(12_000)]
    lines = log_markdown(game).splitlines()
    assert [line.split()[2] for line in lines if line.startswith("- ")] == list(map(str, range(12_000)))


@pytest.mark.parametrize("span", [(0, 0), (0, 1), (499, 1001), (11_200, 11_900), (11_990, 99_999)])
def test_any_stretch_is_read_alone(campaign, span):
    assert list(log_entries(campaign, *span)) == list(map(Chatter.entry, range(12_000)[slice(*span)]))


def test_a_save_writes_out_only_the_latest_entries(campaign):
    assert len(json.loads(members(campaign)["game.json"])["log"]) < 1000


def test_the_journal_follows_a_long_log_and_its_undoing_in_a_few_bytes(campaign, home):
    say = table("A.b")
    say.session.open(campaign)
    recorder = Recorder(say.session, home)
    recorder.flush()
    (journal,) = home.glob("recovery/*/journal")
    size = journal.stat().st_size
    say("damage b 1")
    recorder.flush()
    assert journal.stat().st_size - size < 600
    say.session.do(Chatter(0, 1200))
    say("undo")
    recorder.close()
    history = read_snapshot(recoverable(home)[0].folder)[0].history
    assert list(history) == say.session.history
    assert [log_length(game) for _, game in history] == [12_000, 12_001, 13_201]


def test_a_log_that_was_saved_in_one_piece_loses_nothing_as_play_goes_on():
    entries = [LogEntry(f"caf\udce9 {number}" * (1 + 9999 * (number % 400 == 0))) for number in range(5000)]
    game = apply(sketch("A").but(log=tuple(entries)), Chatter(0, 1)).game
    assert [entry.text.replace("\udce9", "?") for entry in log_entries(game, 0, 5000)] == [
        entry.text.replace("\udce9", "?") for entry in entries
    ]


def test_an_area_sums_up_each_creature_in_one_entry_however_long_the_log_is(campaign):
    say = table("A.b")
    say.session.open(campaign)
    said = say("resolve blast 20 at 1,1 damage 3")["log"]
    assert [entry.text for entry in log_entries(say.session.game, 12_000)] == said and len(said) == 3


@pytest.mark.parametrize(("field", "value"), [("packed", "AAAA"), ("size", 2000), ("count", 7)])
def test_a_damaged_page_costs_only_itself(campaign, field, value):
    game = opened(tampered(campaign, f"log_pages.0.{field}", value)).game
    entries = list(log_entries(game))
    assert "damaged" in entries[0].text and len(entries) == log_length(game)
    assert entries[-11_500:] == [Chatter.entry(number) for number in range(500, 12_000)]


@pytest.mark.parametrize(("field", "value"), [("size", 900_000_000), ("size", 0), ("count", 10**8), ("count", -1)])
def test_a_page_that_claims_too_much_is_refused(campaign, field, value):
    with pytest.raises(FileProblem, match=r"log_pages\[0\]"):
        opened(tampered(campaign, f"log_pages.0.{field}", value))
