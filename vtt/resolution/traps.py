"""A trap goes off, or someone tries to disarm it."""

from collections.abc import Iterable

from msgspec.structs import replace

from vtt.combat.play import Play
from vtt.combat.rolls.plans import Plan
from vtt.geometry.squares import Point
from vtt.model.area import Area
from vtt.model.creature import Creature
from vtt.model.draft import TrapNews
from vtt.model.fight import PlacedArea
from vtt.model.game import Game
from vtt.model.record import find, put
from vtt.model.tasks import Disarm, Perform, Use
from vtt.resolution.pipeline.performing import check
from vtt.rules.abilities import Ability
from vtt.tactics.areas.catch import area_ruling
from vtt.tactics.sight.sees import sees_place
from vtt.tactics.traps import is_keen, is_on, touches, with_scores
from vtt.tactics.wording import listed


def spring(play: Play, id: int, by: Creature | None, came_from: Point | None = None) -> None:
    """Without `by`, it is the GM's doing. One that harms is plain to a party that sets it off."""
    placed = find(play.game.scene.areas, id)
    if placed is None or (trap := placed.trap) is None:
        return
    shows = placed.ability is not None and (by is None or (by.side == "party" and not by.hidden))
    state = trap.state if trap.resets or trap.state != "armed" else "spent"
    after = placed.but(hidden=placed.hidden and not shows, trap=trap.but(state=state))
    play.draft.change_scene(areas=put(play.game.scene.areas, after))
    what = f"{by.name} sets off {placed.name}." if by else f"{placed.name} goes off."
    play.say(what, secret=after.hidden)
    lines = (what, trap.text, placed.ability.manual if placed.ability else "", _too_late(play.game, placed, by))
    play.draft.events.append(TrapNews(id, "\n".join(filter(None, lines)), "sprung"))
    if placed.ability:
        uses = _uses(play.game, placed, placed.ability, by, came_from)
        play.then(*(Perform(use.but(trap=not after.hidden)) for use in uses))


def _too_late(game: Game, placed: PlacedArea, by: Creature | None) -> str:
    """It came into sight only as it went off, so the GM has had no chance to warn anyone."""
    trap = placed.trap
    if not (trap and by and by.side == "party" and placed.hidden):
        return ""
    heroes = (c for c in game.scene.creatures if c.side == "party" and c.id not in trap.seen_by)
    keen = [c for c in heroes if is_keen(game.rules, trap, c) and sees_place(game, c, by.at)]
    names = listed(with_scores(game.rules, keen))
    return f"{names} could have noticed it, at DC {trap.notice}." if keen else ""


def _uses(
    game: Game, placed: PlacedArea, ability: Ability, by: Creature | None, came_from: Point | None
) -> Iterable[Use]:
    given, trap = replace(ability, label=placed.name, stays=None), placed.trap
    on_it = [game.scene.creature(id) for id in area_ruling(game, placed.area).caught]
    caught = tuple(c.id for c in on_it if trap and touches(game.rules, trap, c))
    if shape := ability.area:
        at = by.centre if by and by.span == 1 and is_on(placed, by) else placed.area.at
        area = Area(shape.shape, shape.feet, at, splash=shape.splash, width=shape.width, high=shape.high)
        if at and shape.shape in ("cone", "line"):
            # From the square's far side, back the way that its victim came.
            dx, dy = ((b > a) - (b < a) for a, b in zip(at, came_from or at, strict=True))
            dx = dx if dx or dy else 1
            area = area.but(at=(at[0] - dx * 0.49, at[1] - dy * 0.49), toward=(at[0] + dx, at[1] + dy))
        ruling = area_ruling(game, area)
        reached = dict.fromkeys((*(id for id in caught if by and id == by.id), *ruling.caught))
        splashed = tuple(id for id in ruling.splashed if id not in reached)
        return [Use(0, area=area, given=given, caught=tuple(reached), splashed=splashed)]
    if ability.target == "creature" or ability.attack:
        return [Use(0, target=id, given=given) for id in ((by.id,) if by else caught)]
    return [Use(0, area=placed.area, given=given, caught=caught)]


def disarm(play: Play, task: Disarm) -> None:
    placed, who = find(play.game.scene.areas, task.trap), play.creature(task.who)
    if placed is None or placed.trap is None or task.skill not in play.rules.fields:
        return
    given = Ability(play.rules.fields[task.skill].label, roll=f"1d20 + {task.skill}", against=str(placed.trap.disarm))
    plan = Plan(play.game, Use(who.id, given=given))
    degree = check(play, plan, plan.trial) if plan.trial else None
    if degree and degree.success:
        after = placed.but(trap=placed.trap.but(state="disarmed"))
        play.draft.change_scene(areas=put(play.game.scene.areas, after))
        play.say(f"{who.name} disarms {placed.name}.", secret=placed.hidden)
    elif degree and degree.key in play.rules.traps.sets_off:
        spring(play, placed.id, who)
    else:
        play.say(f"{who.name} fails to disarm {placed.name}.", secret=placed.hidden)
