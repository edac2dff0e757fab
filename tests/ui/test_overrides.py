import subprocess
import sys

import pytest

SCRIPT = """
import vtt.ui.gm
from PySide6.QtWidgets import QApplication, QWidget

class Faulty(QWidget):
    def {method}(self, event):
        1 / 0

app = QApplication([])
try:
    Faulty().{call}()
except ZeroDivisionError:
    print("caught")
"""


@pytest.mark.parametrize(("method", "call"), [("showEvent", "show"), ("paintEvent", "grab")])
def test_a_fault_in_an_overridden_qt_method_does_not_kill_the_process(method, call):
    done = subprocess.run([sys.executable, "-c", SCRIPT.format(method=method, call=call)], capture_output=True)
    assert (done.returncode, done.stdout.strip()) == (0, b"caught")
