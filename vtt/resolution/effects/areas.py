"""Effects on the areas that stay on the map."""

from msgspec.structs import replace

from vtt.advice.aiming import why_not_aimed
from vtt.combat.conditions.timers import after_rounds
from vtt.combat.play import Play
from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.victims import victims
from vtt.geometry.squares import Point, centre
from vtt.model.fight import PlacedArea
from vtt.model.record import find, next_id, put
from vtt.model.tasks import Use
from vtt.model.traits import MOST_LEVELS
from vtt.resolution.effects.context import Doing
from vtt.rules.effects import Do


def linger(doing: Doing, effect: Do) -> None:
    """The ability's area stays, and does to those who come into it what the ability did."""
    play, use, ability = doing.play, doing.use, doing.situation.ability
    if use.area is None or ability is None:
        return
    rounds, scene = min(doing.amount(effect.level, "Rounds"), MOST_LEVELS), play.game.scene
    lasting = replace(ability, attack=None, roll="", cost={}, uses=0, effects=(), outcomes={}, variants={})
    struck = tuple(victim.id for victim in victims(Plan(play.game, use))) if scene.fight else ()
    until = after_rounds(play.game, rounds) if rounds > 0 else None
    placed = PlacedArea(
        next_id(scene.areas), use.area, ability.label, doing.actor.hidden, lasting, use.who, until, struck
    )
    play.draft.change_scene(areas=(*scene.areas, placed.but(by=use.action, tier=use.tier)))
    play.say(f"{ability.label} stays on the map, as area {placed.id}.", secret=placed.hidden)


def move_area(doing: Doing, _: Do) -> None:
    use = doing.use
    owned = [a for a in doing.play.game.scene.areas if a.owner == doing.subject.id and a.area.at is not None]
    placed = find(owned, use.number) or (owned[-1] if owned else None)
    to = use.area.at if use.area else use.square and centre(use.square)
    if placed and to:
        if placed.ability and placed.ability.range:
            there = Use(use.who, given=placed.ability, area=placed.area.but(at=to))
            if why := why_not_aimed(Plan(doing.play.game, there)):
                doing.play.draft.against_rules(why)
        shift_area(doing.play, placed.id, to)


def shift_area(play: Play, id: int, to: Point) -> None:
    placed = find(play.game.scene.areas, id)
    if placed is None or placed.area.at is None:
        return
    (x, y), toward = placed.area.at, placed.area.toward
    area = placed.area.but(at=to, pointer=None, toward=toward and (toward[0] + to[0] - x, toward[1] + to[1] - y))
    play.draft.change_scene(areas=put(play.game.scene.areas, placed.but(area=area)))
    play.say(f"{placed.name or 'The area'} moves.", secret=placed.hidden)
