"""A game that has been played for a long time: its log, and its scenes."""

from functools import partial
from statistics import median

from tests.benchmarks import gestures, maps
from tests.benchmarks.processes import peak_megabytes
from tests.benchmarks.timing import Row, at_most, figure, timed
from tests.storage.games import Chatter, with_pictured_scenes
from vtt.engine.apply import apply
from vtt.engine.play.health import Damage
from vtt.importers.opening import open_file
from vtt.projection.gm.log import log_markdown
from vtt.session.session import Session
from vtt.storage import vttmap
from vtt.storage.journal import About, Journal, Snapshot

ENTRIES, EVENING = 250_000, 1000
SCENES, PICTURE_BYTES, WALLS, TOKENS = 200, 21_000_000, 2000, 20


def long_log(rig, folder):
    """On the typical map, with the Log panel open."""
    games = [apply(maps.built("typical"), Chatter(0, count)).game for count in (ENTRIES, EVENING)]
    times = {}
    rig.gm.open(games[0]).push("Log panel")
    for game in games * gestures.ROUNDS:
        for what, work in {
            "a token's step": lambda game: gestures.step(rig.open(game), 8),
            "undo": lambda game: gestures.door(rig.open(game), undoing=True),
            "saving": lambda game: [timed(vttmap.save, game, folder / "log.vttmap")[0]],
            "opening": lambda game: [timed(vttmap.load, folder / "log.vttmap")[0]],
            "the whole journal": lambda game: [
                timed(Journal(folder / "journal").write, Snapshot(About(""), (("", game),)))[0]
            ],
        }.items():
            times.setdefault(what, ([], []))[game is games[1]].extend(work(game))
    for what, (long, short) in times.items():
        row = at_most(f"{ENTRIES:,} entries in the log: {what}", long, f"{EVENING:,}", short, 1.2)
        yield row if what in ("a token's step", "undo") else Row(row.what, row.ours, row.against, row.ratio)
    yield Row(f"{ENTRIES:,} entries in the log: exporting it", figure(timed(log_markdown, games[0])[0]))


def full_game(folder):
    """Every scene that a game may have, each with a large picture. It needs 5 GB of memory, and as much disk."""
    base, path = maps.rooms_and_caves(60, 60, WALLS, TOKENS, 10, "dnd5e", 1), folder / "campaign.vttmap"
    game = apply(with_pictured_scenes(base, SCENES - 1, PICTURE_BYTES), Chatter(0, ENTRIES)).game
    for scene in game.scenes[1:]:
        creatures = tuple(c.but(id=c.id + TOKENS * scene.id) for c in base.scene.creatures)
        game = game.with_scene(base.scene.but(id=scene.id, backdrop=scene.backdrop, creatures=creatures))
    saving, what = timed(vttmap.save, game, path)[0], f"{SCENES} scenes"
    yield Row(f"{what}, {path.stat().st_size / 1e9:.1f} GB: saving", figure(saving))
    del game
    opening, opened = timed(open_file, path)
    yield Row(f"{what}: opening", figure(opening))
    session, alone = Session(opened.game), Session(base)
    yield Row(f"{what}: measuring it, once", figure(timed(session.save_check.size, opened.game)[0]))
    blows = [median(timed(partial(each.do, Damage((5,), 0)))[0] for _ in range(50)) for each in (session, alone)]
    yield Row(f"{what}: a command", figure(blows[0]), f"one scene: {figure(blows[1])}")
    yield Row(f"{what}: peak memory", f"{peak_megabytes():,.0f} MB")
    path.unlink()
