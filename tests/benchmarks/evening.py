"""The longest that anything holds the window, and what the app does when nobody touches it."""

import time
from functools import partial

from tests.benchmarks import maps
from tests.benchmarks.rig import idle
from tests.benchmarks.timing import Row, figure
from vtt.engine.building import DrawRoom, DrawWalls
from vtt.engine.move import Move
from vtt.memo import forget_all

STALL = 100
IDLE_SECONDS = 3


def stalls(rig, folder):
    gm, desk, path = rig.gm, rig.desk, maps.saved("large", folder)
    rig.open(maps.built("sample") or maps.built("typical"), fight=False)
    forget_all()

    def held(what, gesture):
        longest = rig.longest_stall(gesture)
        return Row(f"longest stall: {what}", figure(longest), target=f"about {STALL}", holds=longest < STALL * 1.25)

    yield held("opening the large map", partial(desk.open_path, path))
    yield held("showing it to the players", partial(gm.key, "B"))
    yield held("zooming in", partial(rig.canvas.zoom_by, 8))
    rig.look_at_hero()
    gm.press(rig.hero.at)
    yield held("the first drag", partial(gm.point, (107, 107)))
    gm.key("Esc")
    gm.release(rig.hero.at)
    yield held("a walk of 30 squares", partial(desk.do, Move((1,), ((121, 121),))))
    gm.key("Ctrl+Z")
    rig.rest()
    yield held("drawing a wall", partial(desk.do, DrawWalls(((101, 101), (103, 101)))))
    yield held("drawing a room", partial(desk.do, DrawRoom(((91, 91), (95, 91), (95, 95), (91, 95)))))
    yield held("starting a fight of 200", rig.start_fight)
    yield held("the threat map", partial(gm.key, "T"))
    yield held("the cover map", partial(gm.key, "C"))
    gm.key("C")
    yield held("saving", partial(gm.key, "Ctrl+S"))
    assert not desk.session.unsaved
    path.unlink()


def at_rest(rig, _folder):
    rig.open(maps.built("large"))
    idle(2)  # tiles just out of view, and the recovery file
    paints, start = rig.paints, time.process_time()
    idle(IDLE_SECONDS)
    used, paints = (time.process_time() - start) * 1000, rig.paints - paints
    what = f"idle for {IDLE_SECONDS} s, in a fight"
    yield Row(what, f"{paints} paints, {used:.1f} ms of CPU", target="none", holds=not paints and used < 10)
