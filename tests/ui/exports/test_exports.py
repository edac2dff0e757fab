import re
import shutil
import subprocess

import numpy as np
import pytest
from PySide6.QtGui import QImage

from tests.ui.board.views import backdrop, board, drawn, floor, token
from tests.ui.pixels import differing, pixels
from vtt.errors import Cancelled, FileProblem, Refusal
from vtt.ui.exports.pdf import write_pdf
from vtt.ui.exports.pictures import write_png
from vtt.view.board import StrokeView

pytestmark = pytest.mark.usefixtures("qapp")


def page_sizes(path):
    """In inches."""
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", path.read_bytes())
    return [(round(float(width) / 72, 1), round(float(height) / 72, 1)) for width, height in boxes]


@pytest.mark.parametrize("square", [1, 37, 300])
def test_a_png_is_the_whole_map_at_exactly_the_size_asked_for(tmp_path, square):
    view = board("..# .~. %.. ... ...", tokens=[token((1, 3))])
    write_png(view, tmp_path / "map.png", square)
    image = QImage(str(tmp_path / "map.png"))
    assert (image.width(), image.height()) == (3 * square, 5 * square)
    assert not differing(pixels(image), drawn(view, square)).any()


@pytest.mark.parametrize(("square", "words"), [(0, "at least 1"), (-5, "at least 1"), (10**6, "at most 819 pixels")])
def test_an_absurd_size_is_refused_and_writes_nothing(tmp_path, square, words):
    with pytest.raises(Refusal, match=words):
        write_png(board(floor(20, 5)), tmp_path / "map.png", square)
    assert list(tmp_path.iterdir()) == []


def test_an_absurd_number_of_pages_is_refused(tmp_path):
    with pytest.raises(Refusal, match="pages"):
        write_pdf(board(floor(400, 400)), tmp_path / "map.pdf", "A4")


@pytest.mark.parametrize(("write", "option"), [(write_png, 10), (write_pdf, None), (write_pdf, "A4")])
def test_an_export_that_is_cancelled_or_cannot_be_written_leaves_what_was_there(tmp_path, write, option):
    def cancel(*_):
        raise Cancelled("Cancelled.")

    (tmp_path / "old").write_text("kept")
    with pytest.raises(Cancelled):
        write(board(".."), tmp_path / "old", option, cancel)
    with pytest.raises(FileProblem):
        write(board(".."), tmp_path / "old" / "map", option)
    assert (tmp_path / "old").read_text() == "kept"


@pytest.mark.parametrize(
    ("size", "paper", "pages"),
    [((8, 3), None, [(8, 3)]), ((7, 11), "A4", [(8.3, 11.7)] * 2), ((10, 7), "Letter", [(11, 8.5)])],
)
def test_a_pdf_takes_the_fewest_pages(tmp_path, size, paper, pages):
    write_pdf(board(floor(*size), backdrop=backdrop("tan", *size)), tmp_path / "map.pdf", paper)
    assert page_sizes(tmp_path / "map.pdf") == pages


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler's pdftoppm")
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_printed_squares_are_an_inch_wide_and_each_page_holds_its_own_part(tmp_path, paper):
    dot = StrokeView(((8.5, 2.5),), "#ff0000", 0.5)
    write_pdf(board(floor(12, 9), backdrop=backdrop("blue", 12, 9), strokes=(dot,)), tmp_path / "map.pdf", paper)
    subprocess.run(["pdftoppm", "-r", "50", "-png", tmp_path / "map.pdf", tmp_path / "page"], check=True)
    page = pixels(QImage(str(tmp_path / "page-2.png")))
    y, x = np.nonzero(page[..., 2] - page[..., 0] > 100)
    assert (np.ptp(x) + 1, np.ptp(y) + 1) == pytest.approx((5 * 50, 9 * 50), abs=2)
    dot_y, dot_x = np.nonzero(page[..., 0] - page[..., 2] > 100)
    assert (dot_x.mean() - x.min(), dot_y.mean() - y.min()) == pytest.approx((75, 125), abs=2)
