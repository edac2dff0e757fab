import doctest
import re
from pathlib import Path

import pytest

from vtt import api
from vtt.console.lines import VERBS

ROOT = Path(__file__).parent.parent
PAGES = sorted([ROOT / "README.md", *(ROOT / "docs").rglob("*.md")])


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(ROOT / "docs" / "scripting.md"), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_the_public_api_is_what_the_docs_say():
    assert api.__all__ == ["Encounter", "VttError", "info"]
    assert [name for name in vars(api.Encounter) if not name.startswith("_")] == ["open", "sketch", "run", "save"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), f"{target}#{anchor}"


def test_every_line_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert [verb for verb in VERBS if not re.search(rf"(`|^){verb}[ `]", manual, re.MULTILINE)] == []
