"""A preview in sentences, for the table to read: a heading, then the reasons."""

from itertools import groupby

from vtt.advice.routes.finding import why_no_way
from vtt.engine.play.move import as_mover_knows
from vtt.geometry.squares import square_label
from vtt.model.game import Game
from vtt.projection.marks.areas import title
from vtt.projection.marks.checks import summary
from vtt.projection.marks.previews import marks
from vtt.projection.marks.routes import routes_of, verdict
from vtt.projection.previews import Aiming, Checking, Measuring, Moving, Outlook, Preview, applies_to
from vtt.tactics.areas.catch import area_ruling
from vtt.tactics.check import check
from vtt.tactics.distance import measure
from vtt.tactics.rulings import Route
from vtt.tactics.wording import DIAGONAL_WORDS, counted, listed
from vtt.view.marks import Legend

_MOST_RUNS = 7


def explain(game: Game, preview: Preview) -> tuple[str, ...]:
    if not applies_to(game, preview):
        return ()
    scene, grid = game.scene, game.rules.grid
    match preview:
        case Moving():
            return _moving(game, preview)
        case Checking():
            attacker, target = scene.creature(preview.who), scene.creature(preview.target)
            ruling = check(game, attacker, target)
            return (f"{attacker.name} to {target.name}: {summary(game, ruling)[0]}", *ruling.why)
        case Aiming():
            return (title(game, preview.area), *area_ruling(game, preview.area).why)
        case Measuring():
            return grid.length(measure(grid, preview.points)[-1]), f"Here {DIAGONAL_WORDS[grid.diagonals]}."
        case Outlook():
            name = scene.creature(preview.who).name
            heading = {"reach": f"Where {name} can go", "threat": f"Threats to {name}", "cover": f"Cover for {name}"}
            legends = (mark for mark in marks(game, preview) if isinstance(mark, Legend))
            return (heading[preview.layer], *(f"{text}." for legend in legends for _, text in legend.entries))


def _moving(game: Game, moving: Moving) -> tuple[str, ...]:
    mover, way = routes_of(game, moving)[0]
    where = f"{mover.name} to {square_label(moving.waypoints[-1])}"
    if way is None:
        return f"{where}: no way there", why_no_way(as_mover_knows(game, mover), mover, moving.waypoints)
    _, (heading, *warnings) = verdict(game, mover, way, moving)
    runs = _runs(game, way)
    costs = runs if len(runs) <= _MOST_RUNS else [line for line in way.why if not line.startswith("It provokes")]
    return (f"{where}: {heading}", *costs, *(f"{warning}." for warning in warnings))


def _runs(game: Game, way: Route) -> list[str]:
    """Each step's cost. Steps that cost the same for the same reason share a line."""
    length, lines = game.rules.grid.length, []
    for (cost, why), group in groupby(way.steps, lambda step: (step.cost, step.why)):
        steps = list(group)
        price = length(cost) if len(steps) == 1 else f"{counted(len(steps), 'step')} of {length(cost)}"
        reason = f" ({listed(why)})" if why else ""
        lines.append(f"To {square_label(steps[-1].to)}: {price}{reason}, {length(steps[-1].total)} in all.")
    return lines
