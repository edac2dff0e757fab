"""What the GM changes in a room that the party has left stays off their map until they look again."""

import pytest

from tests.sketches import table
from vtt.errors import FileProblem
from vtt.projection.players.copy import player_safe
from vtt.projection.players.view import player_view
from vtt.projection.previews import Outlook
from vtt.storage.validation import validate
from vtt.storage.vttmap import load, save

CHANGES = [
    "prop chest 7,1",
    "erase 6.5,3.5",
    "paint solid 7,0 8,1",
    "paint water 7,0 8,1",
    "height 10 7,0 8,1",
    "wall 7,0 7,2",
    "wall 8,0 8,1 door",
    "erase 9,3.5",
    "door 9,3.5 new",
]


def left_behind():
    """The party has been all over the east room, and has shut the door on it."""
    walls = [((4, 0), (4, 2)), ((4, 2), (4, 3), "door", True), ((4, 3), (4, 5)), ((9, 0), (9, 5))]
    say = table("........... ........... ......A.... ........... ...........", fog="sight", walls=walls)
    say("prop crate 6,3", "move A 1,2", "door 4,2.5 shut")
    return say


def shown(say):
    game = say.session.game
    view = player_view(game, [Outlook(game.who("A").id, "reach")])
    return view, player_safe(game).scene


def drawn(say):
    board = player_view(say.session.game).board
    return board.map.terrain, board.map.walls, *map(set, (board.map.heights, board.map.props, board.doors))


@pytest.mark.parametrize("change", CHANGES)
def test_it_shows_neither_on_the_screen_nor_in_a_copy_even_after_saving(change, tmp_path):
    say, twin = left_behind(), left_behind()
    say(change)
    for each in (say, twin):
        each("move A 2,2")
    assert shown(say) == shown(twin)
    save(say.session.game, tmp_path / "game.vttmap")
    say.session.open(load(tmp_path / "game.vttmap").game)
    assert shown(say) == shown(twin)


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("look", [["reveal room 5,2"], ["door 4,2.5 open", "move A 5,0", "move A 8,4", "move A 8,2"]])
def test_it_shows_once_it_is_seen_or_revealed(change, look):
    say, twin = left_behind(), left_behind()
    say(change, *look)
    twin(*look)
    assert drawn(say) != drawn(twin)


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("then", ["reveal all", "conceal all", "fog hand", "undo"])
def test_nothing_is_kept_once_nothing_is_out_of_date(change, then):
    say = left_behind()
    say(change)
    assert say.session.game.scene.fog.remembered
    say(then)
    assert say.session.game.scene.fog.remembered is None


@pytest.mark.parametrize("change", ["prop chest 2,1", "paint solid 2,0 3,1", "wall 2,0 2,2", "paint water 10,0 10,1"])
def test_a_change_in_view_or_on_unexplored_ground_is_not_held_back(change):
    say = left_behind()
    say(change)
    assert say.session.game.scene.fog.remembered is None


def test_a_long_wall_shows_as_far_as_it_is_in_view():
    say = left_behind()
    say("wall 0,1 9,1")
    assert [(w.a, w.b) for w in player_view(say.session.game).board.map.walls if w.a[1] == w.b[1]] == [((0, 1), (4, 1))]


def test_a_secret_door_cut_where_the_view_ends_leaves_no_gap():
    say = left_behind()
    say("wall 0,1 9,1", "reveal all")
    before = drawn(say)
    say("wall 3.9,1 4.9,1 secret")
    assert drawn(say) == before


@pytest.mark.parametrize("change", CHANGES)
def test_resizing_the_map_gives_nothing_away(change):
    say, twin = left_behind(), left_behind()
    say(change, "resize left 2 top 1")
    twin("resize left 2 top 1")
    assert drawn(say) == drawn(twin)


def test_a_remembered_map_of_another_size_is_refused():
    say = left_behind()
    say("paint water 7,0 8,1")
    game, fog = say.session.game, say.session.game.scene.fog
    with pytest.raises(FileProblem, match=r"fog\.remembered\.terrain"):
        validate(game.with_scene(game.scene.but(fog=fog.but(remembered=fog.remembered.but(terrain=("..",))))))


@pytest.mark.parametrize("new", ["wall 2,0 2,1 door", "wall 10,0 10,1 door", "wall 2,0 2,1 secret"])
@pytest.mark.parametrize("swing", [["door 7,2.5 open"], []])
def test_an_erased_door_stays_as_it_was_when_a_new_one_takes_its_id(new, swing, tmp_path):
    say, twin = left_behind(), left_behind()
    for each in (say, twin):
        each("door 4,2.5 open", "wall 7,2 7,3 door", *swing, "door 4,2.5 shut")
    erased = say.session.game.scene.walls[-1]
    say("erase 7,2.5", new)
    twin(new)
    door = say.session.game.scene.walls[-1]
    assert (door.id, erased.kind) == (erased.id, "door")
    for _ in range(2):
        assert drawn(say) == drawn(twin)
        for each in (say, twin):
            each(f"door {door.a[0]},0.5")
    save(say.session.game, tmp_path / "game.vttmap")
    say.session.open(load(tmp_path / "game.vttmap").game)
    assert drawn(say) == drawn(twin)


@pytest.mark.parametrize("kind", ["door", "secret"])
@pytest.mark.parametrize("reveal", ["reveal room 5,2", "reveal all"])
def test_a_door_that_swung_unseen_shows_as_it_stands_once_revealed(kind, reveal):
    say = left_behind()
    say(f"wall 7,2 7,3 {kind}", "reveal all", "door 7,2.5 open")
    assert not any(door.open for door in player_view(say.session.game).board.doors)
    say(reveal)
    assert [door.a for door in player_view(say.session.game).board.doors if door.open] == [(7, 2)]
