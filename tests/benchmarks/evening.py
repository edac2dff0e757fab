"""The longest that anything holds the window, and what the app does when nobody touches it."""

import time
from functools import partial

from tests.benchmarks import maps
from tests.benchmarks.rig import FULL_HD, ULTRA_HD, idle
from tests.benchmarks.timing import Row, figure, spread, timings
from vtt.advice.routes.finding import route
from vtt.engine.map.building import DrawRoom, DrawWalls, rectangle
from vtt.engine.map.clips import Paste, copy
from vtt.engine.map.selection import picked_in
from vtt.engine.map.terrain import PaintGround, stretch_of_ground
from vtt.geometry.terrain import FLOOR, WATER
from vtt.memo import forget_all
from vtt.ui.player.mount import Mount
from vtt.ui.player.stage import Stage
from vtt.ui.player.table_canvas import TableCanvas

STALL = 100
IDLE_SECONDS = 3


def stall_row(what, longest):
    return Row(f"longest stall: {what}", figure(longest), target=f"about {STALL}", holds=longest < STALL * 1.25)


def stalls(rig, folder):
    gm, desk, path = rig.gm, rig.desk, maps.saved("large", folder)
    rig.open(maps.built("sample") or maps.built("typical"), fight=False)
    forget_all()

    def held(what, gesture):
        return stall_row(what, rig.longest_stall(gesture))

    yield held("opening the large map", partial(desk.open_path, path))
    yield held("showing it to the players", partial(gm.key, "B"))
    yield held("zooming in", partial(rig.canvas.zoom_by, 8))
    rig.look_at_hero()
    floor = desk.game.scene.terrain[105].index(FLOOR, 102), 105
    gm.press(rig.hero.at)
    yield held("the first drag", partial(gm.point, (107, 107)))
    gm.key("Esc")
    gm.release(rig.hero.at)
    rig.canvas.fit()
    rig.rest()
    for end in ((121, 121), (185, 195)):
        before, hero, longest = desk.game, rig.hero, rig.longest_stall(partial(_walk, rig, end))
        assert rig.hero.at != hero.at, gm.toasts
        yield stall_row(f"a walk of {len(route(before, hero, [rig.hero.at]).steps)} squares", longest)
        gm.key("Ctrl+Z")
        rig.rest()
    rig.look_at_hero()
    yield held("drawing a wall", partial(desk.do, DrawWalls(((101, 101), (103, 101)))))
    yield held("joining a room", partial(desk.do, DrawRoom(rectangle((98, 91), (103, 95)), join=True)))
    yield held("filling all the floor", lambda: desk.do(PaintGround(stretch_of_ground(desk.game.scene, floor), WATER)))
    gm.key("Ctrl+Z")
    rig.rest()
    clip = copy(desk.game, picked_in(desk.game.scene, (0, 0, 60, 60), ground=True))
    yield held(f"pasting {len(clip.walls):,} walls", partial(desk.do, Paste(clip, (150, 50))))
    yield held("starting a fight of 200", rig.start_fight)
    yield held("the threat map", partial(gm.key, "T"))
    yield held("the cover map", partial(gm.key, "C"))
    gm.key("C")
    yield held("saving", partial(gm.key, "Ctrl+S"))
    assert not desk.session.unsaved
    path.unlink()


def _walk(rig, end):
    for gesture, square in ((rig.gm.press, rig.hero.at), (rig.gm.point, end), (rig.gm.release, end)):
        gesture(square)
        idle(0.005)


def keystone(rig, _folder):
    """A whole frame of the players' screen, warped for a projector that stands askew."""
    rig.open(maps.built("typical"))
    for name, size in (("1080p", FULL_HD), ("4K", ULTRA_HD)):
        canvas = TableCanvas()
        canvas.renderer.blocking = True
        canvas.resize(*size)
        canvas.set_stage(Stage(Mount(corners=((0.05, 0.02), (0.96, 0), (1, 1), (0, 0.97))), *size, 2203))
        canvas.show_view(rig.players.view, rig.players.staging)
        canvas.show()
        idle(0.1)
        times, _ = timings(TableCanvas.repaint, [canvas] * 7)
        assert canvas.view is not None, "it went black"
        yield Row(f"a keystoned frame at {name}", spread(times))
        canvas.close()


def at_rest(rig, _folder):
    rig.open(maps.built("large"))
    for _ in range(20):  # an earlier row's message repaints the window as it goes
        if rig.gm.toasts:
            idle(0.5)
    idle(2)  # tiles just out of view, and the recovery file
    paints, start = rig.paints, time.process_time()
    idle(IDLE_SECONDS)
    used, paints = (time.process_time() - start) * 1000, rig.paints - paints
    what = f"idle for {IDLE_SECONDS} s, in a fight"
    yield Row(what, f"{paints} paints, {used:.1f} ms of CPU", target="none", holds=not paints and used < 10)
