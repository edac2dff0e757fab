import re

import pytest
from PySide6.QtGui import QColor, QImage

from tests.sketches import sketch
from tests.storage.tampering import members
from vtt.importers.opening import open_file
from vtt.model.features import Backdrop
from vtt.model.game import picture_key
from vtt.pictures.decoding import decode, encode
from vtt.storage import vttmap
from vtt.storage.versions import Versions
from vtt.ui import sharing


def two_rooms(**tokens):
    return sketch("A..#... ...#.b. ...#...", fog="sight", **tokens)


@pytest.fixture
def share(gm, picks, tmp_path):
    def choose(entry, name):
        picks.append(tmp_path / name)
        gm.choose(entry)
        gm.wait()
        assert f"Wrote {name}" in gm.toasts
        return tmp_path / name

    return choose


def test_one_scene_is_shared_without_the_others_or_the_log(gm, share):
    gm.open(two_rooms(b={"name": "Vampire"}))
    gm.line("damage b 1", "scene new Road")
    shared = vttmap.load(share("This scene as a Fivefoot map…", "road.vttmap")).game
    assert shared.scenes == (gm.game.scene,)
    assert b"Vampire" not in members(shared)["game.json"]
    assert gm.desk.session.path is None and gm.desk.session.unsaved


def test_a_players_copy_has_no_unseen_foe_and_no_unexplored_picture(gm, share):
    white = QImage(70, 30, QImage.Format.Format_RGB32)
    white.fill(QColor("white"))
    game, data = two_rooms(b={"name": "Vampire"}), encode(white)
    scene = game.scene.but(backdrop=Backdrop(picture_key(data), (70, 30), (10.0, 10.0)))
    gm.open(game.with_scene(scene).but(pictures={picture_key(data): data}))
    shared = vttmap.load(share("Player-safe copy of this scene…", "safe.vttmap")).game
    assert [creature.name for creature in shared.scene.creatures] == ["A"]
    (picture,) = map(decode, shared.pictures.values())
    assert (picture.pixelColor(15, 15), picture.pixelColor(55, 15)) == (QColor("white"), QColor("black"))


def test_the_players_picture_is_the_same_with_and_without_a_secret(gm, share):
    pictures = {}
    for size in ("medium", "tiny"):
        gm.open(two_rooms(b={"size": size}))
        for whose in ("GM's", "players'"):
            pictures[size, whose] = QImage(str(share(f"Picture of the {whose} map…", f"{size}{whose}.png")))
    assert pictures["medium", "players'"] == pictures["tiny", "players'"]
    assert pictures["medium", "GM's"] != pictures["tiny", "GM's"]


@pytest.mark.parametrize(("paper", "points"), [("A4", {595, 842}), ("Letter", {612, 792})])
def test_a_print_is_tiled_over_the_chosen_paper(gm, share, paper, points):
    gm.open(sketch(("." * 16 + " ") * 12))
    pdf = share(f"Print at table scale on {paper}…", "print.pdf").read_bytes()
    pages = re.findall(rb"/MediaBox \[0 0 (\d+)[.\d]* (\d+)", pdf)
    assert len(pages) >= 4 and all(set(map(int, page)) == points for page in pages)


def test_a_drawn_map_goes_to_other_tools_with_a_picture(gm, share):
    gm.open(two_rooms())
    scene = open_file(share("Universal VTT, for other tools…", "map.dd2vtt")).game.scene
    assert scene.backdrop.pixels == (7 * 70, 3 * 70)


def test_sharing_never_replaces_the_games_own_file(gm, picks, tmp_path):
    path = tmp_path / "a.vttmap"
    vttmap.save(two_rooms(), path)
    gm.drop(path)
    picks.append(path)
    gm.choose("Player-safe copy of this scene…")
    gm.wait()
    assert vttmap.load(path).game == two_rooms() and "own file" in gm.toasts


@pytest.mark.parametrize(
    ("name", "entry"), [("art.png", "Picture of the GM's map…"), ("map.dd2vtt", "Universal VTT, for other tools…")]
)
def test_sharing_never_replaces_a_file_that_the_game_was_made_from(gm, picks, tmp_path, name, entry):
    path = tmp_path / name
    sharing.share(two_rooms(), path)
    before = path.read_bytes()
    gm.drop(path)
    gm.line("scene new Road")
    picks.append(path)
    gm.choose(entry)
    gm.wait()
    assert path.read_bytes() == before and "another name" in gm.toasts


def test_a_save_that_sharing_replaces_is_kept_and_a_players_copy_replaces_none(gm, share, picks, tmp_path, home):
    path, other = tmp_path / "other.vttmap", sketch("Ab.")
    vttmap.save(other, path)
    gm.open(two_rooms())
    picks.append(path)
    gm.choose("Player-safe copy of this scene…")
    gm.wait()
    assert vttmap.load(path).game == other and "another name" in gm.toasts
    share("This scene as a Fivefoot map…", path.name)
    assert [Versions(home).load(kept).game for kept in Versions(home).all() if kept.kind == "previous save"] == [other]
