import io
import json
import zipfile

import pytest

from tests.importers.files import foundry, picture, said, uvtt, watabou
from tests.sketches import sketch
from vtt import limits
from vtt.errors import Cancelled, FileProblem
from vtt.importers.opening import open_file
from vtt.importers.summary import summary
from vtt.model.creature import Creature
from vtt.storage import vttmap

TEXTS = {
    "Universal VTT map": json.dumps(uvtt([(1, 1), (2.5, 1)]), indent=1),
    "Foundry scene": json.dumps(foundry({"c": [0, 0, 150, 0]}, name="Zoë"), indent=1, ensure_ascii=False),
    "Watabou dungeon": json.dumps(watabou((0, 0, 2, 2), title="Zoë"), indent=1, ensure_ascii=False),
    "donjon dungeon": "\t\t\n\tF\tF\n\t\t\n",
    "sketch": '# Zoë\nname = "Zoë"\ngrid = """\nA.\n.b\n"""\n',
}


def zipped(*names):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in names:
            archive.writestr(name, "{}")
    return buffer.getvalue()


@pytest.mark.parametrize("kind", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_neither_the_name_the_encoding_nor_line_ends_change_a_map(load, kind, encoding):
    plain = load(TEXTS[kind], "map.vttmap")
    assert plain.kind == kind
    assert load(TEXTS[kind].replace("\n", "\r\n").encode(encoding), "map.dd2vtt").but(inputs=plain.inputs) == plain


def test_numbers_in_quotes_and_decimal_commas_are_read(load):
    assert load(uvtt([("1", 1), ("2,5", "1.0")])).game.scene.walls[0].b == (2.5, 1)


def test_pictures_and_saved_games_are_told_by_content(load):
    saved = io.BytesIO()
    vttmap.write(sketch("A.b"), saved)
    assert load(saved.getvalue(), "map.json").game == sketch("A.b")
    assert load(picture(60, 40), "map.dd2vtt").kind == "picture"


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 5\n", "Git LFS pointer"),
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        ("\n<!DOCTYPE html><html>", "web page"),
        ('<?xml version="1.0"?>\n<svg>', "SVG"),
        (b"%PDF-1.7\n\xff", "PDF"),
        (b"GIF89a\0\0", "GIF"),
        (zipped("a.png"), "zip archive"),
        (zipped("xl/workbook.xml"), "spreadsheet"),
        (zipped("pack/module.json"), "Foundry module"),
        ({"name": "package", "version": "1"}, "JSON, but not a map"),
        ({"header": {}, "world": {}}, "Dungeondraft project"),
        ('name = "mine"\n[grid]\nspeed = 30', "ruleset"),
        (TEXTS["Universal VTT map"][:-30], "cut short"),
        ('{"a": 1,\n"b": oops, "c": 2}', "line 2"),
        (picture(300, 300)[:-200], "damaged"),
        ("Dear diary", "text, but not a map"),
        (bytes(range(256)), "not a map"),
        ("[" * 100 + "]" * 100, "nested"),
        ("[" * 100_000, "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "",
)
def test_a_file_that_is_no_map_is_named_for_what_it_is(load, content, name):
    with pytest.raises(FileProblem, match=rf"Couldn't open map\.dd2vtt\. .*{name}"):
        load(content, "map.dd2vtt")


def test_a_folder_and_a_missing_file_are_named(tmp_path):
    for path, cause in ((tmp_path, "folder"), (tmp_path / "gone", "no such file")):
        with pytest.raises(FileProblem, match=cause):
            open_file(path)


def test_too_many_walls_are_refused(load, monkeypatch):
    monkeypatch.setattr(limits, "WALLS", 3)
    with pytest.raises(FileProblem, match="more than 3 wall segments"):
        load(uvtt([(0, 0), (1, 0), (1, 1)], [(2, 2), (3, 2), (3, 3)]))


def test_half_a_character_in_a_name_cannot_stop_the_game_being_saved(load):
    game = load(watabou((0, 0, 2, 2), title="Vault \ud83d")).game
    assert game.scene.name.encode() == b"Vault ?"


def test_progress_rises_and_may_cancel(load):
    fractions = []
    load(picture(200, 200), progress=lambda fraction, text: fractions.append(fraction))
    assert len(fractions) > 3 and fractions == sorted(fractions)

    def stop(fraction, text):
        if fraction > 0.4:
            raise Cancelled("Cancelled.")

    with pytest.raises(Cancelled):
        load(picture(200, 200), progress=stop)


def test_what_the_creature_reader_takes_is_summed_up_as_stat_lines(load, monkeypatch):
    wolf = Creature(0, "Wolf", speed=40, hp=11, max_hp=11, fields={"ac": 13})
    monkeypatch.setattr("vtt.importers.creatures.read_creatures", lambda data, beside: ((wolf,), ("Left out a row.",)))
    facts = summary(load("name;hp\nWolf;11"))
    figures = {"name": "Wolf", "size": "medium", "hp": 11, "ac": 13, "speed": 40}
    assert facts["creatures"] == [figures | {"side": "foe", "senses": {}, "abilities": []}]
    assert facts["warnings"] == ["Left out a row."]


@pytest.mark.qt_log_ignore("JPEG", extend=True)
def test_half_a_jpeg_opens_with_a_warning(load):
    whole = picture(400, 400, "jpeg")
    assert "cut short" not in said(load(whole))
    assert "cut short" in said(load(whole[:-1000]))
