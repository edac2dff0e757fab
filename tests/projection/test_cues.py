"""What the map shows of a command, and what areas look like."""

from typing import get_args

import pytest

from tests.fights import Fight, arms
from vtt.model.looks import look_of
from vtt.projection.gm.view import gm_view
from vtt.projection.players.story import public_beats
from vtt.projection.players.view import player_view
from vtt.projection.previews import Outlook
from vtt.rules.abilities import Ability, Part, Zone
from vtt.rules.looks import Look
from vtt.storage.vttmap import load, save
from vtt.ui.board.effects.motifs import STUFFS
from vtt.view.cues import cues
from vtt.view.marks import Squares
from vtt.view.story import BeatView

ARMED = {"hp": 30, "attacks": arms(("Sword", "1d8+3", {"bonus": 7}), ("Bow", "1d6", {"bonus": 7, "range": 80}))}


def shown(line, grid="Ab....", still=False, **tokens):
    fight, beats = Fight(grid, "dnd5e", **{"A": ARMED, "b": {"hp": 9, "ac": 12}} | tokens), []
    fight("start A=20 b=10")
    fight.session.listeners.append(lambda events: beats.extend(public_beats(fight.game, events)))
    fight(line)
    return sorted(cues(beats, still), key=lambda cue: cue.start)


def told(found):
    return [cue.text if cue.kind == "words" else cue.kind for cue in found]


def test_a_critical_is_a_strike_then_its_figure_and_then_the_fall():
    found = shown("attack A b dice 20 4 5")
    assert told(found) == ["strike", "Critical!", "impact", "12", "fall"]
    assert (found[0].source, found[0].at, found[3].tone) == ((0.5, 0.5), (1.5, 0.5), "critical")


def test_a_shot_flies_and_is_called_a_miss_only_once_it_arrives():
    missile, word = shown("attack A b with Bow dice 2", "A....b")
    assert (missile.kind, missile.tone, word.text, word.start) == ("missile", "miss", "Miss", missile.end)


def test_with_less_motion_the_same_words_are_shown_and_nothing_moves():
    found = shown("attack A b dice 20 4 5", still=True)
    assert told(found) == ["strike", "Critical!", "12"]
    assert all(cue.still and cue.start == 0 for cue in found)


def test_nothing_is_shown_of_a_hidden_creature():
    assert told(shown("damage b 3")) == ["impact", "3"]
    assert shown("damage c 3", "Ab..c", c={"hidden": True}) == []


def test_a_whole_mobs_attacks_are_over_within_four_seconds():
    found = cues(BeatView("attack", n, 100 + n, (0.5, n), (20.5, n), reach="ranged") for n in range(30))
    assert told(found).count("Miss") == 30
    assert max(cue.end for cue in found) <= 4


@pytest.mark.parametrize(
    ("keys", "look"),
    [
        ({"label": "Fireball"}, ""),
        ({"damage": (Part("1d6", "bludgeoning"), Part("1d6", "ice"))}, "frost"),
        ({"damage": (Part("1d6", "poison"),), "stays": Zone(obscures=True)}, "poison"),
        ({"tags": ("spell", "plant")}, "thorns"),
        ({"stays": Zone(dark=True)}, "darkness"),
        ({"stays": Zone(obscures=True)}, "fog"),
        ({"look": "web", "damage": (Part("1d6", "fire"),)}, "web"),
    ],
)
def test_a_look_comes_from_the_keys_and_never_from_the_name(keys, look):
    assert look_of(Ability(**keys)) == look


def test_every_look_can_be_drawn():
    assert set(get_args(Look)) == set(STUFFS)


def test_a_fire_that_stays_looks_like_one_on_both_maps_under_fog_and_after_loading(tmp_path):
    fight = Fight("A....", "dnd5e", fog="sight")
    fight("linger cube 5 at 2.5,0.5 damage 4 fire")
    save(fight.game, tmp_path / "game.vttmap")
    game = load(tmp_path / "game.vttmap").game
    for board in (gm_view(game), player_view(game).board):
        assert [mark.look for mark in board.areas if isinstance(mark, Squares)] == ["fire"]


def test_one_band_of_movement_is_shown_until_a_move_is_planned():
    fight = Fight("A........b", "pf2e", A={"speed": 10})
    fight("start A=20 b=10")
    for resting, roles in ((True, ["near"]), (False, ["near", "far", "furthest"])):
        marks = gm_view(fight.game, [Outlook(1, resting=resting)]).marks
        assert [mark.role for mark in marks if isinstance(mark, Squares)] == roles


def test_a_fall_is_not_buried_under_the_conditions_that_come_with_it():
    assert told(shown("damage A 30")) == ["impact", "30", "fall"]


def test_an_announced_area_looks_like_what_is_coming_on_both_maps():
    cloud = ("Cloud", "1d6", {"damage_type": "poison", "range": 40, "shape": "blast", "feet": 5})
    fight = Fight("A....b", "crawler", b={"attacks": arms(cloud)})
    fight("start", "attack b at 1,1")
    for board in (gm_view(fight.game), player_view(fight.game).board):
        assert [mark.look for mark in board.areas if isinstance(mark, Squares) and mark.squares] == ["poison"]
