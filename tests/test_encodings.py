import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from vtt.api import Encounter
from vtt.errors import FileProblem
from vtt.importers.opening import open_bytes
from vtt.rulesets.loading import load_ruleset
from vtt.session.scripts import script_lines

WESTERN = ["Zoë", "Bjørn", "Señor Muerte", "Großer Wolf", "Araignée géante", "Drizzt Do’Urden"]
CYRILLIC = ["Гоблин", "Волк"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
SAVED_AS = [
    *((encoding, [*WESTERN, *CYRILLIC, "竜"]) for encoding in UNICODE),
    *(("cp1252", [name]) for name in WESTERN),
    ("cp1252", WESTERN),
    ("cp1251", CYRILLIC),
    ("cp1254", ["Işık ruhu", "Büyücü"]),
]


@pytest.mark.parametrize(("encoding", "names"), SAVED_AS)
def test_a_list_a_script_and_a_ruleset_are_read_alike(tmp_path, encoding, names):
    table = "name,hp,ac\r\n" + "".join(f"{name},7,15\r\n" for name in names)
    assert [creature.name for creature in open_bytes(table.encode(encoding), "list").creatures] == names

    lines = [f"show {name}" for name in names]
    (tmp_path / "script").write_bytes("\r\n".join(["# names", *lines, ""]).encode(encoding))
    assert list(script_lines(tmp_path / "script")) == list(enumerate(lines, 2))

    title = ", ".join(names)
    (tmp_path / "rules").write_bytes(f'extends = "skirmish"\ntitle = "{title}"\n'.encode(encoding))
    assert load_ruleset("rules", tmp_path).title == title


@pytest.fixture
def pipe(monkeypatch):
    """Writes to standard input."""
    ends = os.pipe()
    with os.fdopen(ends[0]) as stdin, os.fdopen(ends[1], "wb", buffering=0) as writer:
        monkeypatch.setattr(sys, "stdin", stdin)
        yield writer


def test_a_piped_line_is_given_before_the_next_is_written(pipe):
    lines = script_lines(None)
    with ThreadPoolExecutor() as reader, pipe:
        pipe.write("show Zoë\nsh".encode())
        assert reader.submit(next, lines).result(60) == (1, "show Zoë")
        pipe.write("ow b\n\nshow Гоблин\n".encode("cp1251"))
    assert list(lines) == [(2, "show b"), (4, "show Гоблин")]


@pytest.mark.parametrize("encoding", UNICODE)
def test_a_piped_script_may_be_in_any_form_of_unicode(pipe, encoding):
    with pipe:
        pipe.write("\nshow Zoë\r\nshow 竜\n".encode(encoding))
    assert list(script_lines(None)) == [(2, "show Zoë"), (3, "show 竜")]


def test_what_is_not_text_is_no_script_and_no_ruleset(tmp_path):
    Encounter.sketch('grid = "A."').save(tmp_path / "game")
    with pytest.raises(FileProblem, match="not text"):
        list(script_lines(tmp_path / "game"))
    with pytest.raises(FileProblem, match="not text"):
        load_ruleset("game", tmp_path)
