"""Files that earlier versions wrote must go on opening."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from vtt.console.lines import run_line
from vtt.engine.apply import apply
from vtt.engine.play.actions import AnswerPrompt
from vtt.session.recorder import Recorder
from vtt.session.session import Session
from vtt.storage import migrations, vttmap
from vtt.storage.journal import read_snapshot
from vtt.storage.recovery import claim, recoverable
from vtt.storage.versions import Versions

SAVES = Path(__file__).parents[1] / "saves"


@pytest.mark.parametrize("version", range(1, migrations.VERSION + 1))
def test_a_save_of_each_version_opens_whole_and_plays_on(version):
    loaded = vttmap.load(SAVES / f"version-{version}.vttmap")
    game, scene = loaded.game, loaded.game.scene
    assert loaded.warnings == ()
    assert [(each.name, len(each.creatures)) for each in game.scenes] == [("Crypt", 4), ("Road", 2)]
    assert (game.rules.name, len(game.pictures), game.table.handouts[0].name) == ("dnd5e", 3, "Letter")
    assert (game.who("竜").hp, game.who("B").has("poisoned"), game.who("c").hidden) == (7, True, True)
    assert list(scene.fog.explored.holds([(0.5, 0.5), (6.5, 0.5)])) == [True, False]
    assert scene.fight.acting == (game.who("Zoë").id,) and scene.pending.prompt.who == game.who("竜").id
    declined = apply(game, AnswerPrompt()).game
    assert declined.scene.pending is None and declined.who("Zoë").at == (0, 4)


@pytest.mark.parametrize("version", range(1, migrations.VERSION + 1))
def test_a_recovery_store_of_each_version_opens_whole_and_plays_on(version, home):
    shutil.copytree(SAVES / f"home-version-{version}", home, dirs_exist_ok=True)
    opened = vttmap.load(SAVES / f"version-{version}.vttmap").game
    (found,) = recoverable(home)
    snapshot, warnings = read_snapshot(found.folder)
    assert (warnings, found.about.title, found.about.file) == ((), "Crypt", Path("/games/Crypt.vttmap"))
    assert (len(snapshot.history), snapshot.cursor, snapshot.history[0][1]) == (8, 6, opened)
    crypt, road = snapshot.game.scenes
    assert (crypt.pending, crypt.creatures[0].hp, crypt.notes[-1].text) == (None, 19, "Loose stone")
    assert (crypt.backdrop, crypt.walls) == (opened.scene.backdrop, opened.scene.walls)
    assert [(wall.a, wall.b) for wall in road.walls] == [((1, 1), (4, 1))]
    assert (len(snapshot.game.pictures), snapshot.game.table.handouts[1].name) == (4, "Seal")
    assert snapshot.game.log[:-3] == opened.log and snapshot.game.log[-1].text.startswith("Zoë takes 5 damage")

    versions = Versions(home)
    assert {kept.kind: versions.load(kept) for kept in versions.all()} == {
        "autosave": vttmap.Loaded(snapshot.game),
        "discarded": vttmap.Loaded(snapshot.game),
        "previous save": vttmap.Loaded(opened),
    }

    session = Session(opened)
    recorder = Recorder(session, home)
    recorder.resume(claim(found.folder), snapshot)
    for line in ("redo", "damage Wolf 1"):
        run_line(session, line)
    recorder.close()
    assert list(read_snapshot(found.folder)[0].history) == session.history
    assert [wolf.hp for wolf in session.game.scene.creatures] == [9]


def lost(written, read, place=""):
    if isinstance(written, dict) and isinstance(read, dict):
        return [each for key in written for each in lost(written[key], read.get(key, lost), f"{place}.{key}")]
    if isinstance(written, list) and isinstance(read, list) and len(written) == len(read):
        return [
            each
            for index, pair in enumerate(zip(written, read, strict=True))
            for each in lost(*pair, f"{place}[{index}]")
        ]
    return [] if written == read else [place]


def test_pictures_that_never_reached_a_recovery_store_are_put_down_to_the_file_that_has_moved(home):
    shutil.copytree(SAVES / "home-version-1", home, dirs_exist_ok=True)
    (found,) = recoverable(home)
    shutil.rmtree(found.folder / "pictures")
    snapshot, (warning,) = read_snapshot(found.folder)
    assert "Crypt.vttmap, which has moved" in warning
    assert snapshot.game.scenes[0].notes[-1].text == "Loose stone"


def test_no_field_has_been_renamed_or_dropped_without_a_migration():
    path = SAVES / f"version-{migrations.VERSION}.vttmap"
    with zipfile.ZipFile(path) as archive:
        written = json.loads(archive.read("game.json"))
    assert lost(written, json.loads(vttmap.game_json(vttmap.load(path).game))) == []
