"""Kill a playing, saving child at random moments, and check what it left: `python -m tests.session.soak [KILLS]`."""

import itertools
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.storage.games import Step, pictured
from vtt.session import recorder
from vtt.session.session import Session
from vtt.storage import journal, vttmap
from vtt.storage.recovery import recoverable
from vtt.storage.saving import save_keeping_previous
from vtt.storage.versions import Versions


def play(home):
    """Prints when each step was made, and which steps are known to be stored and saved."""
    journal.SLACK_BYTES, recorder.AUTOSAVE_SECONDS = 0, 0.05  # so that kills fall in the rare work too
    session = Session(pictured())
    keeper = recorder.Recorder(session, home)
    for number in itertools.count(1):
        session.do(Step(number))
        print("made", number, time.time(), flush=True)
        if number % 3 == 1:
            keeper.flush()
            print("stored", number, 0, flush=True)
        if number % 4 == 1:
            save_keeping_previous(session.game, home / "game.vttmap", Versions(home))
            print("saved", number, 0, flush=True)


def kill_once(home, rng):
    """How many seconds before the kill the first lost action was made, or 0 if none was lost."""
    command = [sys.executable, "-m", "tests.session.soak", "--child", str(home)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2]) as child:
        lines = [child.stdout.readline() for _ in range(3)]
        time.sleep(rng.uniform(0, 0.4))
        child.kill()
        killed = time.time()
        lines += child.stdout.readlines()
    said = [line.split() for line in lines if line.endswith("\n")]
    last = {word: int(number) for word, number, _ in said}
    truth = Session(pictured())
    games = [truth.game] + [truth.do(Step(number)).game for number in range(1, last["made"] + 2)]

    (found,) = recoverable(home)
    snapshot, warnings = journal.read_snapshot(found.folder)
    reached = len(snapshot.game.log)
    assert not warnings and reached >= last["stored"]
    assert [game for _, game in snapshot.history] == games[max(0, reached - recorder.UNDO_STEPS_KEPT) : reached + 1]

    versions = Versions(home)
    saved = vttmap.load(home / "game.vttmap")
    assert len(saved.game.log) >= last["saved"]
    for loaded in (saved, *map(versions.load, versions.all())):
        assert not loaded.warnings and loaded.game.scenes == games[len(loaded.game.log)].scenes
    lost = [float(when) for word, number, when in said if word == "made" and int(number) > reached]
    return killed - lost[0] if lost else 0


def soak(kills):
    rng, ages = random.Random(), []
    for count in range(1, kills + 1):
        with tempfile.TemporaryDirectory() as home:
            ages.append(kill_once(Path(home), rng))
        print(f"\r{count} kills, all recovered", end="", flush=True)
    print(f"\nThe oldest action lost was made {max(ages) * 1000:.0f} ms before its kill.")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--child"]:
        play(Path(sys.argv[2]))
    else:
        soak(int(sys.argv[1]) if sys.argv[1:] else 250)
