"""Each target makes one input from a seeded generator. It must load or raise a `VttError`, and what loads must play."""

import io
import json
import tomllib
from contextlib import suppress
from functools import cache, partial

import tomli_w
import yaml

from tests.fuzz.documents import BYTES, DOCUMENTS, FOUNDRY_IN_MODULE, SKETCH
from tests.fuzz.lines import dice, random_line
from tests.fuzz.mutation import mutated, scrambled
from tests.importers.files import module_files, zipped_module
from tests.saves.write import sample
from tests.storage.tampering import members, rezipped
from vtt.console.lines import run_line
from vtt.dice import parse, roll
from vtt.errors import VttError
from vtt.importers.opening import open_bytes
from vtt.importers.sketch.reading import read_sketch
from vtt.importers.summary import summary
from vtt.model.game import Game
from vtt.projection.gm.view import gm_view
from vtt.projection.players.view import player_view
from vtt.projection.turn.view import turn_view
from vtt.resources import ASSETS
from vtt.rulesets.loading import bundled_names, parse_ruleset
from vtt.session.session import Session
from vtt.storage import vttmap
from vtt.storage.patches import diff, patched
from vtt.ui.board.image import render_image
from vtt.ui.sharing import start_qt


class Trail(list):
    """What was fed in, to show beside a fault."""

    def __call__(self, fed):
        self.append(fed)
        return fed


def check_game(game):
    """It can be shown to both audiences, and it survives a save."""
    try:
        gm_view(game), player_view(game), turn_view(game)
        file = io.BytesIO()
        vttmap.write(game, file)
        assert vttmap.read(file).game.but(pictures={}) == game.but(pictures={})
    except VttError as error:
        raise AssertionError(f"a game that was accepted can't be shown or saved: {error}") from error


def play(game, rng, trail, lines, *, checking=False):
    session = Session(game)
    for _ in range(lines):
        before = session.game
        try:
            json.dumps(run_line(session, trail(random_line(before, rng))).data, allow_nan=False)
        except VttError:
            assert session.game is before
        if checking and session.game is not before:
            assert patched(before, diff(before, session.game, Game), Game) == session.game
            check_game(session.game)
    return session.game


def open_and_play(data, rng, trail, drawn=0.05):
    try:
        opened = open_bytes(trail(data), "fuzzed")
    except VttError:
        return
    json.dumps(summary(opened), allow_nan=False)
    if game := opened.game:
        check_game(game)
        if game.scene.columns * game.scene.rows < 10_000:
            play(game, rng, trail, 4)
            if rng.random() < drawn:
                start_qt()
                render_image(rng.choice((gm_view(game), player_view(game).board)), 10)


@cache
def gatehouse(rules):
    return read_sketch(tomli_w.dumps(SKETCH | {"rules": rules}))


def in_mid_fight(rules, rng, trail):
    session = Session(gatehouse(rules).but(seed=rng.randrange(1000)))
    for line in ("start", "force move Ansa 3,0"):
        with suppress(VttError):
            run_line(session, line)
    return play(session.game, rng, trail, rng.choice((0, 0, 10)))


def _toml(document, rng):
    with suppress(TypeError):  # TOML has no null
        if rng.random() < 0.8:
            return tomli_w.dumps(mutated(document, rng)).encode()
    return scrambled(tomli_w.dumps(document).encode(), rng)


def fuzz_dice(rng, trail):
    text = dice(rng)
    with suppress(VttError):
        result = roll(
            parse(trail(scrambled(text.encode(), rng).decode(errors="replace") if rng.random() < 0.6 else text)), 1
        )
        assert str(result.total) in str(result).replace("−", "-")


def fuzz_lines(rng, trail):
    rules = trail(rng.choice(bundled_names()))
    play(in_mid_fight(rules, rng, trail) if rng.random() < 0.7 else gatehouse(rules), rng, trail, 25, checking=True)


def fuzz_sketch(rng, trail):
    open_and_play(_toml(SKETCH | {"rules": rng.choice(bundled_names())}, rng), rng, trail)


@cache
def _ruleset_document(name):
    return tomllib.loads((ASSETS / "rulesets" / f"{name}.toml").read_text("utf-8"))


def fuzz_ruleset(rng, trail):
    name = rng.choice(bundled_names())
    try:
        rules = parse_ruleset(trail(_toml(_ruleset_document(name), rng)).decode(errors="replace"), "fuzzed")
    except VttError:
        return
    session = Session(gatehouse(name).but(rules=rules))
    with suppress(VttError):
        run_line(session, "start")
    check_game(play(session.game, rng, trail, 12))


_rich = cache(sample)


def fuzz_vttmap(rng, trail):
    parts = members(_rich() if rng.random() < 0.4 else in_mid_fight(rng.choice(bundled_names()), rng, trail))
    how = rng.random()
    if how < 0.1:
        return open_and_play(scrambled(rezipped(parts), rng), rng, trail)
    name = "manifest.json" if how < 0.15 else "game.json"
    document = json.loads(parts[name])
    if how > 0.7:
        scene = document["scenes"][0]
        scene |= mutated({key: scene[key] for key in ("fight", "pending", "areas")}, rng)
    elif how > 0.35:  # the ruleset is most of the file, so most of the time it is left out of the draw
        rules = document.pop("rules")
        document = mutated(document, rng) | {"rules": rules}
    else:
        document = mutated(document, rng)
    return open_and_play(rezipped(parts | {name: json.dumps(document).encode()}), rng, trail, drawn=0.5)


def fuzz_document(choices, rng, trail):
    document = rng.choice(choices)
    spoiled = json.dumps(mutated(document, rng)).encode()
    open_and_play(spoiled if rng.random() < 0.9 else scrambled(spoiled, rng), rng, trail)


def fuzz_module(rng, trail):
    files = module_files()
    name = rng.choice(("module.json", "packs/maps.db", "packs/folk.db"))
    whole = files.pop(name)
    if name == "packs/maps.db" and rng.random() < 0.7:
        whole = FOUNDRY_IN_MODULE
    document = mutated(whole if isinstance(whole, dict) else json.loads(whole.splitlines()[0]), rng)
    if name.endswith(".db") and rng.random() < 0.3:
        name, document = name.replace(".db", "/a.yml"), scrambled(yaml.dump(document).encode(), rng)
    data = zipped_module(files | {name: document if isinstance(document, bytes) else json.dumps(document)})
    open_and_play(data if rng.random() < 0.8 else scrambled(data, rng), rng, trail)


def fuzz_bytes(data, rng, trail):
    open_and_play(scrambled(data, rng), rng, trail)


TARGETS = {
    "dice": fuzz_dice,
    "lines": fuzz_lines,
    "sketch": fuzz_sketch,
    "ruleset": fuzz_ruleset,
    "vttmap": fuzz_vttmap,
    "module": fuzz_module,
    **{name: partial(fuzz_document, choices) for name, choices in DOCUMENTS.items()},
    **{name: partial(fuzz_bytes, data) for name, data in BYTES.items()},
}
