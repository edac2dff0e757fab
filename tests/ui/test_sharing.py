import pytest

from tests.sketches import sketch
from tests.storage.games import Chatter
from vtt.engine.apply import apply
from vtt.errors import Cancelled
from vtt.projection.gm.log import log_length
from vtt.storage import vttmap
from vtt.ui import sharing


@pytest.mark.parametrize("suffix", [".vttmap", ".png", ".pdf", ".dd2vtt"])
def test_a_cancelled_export_writes_nothing(qapp, tmp_path, suffix):
    def cancel(fraction, text):
        raise Cancelled("Cancelled.")

    with pytest.raises(Cancelled):
        sharing.share(sketch("A.b"), tmp_path / f"map{suffix}", progress=cancel)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("audience", ["gm", "players"])
def test_a_shared_scene_holds_none_of_a_long_log(qapp, tmp_path, audience):
    sharing.share(apply(sketch("A.b"), Chatter(0, 1500)).game, tmp_path / "map.vttmap", audience)
    assert log_length(vttmap.load(tmp_path / "map.vttmap").game) == 0
