"""Hidden traps that come into a hero's sight: where that stops a move, and what the GM is told after it."""

from vtt.geometry.squares import Square
from vtt.model.creature import Creature
from vtt.model.draft import Draft, TrapNews
from vtt.model.fight import PlacedArea, Trap
from vtt.model.game import Game
from vtt.model.record import put
from vtt.model.tasks import Walk
from vtt.model.traits import traits
from vtt.rules.ruleset import Ruleset
from vtt.tactics.knowledge.ground import charted
from vtt.tactics.movement.space import crowding
from vtt.tactics.sight.party import in_view
from vtt.tactics.sight.sees import eye_points, in_line_of_sight, sees_place
from vtt.tactics.traps import is_keen, with_scores
from vtt.tactics.wording import listed

_SQUARES_TRIED = 6  # of a wide trap, the nearest


def notice_traps(draft: Draft) -> None:
    """Once when anyone first sees its place, and once more for each later hero whose score is enough."""
    game, scene = draft.game, draft.scene
    if not (traps := _lurking(game)):
        return
    heroes = [c for c in scene.creatures if c.side == "party" and traits(game.rules, c).can_act]
    chart = charted(scene, in_view(game)) if scene.fog.mode == "sight" else None
    for placed, trap in traps:
        if chart is not None and not any(chart[y, x] for x, y in placed.area.painted):
            continue
        new = (c for c in heroes if c.id not in trap.seen_by and (not trap.seen_by or is_keen(game.rules, trap, c)))
        if seeing := [hero for hero in new if _sees(game, hero, placed)]:
            told = trap.but(seen_by=(*trap.seen_by, *(hero.id for hero in seeing)))
            draft.change_scene(areas=put(draft.scene.areas, placed.but(trap=told)))
            text = _news(game.rules, placed.name, trap, seeing)
            draft.say(text, secret=True)
            missed = game.rules.traps.passive and not any(is_keen(game.rules, trap, hero) for hero in seeing)
            draft.events.append(TrapNews(placed.id, text, "missed" if missed else "noticed"))


def steps_to_notice(game: Game, walk: Walk) -> int | None:
    """How far a hero goes before it sees a trap that its score is enough for, and has room to stop."""
    hero = game.scene.creature(walk.who)
    if hero.side != "party":
        return None
    party = {c.id: c for c in game.scene.creatures if c.side == "party"}
    unknown = [
        placed
        for placed, trap in _lurking(game)
        if is_keen(game.rules, trap, hero)
        and not any(is_keen(game.rules, trap, party[id]) for id in trap.seen_by if id in party)
        and not _sees(game, hero, placed)
    ]
    if not unknown:
        return None
    for step, pace in enumerate(walk.paces, 1):
        there = hero.but(at=pace.to, squeezing=pace.squeezing)
        lined_up = [p for p in unknown if _has_line(game, there, p)]
        if lined_up and not crowding(game, there):
            then = game.with_creature(there)
            if any(_sees(then, there, placed) for placed in lined_up):
                return step
    return None


def _lurking(game: Game) -> list[tuple[PlacedArea, Trap]]:
    areas = game.scene.areas if game.current == game.shown else ()
    return [(p, p.trap) for p in areas if p.trap and p.hidden and p.trap.notice and p.trap.state == "armed"]


def _has_line(game: Game, hero: Creature, placed: PlacedArea) -> bool:
    """Light aside, which is slow to work out for one who carries it."""
    eyes = eye_points(game.scene, hero)
    return any(in_line_of_sight(game.scene, eyes, Creature(0, "", square)) for square in _nearest(hero, placed))


def _nearest(hero: Creature, placed: PlacedArea) -> list[Square]:
    x, y = hero.at
    return sorted(placed.area.painted, key=lambda at: abs(at[0] - x) + abs(at[1] - y))[:_SQUARES_TRIED]


def _sees(game: Game, hero: Creature, placed: PlacedArea) -> bool:
    return any(sees_place(game, hero, square) for square in _nearest(hero, placed))


def _news(rules: Ruleset, name: str, trap: Trap, seeing: list[Creature]) -> str:
    about, score = f"{name}, DC {trap.notice} to notice", rules.traps.passive_name
    if not rules.traps.passive:
        return f"{about}, is in sight of {listed(c.name for c in seeing)}. Who notices it is yours to rule."
    if keen := [hero for hero in seeing if is_keen(rules, trap, hero)]:
        return f"{about}: the {score} of {listed(with_scores(rules, keen))} is enough."
    return f"{about}: the {score} of {listed(with_scores(rules, seeing))} is too low."
