"""The command line: arguments and wiring. Each command imports only what it needs, so that scripts start fast."""

import argparse
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from vtt import __version__
from vtt.errors import FileProblem, VttError
from vtt.ui.interpreter import prepare_to_load
from vtt.ui.system_libraries import check_display, import_advice, silenced

if TYPE_CHECKING:
    from vtt.importers.common.opened import Opened
    from vtt.model.game import Game
    from vtt.storage.inputs import Inputs
    from vtt.ui.exports.pdf import Paper

OK, REFUSED, UNREADABLE, INTERRUPTED = 0, 1, 2, 130

_USAGE = """vtt [FILE]
       vtt info FILE [--json]
       vtt info --bundled RULESET [--json]
       vtt convert IN OUT [--view gm|players]
       vtt render FILE OUT [--view gm|players|table] [--square PIXELS] [--paper A4|Letter]
       vtt run FILE [SCRIPT] [--json] [--seed N] [--out FILE]
       vtt simulate FILE [--runs N] [--seed N] [--json]"""


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    command, options = _parse(list(sys.argv[1:] if arguments is None else arguments))
    try:
        return command(options)
    except VttError as error:
        print(f"vtt: {error}", file=sys.stderr)
        return UNREADABLE
    except ImportError as error:
        if (advice := import_advice(error)) is None:
            raise
        print(f"vtt: {advice}", file=sys.stderr)
        return UNREADABLE
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        return REFUSED


def _parse(arguments: list[str]) -> tuple[Callable[[argparse.Namespace], int], argparse.Namespace]:
    if not arguments or arguments[0] not in _COMMANDS:
        parser = argparse.ArgumentParser(
            "vtt",
            _USAGE,
            "Fivefoot, a battle map that knows the rules. With no command it opens the GM's window.",
            "Each command takes --help. Exit status: 1 if a line was refused, 2 if a file can't be read or written.",
        )
        parser.add_argument("file", metavar="FILE", nargs="?", type=Path, help="a map, a picture or a sketch")
        parser.add_argument("--version", action="version", version=f"Fivefoot {__version__}")
        return _window, parser.parse_args(arguments)
    name, *rest = arguments
    command = _COMMANDS[name]
    parser = argparse.ArgumentParser(f"vtt {name}", description=command.__doc__)
    needed = "?" if name == "info" else None
    parser.add_argument("file", metavar="FILE", nargs=needed, type=Path, help="anything that Fivefoot opens")
    if name == "info":
        parser.add_argument("--bundled", metavar="RULESET", help="in place of a file: what comes with that ruleset")
    if name == "convert":
        parser.add_argument("out", metavar="OUT", type=Path, help="a .vttmap or a .dd2vtt")
        parser.add_argument("--view", choices=("gm", "players"), default="gm", help="players: a player-safe copy")
    if name == "render":
        parser.add_argument("out", metavar="OUT", type=Path, help="a .png or a .pdf")
        parser.add_argument("--view", choices=("gm", "players", "table"), default="gm", help="table: the bare map")
        parser.add_argument("--square", metavar="PIXELS", type=_whole(1, 1000), help="of a PNG (default: up to 70)")
        parser.add_argument("--paper", choices=("A4", "Letter"), help="tile a PDF over pages, an inch to a square")
    if name == "run":
        parser.add_argument("script", metavar="SCRIPT", nargs="?", type=Path, help="default: standard input")
        parser.add_argument("--seed", metavar="N", type=_whole(-(2**63), 2**63 - 1), help="for repeatable dice")
        parser.add_argument("--out", metavar="FILE", type=Path, help="save the game at the end")
    if name == "simulate":
        parser.add_argument("--runs", metavar="N", type=_whole(1, 100_000), default=200, help="default: 200")
        parser.add_argument("--seed", metavar="N", type=_whole(-(2**63), 2**63 - 1), help="for repeatable dice")
    if name in ("info", "run", "simulate"):
        parser.add_argument("--json", action="store_true", help="one JSON object on one line for each answer")
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    options = parser.parse_intermixed_args(rest)
    if name == "info" and (options.file is None) == (options.bundled is None):
        parser.error("give either FILE or --bundled RULESET")
    return command, options


def _whole(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"must be from {least} to {most}")
        return int(text)

    return number


def _window(options: argparse.Namespace) -> int:
    if options.file and not options.file.exists():
        raise FileProblem(f"There is no file or command called {options.file}. Try vtt --help.")
    check_display()
    prepare_to_load()
    from vtt.ui.app import run

    return run(options.file)


def _info(options: argparse.Namespace) -> int:
    """Say what a map or a creature list holds, or what comes with a ruleset."""
    from vtt.importers.creature_summary import bundled, counts
    from vtt.importers.summary import summary

    facts = summary(_open(options.file)) if options.file else bundled(options.bundled)
    if options.json:
        print(json.dumps(facts, ensure_ascii=False))
        return OK
    if not options.file:
        print(*counts(facts), sep="\n")
        return OK
    for key, value in facts.items():
        label = key.replace("_", " ")
        if isinstance(value, list | tuple) and all(isinstance(part, str | dict) for part in value):
            print(f"{label}: {len(value)}")
            for part in value:
                print(" ", part if isinstance(part, str) else _in_a_line(part))
        else:
            print(f"{label}: {'none' if value is None else value}")
    return OK


