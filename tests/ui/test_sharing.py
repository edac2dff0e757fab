import pytest

from tests.sketches import sketch
from vtt.errors import Cancelled
from vtt.ui import sharing


@pytest.mark.parametrize("suffix", [".vttmap", ".png", ".pdf", ".dd2vtt"])
def test_a_cancelled_export_writes_nothing(qapp, tmp_path, suffix):
    def cancel(fraction, text):
        raise Cancelled("Cancelled.")

    with pytest.raises(Cancelled):
        sharing.share(sketch("A.b"), tmp_path / f"map{suffix}", progress=cancel)
    assert not list(tmp_path.iterdir())
