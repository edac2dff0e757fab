"""A game keeps its differences from a bundled ruleset, so that later corrections reach it."""

import json

import pytest
from msgspec.structs import replace

from tests.sketches import sketch, table
from tests.storage.tampering import members, opened, rezipped
from vtt.rules.harm import FieldRule
from vtt.rulesets import loading
from vtt.rulesets.loading import bundled_names, load_ruleset, parse_ruleset, ruleset_toml
from vtt.storage import stored_rules, vttmap
from vtt.storage.journal import About, Journal, Snapshot, read_snapshot
from vtt.storage.save_check import SaveCheck

OURS = """extends = "crawler"
grid.speed = 25
actions.taunt = false
fields.taunt_rank = false
fields.luck = { label = "Luck", type = "flag", default = false }
actions.attack.cost = { actions = 2 }
"""


def ours():
    return sketch("Ab").but(rules=parse_ruleset(OURS, "ours.toml"))


@pytest.fixture
def correct(monkeypatch):
    """Stands for a later release, with these changes to crawler."""

    def correct(**changes):
        book, bundled = replace(load_ruleset("crawler"), **changes), loading._bundled
        monkeypatch.setattr(loading, "_bundled", lambda name: book if name == "crawler" else bundled(name))
        stored_rules._book.cache_clear()

    yield correct
    stored_rules._book.cache_clear()


def test_a_bundled_ruleset_is_stored_by_name_and_house_rules_as_their_changes():
    assert json.loads(members(sketch("A"))["game.json"])["rules"] == {"extends": "skirmish", "changes": {}}
    changes = json.loads(members(ours())["game.json"])["rules"]["changes"]
    assert changes["actions"] == {"taunt": None, "attack": {"cost": {"actions": 2}}}
    assert opened(rezipped(members(ours()))).game == ours()


@pytest.mark.parametrize("name", bundled_names())
@pytest.mark.parametrize("base", ["", "frames", "scribe"])
def test_any_rules_come_back_as_they_were(name, base):
    game = sketch("A").but(rules=replace(parse_ruleset(ruleset_toml(load_ruleset(name)), "x"), based_on=base))
    assert opened(rezipped(members(game))).game == game


def test_a_correction_reaches_a_save_and_every_step_of_a_journal(correct, tmp_path):
    say = table("Ab")
    say.session.open(ours())
    say("number floor 4", "damage A 3")
    data = rezipped(members(ours()))
    Journal(tmp_path).write(Snapshot(About("x"), tuple(say.session.history)))
    book = load_ruleset("crawler")
    correct(grid=replace(book.grid, reach=10, speed=40), numbers=book.numbers | {"floor": 9})
    games = [opened(data).game, *(game for _, game in read_snapshot(tmp_path)[0].history)]
    assert {(game.rules.grid.reach, game.rules.grid.speed, "taunt" in game.rules.actions) for game in games} == {
        (10, 25, False)
    }
    assert [game.rules.numbers["floor"] for game in games] == [book.numbers["floor"]] * 2 + [4] * 2


def test_what_a_correction_needs_comes_back_and_nothing_else(correct):
    data = rezipped(members(ours()))
    correct(fields=load_ruleset("crawler").fields | {"nerve": FieldRule("Nerve", default="taunt_rank")})
    rules = opened(data).game.rules
    assert "taunt_rank" in rules.fields and "taunt" not in rules.actions


def test_the_size_of_a_save_is_followed_through_a_change_of_rules():
    check = SaveCheck()
    for game in (sketch("Ab"), ours(), ours().but(rules=replace(ours().rules, based_on=""))):
        assert check.size(game).bytes == len(vttmap.game_json(game))
