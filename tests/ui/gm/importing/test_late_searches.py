import base64
import threading

import pytest

from tests.importers.files import uvtt, written
from tests.pictures.painted import ruled
from vtt.pictures import grid_finding
from vtt.pictures.decoding import encode

SEARCHES = {"find": lambda gm: gm.push("Find"), "snap": lambda gm: gm.drag((1.0, 1.0), (2.56, 2.56))}
OVERTAKERS = {"cancel": lambda gm: gm.push("Cancel"), "nudge": lambda gm: gm.key("Right")}


@pytest.mark.parametrize("overtake", OVERTAKERS)
@pytest.mark.parametrize("search", SEARCHES)
def test_a_search_for_the_grid_that_is_overtaken_stops_and_proposes_nothing(
    gm, tmp_path, monkeypatch, qtbot, search, overtake
):
    go_on, looked_at, real = threading.Event(), [], grid_finding.views

    def slow_views(image, progress):
        go_on.wait(20)
        looked_at.extend(real(image, progress))
        return looked_at

    monkeypatch.setattr(grid_finding, "views", slow_views)
    gm.drop(written(tmp_path, uvtt(size=(6, 5), pixels=None, image=base64.b64encode(encode(ruled(50, 50))).decode())))
    gm.key("Ctrl+G")
    SEARCHES[search](gm)
    qtbot.waitUntil(lambda: gm.shows("Cancel"))
    OVERTAKERS[overtake](gm)
    square = gm.desk.tools.active.square
    go_on.set()
    gm.wait()
    assert gm.desk.tools.active.square == square and not looked_at