def _in_a_line(creature: dict[str, Any]) -> str:
    senses = (f"{name.replace('_', ' ')} {feet}" for name, feet in creature["senses"].items())
    figures = (f"{key} {value}" for key, value in creature.items() if key not in ("senses", "abilities"))
    abilities = ", ".join(ability["name"] for ability in creature["abilities"])
    return ", ".join((*figures, *senses)) + (f"; {abilities}" if abilities else "")


def _convert(options: argparse.Namespace) -> int:
    """Write a map as a .vttmap, or its present scene as Universal VTT."""
    if options.view == "gm":
        _check_map_name(options.out)
        _write_map(*_open_game(options.file), options.out)
    elif options.out.suffix.lower() == ".vttmap":
        _share(options)
    else:
        raise FileProblem(f"Can't write {options.out.name}: the name of a player-safe copy must end in .vttmap.")
    return OK


def _render(options: argparse.Namespace) -> int:
    """Draw the whole map."""
    if options.out.suffix.lower() not in (".png", ".pdf"):
        raise FileProblem(f"Can't draw to {options.out.name}: the name must end in .png or .pdf.")
    _share(options, options.square, options.paper)
    return OK


def _share(options: argparse.Namespace, square: int | None = None, paper: "Paper | None" = None) -> None:
    """Any view but the GM's is of the scene that the players are shown."""
    game, inputs = _open_game(options.file)
    inputs.protect(options.out, game)
    from vtt.ui import sharing

    sharing.start_qt()
    game = game if options.view == "gm" else game.but(current=game.shown)
    sharing.share(game, options.out, options.view, square, paper)


def _run(options: argparse.Namespace) -> int:
    """Run command-box lines on a map."""
    from vtt.console.lines import run_line
    from vtt.session.scripts import script_lines
    from vtt.session.seeds import seeded
    from vtt.session.session import Session

    if options.out:
        _check_map_name(options.out)
    game, inputs = _open_game(options.file)
    session = Session(seeded(game, options.seed))
    session.inputs.update(inputs)
    if options.script:
        session.inputs.add(options.script)
    if options.out:  # now as well as at the end, so that a long script isn't played for nothing
        _protect(game, session.inputs, options.out)
    status = OK
    for number, line in script_lines(options.script):
        try:
            answer = run_line(session, line)
        except VttError as error:
            status = REFUSED
            if options.json:
                print(json.dumps({"error": str(error)}, ensure_ascii=False), flush=True)
            else:
                print(f"line {number}: {error}", file=sys.stderr, flush=True)
        else:
            print(json.dumps(answer.data, ensure_ascii=False) if options.json else answer.text, flush=True)
    if options.out:
        _write_map(session.game, session.inputs, options.out)
    return status


def _open(path: Path) -> "Opened":
    from vtt.importers.opening import open_file

    with silenced():
        return open_file(path)


def _simulate(options: argparse.Namespace) -> int:
    """Play the scene's fight out many times, and say how it goes."""
    from vtt.rehearsal.pool import outcomes
    from vtt.rehearsal.report import report
    from vtt.rehearsal.wording import as_data, as_lines
    from vtt.session.seeds import seeded

    game = seeded(_open_game(options.file)[0], options.seed)
    found = report(game, list(outcomes(game, options.runs, game.seed, os.cpu_count())))
    print(json.dumps(as_data(found), ensure_ascii=False) if options.json else "\n".join(as_lines(found)))
    return OK


def _open_game(path: Path) -> "tuple[Game, Inputs]":
    opened = _open(path)
    if opened.game is None:
        raise FileProblem(f"{path.name} is a list of creatures, not a map. `vtt info` lists them.")
    for warning in opened.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    return opened.game, opened.inputs


def _check_map_name(path: Path) -> None:
    if path.suffix.lower() not in (".vttmap", ".dd2vtt", ".uvtt", ".df2vtt"):
        raise FileProblem(f"Can't write {path.name}: the name must end in .vttmap or .dd2vtt.")


def _protect(game: "Game", inputs: "Inputs", path: Path) -> None:
    inputs.protect(path, game, saving="game" if path.suffix.lower() == ".vttmap" else None)


def _write_map(game: "Game", inputs: "Inputs", path: Path) -> None:
    _protect(game, inputs, path)
    if path.suffix.lower() == ".vttmap":
        from vtt.storage.replacing_saves import write_game

        write_game(game, path)
    else:
        from vtt.ui import sharing

        sharing.start_qt()
        for warning in sharing.share(game, path):
            print(f"warning: {warning}", file=sys.stderr)


_COMMANDS = {"info": _info, "convert": _convert, "render": _render, "run": _run, "simulate": _simulate}
