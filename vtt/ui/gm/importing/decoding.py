"""Says that the map's picture is on its way. A big one is still being decoded when its game has opened."""

from vtt.projection.map_views import backdrop_view
from vtt.ui.board.backdrop import pyramid_of
from vtt.ui.gm.shell.desk import Desk


def report_decoding(desk: Desk) -> None:
    awaited: set[str] = set()

    def check() -> None:
        backdrop = backdrop_view(desk.game) if desk.playing else None
        if backdrop is None or (key := backdrop.picture.key) in awaited:
            return
        pyramid = pyramid_of(backdrop.picture)
        if not pyramid.wait(0):
            awaited.add(key)
            title = "Reading the map's picture"
            desk.jobs.run(title, lambda _: pyramid.wait(None), lambda _: awaited.remove(key), cancellable=False)

    desk.settled.connect(check)
